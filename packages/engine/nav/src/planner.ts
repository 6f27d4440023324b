import type { Box } from '@portalspace/mover';
import { lerp, type Point } from '@portalspace/space';
import { LRUCache } from 'lru-cache';
import type { Vector3 } from 'recast-navigation';
import { type Leeway, nearestFoothold, sidesOf, SNAP_METERS } from './footholds.ts';
import { Navmesh, SEARCH_POLYGONS_MAX } from './navmesh.ts';
import type { PathQuery, Surveyor } from './pathfinder.ts';
import { type Foothold, levelMeters, Router } from './route.ts';
import { Scout } from './scout.ts';
import { keyOfTile, type Sheet, type Tile, TILE_METERS } from './tiles.ts';

/** Walks that start in one such square share a navmesh, which may reach beyond it. */
const REGION_METERS = 64 * TILE_METERS;
/** Regions and dungeons. Beyond it the one that was least recently used goes. */
const NAVMESHES_MAX = 32;
/** A walker may start from another foothold than the nearest, but not from another storey. */
const START_RISE_METERS = 0.6;
/** How much further than the straight line a way round is looked for, in tiles that are not built yet. */
const DETOUR_METERS = 300;
const TILES_PER_ROUND = 6;
const ROUNDS_MAX = 24;

/**
 * A body climbs 0.6 m onto a level top, but only half as much onto the side of a ramp, and Recast cannot tell the two
 * apart. So a way over high steps is taken only where there is no other. That also keeps walkers off the furniture.
 */
const GAITS = [{ stepMeters: 0.3 }, { stepMeters: 0.6 }];
const DARING = { stepMeters: 0.6, isDaring: true };

/** How far from each end of a walk its foothold may be. Without one, it is as far as `SNAP_METERS`. */
interface Reaches {
  start?: Leeway;
  goal?: Leeway;
}

/** Among stairs and balconies, a foothold that is further than these may be on another storey or across a gap. */
const AT_START = { slack: 0.9, riseMeters: 0.7 };
const AT_GOAL = { slack: 0.5, riseMeters: 0.6 };

const toCentimeter = (meters: number): number => Math.round(100 * meters) / 100;

const SIDES = [
  { x: 1, y: 0 },
  { x: -1, y: 0 },
  { x: 0, y: 1 },
  { x: 0, y: -1 },
];

/** Each once, in the order in which the line comes near them. */
function tilesAlong(from: Vector3, to: Vector3, margin: number): Tile[] {
  const steps = Math.ceil((2 * levelMeters(from, to)) / TILE_METERS) + 1;
  const along = (meters: number): number => Math.floor(meters / TILE_METERS);
  const tiles = new Map<number, Tile>();
  for (let step = 0; step < steps; step++) {
    const [x0, x1] = [lerp(from.x, to.x, step / steps), lerp(from.x, to.x, (step + 1) / steps)];
    const [y0, y1] = [lerp(from.z, to.z, step / steps), lerp(from.z, to.z, (step + 1) / steps)];
    for (let x = along(Math.min(x0, x1) - margin); x <= along(Math.max(x0, x1) + margin); x++)
      for (let y = along(Math.min(y0, y1) - margin); y <= along(Math.max(y0, y1) + margin); y++)
        tiles.set(keyOfTile({ x, y }), { x, y });
  }
  return [...tiles.values()];
}

/** How much longer the way becomes by passing through the middle of a tile. */
function detourThrough({ x, y }: Tile, from: Vector3, to: Vector3): number {
  const middle = { x: (x + 0.5) * TILE_METERS, y: 0, z: (y + 0.5) * TILE_METERS };
  return levelMeters(from, middle) + levelMeters(middle, to) - levelMeters(from, to);
}

/** The missing tiles beside all that can be walked to from a foothold, the most promising first. */
function frontierOf(navmesh: Navmesh, { ref, point }: Foothold, other: Vector3): Tile[] {
  const meters = levelMeters(point, other) + DETOUR_METERS;
  const found = navmesh.query.findPolysAroundCircle(ref, point, meters, { maxPolys: SEARCH_POLYGONS_MAX });
  const beside = navmesh
    .tilesOf(found.resultRefs.slice(0, found.resultCount))
    .flatMap(({ x, y }) => SIDES.map((side) => ({ x: x + side.x, y: y + side.y })));
  return beside
    .filter((tile) => !navmesh.has(tile) && detourThrough(tile, point, other) <= DETOUR_METERS)
    .toSorted((a, b) => detourThrough(a, point, other) - detourThrough(b, point, other));
}

async function buildMissing(navmesh: Navmesh, tiles: Tile[], countMax = Infinity): Promise<void> {
  let count = 0;
  for (const tile of tiles) if (!navmesh.has(tile) && count++ < countMax) await navmesh.build(tile);
}

/** Finds paths, building tiles first along the straight line and then wherever the search runs out of them. */
export class Planner {
  readonly #navmeshes = new LRUCache<string, Navmesh>({ max: NAVMESHES_MAX, dispose: (navmesh) => navmesh.destroy() });
  readonly #router = new Router();
  readonly #scout: Scout;
  readonly #survey: Surveyor;

  constructor(survey: Surveyor) {
    this.#survey = survey;
    this.#scout = new Scout(survey);
  }

  /** One at a time. */
  async find(query: PathQuery): Promise<number[] | undefined> {
    if (query.outlineMeters !== undefined) return this.#outline(query, query.outlineMeters);
    const corners = await (query.mayDare ? this.#findAmongStoreys(query) : this.#findOnNavmeshes(query, GAITS, {}));
    return corners?.flatMap(({ x, y, z }) => [x, y, z].map(toCentimeter));
  }

  forget(box: Box): void {
    for (const navmesh of this.#navmeshes.values()) navmesh.forget(box);
    this.#scout.forget(box);
  }

  /** Of the navmesh that a walk from there tries first. */
  async #outline({ layer, from }: PathQuery, meters: number): Promise<number[]> {
    const [x, y] = [from.x, from.y].map((along) => Math.floor(along / REGION_METERS) * REGION_METERS);
    const navmesh = this.#navmeshOf({ layer, origin: { x, y, z: 0 }, ...GAITS[0] });
    const at = { x: from.x - x, y: from.z, z: from.y - y };
    const tiles = tilesAlong(at, at, meters);
    await buildMissing(navmesh, tiles);
    return tiles.flatMap((tile) => navmesh.trianglesIn(tile)).map((along, i) => toCentimeter(along + [x, y, 0][i % 3]));
  }

  async #findAmongStoreys(query: PathQuery): Promise<Point[] | undefined> {
    const { to, slack, nearMeters = 0 } = query;
    const gaits = [...GAITS, DARING];
    const exact =
      (await this.#findOnNavmeshes(query, gaits, { start: AT_START, goal: slack > 0 ? undefined : AT_GOAL })) ??
      (await this.#scout.find(query));
    if (exact || slack > 0 || nearMeters <= AT_GOAL.slack) return exact;
    const near = await this.#findOnNavmeshes({ ...query, slack: Math.min(nearMeters, SNAP_METERS) }, gaits, {
      start: AT_START,
    });
    const end = near?.at(-1);
    return end && Math.hypot(end.x - to.x, end.y - to.y, end.z - to.z) <= nearMeters ? near : undefined;
  }

  async #findOnNavmeshes(
    { layer, from, to, slack }: PathQuery,
    gaits: Omit<Sheet, 'layer' | 'origin'>[],
    reaches: Reaches,
  ): Promise<Point[] | undefined> {
    const [x, y] = [from.x, from.y].map((meters) => Math.floor(meters / REGION_METERS) * REGION_METERS);
    const toRecast = (point: Point): Vector3 => ({ x: point.x - x, y: point.z, z: point.y - y });
    for (const gait of gaits) {
      const navmesh = this.#navmeshOf({ layer, origin: { x, y, z: 0 }, ...gait });
      const corners = await this.#search(navmesh, toRecast(from), toRecast(to), slack, reaches);
      if (corners) return corners.map((corner) => ({ x: corner.x + x, y: corner.z + y, z: corner.y }));
    }
    return undefined;
  }

  #navmeshOf(sheet: Sheet): Navmesh {
    const { layer, origin, stepMeters, isDaring } = sheet;
    const key = `${layer} ${origin.x} ${origin.y} ${stepMeters} ${isDaring}`;
    let navmesh = this.#navmeshes.get(key);
    if (!navmesh) this.#navmeshes.set(key, (navmesh = new Navmesh(sheet, this.#survey)));
    return navmesh;
  }

  async #search(
    navmesh: Navmesh,
    from: Vector3,
    to: Vector3,
    slack: number,
    reaches: Reaches,
  ): Promise<Vector3[] | undefined> {
    const { query } = navmesh;
    // A gate that has opened a little to one side may be the shortest way now.
    const changed = navmesh.staleTiles.filter((tile) => detourThrough(tile, from, to) < 4 * TILE_METERS);
    await buildMissing(navmesh, [...tilesAlong(from, to, SNAP_METERS), ...changed]);
    for (let round = 0; round < ROUNDS_MAX; round++) {
      const start = nearestFoothold(query, from, 0, reaches.start);
      const goal = nearestFoothold(query, to, slack, reaches.goal);
      if (!start || !goal) return undefined;
      let corners = this.#router.find(query, start, goal);
      if (corners) return this.#router.smooth(query, corners);
      // The nearest foothold may be on the wrong side of something.
      const starts = sidesOf(query, from, start, { slack: 0, riseMeters: START_RISE_METERS });
      const goals = sidesOf(query, to, goal, { slack, riseMeters: reaches.goal?.riseMeters ?? SNAP_METERS });
      const otherPairs = starts.flatMap((first) => goals.map((last) => [first, last])).slice(1);
      for (const [first, last] of otherPairs) corners ??= this.#router.find(query, first, last);
      if (corners) return this.#router.smooth(query, corners);
      // If either end is shut in, no more tiles will help. Otherwise the one with fewer ways out is tried.
      const aroundGoal = goals.flatMap((side) => frontierOf(navmesh, side, from));
      const aroundStart = aroundGoal.length > 0 ? starts.flatMap((side) => frontierOf(navmesh, side, to)) : [];
      if (aroundStart.length === 0) return undefined;
      await buildMissing(navmesh, aroundGoal.length < aroundStart.length ? aroundGoal : aroundStart, TILES_PER_ROUND);
    }
    return undefined;
  }
}
