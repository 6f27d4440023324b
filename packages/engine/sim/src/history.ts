import { lerp, type Point } from '@portalspace/space';
import type { Components } from './components.ts';

/** Half a second: the furthest back that a player's view is honoured, however late their link runs. */
export const REWIND_TICKS_MAX = 15;
const FRAMES = REWIND_TICKS_MAX + 1;
const GROWTH = 1.25;

/** Recent positions by slot, in a ring of ticks. */
export type History = Pick<Components['Transform'], 'x' | 'y' | 'z'>[];

function createFrame(slots: number): History[number] {
  return { x: new Float64Array(slots), y: new Float64Array(slots), z: new Float64Array(slots) };
}

export const createHistory = (): History => Array.from({ length: FRAMES }, () => createFrame(0));

export function recordHistory(
  history: History,
  tick: number,
  { x, y, z }: Components['Transform'],
  slotsUsed: number,
): void {
  if (history[tick % FRAMES].x.length < slotsUsed) history[tick % FRAMES] = createFrame(Math.ceil(GROWTH * slotsUsed));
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
