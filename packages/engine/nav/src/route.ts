import { lerp } from '@portalspace/space';
import { type NavMeshQuery, QueryFilter, type UnsignedIntArray, type Vector3 } from 'recast-navigation';
import { flagOf, Footing } from './tiles.ts';

/** A longer path counts as none. */
const POLYGONS_MAX = 2048;
const CORNERS_MAX = 256;
/** How many corners ahead a short cut is looked for. */
const SHORT_CUT_CORNERS = 6;
/** A corner lies on the very edge of the navmesh, so a ray starts this far from it. */
const NUDGE_METERS = 0.05;
const UNDERFOOT = { x: 0.02, y: 0.5, z: 0.02 };
/** How much wider than it must a walker takes a corner, where there is room. */
const BERTH_METERS = 0.3;

/** A point on the navmesh, and its polygon. */
export interface Foothold {
  ref: number;
  point: Vector3;
}

export const levelMeters = (a: Vector3, b: Vector3): number => Math.sqrt((a.x - b.x) ** 2 + (a.z - b.z) ** 2);

function towards(from: Vector3, to: Vector3, meters: number): Vector3 {
  const t = meters / (levelMeters(from, to) || 1);
  return { x: lerp(from.x, to.x, t), y: from.y, z: lerp(from.z, to.z, t) };
}

/** Moves a corner away from what it turns around: in a doorway or on a stair, as far as the middle. */
function widen(query: NavMeshQuery, before: Vector3, corner: Vector3, after: Vector3): Vector3 {
  const [back, ahead] = [towards(corner, before, -1), towards(corner, after, -1)];
  const outside = { x: (back.x + ahead.x) / 2, y: corner.y, z: (back.z + ahead.z) / 2 };
  const start = towards(corner, outside, NUDGE_METERS);
  const { nearestRef } = query.findNearestPoly(start, { halfExtents: UNDERFOOT });
  if (nearestRef === 0) return corner;
  const { t } = query.raycast(nearestRef, start, towards(corner, outside, 2 * BERTH_METERS));
  return towards(corner, outside, Math.min(1, t) * BERTH_METERS);
}

/** Searches navmeshes, in Recast's axes. */
export class Router {
  readonly #terrain = new QueryFilter();

  constructor() {
    this.#terrain.includeFlags = flagOf(Footing.terrain);
  }

  /** The corners of the way, if it leads all the way. */
  find(query: NavMeshQuery, start: Foothold, goal: Foothold): Vector3[] | undefined {
    const options = { maxPathPolys: POLYGONS_MAX };
    const { success, polys } = query.findPath(start.ref, goal.ref, start.point, goal.point, options);
    try {
      if (!success || polys.size === 0) return undefined;
      if (polys.get(polys.size - 1) >>> 0 !== goal.ref >>> 0) return undefined;
      const corners = cornersAlong(query, polys, start.point, goal.point);
      return corners.length > 0 && corners.length < CORNERS_MAX ? corners : undefined;
    } finally {
      polys.destroy();
    }
  }

  /** The shortest way grazes every corner. This one is straighter in the open, and keeps clear. */
  smooth(query: NavMeshQuery, corners: Vector3[]): Vector3[] {
    return this.#straighten(query, corners).map((corner, i, all) =>
      i === 0 || i === all.length - 1 ? corner : widen(query, all[i - 1], corner, all[i + 1]),
    );
  }

  /**
   * Detour measures between the middles of edges, so over large polygons it bends where nothing is in the way. Its rays
   * ignore height, and so are trusted only on the terrain, which has no storeys.
   */
  #straighten(query: NavMeshQuery, corners: Vector3[]): Vector3[] {
    const kept = [corners[0]];
    for (let from = 0; from < corners.length - 1;) {
      let to = Math.min(corners.length - 1, from + SHORT_CUT_CORNERS);
      while (to > from + 1 && !this.#isOpenGround(query, corners[from], corners[to])) to--;
      kept.push(corners[to]);
      from = to;
    }
    return kept;
  }

  #isOpenGround(query: NavMeshQuery, from: Vector3, to: Vector3): boolean {
    const options = { filter: this.#terrain, halfExtents: UNDERFOOT };
    const [start, end] = [towards(from, to, NUDGE_METERS), towards(to, from, NUDGE_METERS)];
    const { nearestRef } = query.findNearestPoly(start, options);
    if (nearestRef === 0) return false;
    const { success, t } = query.raycast(nearestRef, start, end, options);
    return success && t >= 1 && query.findNearestPoly(end, options).nearestRef !== 0;
  }
}

function cornersAlong(query: NavMeshQuery, polygons: UnsignedIntArray, start: Vector3, end: Vector3): Vector3[] {
  const found = query.findStraightPath(start, end, polygons, { maxStraightPathPoints: CORNERS_MAX });
  const values = found.straightPath.getHeapView();
  const corners = Array.from({ length: found.success ? found.straightPathCount : 0 }, (_, i) => ({
    x: values[3 * i],
    y: values[3 * i + 1],
    z: values[3 * i + 2],
  }));
  for (const array of [found.straightPath, found.straightPathFlags, found.straightPathRefs]) array.destroy();
  return corners;
}
