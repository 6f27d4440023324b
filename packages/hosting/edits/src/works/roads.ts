// Roads that builders draw, and generated ones that they take away.
import {
  boundsAround,
  type BuiltRoad,
  type ChunkKey,
  chunksWithin,
  isWithin,
  metersBetween,
  nearestOnLine,
  type Road,
  ROAD_LIMITS,
  ROAD_REACH_METERS,
  type RoadMap,
  type RoadWork,
  splineThrough,
  type Spot,
  WORLD_REACH_METERS,
} from '@portalspace/space';
import { z } from 'zod';
import { Declined } from '../entries.ts';
import type { Preparation, Surroundings, WorkKind } from './kind.ts';

/** What `removes` is in an order or a file that leaves it to the server to find the road at the first point. */
const NEAREST = 'nearest';
/** A point this near a road's edge is on it. */
const SLACK_METERS = 4;
/** A removed road is kept as an outline with so many points at most, which strays from it by less than this. */
const OUTLINE = { points: 128, strayMeters: 40 };
/** Between the places along a road around which chunks are listed. */
const REACH_STEP_METERS = 40;
/** The cosine of the sharpest turn at a point. */
const TURN_COSINE_MIN = -0.5;
/** An end that is this far above or below where it was wanted has missed. */
const MISS_METERS = 1.5;

/** Of drawn roads that reach one chunk. Each is tried against every other, on the server and in each page. */
const NEIGHBOURS_MAX = 64;

const spotsOf = ({ points }: BuiltRoad): Spot[] => points.map(([x, y]) => ({ x, y }));

function faultInLine(spots: Spot[]): string | undefined {
  const legs = spots.slice(1).map((spot, at) => metersBetween(spots[at], spot));
  const short = legs.findIndex((meters) => meters < ROAD_LIMITS.legMetersMin);
  if (legs.length === 0) return 'A road needs at least two points';
  if (short >= 0) return `Points ${short + 1} and ${short + 2} must be at least ${ROAD_LIMITS.legMetersMin} m apart`;
  const sharp = legs.slice(1).findIndex((meters, at) => {
    const [a, b, c] = spots.slice(at, at + 3);
    return ((b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y)) / (meters * legs[at]) < TURN_COSINE_MIN;
  });
  return sharp < 0 ? undefined : `The road turns by more than 120° at point ${sharp + 2}. Add a point to round it`;
}

const coordinate = z.number().min(0).max(WORLD_REACH_METERS);
const point = z.union(
  [z.tuple([coordinate, coordinate]), z.tuple([coordinate, coordinate, z.number().min(-1e4).max(2e4)])],
  {
    error: `Write each point as [x, y] or [x, y, z], with x and y from 0 to ${WORLD_REACH_METERS}`,
  },
);

const schema: z.ZodType<BuiltRoad> = z
  .strictObject({
    points: z.array(point).min(1).max(ROAD_LIMITS.pointsMax),
    width: z.number().min(ROAD_LIMITS.widthMin).max(ROAD_LIMITS.widthMax).optional(),
    name: z.string().trim().min(1).max(60).optional(),
    removes: z.string().min(1).max(60).optional(),
  })
  .superRefine((road, context) => {
    const spots = spotsOf(road);
    const meters = spots.reduce((sum, spot, at) => sum + metersBetween(spots[at - 1] ?? spot, spot), 0);
    // A mountain highway may wind for longer than a builder may draw.
    const most = ROAD_LIMITS.metersMax * (road.removes === undefined ? 1 : 2);
    const shape = road.removes === undefined ? faultInLine(spots) : undefined;
    const message = meters > most ? `A road may be ${most / 1000} km long. Draw it in parts` : shape;
    if (message !== undefined) context.addIssue({ code: 'custom', message });
  });

function reach(road: BuiltRoad): ChunkKey[] {
  const spots = spotsOf(road);
  const line = spots.length > 1 ? splineThrough(spots, REACH_STEP_METERS) : spots;
  const meters = ROAD_REACH_METERS + (road.removes === undefined ? REACH_STEP_METERS / 2 : OUTLINE.strayMeters);
  return [...new Set(line.flatMap((spot) => [...chunksWithin(boundsAround(spot, meters))]))];
}

/** The roads that pass over a spot, nearest first, each with its height there. */
async function roadsAt(roads: RoadMap, spot: Spot, built?: BuiltRoad[]): Promise<{ road: Road; z: number }[]> {
  const near = await roads.roadsIn(boundsAround(spot, ROAD_LIMITS.widthMax), built);
  return near
    .map((road) => ({ road, ...nearestOnLine(road.points, spot) }))
    .filter(({ road, meters }) => meters <= road.width / 2 + SLACK_METERS)
    .toSorted((a, b) => a.meters - b.meters)
    .map(({ road, point: { z: height } }) => ({ road, z: height }));
}

async function removalOf(world: Surroundings, roads: RoadMap, key: string, wanted: BuiltRoad): Promise<BuiltRoad> {
  const under = await roadsAt(roads, spotsOf(wanted)[0]);
  const road = under.find((found) => [NEAREST, found.road.id].includes(wanted.removes!))?.road;
  if (!road) throw new Declined('invalid', 'There is no such road at that point.');
  if (world.worksOf<BuiltRoad>('road').some(([other, { removes }]) => other !== key && removes === road.id))
    throw new Declined('invalid', 'That road has been removed already.');
  const stride = Math.max(8, Math.ceil(road.points.length / OUTLINE.points));
  const outline = road.points.filter((_, at, all) => at % stride === 0 || at === all.length - 1);
  return { removes: road.id, points: outline.map(({ x, y }) => [Math.round(x), Math.round(y)]) };
}

/** Whether the grade kept an end from the road or the height that it was drawn to. */
async function fallsShort(roads: RoadMap, drawn: BuiltRoad): Promise<boolean> {
  for (const [x, y, wanted] of [drawn.points[0], drawn.points.at(-1)!]) {
    const under = await roadsAt(roads, { x, y }, [drawn]);
    const [own, other] = [true, false].map((isOwn) => under.find(({ road }) => (road.kind === 'built') === isOwn));
    if (own && Math.abs(own.z - (other?.z ?? wanted)) > MISS_METERS) return true;
  }
  return false;
}

async function prepare(
  world: Surroundings,
  key: string,
  _: unknown,
  after?: BuiltRoad,
): Promise<Preparation<BuiltRoad>> {
  if (!after) return { value: undefined };
  const { roads, bounds } = world.foundation.source;
  if (!roads) throw new Declined('invalid', "Only a planet has such roads. Here, use the terrain tool's road brush.");
  if (!spotsOf(after).every(({ x, y }) => isWithin(bounds, x, y)))
    throw new Declined('invalid', 'That is beyond the edge of the world.');
  if (after.removes !== undefined) return { value: await removalOf(world, roads, key, after) };
  const drawnIn = (chunk: ChunkKey): number =>
    world.worksOf<BuiltRoad>('road', chunk).filter(([other, { removes }]) => other !== key && removes === undefined)
      .length;
  if (reach(after).some((chunk) => drawnIn(chunk) >= NEIGHBOURS_MAX))
    throw new Declined('full', `${NEIGHBOURS_MAX} drawn roads may pass near one chunk. Remove some, or join them up.`);
  const notice = 'That is too steep for a road, so it misses the height of one end. Draw a longer way, with bends.';
  return { value: after, notice: (await fallsShort(roads, after)) ? notice : undefined };
}

export const ROADS: WorkKind<BuiltRoad> = {
  plural: 'roads',
  countMax: 1000,
  schema,
  reach,
  worksIn: (_, reaching) =>
    reaching.map(([, road]): RoadWork => ({
      kind: 'road',
      ...road,
      points: road.removes === undefined ? road.points : [],
    })),
  prepare,
};
