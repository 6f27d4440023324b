import type { BitReader, BitWriter } from './bits.ts';

// The quantised state of one entity, and how it changes from one snapshot to the next. protocol/README.md specifies the bits.

export const POSITION_STEPS_PER_METER = 64;
export const HEADING_STEPS = 256;
/** A whole state holds each coordinate modulo 2³² steps, about 67,109 km. The stream's origin says which lap is meant. */
export const ORIGIN_REACH_METERS = 2 ** 31 / POSITION_STEPS_PER_METER;
/** Entities in the far tier are updated only on ticks that are a multiple of this. */
export const FAR_PERIOD_TICKS = 3;
export const Tier = { near: 0, far: 1 } as const;

/**
 * A state is a run of integers. Each of the first four has a rate `RATE` places further on: its change over the last
 * update, which is expected to repeat. `cell` is 0 outdoors. `warps` counts teleports modulo 4. The writer keeps states in
 * an Int32Array, where coordinates wrap around. The reader keeps them in a Float64Array, where they are whole.
 */
export const State = { x: 0, y: 1, z: 2, heading: 3, gait: 8, cell: 9, warps: 10 } as const;
export const STATE_LENGTH = 11;
export const RATE = 4;
const GAIT_BITS = 3;
const WARP_BITS = 2;
/** 64 m between two updates. Anything faster is sent whole. */
const RATE_MAX = 4096;

/** x, y and z, in steps. */
export type Origin = readonly [number, number, number];

const wrapTurn = (steps: number): number => (steps << 24) >> 24;

function writeState(out: BitWriter, states: Int32Array, at: number): void {
  for (let axis = 0; axis < 3; axis++) out.int32(states[at + axis]);
  out.put(states[at + State.heading], 8);
  for (let i = 0; i < RATE; i++) out.signed(states[at + RATE + i]);
  out.put(states[at + State.gait], GAIT_BITS);
  out.put(states[at + State.warps], WARP_BITS);
  out.put(states[at + State.cell] === 0 ? 0 : 1, 1);
  if (states[at + State.cell] !== 0) out.int32(states[at + State.cell]);
}

function readState(bits: BitReader, states: Float64Array | Int32Array, origin: Origin, at: number): void {
  for (let axis = 0; axis < 3; axis++) states[at + axis] = origin[axis] + ((bits.get(32) - origin[axis]) | 0);
  states[at + State.heading] = bits.get(8);
  for (let i = 0; i < RATE; i++) states[at + RATE + i] = bits.signed();
  states[at + State.gait] = bits.get(GAIT_BITS);
  states[at + State.warps] = bits.get(WARP_BITS);
  states[at + State.cell] = bits.bit() ? bits.get(32) : 0;
}

/** Writes the update that takes any state to the one at `at`. */
export function writeWhole(out: BitWriter, states: Int32Array, at: number): void {
  out.put(0b111, 3);
  writeState(out, states, at);
}

/** Writes the update that takes the state at `at` to the one at `from` in `next`, whose rates are ignored, and applies it. */
export function writeUpdate(out: BitWriter, states: Int32Array, at: number, next: Int32Array, from = 0): void {
  const x = next[from + State.x];
  const y = next[from + State.y];
  const z = next[from + State.z];
  const heading = next[from + State.heading];
  const gait = next[from + State.gait];
  const dx = (x - states[at + State.x]) | 0;
  const dy = (y - states[at + State.y]) | 0;
  const dz = (z - states[at + State.z]) | 0;
  const turn = wrapTurn(heading - states[at + State.heading]);
  const ex = (dx - states[at + RATE + State.x]) | 0;
  const ey = (dy - states[at + RATE + State.y]) | 0;
  const ez = (dz - states[at + RATE + State.z]) | 0;
  const eTurn = wrapTurn(turn - states[at + RATE + State.heading]);

  states[at + State.x] = x;
  states[at + State.y] = y;
  states[at + State.z] = z;
  states[at + State.heading] = heading;
  states[at + RATE + State.x] = dx;
  states[at + RATE + State.y] = dy;
  states[at + RATE + State.z] = dz;
  states[at + RATE + State.heading] = turn;

  const jumped =
    next[from + State.warps] !== states[at + State.warps] || Math.abs(dx) + Math.abs(dy) + Math.abs(dz) > RATE_MAX;
  if (jumped || next[from + State.cell] !== states[at + State.cell]) {
    if (jumped) states.fill(0, at + RATE, at + 2 * RATE);
    for (let i = State.gait; i < STATE_LENGTH; i++) states[at + i] = next[from + i];
    return writeWhole(out, states, at);
  }
  const newGait = gait !== states[at + State.gait];
  if (!newGait && (ex | ey | ez | eTurn) === 0) return out.put(0, 1);
  states[at + State.gait] = gait;
  out.putWithFourSigned(newGait ? (0b110 << GAIT_BITS) | gait : 0b10, newGait ? 3 + GAIT_BITS : 2, ex, ey, ez, eTurn);
}

export function readUpdate(bits: BitReader, states: Float64Array | Int32Array, origin: Origin, at = 0): void {
  if (bits.bit()) {
    if (bits.bit()) {
      if (bits.bit()) return readState(bits, states, origin, at);
      states[at + State.gait] = bits.get(GAIT_BITS);
    }
    bits.addSigned(states, at + RATE, RATE);
    states[at + RATE + State.heading] = wrapTurn(states[at + RATE + State.heading]);
  }
  for (let i = 0; i < RATE; i++) states[at + i] += states[at + RATE + i];
  states[at + State.heading] &= HEADING_STEPS - 1;
}

/** An entity joins a tier. A snapshot opens with the count of these, as an unsigned Exp-Golomb number. */
export function writePlacement(out: BitWriter, entityId: number, tier: number, states: Int32Array, at: number): void {
  out.int32(entityId);
  out.put(tier, 1);
  writeState(out, states, at);
}

export function readPlacements(
  bits: BitReader,
  origin: Origin,
): { entityId: number; tier: number; state: Float64Array }[] {
  const placements = [];
  for (let count = bits.unsigned(); count > 0; count--) {
    const placement = { entityId: bits.get(32) >>> 0, tier: bits.bit(), state: new Float64Array(STATE_LENGTH) };
    readState(bits, placement.state, origin, 0);
    placements.push(placement);
  }
  return placements;
}
