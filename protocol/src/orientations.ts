import type { Quat } from '@portalspace/space';
import type { BitReader, BitWriter } from './bits.ts';

// The orientations of entities that do more than turn about z. protocol/README.md specifies the bits.

const PART_BITS = 12;
/** Each part of the quaternion is a whole number of these, which is within 0.06° of any orientation. */
const PART_STEPS = 2 ** (PART_BITS - 1) - 1;
const PARTS = ['w', 'x', 'y', 'z'] as const;

const stepsOf = (part: number): number => Math.round(part * PART_STEPS) + 0;
const rounded = (part: number): number => stepsOf(part) / PART_STEPS;

/** What a client will read for a unit quaternion. Rounding that again changes nothing. */
export function roundOrientation(orientation: Quat): Quat {
  const { w, x, y, z } = orientation;
  return { w: rounded(w), x: rounded(x), y: rounded(y), z: rounded(z) };
}

/** An `orientations` message opens with the count of these. Without an orientation, the entity is upright again. */
export function writeOrientation(out: BitWriter, entityId: number, orientation: Quat | undefined): void {
  out.int32(entityId);
  out.put(orientation ? 1 : 0, 1);
  if (!orientation) return;
  out.put(stepsOf(orientation.w) + PART_STEPS, PART_BITS);
  out.put(stepsOf(orientation.x) + PART_STEPS, PART_BITS);
  out.put(stepsOf(orientation.y) + PART_STEPS, PART_BITS);
  out.put(stepsOf(orientation.z) + PART_STEPS, PART_BITS);
}

/** Brings `orientations`, by entity id, up to date. */
export function readOrientations(bits: BitReader, orientations: Map<number, Quat>): void {
  for (let count = bits.unsigned(); count > 0; count--) {
    const entityId = bits.get(32) >>> 0;
    if (bits.bit()) {
      const [w, x, y, z] = PARTS.map(() => (bits.get(PART_BITS) - PART_STEPS) / PART_STEPS);
      orientations.set(entityId, { w, x, y, z });
    } else orientations.delete(entityId);
  }
}
