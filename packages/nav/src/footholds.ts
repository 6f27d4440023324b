import type { NavMeshQuery, Vector3 } from 'recast-navigation';
import { type Foothold, levelMeters } from './route.ts';

/** How far from the navmesh either end of a walk may lie. */
export const SNAP_METERS = 2;
/** One that is this little further than the nearest will do: on the grid, a door's two sides differ by up to two cells. */
const NEAR_ENOUGH_METERS = 0.45;
const POLYGONS_MAX = 256;

/** How far from a point its other footholds may be, along the ground and in height. */
export interface Leeway {
  slack: number;
  riseMeters: number;
}

/**
 * Where on the navmesh a walk to or from `point` may end, the nearest first. There is one for each side of whatever
 * stands there, such as a shut door.
 */
export function footholdsAt(query: NavMeshQuery, point: Vector3, { slack, riseMeters }: Leeway): Foothold[] {
  const reach = Math.max(SNAP_METERS, slack);
  const { nearestRef, nearestPoint } = query.findNearestPoly(point, {
    halfExtents: { x: reach, y: SNAP_METERS, z: reach },
  });
  if (nearestRef === 0) return [];
  const meters = Math.max(slack, levelMeters(nearestPoint, point) + NEAR_ENOUGH_METERS);
  const options = { maxPolys: POLYGONS_MAX };
  let others = query
    .queryPolygons(point, { x: meters, y: riseMeters, z: meters }, options)
    .polyRefs.filter((ref) => ref !== nearestRef)
    .map((ref) => ({ ref, point: query.closestPointOnPoly(ref, point).closestPoint }))
    .filter((other) => levelMeters(other.point, point) <= meters && Math.abs(other.point.y - point.y) <= riseMeters)
    .toSorted((a, b) => levelMeters(a.point, point) - levelMeters(b.point, point));
  const sides = [{ ref: nearestRef, point: nearestPoint }];
  while (others.length > 0) {
    const { resultRefs, resultCount } = query.findPolysAroundCircle(sides.at(-1)!.ref, point, 2 * meters, options);
    const joined = new Set(resultRefs.slice(0, resultCount));
    others = others.filter(({ ref }) => !joined.has(ref));
    sides.push(...others.splice(0, 1));
  }
  return sides;
}
