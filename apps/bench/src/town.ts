import { type CollisionSpace, settle } from '@portalspace/mover';
import type { Place, Position } from '@portalspace/space';

/** How many walk about the town in each scene, and for how many ticks that is timed. */
export const COUNTS = [100, 300, 1000];
export const TICKS = 900;
/** From the spawn point, east and north. */
export const TOWN_METERS = 45;

/** Somewhere in the bundled town: in the streets, or on a ground floor. */
export function spotInTown(space: CollisionSpace, spawn: Place, random: () => number): Position {
  const near = (meters: number): number => meters + TOWN_METERS * (2 * random() - 1);
  return settle(space, { x: near(spawn.x), y: near(spawn.y) })!;
}
