import { lerp } from '@portalspace/world';
import { type NavMeshQuery, QueryFilter, type UnsignedIntArray, type Vector3 } from 'recast-navigation';
import { flagOf, Footing } from './tiles.ts';

/** A longer path counts as none. */
const POLYGONS_MAX = 2048;
const CORNERS_MAX = 256;
/** A metre over a bench or a bed counts as this many, so walkers go around where they can. */
const OBJECT_COST = 4;
/** How many corners ahead a short cut is looked for. */
const SHORT_CUT_CORNERS = 6;
/** A corner lies on the very edge of the navmesh, so a ray starts this far from it. */
const NUDGE_METERS = 0.05;
const ON_TERRAIN = { x: 0.02, y: 0.5, z: 0.02 };

/** A point on the navmesh, and its polygon. */
export interface Foothold {
  ref: number;
  point: Vector3;
}

export interface Route {
  corners: Vector3[];
  /** If not, it ends as near to the goal as the search came. */
  isComplete: boolean;
}

export const levelMeters = (a: Vector3, b: Vector3): number => Math.hypot(a.x - b.x, a.z - b.z);

function nudged(from: Vector3, to: Vector3): Vector3 {
  const t = NUDGE_METERS / Math.max(NUDGE_METERS, levelMeters(from, to));
  return { x: lerp(from.x, to.x, t), y: from.y, z: lerp(from.z, to.z, t) };
}

/** Searches navmeshes, in Recast's axes. */
export class Router {
  readonly #anywhere = new QueryFilter();
  readonly #terrain = new QueryFilter();

  constructor() {
    this.#anywhere.setAreaCost(Footing.object, OBJECT_COST);
    this.#terrain.includeFlags = flagOf(Footing.terrain);
  }

  find(query: NavMeshQuery, start: Foothold, goal: Foothold): Route | undefined {
    const options = { filter: this.#anywhere, maxPathPolys: POLYGONS_MAX };
    const { success, polys } = query.findPath(start.ref, goal.ref, start.point, goal.point, options);
    try {
      if (!success || polys.size === 0) return undefined;
      const last = polys.get(polys.size - 1) >>> 0;
      const isComplete = last === goal.ref >>> 0;
      const end = isComplete ? goal.point : query.closestPointOnPoly(last, goal.point).closestPoint;
      const corners = cornersAlong(query, polys, start.point, end);
      return corners.length > 0 && corners.length < CORNERS_MAX ? { corners, isComplete } : undefined;
    } finally {
      polys.destroy();
    }
  }

  /**
   * Detour measures between the middles of edges, so over large polygons it bends where nothing is in the way. Its rays
   * ignore height, and so are trusted only on the terrain, which has no storeys.
   */
  straighten(query: NavMeshQuery, corners: Vector3[]): Vector3[] {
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
    const options = { filter: this.#terrain, halfExtents: ON_TERRAIN };
    const [start, end] = [nudged(from, to), nudged(to, from)];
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
