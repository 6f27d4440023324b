import { createRandom } from '@portalspace/space';

export const SIDE_METERS = 1536;
export const SIGHT_METERS = 192;
export const TICK_SECONDS = 1 / 30;
const CROWD_SIDE_METERS = 128;

export interface Scene {
  name: string;
  players: number;
  npcs: number;
  /** Everyone stays between these, on both axes of the square. */
  low: number;
  high: number;
}

/** Players always move. There are ten NPCs for each, half of them moving at any time. */
export const town = (players: number): Scene => ({
  name: `town-${players}`,
  players,
  npcs: 10 * players,
  low: 0,
  high: SIDE_METERS,
});

/** Everyone is in sight of everyone. */
export const crowd: Scene = {
  name: 'crowd',
  players: 200,
  npcs: 0,
  low: (SIDE_METERS - CROWD_SIDE_METERS) / 2,
  high: (SIDE_METERS + CROWD_SIDE_METERS) / 2,
};

/** One entity's plan. Its heading is in radians, clockwise from north. */
export interface Walker {
  x: number;
  y: number;
  heading: number;
  metersPerSecond: number;
  /** Its rate of turn swings between plus and minus `turn` radians a second, once in `periodSeconds`. */
  turn: number;
  periodSeconds: number;
  phase: number;
  /** An NPC moves for this many ticks and then rests for as many. A player's is infinite. */
  stintTicks: number;
  shiftTicks: number;
}

/** The players, then the NPCs. The same for every server. */
export function createWalkers({ players, npcs, low, high }: Scene): Walker[] {
  const random = createRandom(1);
  const between = (min: number, max: number): number => min + random() * (max - min);
  return Array.from({ length: players + npcs }, (_, index) => {
    const stintTicks = Math.floor(between(150, 450));
    return {
      x: between(low, high),
      y: between(low, high),
      heading: between(0, 2 * Math.PI),
      metersPerSecond: between(2, 6),
      turn: between(0.2, 1),
      periodSeconds: between(4, 12),
      phase: between(0, 2 * Math.PI),
      stintTicks: index < players ? Infinity : stintTicks,
      shiftTicks: Math.floor(between(0, 2 * stintTicks)),
    };
  });
}

export function isMoving({ stintTicks, shiftTicks }: Walker, tick: number): boolean {
  return stintTicks === Infinity || (tick + shiftTicks) % (2 * stintTicks) < stintTicks;
}

/** Turns a walker for one tick, and back from the edge of the scene if it has reached it. */
export function steerWalker(walker: Walker, { low, high }: Scene, tick: number): void {
  const { x, y, turn, phase, periodSeconds } = walker;
  walker.heading += turn * Math.sin(phase + (2 * Math.PI * tick * TICK_SECONDS) / periodSeconds) * TICK_SECONDS;
  if ((x < low && Math.sin(walker.heading) < 0) || (x > high && Math.sin(walker.heading) > 0))
    walker.heading = -walker.heading;
  if ((y < low && Math.cos(walker.heading) < 0) || (y > high && Math.cos(walker.heading) > 0))
    walker.heading = Math.PI - walker.heading;
}

export const RUN_METERS_PER_SECOND = 7;
export const degreesOf = (radians: number): number => (radians * 180) / Math.PI;
