// The shape of a body, from what its entity is given or looks like.
import type { Box, Shape } from '@portalspace/mover';
import { dot, type Quat, rotate, times, type Vec3 } from '@portalspace/space';
import type { BodyShape } from './body.ts';

/** Along each axis, in metres. A model that is thinner than the least is thickened. */
export const BODY_SIZE = { min: 0.02, max: 64 };

const STEPS = [-2, -1, 0, 1, 2];
/** Towards the 98 points on the surface of a 5 × 5 × 5 lattice. A hull has the furthest corner in each direction. */
const DIRECTIONS = STEPS.flatMap((x) => STEPS.flatMap((y) => STEPS.map((z): Vec3 => [x, y, z]))).filter((direction) =>
  direction.some((part) => Math.abs(part) === 2),
);

const outlines = new WeakMap<Shape, Vec3[]>();

function cornersOf({ minX, minY, minZ, maxX, maxY, maxZ }: Box): Vec3[] {
  return Array.from({ length: 8 }, (_, i) => [i & 1 ? maxX : minX, i & 2 ? maxY : minY, i & 4 ? maxZ : minZ]);
}

function furthestOf({ triangles, rounds }: Shape, direction: Vec3): Vec3 {
  const [dx, dy, dz] = direction;
  let best: Vec3 = [0, 0, 0];
  let reach = -Infinity;
  for (let at = 0; at < triangles.length; at += 3) {
    if (dx * triangles[at] + dy * triangles[at + 1] + dz * triangles[at + 2] <= reach) continue;
    best = [triangles[at], triangles[at + 1], triangles[at + 2]];
    reach = dot(direction, best);
  }
  for (const { base, height, radius, rounding } of rounds) {
    const grown = rounding / Math.sqrt(dot(direction, direction));
    const out = grown + radius / (Math.sqrt(dx * dx + dy * dy) || 1);
    const corner: Vec3 = [base[0] + dx * out, base[1] + dy * out, base[2] + (dz > 0 ? height : 0) + dz * grown];
    if (dot(direction, corner) > reach) [best, reach] = [corner, dot(direction, corner)];
  }
  return best;
}

function outlineOf(shape: Shape): Vec3[] {
  if (!outlines.has(shape)) {
    const corners = DIRECTIONS.map((direction) => furthestOf(shape, direction));
    outlines.set(shape, [...new Map(corners.map((corner) => [corner.join(), corner])).values()]);
  }
  return outlines.get(shape)!;
}

/** `from` is in the model's own space. A sphere is as wide as that is tall, and a capsule as its narrower side. */
export function fitShape(
  type: BodyShape['type'],
  from: Box | Shape,
  { rotation, scale }: { rotation: Quat; scale: number },
): BodyShape {
  const own = 'triangles' in from ? outlineOf(from) : cornersOf(from);
  const points = own.map((corner) => rotate(rotation, times(corner, scale)));
  const ends = [0, 1, 2].map((axis) => points.map((corner) => corner[axis]));
  const centre = ends.map((along) => (Math.min(...along) + Math.max(...along)) / 2) as Vec3;
  const half = ends.map((along) => Math.max(BODY_SIZE.min, Math.max(...along) - Math.min(...along)) / 2) as Vec3;
  if (type === 'sphere') return { type, centre, half: [half[2], half[2], half[2]] };
  const radius = Math.min(...half);
  if (type === 'capsule') return { type, centre, half: [radius, radius, half[2]] };
  const isUpright = Math.abs(rotation.w) === 1;
  if (type === 'box' && 'triangles' in from) return { type, centre, half };
  return isUpright && !('triangles' in from) ? { type: 'box', centre, half } : { type: 'hull', centre, half, points };
}
