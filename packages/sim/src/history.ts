import { lerp, type Point } from '@portalspace/world';
import { type Components, SLOT_CAPACITY } from './components.ts';

/** Half a second: the furthest back that a player's view is honoured, however late their link runs. */
export const REWIND_TICKS_MAX = 15;
const FRAMES = REWIND_TICKS_MAX + 1;

/** Recent positions by slot, in a ring of ticks. */
export type History = Pick<Components['Transform'], 'x' | 'y' | 'z'>[];

export function createHistory(): History {
  const doubles = (): Float64Array => new Float64Array(SLOT_CAPACITY);
  return Array.from({ length: FRAMES }, () => ({ x: doubles(), y: doubles(), z: doubles() }));
}

export function recordHistory(
  history: History,
  tick: number,
  { x, y, z }: Components['Transform'],
  slotsUsed: number,
): void {
  const frame = history[tick % FRAMES];
  frame.x.set(x.subarray(0, slotsUsed));
  frame.y.set(y.subarray(0, slotsUsed));
  frame.z.set(z.subarray(0, slotsUsed));
}

/** Between two recorded ticks, as a client would have drawn it. */
export function positionAt(history: History, tick: number, slot: number): Point {
  const before = history[Math.floor(tick) % FRAMES];
  const after = history[Math.ceil(tick) % FRAMES];
  const t = tick % 1;
  return {
    x: lerp(before.x[slot], after.x[slot], t),
    y: lerp(before.y[slot], after.y[slot], t),
    z: lerp(before.z[slot], after.z[slot], t),
  };
}
