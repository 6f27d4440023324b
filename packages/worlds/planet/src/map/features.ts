// What a map draws over the ground, as lines and shapes, so that it stays sharp at any scale.
import { type BuildingSite, type BuildingWork, footprintOf, PLAN_DEFAULTS } from '@portalspace/plans';
import {
  type Bounds,
  type BuiltRoads,
  type ChunkEdit,
  type ChunkKey,
  chunksWithin,
  cosDegrees,
  isWithin,
  type Pacer,
  type Road,
  type RoadWork,
  simplifyLine,
  sinDegrees,
  type Spot,
  worksIn,
} from '@portalspace/space';
import { sizeOf } from '../flora/plants.ts';
import { plantOfModel } from '../models.ts';
import type { Planet } from '../planet.ts';
import { type Job, runPaced } from '../roads/jobs.ts';
import { PAVEMENT_METERS, ROAD_METERS } from '../roads/laid.ts';
import { highwayId } from '../roads/network.ts';
import { onPlanet } from '../roads/road-map.ts';
import { endsOfLink, linkOf, squaresWithin, widened } from '../roads/squares.ts';
import { FIRST_WORKS_MODEL } from '../works.ts';
import { type RankedTown, townsToName } from './towns.ts';

export interface MapRoad extends Pick<Road, 'name' | 'kind' | 'width'> {
  /** Of the pavement on each side, in metres. */
  pavement: number;
  points: Spot[];
}

/** All that reaches into a tile, in world metres. */
export interface MapFeatures {
  roads: MapRoad[];
  /** Squares and other paved ground. */
  yards: Spot[][];
  /** `roofing` names a material. The first two corners are one of the longer sides. */
  buildings: { roofing: string; corners: Spot[] }[];
  trees: (Spot & { radius: number })[];
  towns: RankedTown[];
}

/** Each is shown up to so many metres a pixel. Beyond `roads`, a highway is a straight line from junction to junction. */
export const SHOWN = { trees: 0.8, buildings: 3, roads: 24, highways: 96 };
/** Names are looked for about this far apart, and twice as far where a tile is over 50 km wide. */
const NAME_PIXELS = 90;
/** No crown or roof reaches further from its middle. */
const OVERHANG_METERS = { tree: 12, building: 100 };
const TREE_METERS_MIN = 4;

/** Every chunk that a road passes lists all of it. */
export const builtRoadsIn = (edits: readonly ChunkEdit[]): BuiltRoads => [
  ...new Map(worksIn<RoadWork>(edits, 'road').map((road) => [JSON.stringify(road), road])).values(),
];

function buildingOf(site: BuildingSite): MapFeatures['buildings'][number] {
  const { x, y, heading, width, depth } = footprintOf(site);
  const [sin, cos] = [sinDegrees(heading), cosDegrees(heading)];
  // oxfmt-ignore
  const corners = [[-1, -1], [1, -1], [1, 1], [-1, 1]].map(([right, ahead]) => ({
    x: x + (right * width * cos + ahead * depth * sin) / 2,
    y: y + (ahead * depth * cos - right * width * sin) / 2,
  }));
  if (depth > width) corners.push(corners.shift()!);
  return { roofing: site.plan.roofing ?? PLAN_DEFAULTS.roofing, corners };
}

function* straightHighways({ works: { network } }: Planet, bounds: Bounds): Job<MapRoad[]> {
  const roads: MapRoad[] = [];
  for (const square of squaresWithin(bounds)) {
    for (const link of [linkOf(square, 0), linkOf(square, 1)]) {
      if (!(yield* network.links.hasHighway(link))) continue;
      const points: Spot[] = [];
      for (const end of endsOfLink(link)) points.push(yield* network.siteOf(end));
      roads.push({ name: highwayId(link), kind: 'highway', width: ROAD_METERS, pavement: 0, points });
    }
  }
  return roads;
}

function* townscapesIn({ works }: Planet, bounds: Bounds): Job<{ sites: BuildingSite[]; yards: Spot[][] }> {
  const [sites, yards]: [BuildingSite[], Spot[][]] = [[], []];
  const isNear = ({ x, y }: Spot): boolean => isWithin(bounds, x, y);
  for (const { square, town } of yield* works.network.hubsIn(bounds)) {
    if (!town) continue;
    const townscape = yield* works.furnisher.townscapeOf(square);
    sites.push(...townscape.sites.filter(isNear));
    yards.push(...townscape.yards.map(({ corners }) => corners).filter((corners) => corners.some(isNear)));
  }
  return { sites, yards };
}

async function treesIn(
  planet: Planet,
  bounds: Bounds,
  edits: ReadonlyMap<ChunkKey, readonly ChunkEdit[]>,
): Promise<MapFeatures['trees']> {
  const trees: MapFeatures['trees'] = [];
  for (const chunk of chunksWithin(bounds)) {
    const { scenery } = await planet.furnish(chunk, { rooms: false, groundEdits: edits.get(chunk) });
    for (const { modelId, origin, scale } of scenery) {
      const plant = modelId < FIRST_WORKS_MODEL ? plantOfModel(modelId) : undefined;
      const [[radius, height], [x, y]] = [plant ? sizeOf(plant) : [0, 0], origin];
      if (height >= TREE_METERS_MIN && isWithin(bounds, x, y)) trees.push({ x, y, radius: 0.8 * radius * scale });
    }
  }
  return trees;
}

export async function findFeatures(
  planet: Planet,
  order: { bounds: Bounds; pixelMeters: number; edits: ReadonlyMap<ChunkKey, readonly ChunkEdit[]> },
  pace: Pacer,
): Promise<MapFeatures> {
  const { pixelMeters } = order;
  const around = (meters: number): Bounds => onPlanet(widened(order.bounds, meters));
  const edits = [...order.edits.values()].flat();
  const apartMeters = NAME_PIXELS * pixelMeters * (pixelMeters > 2 * SHOWN.highways ? 2 : 1);
  const towns = await runPaced(townsToName(planet.works.network, around(0), apartMeters), pace);
  const features: MapFeatures = { roads: [], yards: [], buildings: [], trees: [], towns };
  if (pixelMeters <= SHOWN.roads) {
    const roads = await planet.works.map.roadsIn(around(2 * ROAD_METERS), builtRoadsIn(edits));
    features.roads = roads.map(({ name, kind, width, points }) => ({
      name,
      kind,
      width,
      pavement: kind === 'street' || kind === 'avenue' ? PAVEMENT_METERS : 0,
      points: simplifyLine(points, pixelMeters / 4),
    }));
  } else if (pixelMeters <= SHOWN.highways) features.roads = await runPaced(straightHighways(planet, around(-1)), pace);
  if (pixelMeters <= SHOWN.buildings) {
    const { sites, yards } = await runPaced(townscapesIn(planet, around(OVERHANG_METERS.building)), pace);
    features.yards = yards;
    features.buildings = [...sites, ...worksIn<BuildingWork>(edits, 'building')].map(buildingOf);
  }
  if (pixelMeters <= SHOWN.trees) features.trees = await treesIn(planet, around(OVERHANG_METERS.tree), order.edits);
  return features;
}
