// The way through the dungeon, so that a marker leads round its corners and not at its walls.
import type { Tile } from './barrow.ts';

/** As `column,row,level`. Each run goes from corner to corner, and starts at one that an earlier run has. */
const RUNS = [
  '4,12,0 4,9,0 1,9,0 1,6,0 1,2.5,0 3,2.5,0 3,2,0 7,2,0 7,5.2,1 7,7,1 2,7,1 2,11,1 6,11,1 8,13,1 10.4,13,1 13,13,2 14,13,2 14,7,2 5,7,2 5,3,2',
  '4,12,0 12,12,0 12,9,0 13,9,0 13,6,0 13,2.5,0',
  '4,9,0 7,9,0 7,5.5,-1',
  '7,9,0 11,9,0',
  '7,2,0 11,2,0',
  '7,7,1 12,7,1 12,11,1 8,11,1',
];
/** Nearer than this many tiles to a corner, the marker moves on to the next. */
const ROUNDING_TILES = 0.6;
/** A level counts as so many tiles, so that nobody is taken for being in the passage under them. */
const LEVEL_TILES = 6;
/** A jump is lower than this, and within so many tiles of its end a stair has not yet climbed further. */
const JUMP_LEVELS = 0.2;
const STAIR_HEAD_TILES = { along: 1.1, aside: 0.36 };

const corners = new Map<string, Tile>();
const cornerOf = (text: string): Tile =>
  corners.get(text) ?? corners.set(text, text.split(',').map(Number) as unknown as Tile).get(text)!;
const LEGS = RUNS.flatMap((run) => {
  const stops = run.split(' ').map(cornerOf);
  return stops.slice(1).map((end, i): [Tile, Tile] => [stops[i], end]);
});

const between = (a: Tile, b: Tile): number[] => [b[0] - a[0], b[1] - a[1], LEVEL_TILES * (b[2] - a[2])];
const dot = (a: number[], b: number[]): number => a.reduce((sum, value, i) => sum + value * b[i], 0);

function nearestLeg(tile: Tile): [Tile, Tile] {
  function miss([start, end]: [Tile, Tile]): number {
    const [along, offset] = [between(start, end), between(start, tile)];
    const share = Math.min(1, Math.max(0, dot(offset, along) / dot(along, along)));
    return Math.hypot(...offset.map((value, i) => value - share * along[i]));
  }
  return LEGS.reduce((best, leg) => (miss(leg) < miss(best) ? leg : best));
}

/** Whether one has set foot on a stair, or stands before it. From anywhere else its far end is beyond a floor. */
function isOnStair(tile: Tile, start: Tile, end: Tile): boolean {
  if (Math.abs(tile[2] - start[2]) > JUMP_LEVELS) return true;
  const [east, south] = between(start, tile);
  const [along, aside] = start[0] === end[0] ? [south, east] : [east, south];
  return Math.abs(aside) < STAIR_HEAD_TILES.aside && Math.abs(along) < STAIR_HEAD_TILES.along;
}

/** The next corner on the way, or nothing once the goal lies straight ahead. */
export function nextCorner(from: Tile, goal: Tile): Tile | undefined {
  const [first, last] = [nearestLeg(from), nearestLeg(goal)];
  if (first === last) return undefined;
  // Outwards from the goal's leg. Each corner maps to the one after it, and the order is that of their distance.
  const onward = new Map<Tile, Tile | undefined>(last.map((corner) => [corner, undefined]));
  for (const corner of onward.keys()) {
    for (const other of LEGS.filter((leg) => leg.includes(corner)).flat())
      if (!onward.has(other)) onward.set(other, corner);
  }
  let next = [...onward.keys()].find((corner) => first.includes(corner));
  let previous = first.find((corner) => corner !== next)!;
  while (next && Math.hypot(...between(from, next)) < ROUNDING_TILES) [previous, next] = [next, onward.get(next)];
  return next && next[2] !== previous[2] && !isOnStair(from, previous, next) ? previous : next;
}
