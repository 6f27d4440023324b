// Where water runs. Each node of a lattice drains to a lower neighbour, and so in the end to the sea. The widest lattice
// finds the sea by searching. Each finer one keeps the valleys of the last, and hangs new and higher ones on them, so
// any node follows from a few others, however long its river is.
import type { Fields } from './fields.ts';
import { memoByPlace } from './memo.ts';
import { dice, saltOf, smooth } from './noise.ts';
import type { Shape } from './shape.ts';

/** Between the nodes of level 0. Each level has twice the spacing of the one before. */
export const NODE_METERS = 1536;
export const TOP_LEVEL = 6;

export interface Node {
  /** The height of the valley's floor. The sea bed is below 0. */
  z: number;
  /** The step to the node that it drains to. Both are 0 for a hollow in the sea bed. */
  east: number;
  north: number;
  /** How great its valley is, here and at that next node. It never falls on the way to the sea. */
  order: number;
  endOrder: number;
  uplift: number;
  hilliness: number;
}

export type Drainage = (level: number, column: number, row: number) => Node;

type Step = readonly [east: number, north: number];

// oxfmt-ignore
const SIDES: Step[] = [[1, 0], [0, 1], [-1, 0], [0, -1]];
// oxfmt-ignore
const CORNERS: Step[] = [[1, 1], [-1, 1], [-1, -1], [1, -1]];

/** How steeply a new valley of each level rises: on a plain, and more in hill country and in mountains. */
const GRADES = {
  plain: [0.002, 0.0016, 0.0012, 0.0008, 0.0005, 0.0003, 0.00025],
  hills: [0.016, 0.012, 0.006, 0.002, 0, 0, 0],
  mountains: [0.1, 0.085, 0.055, 0.02, 0.003, 0, 0],
};

export const seaBedOf = (inland: number): number => -7 + 520 * Math.max(inland, -0.6);

const isSea = ({ z }: Node): boolean => z < 0;
const drainsBy = (node: Node, east: number, north: number): boolean => node.east === east && node.north === north;

export function createDrainage({ seed, mountains, hills }: Shape, fields: Fields): Drainage {
  const salt = saltOf(seed, 10);
  const topMeters = NODE_METERS << TOP_LEVEL;
  const topInland = memoByPlace(64, (column, row) => fields.inlandAt(column * topMeters, row * topMeters));

  /** In steps along the lattice. There is sea beyond the edge, so the search ends. */
  const stepsToSea = memoByPlace(32, (column, row) => {
    for (let steps = 0; ; steps++) {
      for (let east = -steps; east <= steps; east++) {
        const north = steps - Math.abs(east);
        if (topInland(column + east, row + north) <= 0 || topInland(column + east, row - north) <= 0) return steps;
      }
    }
  });

  /** Not yet draining anywhere. Its height is that of the sea bed, or else the rise of a new valley. */
  function begin(level: number, column: number, row: number): Node {
    const meters = NODE_METERS << level;
    const [u, v] = [column * meters, row * meters];
    const inland = fields.inlandAt(u, v);
    const uplift = fields.upliftAt(u, v) * smooth(-0.02, 0.07, inland);
    const hilliness = fields.hillinessAt(u, v);
    const grade =
      GRADES.plain[level] +
      (hills * hilliness * GRADES.hills[level] + mountains * uplift * GRADES.mountains[level]) *
        smooth(0, 0.04, inland);
    const z = inland > 0 ? meters * grade * (0.35 + 1.3 * dice(column, row, salt + level)) : seaBedOf(inland);
    return { z, east: 0, north: 0, order: level, endOrder: level + 0.5, uplift, hilliness };
  }

  function makeTop(column: number, row: number): Node {
    const node = begin(TOP_LEVEL, column, row);
    if (isSea(node)) return node;
    const steps = stepsToSea(column, row);
    const inlandBy = ([east, north]: Step): number => topInland(column + east, row + north);
    [node.east, node.north] = SIDES.filter(([east, north]) => stepsToSea(column + east, row + north) < steps).reduce(
      (best, step) => (inlandBy(step) < inlandBy(best) ? step : best),
    );
    node.z += Math.max(0, nodeAt(TOP_LEVEL, column + node.east, row + node.north).z);
    node.order = node.endOrder = TOP_LEVEL;
    return node;
  }

  /** The valley of the level above that passes through a new node, if one does and it is not cut off by an island. */
  function valleyThrough(level: number, column: number, row: number): [upper: Node, lower: Node] | undefined {
    for (const [east, north] of column & row & 1 ? CORNERS : SIDES) {
      if ((column - east) & 1 || (row - north) & 1) continue;
      const upper = nodeAt(level + 1, (column - east) >> 1, (row - north) >> 1);
      if (drainsBy(upper, east, north)) return [upper, nodeAt(level + 1, (column + east) >> 1, (row + north) >> 1)];
    }
    return undefined;
  }

  /** Halfway along a valley. */
  function continueValley(node: Node, upper: Node, lower: Node, roll: number): Node {
    const floor = Math.max(0, lower.z);
    const z = isSea(node) ? node.z : floor + (upper.z - floor) * (0.3 + 0.22 * roll);
    const [east, north] = isSea(node) && !isSea(lower) ? [0, 0] : [upper.east, upper.north];
    return { ...node, z, east, north, order: (upper.order + upper.endOrder) / 2, endOrder: upper.endOrder };
  }

  /** It stands above those around it, and drains the steepest way. */
  function hang(node: Node, around: [Step, Node][]): Node {
    if (!isSea(node)) node.z += around.reduce((sum, [, { z }]) => sum + Math.max(0, z), 0) / around.length;
    let steepest = 0;
    for (const [[east, north], { z }] of around) {
      const fall = (node.z - z) * (east * north === 0 ? 1 : 0.8);
      if (fall > steepest) [steepest, node.east, node.north] = [fall, east, north];
    }
    return node;
  }

  function makeFiner(level: number, column: number, row: number): Node {
    const beside = (step: Step): [Step, Node] => [step, nodeAt(level, column + step[0], row + step[1])];
    if (((column | row) & 1) === 0) {
      const kept = nodeAt(level + 1, column >> 1, row >> 1);
      const meters = NODE_METERS << level;
      const isCutOff = isSea(kept) && fields.inlandAt((column + kept.east) * meters, (row + kept.north) * meters) > 0;
      return { ...kept, endOrder: (kept.order + kept.endOrder) / 2, ...(isCutOff && { east: 0, north: 0 }) };
    }
    const node = begin(level, column, row);
    const valley = valleyThrough(level, column, row);
    if (valley && (isSea(node) || !isSea(valley[0])))
      return continueValley(node, ...valley, dice(column, row, salt + 8 + level));
    // The middle of a square may drain to the middle of a side, so its order is the lower.
    if (column & row & 1)
      return hang({ ...node, order: level - 0.5, endOrder: level }, [...SIDES, ...CORNERS].map(beside));
    const isOlder = ([east, north]: Step): boolean => {
      if ((((column + east) | (row + north)) & 1) === 0) return true;
      const upper = valleyThrough(level, column + east, row + north)?.[0];
      return upper !== undefined && !isSea(upper);
    };
    return hang(node, SIDES.filter(isOlder).map(beside));
  }

  const levels = Array.from({ length: TOP_LEVEL + 1 }, (_, level) =>
    memoByPlace(32, (column, row) => (level === TOP_LEVEL ? makeTop(column, row) : makeFiner(level, column, row))),
  );
  const nodeAt: Drainage = (level, column, row) => levels[level](column, row);
  return nodeAt;
}
