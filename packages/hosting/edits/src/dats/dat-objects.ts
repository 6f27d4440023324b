// Placements as objects in the dats. Baked dats are still the same world, whose edits then lie over what was made of them.
import { parseId } from '@portalspace/common';
import { recordTypeOf, type Stab } from '@portalspace/dat';
import { infoRecordId, type Records } from '@portalspace/dats';
import { type Blueprint, BUILT_KEY_PREFIX, type BuiltPlacement } from '@portalspace/protocol';
import type { StoredPlacement } from '@portalspace/sdk';
import {
  type ChunkKey,
  combineRotations,
  isIndoors,
  NO_ROTATION,
  normalizeRotation,
  originOf,
  rotationOfHeading,
} from '@portalspace/space';

type Placed = BuiltPlacement | StoredPlacement;

/** Scaled models take the highest ids that are free. The retail ones end far below the first. */
export const SCALED_SETUP_IDS = { first: 0x02008000, last: 0x0200ffff };
/** The dats keep a frame in single precision. */
const TOLERANCE = 1e-3;

/** An object in the dats is a model and nothing more: it collides, and has no name, text or tint. */
export function isPlainObject({ key, archetype, props = {}, traits = {}, script, part }: Placed): boolean {
  return (
    !script &&
    !part &&
    key.startsWith(BUILT_KEY_PREFIX) &&
    archetype === 'prop' &&
    Object.entries(props).every(([name, value]) => (name === 'solid' ? value : !value)) &&
    Object.keys(traits).every((name) => ['model', 'scale', 'rotation'].includes(name))
  );
}

/** The GfxObj or Setup that a placement has as its model, if it names one and does not dress it. */
export function datModelOf({ traits }: Blueprint): { id: number; type: 'GfxObj' | 'Setup' } | undefined {
  const id = /^0x/i.test(traits?.model ?? '') ? parseId(traits!.model!) : undefined;
  const type = id === undefined ? undefined : recordTypeOf('portal', id);
  return id !== undefined && (type === 'GfxObj' || type === 'Setup') ? { id, type } : undefined;
}

export const datModelIdOf = ({ archetype, traits }: Placed): number | undefined =>
  datModelOf({ archetype, traits: { model: traits?.model } })?.id;

/** Its height is `NaN` if it stands on the terrain, wherever that is. */
export function frameOf(landblock: ChunkKey, { position, traits }: Placed): Stab['frame'] {
  const corner = originOf(landblock);
  const resting = normalizeRotation(traits?.rotation ?? NO_ROTATION);
  const rotation = combineRotations(rotationOfHeading(position.heading ?? 0), resting);
  return { origin: [position.x - corner.x, position.y - corner.y, position.z ?? NaN], rotation };
}

const numbersOf = ({ origin, rotation: { w, x, y, z } }: Stab['frame']): number[] => [...origin, w, x, y, z];

/** Whether the dats have this very object, because they were baked with it. */
export async function isInDats(records: Records, landblock: ChunkKey, placement: Placed): Promise<boolean> {
  const id = isPlainObject(placement) ? datModelIdOf(placement) : undefined;
  if (id === undefined) return false;
  const { cell } = placement.position;
  const holder = await (isIndoors(cell)
    ? records.find('EnvCell', cell)
    : records.find('LandBlockInfo', infoRecordId(landblock)));
  const wanted = numbersOf(frameOf(landblock, placement));
  const isScaled = (placement.traits?.scale ?? 1) !== 1;
  const isSame = ({ modelId, frame }: Stab): boolean =>
    (isScaled ? modelId >= SCALED_SETUP_IDS.first : modelId === id) &&
    !numbersOf(frame).some((value, at) => Math.abs(value - wanted[at]) > TOLERANCE);
  return holder.ok && (holder.value.objects ?? []).some(isSame);
}
