// The scene that the simulation and bare Jolt both run.
import type { MoveInput } from '@portalspace/mover';
import type { Point } from '@portalspace/space';

export const CARS = 100;
export const CRATES = 200;
export const SLEEPERS = 5000;
export const WARM_TICKS = 210;
export const TICKS = 300;

/** Each car has room for the circle that it drives. */
export const carAt = (i: number): Point => ({ x: 60 * (i % 10) - 300, y: 60 * Math.floor(i / 10) - 270, z: 0.1 });
export const DRIVING: MoveInput = { forward: 1, strafe: 0.8, heading: 0, run: false, jump: false };

export const crateAt = (i: number): Point => ({ x: 340 + 3 * (i % 15), y: 3 * Math.floor(i / 15), z: 0 });

/** A crate is tossed before it can sleep, one way and then the other. */
export function tossOf(i: number, tick: number): Point | undefined {
  if ((tick + i) % 24 !== 0) return undefined;
  return { x: (tick + i) % 48 === 0 ? 1 : -1, y: 0, z: 2.5 };
}
