// A planet's map, which the page makes for itself. Only a planet's page fetches this code.
import type { MapFeatures, PlanetMap } from '@portalspace/catalog/scenes';
import type { Session } from '@portalspace/client';
import { TILE_PIXELS, type TileAddress, tileMeters } from '@portalspace/protocol';
import { type Bounds, boundsAround, type ChunkKey, touchesChunk } from '@portalspace/space';
import { filesKeyOf, runMapJob } from '@portalspace/stage';
import type { NamedPlace } from '../labels.ts';
import { apart, type Lens, type Spot } from '../lens.ts';
import type { Pen } from '../pen.ts';
import { fold, type Target, targetOfTown } from '../targets.ts';
import { createTiles, type Tile, type Tiles } from '../tiles.ts';
import { drawFeatures, type Traced, traceFeatures } from './features.ts';
import { drawNames, type Labelled } from './names.ts';
import { createNavigator, type Navigator } from './navigator.ts';

/** What a planet's maps have, beyond those of other worlds. */
export interface PlanetKit {
  tiles: Tiles;
  navigator: Navigator;
  /** Prints the names of the towns and streets that the tiles last drew, and returns those towns. */
  drawNames(pen: Pen, lens: Lens, taken: Labelled[]): Target[];
  /** Names recur, so each of `origins` is searched around. */
  searchTowns(text: string, origins: Spot[]): Promise<Target[]>;
  /** Less those that are towns. */
  otherPlaces(places: NamedPlace[]): Promise<NamedPlace[]>;
}

interface PlanetTile extends Tile {
  features: MapFeatures;
  traced: Traced;
}

/** One tile of this level holds the whole planet. */
const LEVEL_MAX = 20;
/** A second worker makes a wide map twice as fast, where it has a core. The minimap does with the first. */
const LANES = navigator.hardwareConcurrency >= 4 ? 2 : 1;
const WIDE_LENS_PIXELS = 300;
/** Builders' changes show in tiles up to this level, and this far from the chunks that they are in. */
const EDITED = { level: 7, meters: 100 };
/** A search reaches further than this, so a second one from nearer would add little. */
const SAME_SEARCH_METERS = 20_000;

function boundsOfTile({ level, x, y }: TileAddress, marginMeters = 0): Bounds {
  const meters = tileMeters(level);
  return boundsAround({ x: (x + 0.5) * meters, y: (y + 0.5) * meters }, meters / 2 + marginMeters);
}

export function createPlanetKit(session: Session): PlanetKit {
  /** Each worker is told of the revisions whenever they are not those that it was last told of. */
  const told = new Set<number>();
  const busy = Array.from({ length: LANES }, () => 0);
  const files = filesKeyOf(session.world);
  let isWide = false;

  async function ask<Job extends keyof PlanetMap>(
    job: Job,
    ...args: Parameters<PlanetMap[Job]>
  ): Promise<Awaited<ReturnType<PlanetMap[Job]>>> {
    if (filesKeyOf(session.world) !== files) throw new Error('This map is of a world that has been left.');
    const lane = isWide && (job === 'paint' || job === 'features') ? busy.indexOf(Math.min(...busy)) : 0;
    const revisions = told.has(lane) ? undefined : session.world.revisions;
    told.add(lane);
    busy[lane]++;
    try {
      return (await runMapJob(session.world, lane, { job, args, revisions })) as Awaited<ReturnType<PlanetMap[Job]>>;
    } catch (error) {
      told.delete(lane);
      throw error;
    } finally {
      busy[lane]--;
    }
  }

  const ground = createTiles<PlanetTile>({
    bounds: session.world.bounds,
    levelMax: LEVEL_MAX,
    loadsMax: LANES + 1,
    densityMax: 1,
    previewLevels: 2,
    async load(address) {
      const bounds = boundsOfTile(address);
      const [rgba, features] = await Promise.all([
        ask('paint', bounds, TILE_PIXELS),
        ask('features', bounds, TILE_PIXELS),
      ]);
      const image = await createImageBitmap(new ImageData(rgba, TILE_PIXELS));
      return { image, features, traced: traceFeatures(features, bounds) };
    },
  });
  const wayfinder = createNavigator((from, to) => ask('route', from, to));
  const changed = new Set<ChunkKey>();
  session.on('revised', (chunks) => {
    told.clear();
    for (const chunk of chunks) changed.add(chunk);
  });
  let shown: PlanetTile[] = [];

  return {
    navigator: wayfinder,
    tiles: {
      draw(pen, lens, isResting) {
        isWide = lens.width > WIDE_LENS_PIXELS;
        shown = ground.draw(pen, lens, isResting);
        drawFeatures(
          pen,
          lens,
          shown.map(({ traced }) => traced),
        );
        return shown;
      },
      get version() {
        return ground.version;
      },
      get isComplete() {
        return ground.isComplete;
      },
      refresh() {
        const chunks = [...changed];
        changed.clear();
        ground.refresh(
          (address) =>
            address.level <= EDITED.level &&
            chunks.some((chunk) => touchesChunk(boundsOfTile(address, EDITED.meters), chunk)),
        );
        wayfinder.reconsider();
      },
    },
    drawNames: (pen, lens, taken) =>
      drawNames(
        pen,
        lens,
        shown.map(({ features }) => features),
        taken,
      ).map(targetOfTown),
    async searchTowns(text, origins) {
      const distinct = origins.filter((origin, at) => at === 0 || apart(origin, origins[0]) > SAME_SEARCH_METERS);
      const found = await Promise.all(distinct.map(({ x, y }) => ask('searchTowns', fold(text), { x, y })));
      const towns = found.flat().map(targetOfTown);
      return [...new Map(towns.map((town) => [town.place, town])).values()];
    },
    async otherPlaces(places) {
      const areTowns = await ask('areTowns', places);
      return places.filter((_, at) => !areTowns[at]);
    },
  };
}
