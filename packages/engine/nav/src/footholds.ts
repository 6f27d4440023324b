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

/** With `reach`, only one that is no further than that. */
export function nearestFoothold(
  query: NavMeshQuery,
  point: Vector3,
  slack: number,
  reach?: Leeway,
): Foothold | undefined {
  const meters = Math.max(reach?.slack ?? SNAP_METERS, slack);
  const { nearestRef, nearestPoint } = query.findNearestPoly(point, {
    halfExtents: { x: meters, y: reach?.riseMeters ?? SNAP_METERS, z: meters },
  });
  const isBeyond =
    reach && (levelMeters(nearestPoint, point) > meters || Math.abs(nearestPoint.y - point.y) > reach.riseMeters);
  return nearestRef === 0 || isBeyond ? undefined : { ref: nearestRef, point: nearestPoint };
}

/** A foothold for each side of whatever stands at `point`, such as a shut door. It starts with `nearest`. */
export function sidesOf(
  query: NavMeshQuery,
  point: Vector3,
  nearest: Foothold,
  { slack, riseMeters }: Leeway,
): Foothold[] {
  const meters = Math.max(slack, levelMeters(nearest.point, point) + NEAR_ENOUGH_METERS);
  const options = { maxPolys: POLYGONS_MAX };
  let others = query
    .queryPolygons(point, { x: meters, y: riseMeters, z: meters }, options)
    .polyRefs.filter((ref) => ref !== nearest.ref)
    .map((ref) => ({ ref, point: query.closestPointOnPoly(ref, point).closestPoint }))
    .filter((other) => levelMeters(other.point, point) <= meters && Math.abs(other.point.y - point.y) <= riseMeters)
    .toSorted((a, b) => levelMeters(a.point, point) - levelMeters(b.point, point));
  const sides = [nearest];
  while (others.length > 0) {
    const { resultRefs, resultCount } = query.findPolysAroundCircle(sides.at(-1)!.ref, point, 2 * meters, options);
    const joined = new Set(resultRefs.slice(0, resultCount));
    others = others.filter(({ ref }) => !joined.has(ref));
    sides.push(...others.splice(0, 1));
  }
  return sides;
}
