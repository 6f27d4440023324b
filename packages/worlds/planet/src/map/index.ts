// A planet's map, as a page makes it. It fetches nothing but builders' edits.
import { createEditsReader, type LandAssets } from '@portalspace/land/edits';
import {
  type Bounds,
  type ChunkEdit,
  type ChunkKey,
  createPacer,
  metersBetween,
  originOf,
  type Pause,
  simplifyLine,
  type Point,
  type Spot,
  touchesChunk,
  type Town,
} from '@portalspace/space';
import { LRUCache } from 'lru-cache';
import type { PlanetDescription } from '../description.ts';
import { createPlanet } from '../planet.ts';
import { runPaced } from '../roads/jobs.ts';
import { ROUTE_METERS_MAX } from '../roads/route.ts';
import { boundsOfSpots, widened } from '../roads/squares.ts';
import { builtRoadsIn, findFeatures, type MapFeatures, SHOWN } from './features.ts';
import { paintRelief } from './relief.ts';
import { searchTowns } from './towns.ts';

export type { MapFeatures, MapRoad } from './features.ts';

/** `too-far` is beyond `metersMax` in a straight line. */
export type Way = { ok: true; points: Point[] } | { ok: false; code: 'too-far' | 'no-road'; metersMax: number };

/** A tile is square, and `pixels` wide. */
export interface PlanetMap {
  /** RGBA, in rows from the north. */
  paint(bounds: Bounds, pixels: number): Promise<Uint8ClampedArray<ArrayBuffer>>;
  features(bounds: Bounds, pixels: number): Promise<MapFeatures>;
  /** `letters` are in lower case, without accents. */
  searchTowns(letters: string, near: Spot): Promise<Town[]>;
  /** For each, whether it only names a town, which the map does anyway. */
  areTowns(places: (Spot & { name: string })[]): Promise<boolean[]>;
  route(from: Spot, to: Spot): Promise<Way>;
}

/** Each is a download. A tile or a route that has more reads only those nearest to its middle. */
const EDITED_CHUNKS_MAX = 2048;
const EDITS_KEPT = 16_384;
const FETCHES_MAX = 4;
/** Brushes show up to so many metres a pixel. */
const SCULPTED_PIXEL_METERS = 12;
/** Builders' changes count for a route within this of the box around its ends. */
const DETOUR_METERS = 10_000;
const ROUTE_TOLERANCE_METERS = 0.3;

export function openPlanetMap(description: PlanetDescription, assets: LandAssets, pause?: Pause): PlanetMap {
  const planet = createPlanet(description, pause);
  const { network, map: roads } = planet.works;
  const [pace, readEdits] = [createPacer(pause), createEditsReader(assets)];
  const kept = new LRUCache<string, readonly ChunkEdit[], ChunkKey>({
    maxSize: EDITS_KEPT,
    sizeCalculation: (edits) => 1 + edits.length,
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context }) => readEdits(context),
  });

  async function editsIn(bounds: Bounds): Promise<Map<ChunkKey, readonly ChunkEdit[]>> {
    const middle = { x: (bounds.minX + bounds.maxX) / 2, y: (bounds.minY + bounds.maxY) / 2 };
    const chunks = [...assets.revisions.keys()]
      .filter((chunk) => touchesChunk(bounds, chunk))
      .toSorted((a, b) => metersBetween(originOf(a), middle) - metersBetween(originOf(b), middle))
      .slice(0, EDITED_CHUNKS_MAX);
    const edits = new Map<ChunkKey, readonly ChunkEdit[]>(chunks.map((chunk) => [chunk, []]));
    async function readOn(): Promise<void> {
      for (let chunk = chunks.pop(); chunk !== undefined; chunk = chunks.pop())
        edits.set(chunk, (await kept.fetch(`${chunk} ${assets.revisions.get(chunk)}`, { context: chunk })) ?? []);
    }
    await Promise.all(Array.from({ length: FETCHES_MAX }, readOn));
    return edits;
  }

  const editsOfTile = (bounds: Bounds, pixels: number, pixelMetersMax: number): ReturnType<typeof editsIn> =>
    bounds.maxX - bounds.minX <= pixels * pixelMetersMax ? editsIn(widened(bounds, 100)) : Promise.resolve(new Map());

  return {
    async paint(bounds, pixels) {
      const edits = [...(await editsOfTile(bounds, pixels, SCULPTED_PIXEL_METERS)).values()].flat();
      return paintRelief(planet, { bounds, pixels, edits }, pace);
    },
    async features(bounds, pixels) {
      const edits = await editsOfTile(bounds, pixels, SHOWN.roads);
      return findFeatures(planet, { bounds, pixelMeters: (bounds.maxX - bounds.minX) / pixels, edits }, pace);
    },
    searchTowns: (letters, near) => runPaced(searchTowns(network, letters, near), pace),
    areTowns: (places) =>
      Promise.resolve(
        places.map((place) => {
          const town = roads.findTown(place.name, place);
          return town !== undefined && metersBetween(town.position, place) < town.radius;
        }),
      ),
    async route(from, to) {
      const metersMax = ROUTE_METERS_MAX;
      if (metersBetween(from, to) > metersMax) return { ok: false, code: 'too-far', metersMax };
      const edits = await editsIn(widened(boundsOfSpots([from, to]), DETOUR_METERS));
      const points = await roads.route(from, to, builtRoadsIn([...edits.values()].flat()));
      if (!points) return { ok: false, code: 'no-road', metersMax };
      return { ok: true, points: simplifyLine(points, ROUTE_TOLERANCE_METERS) };
    },
  };
}
