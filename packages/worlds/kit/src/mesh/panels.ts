import { add, subtract, type Vec3 } from '@portalspace/space';
import { steps } from '../maths.ts';
import type { Finish } from '../paint/materials.ts';
import { type Box, type Face, face } from './faces.ts';

/** One of the six directions along an axis. */
export interface Facing {
  axis: number;
  sign: number;
}

export const WEST: Facing = { axis: 0, sign: -1 };
export const EAST: Facing = { axis: 0, sign: 1 };
export const SOUTH: Facing = { axis: 1, sign: -1 };
export const NORTH: Facing = { axis: 1, sign: 1 };
export const DOWN: Facing = { axis: 2, sign: -1 };
export const UP: Facing = { axis: 2, sign: 1 };
export const WALLS = [NORTH, EAST, SOUTH, WEST];
export const FACINGS = [...WALLS, DOWN, UP];

export const opposite = ({ axis, sign }: Facing): Facing =>
  FACINGS.filter((other) => other.axis === axis && other.sign !== sign)[0];
export const headingOfWall = (wall: Facing): number => 90 * WALLS.indexOf(wall);

export const boxOf = (min: Vec3, max: Vec3): Box => ({ min, max });
export const grown = ({ min, max }: Box, by: Vec3): Box => boxOf(subtract(min, by), add(max, by));
export const middleOf = ({ min, max }: Box, axis: number): number => (min[axis] + max[axis]) / 2;
export const extentOf = ({ min, max }: Box, axis: number): number => max[axis] - min[axis];
export const edgeOf = ({ min, max }: Box, { axis, sign }: Facing): number => (sign > 0 ? max : min)[axis];

/** As `Array.with`, which is several times slower. */
const along = (point: Vec3, axis: number, value: number): Vec3 => [
  axis === 0 ? value : point[0],
  axis === 1 ? value : point[1],
  axis === 2 ? value : point[2],
];

/** The same box, running between two other values along one axis. */
export function spanning({ min, max }: Box, axis: number, from: number, to = from): Box {
  return boxOf(along(min, axis, Math.min(from, to)), along(max, axis, Math.max(from, to)));
}

/** One side of a box, as a flat box. */
export const sideOf = (box: Box, facing: Facing): Box => spanning(box, facing.axis, edgeOf(box, facing));

/** What two boxes share. Where they are apart, its extent is negative. */
export const overlapOf = (a: Box, b: Box): Box =>
  boxOf(
    a.min.map((value, i) => Math.max(value, b.min[i])) as Vec3,
    a.max.map((value, i) => Math.min(value, b.max[i])) as Vec3,
  );

/** The face that fills a flat box and looks the given way. */
export function quad(finish: Finish, { min, max }: Box, { axis, sign }: Facing): Face {
  const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
  const [second, fourth] = [along(min, u, max[u]), along(min, v, max[v])];
  return face(finish, sign > 0 ? [min, second, max, fourth] : [fourth, max, second, min]);
}

/** The given sides of a box, looking outwards. */
export const sidesOf = (finish: Finish, box: Box, facings = FACINGS): Face[] =>
  facings.map((facing) => quad(finish, sideOf(box, facing), facing));

/** A flat box less its holes, in quads no larger than `stepMax`. Neighbouring quads share whole edges, so none crack. */
export function panel(finish: Finish, flat: Box, facing: Facing, holes: Box[], stepMax = Infinity): Face[] {
  const [u, v] = [(facing.axis + 1) % 3, (facing.axis + 2) % 3];
  const cutsAlong = (axis: number): [number, number][] => {
    const inside = new Set<number>();
    for (const { min, max } of [flat, ...holes]) {
      for (const edge of [Math.fround(min[axis]), Math.fround(max[axis])])
        if (edge > flat.min[axis] + 0.001 && edge < flat.max[axis] - 0.001) inside.add(edge);
    }
    const cuts = [flat.min[axis], ...[...inside].toSorted((a, b) => a - b), flat.max[axis]];
    return cuts.slice(1).flatMap((to, i) => {
      const values = steps(cuts[i], to, stepMax);
      return values.slice(1).map((value, step): [number, number] => [values[step], value]);
    });
  };
  const isIn = (piece: Box, hole: Box): boolean =>
    [u, v].every((axis) => middleOf(piece, axis) > hole.min[axis] && middleOf(piece, axis) < hole.max[axis]);
  const rows = cutsAlong(v);
  return cutsAlong(u)
    .flatMap((column) => rows.map((row) => spanning(spanning(flat, u, ...column), v, ...row)))
    .filter((piece) => !holes.some((hole) => isIn(piece, hole)))
    .map((piece) => quad(finish, piece, facing));
}
