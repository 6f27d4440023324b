// A town's plan: blocks between two sets of parallel lines, with a street along each side of each block.
import { evenLine, type Town } from '@portalspace/space';
import { POINT_METERS } from '../roads/course.ts';
import { type Crossroads, type Frame, type Laid, lay, pointIn, ROAD_METERS } from '../roads/laid.ts';
import { type Arm, ARMS, opposite, type Square, STEPS } from '../roads/squares.ts';
import { nameOfStreet } from './names.ts';

/** Lines are numbered from −LINES to LINES, and the avenues are on the two with 0. */
export const LINES = 8;
/** Between lines across u, and across v. */
const SPACINGS = [
  { least: 66, most: 90 },
  { least: 52, most: 62 },
];
/** No block comes nearer to the terrace's edge, which leaves room for houses on the outer side of its streets. */
const OUTSKIRTS_METERS = 30;

export interface Grid extends Frame {
  /** How far along u (axis 0) or v (axis 1) a line is. */
  lineAt(axis: number, line: number): number;
  /** A block is named by the lines on its lesser sides. */
  hasBlock(i: number, j: number): boolean;
  /** The block that a point in world metres would be in, after a step along u and v. */
  cellAt(x: number, y: number, du: number, dv: number): [number, number];
  /** The street that leaves the meeting of two lines. */
  streetAt(i: number, j: number, arm: Arm): Laid | undefined;
  /** By id. */
  streets: Map<string, Laid>;
  /** By id. */
  crossroads: Map<string, Crossroads>;
  /** The last crossroads of the avenue in each direction. */
  gates: Crossroads[];
}

/** Every pair of lines, or every block. */
export const CELLS: readonly (readonly [number, number])[] = Array.from({ length: 4 * LINES * LINES }, (_, at) => [
  Math.floor(at / (2 * LINES)) - LINES,
  (at % (2 * LINES)) - LINES,
]);

export const junctionId = (square: Square, i = 0, j = 0): string => `${square}/${i}/${j}`;
/** Nothing for a junction that a builder's road has made. */
export const squareOfJunction = (id: string): Square | undefined =>
  /^\d+\/-?\d+\/-?\d+$/.test(id) ? Number.parseInt(id) : undefined;

const blockKey = (i: number, j: number): number => 4 * LINES * i + j;

function spaceLines({ least, most }: (typeof SPACINGS)[number], random: () => number): number[] {
  const lines = [0];
  for (let count = 0; count < LINES; count++) {
    lines.push(lines.at(-1)! + Math.round(least + (most - least) * random()));
    lines.unshift(lines[0] - Math.round(least + (most - least) * random()));
  }
  return lines;
}

/** A block has its neighbours towards both avenues, so all the streets are joined and none is a dead end. */
function chooseBlocks(town: Town, lineAt: Grid['lineAt'], random: () => number): Set<number> {
  const blocks = new Set([blockKey(0, 0)]);
  const outward = (line: number): number => (line < 0 ? -1 - line : line);
  const inward = (line: number): number => (line < 0 ? line + 1 : line - 1);
  for (const [i, j] of CELLS.toSorted((a, b) => outward(a[0]) + outward(a[1]) - outward(b[0]) - outward(b[1]))) {
    const [u, v] = [lineAt(0, i < 0 ? i : i + 1), lineAt(1, j < 0 ? j : j + 1)];
    const reach = (town.radius - OUTSKIRTS_METERS) * (0.85 + 0.15 * random());
    const isJoined =
      (outward(i) === 0 || blocks.has(blockKey(inward(i), j))) &&
      (outward(j) === 0 || blocks.has(blockKey(i, inward(j))));
    if (isJoined && u * u + v * v <= reach * reach && town.size !== 'hamlet') blocks.add(blockKey(i, j));
  }
  return blocks;
}

export function planGrid(square: Square, town: Town, frame: Frame, random: () => number): Grid {
  const lines = SPACINGS.map((spacing) => spaceLines(spacing, random));
  const lineAt: Grid['lineAt'] = (axis, line) => lines[axis][line + LINES];
  const blocks = chooseBlocks(town, lineAt, random);
  const hasBlock: Grid['hasBlock'] = (i, j) => blocks.has(blockKey(i, j));
  const salt = Math.floor(random() * 0x10000);
  const crossroads = new Map<string, Crossroads>();
  const streets = new Map<string, Laid>();

  function join(i: number, j: number, arm: Arm, road: string): Crossroads {
    const id = junctionId(square, i, j);
    const origin = pointIn(frame, lineAt(0, i), lineAt(1, j));
    const made = crossroads.get(id) ?? { id, origin, across: frame.across, arms: [], hasPavements: true };
    made.arms[arm] = road;
    crossroads.set(id, made);
    return made;
  }

  for (const [i, j] of CELLS) {
    for (const arm of [0, 1] as const) {
      const { x: east, y: north } = STEPS[arm];
      if (!hasBlock(i, j) && !hasBlock(i - north, j - east)) continue;
      const id = `${junctionId(square, i, j)}/${'EN'[arm]}`;
      const [from, to] = [join(i, j, arm, id), join(i + east, j + north, opposite(arm), id)];
      const line = arm === 0 ? j : i;
      const name = line === 0 ? ['High Street', 'Market Street'][arm] : nameOfStreet(salt, 2 * (line + LINES) + arm);
      const points = evenLine([from.origin, to.origin], POINT_METERS);
      const kind = line === 0 ? 'avenue' : 'street';
      streets.set(
        id,
        lay({ id, name, kind, from: from.id, to: to.id, width: ROAD_METERS, points }, ['zebra', 'zebra']),
      );
    }
  }

  const gates = ARMS.map((arm) => {
    const at = (steps: number): Crossroads =>
      crossroads.get(junctionId(square, steps * STEPS[arm].x, steps * STEPS[arm].y))!;
    let steps = 0;
    while (at(steps).arms[arm]) steps++;
    return at(steps);
  });
  const streetAt: Grid['streetAt'] = (i, j, arm) =>
    streets.get(crossroads.get(junctionId(square, i, j))?.arms[arm] ?? '');
  const { origin, across } = frame;
  const lineBefore = (axis: number, meters: number): number => lines[axis].findLastIndex((at) => at <= meters) - LINES;
  const cellAt: Grid['cellAt'] = (x, y, du, dv) => [
    lineBefore(0, (x - origin.x) * across.x + (y - origin.y) * across.y + du),
    lineBefore(1, (y - origin.y) * across.x - (x - origin.x) * across.y + dv),
  ];
  return { ...frame, lineAt, hasBlock, cellAt, streetAt, streets, crossroads, gates };
}
