import { withBuildings } from '@portalspace/buildings';
import { Refusal } from '@portalspace/common';
import {
  type Bounds,
  CHUNK_METERS,
  type Chunk,
  type ChunkEdit,
  type ChunkKey,
  type ChunkOptions,
  createPacer,
  DEFAULT_CALENDAR,
  emptyChunk,
  type GroundPatch,
  METRE_NOTATION,
  originOf,
  type Pacer,
  type Pause,
  type Placement,
  rotationOfHeading,
  type RuledLand,
  type RulesWork,
  touchesChunk,
  worksIn,
  type WorldSource,
} from '@portalspace/space';
import { Growth } from '@portalspace/land/brush-codes';
import type { LandFacts, LandSite } from '@portalspace/sdk';
import { FINEST_SQUARE_METERS } from '@portalspace/space/scene';
import type { NamedRule, PlanetDescription } from './description.ts';
import { plantChunk } from './flora/planting.ts';
import { PLANT_PREFIX, PLANTS } from './flora/plants.ts';
import { patchOf, standOn } from './ground/patch.ts';
import { createSiteFinder, type SiteFinder, widened } from './ground/rules.ts';
import { createSurveyor, type Survey, type Surveyor } from './ground/survey.ts';
import { createLand, type Land } from './land/land.ts';
import { GENERATOR_VERSION, PLANET_BOUNDS, PLANET_METERS, shapeOf } from './land/shape.ts';
import { createRoads, type Roads } from './roads/index.ts';
import { createPlanetModels, EDGE_WALL_MODEL, keyOfRule } from './models.ts';

/** One planet, as a server and a page both make it. */
export interface Planet {
  land: Land;
  works: Roads;
  source: WorldSource;
  survey: Surveyor;
  findSites: SiteFinder;
  /** All of a chunk but its ground, which is the costly part. */
  furnish(chunk: ChunkKey, options?: ChunkOptions): Promise<Chunk>;
}

export function squareOf(chunk: ChunkKey): Bounds {
  const { x, y } = originOf(chunk);
  return { minX: x, minY: y, maxX: x + CHUNK_METERS, maxY: y + CHUNK_METERS };
}

/** The west and south edges lie between chunks, where the ground ends. The other two cross them, and need walls. */
function wallsOf({ minX, minY, maxX, maxY }: Bounds): Placement[] {
  const wall = (x: number, y: number, heading: number): Placement => ({
    modelId: EDGE_WALL_MODEL,
    origin: [x, y, 0],
    rotation: rotationOfHeading(heading),
    scale: 1,
  });
  return [
    ...(maxY > PLANET_METERS ? [wall(minX, PLANET_METERS, 0)] : []),
    ...(maxX > PLANET_METERS ? [wall(PLANET_METERS, minY + CHUNK_METERS, 90)] : []),
  ];
}

/** `pause` is awaited after each millisecond or two of loading. */
export function createPlanet(description: PlanetDescription, pause?: Pause): Planet {
  const { version } = description;
  if (version !== GENERATOR_VERSION)
    throw new Refusal(`This version of Portalspace cannot make version ${version} of a planet. Upgrade it.`);
  const land = createLand(shapeOf(description));
  const works = createRoads(land, pause);
  const rulesIn = (edits: readonly ChunkEdit[] = []): readonly NamedRule[] =>
    worksIn<RulesWork<NamedRule>>(edits, 'rules')[0]?.rules ?? description.rules ?? [];
  const findSites = createSiteFinder(land, (bounds, pace) => works.worksIn(bounds, pace));
  const survey = createSurveyor(land, works, rulesIn, findSites);
  const pace: Pacer = createPacer(pause);

  const surveyOf = (chunk: ChunkKey, edits: readonly ChunkEdit[] = []): Promise<Survey> =>
    survey({ bounds: widened(squareOf(chunk), FINEST_SQUARE_METERS), drawnMeters: 0, edits }, pace);

  async function placeByRules(rules: readonly NamedRule[], ground: Survey, chunk: ChunkKey): Promise<Placement[]> {
    const placements: Placement[] = [];
    for (const [index, rule] of rules.entries()) {
      for (const { x, y, heading, scale } of rule.model ? await findSites(rule, squareOf(chunk), pace) : []) {
        if (!rule.flatten && ground.growthAt(x, y) === Growth.none) continue;
        const [modelId, rotation] = [keyOfRule(rule, index), rotationOfHeading(heading)];
        placements.push({ modelId, origin: [x, y, standOn(ground, x, y).z], rotation, scale });
        await pace(2);
      }
    }
    return placements;
  }

  async function furnish(chunk: ChunkKey, options: ChunkOptions = {}): Promise<Chunk> {
    if (!touchesChunk(PLANET_BOUNDS, chunk)) return emptyChunk(chunk);
    const ground = await surveyOf(chunk, options.groundEdits);
    const { scenery = [], ...built } = await works.furnish(chunk, options, pace);
    const plants = await plantChunk(description, ground, chunk, pace);
    const placed = await placeByRules(rulesIn(options.groundEdits), ground, chunk);
    return { ...emptyChunk(chunk), ...built, scenery: [...scenery, ...plants, ...placed] };
  }

  const loadGround = async (chunk: ChunkKey, edits?: readonly ChunkEdit[]): Promise<GroundPatch | undefined> =>
    touchesChunk(PLANET_BOUNDS, chunk) ? patchOf(await surveyOf(chunk, edits), chunk, land.shape.sea, pace) : undefined;

  const ruled: RuledLand<NamedRule, LandSite, LandFacts> = {
    bounds: PLANET_BOUNDS,
    plants: Object.keys(PLANTS).map((plant) => PLANT_PREFIX + plant),
    factsAt(x, y) {
      const [z, water] = [land.heightAt(x, y), land.waterAt(x, y)];
      return { z, ...(water > z && { water }), climate: land.climateAt(x, y, z), ...land.airAt(x, y, z) };
    },
    sitesOf: (rule, bounds) => findSites(rule, bounds, pace),
  };

  const source: WorldSource = {
    description,
    name: '',
    bounds: PLANET_BOUNDS,
    calendar: DEFAULT_CALENDAR,
    notation: METRE_NOTATION,
    roads: works.map,
    models: createPlanetModels(works.models),
    land: ruled,
    async loadChunk(key, options) {
      const ground = await loadGround(key, options?.groundEdits);
      if (!ground) return emptyChunk(key);
      const chunk = await furnish(key, options);
      return { ...chunk, ground, waterLevel: land.shape.sea, scenery: [...chunk.scenery, ...wallsOf(squareOf(key))] };
    },
    loadGround,
    loadRoom: () => Promise.resolve(undefined),
  };
  return { land, works, source: withBuildings(source, works.sitesIn, pace), survey, findSites, furnish };
}
