// What builders have done to the roads. A drawn road follows from its own entry and the seed, and from no other entry.
import {
  type BuiltRoad,
  type BuiltRoads,
  isWithin,
  metersBetween,
  mixBits,
  nearestOnLine,
  type Point,
  splineThrough,
} from '@portalspace/space';
import { LRUCache } from 'lru-cache';
import { POINT_METERS } from './course.ts';
import { type Job, remembered } from './jobs.ts';
import { type Laid, lay, ROAD_METERS } from './laid.ts';
import type { Network } from './network.ts';
import { climbsAlong, fitProfile } from './profile.ts';
import { boundsOfSpots, widened } from './squares.ts';

export interface Changes {
  /** In order of id. */
  built: Laid[];
  /** The ids of generated roads. */
  removed: ReadonlySet<string>;
}

const BUILT_KEPT = 512;
/** Within this of a generated road's edge, a drawn one is at its height. */
const MEETING_METERS = 5;

/** 32 bits that change with anything in some JSON. */
export function hashOfJson(value: unknown): number {
  const text = JSON.stringify(value);
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = mixBits(hash + text.charCodeAt(at));
  return hash;
}

/** The heights that points of a course should have, those at other roads first. */
function* wishesOf(network: Network, course: Point[], { points }: BuiltRoad): Job<[number, number][]> {
  const wishes: [number, number][] = [];
  for (const { road, bounds } of yield* network.roadsIn(widened(boundsOfSpots(course), ROAD_METERS + MEETING_METERS))) {
    const reach = road.width / 2 + MEETING_METERS;
    for (const [at, spot] of course.entries()) {
      if (!isWithin(widened(bounds, reach), spot.x, spot.y)) continue;
      const { point, meters } = nearestOnLine(road.points, spot);
      if (meters <= reach) wishes.push([at, point.z]);
      yield road.points.length / 8;
    }
  }
  const step = metersBetween(course[0], course[1]);
  for (const [x, y, z] of points) {
    if (z === undefined) continue;
    wishes.push([Math.min(course.length - 1, Math.round(nearestOnLine(course, { x, y }).along / step)), z]);
    yield course.length / 8;
  }
  const { seaLevel } = network.country;
  for (const at of [0, course.length - 1]) {
    const { z, water } = network.country.surveyAt(course[at].x, course[at].y);
    wishes.push([at, Math.max(z, water, seaLevel)]);
  }
  return wishes;
}

function* layWork(network: Network, id: string, work: BuiltRoad): Job<Laid> {
  const course = splineThrough(
    work.points.map(([x, y]) => ({ x, y })),
    POINT_METERS,
  );
  const climbs = climbsAlong(course, [-Infinity, -Infinity]);
  // Each wish is granted as nearly as the grade allows after those before it.
  const pins = new Map<number, number>();
  for (const [at, wish] of yield* wishesOf(network, course, work)) {
    let z = wish;
    for (const [other, pinned] of pins) {
      const climb = Math.abs(climbs[at] - climbs[other]);
      z = Math.min(pinned + climb, Math.max(pinned - climb, z));
    }
    pins.set(at, z);
    yield pins.size / 20;
  }
  const { points, ...earthworks } = yield* fitProfile(network.country, course, climbs, pins);
  const { name = 'New Road', width = ROAD_METERS } = work;
  return lay({ id, name, kind: 'built', from: `${id}<`, to: `${id}>`, width, points }, ['road', 'road'], earthworks);
}

/** Reads a chunk's entries, or a world's. */
export function createChangeReader(network: Network): (entries: BuiltRoads) => Job<Changes> {
  const works = new LRUCache<number, BuiltRoad>({ max: BUILT_KEPT });
  const laidOf = remembered(BUILT_KEPT, (hash) => layWork(network, `built-${hash.toString(36)}`, works.get(hash)!));
  return function* (entries) {
    const [built, removed] = [new Map<number, Laid>(), new Set<string>()];
    for (const work of entries) {
      if (work.removes !== undefined) removed.add(work.removes);
      else {
        const hash = hashOfJson([work.points, work.width, work.name]);
        works.set(hash, work);
        built.set(hash, yield* laidOf(hash));
      }
      yield work.points.length;
    }
    return { built: [...built].toSorted(([a], [b]) => a - b).map(([, laid]) => laid), removed };
  };
}
