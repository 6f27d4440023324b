// The valleys, rivers and lakes that reach into each square of the finest lattice, laid out to be measured against fast.
import { type Drainage, type Node, NODE_METERS } from './drainage.ts';
import { memoByPlace } from './memo.ts';
import { dice, saltOf } from './noise.ts';
import type { Shape } from './shape.ts';

/** A straight stretch of valley, in metres from its square's corner. A lake is one of no length. */
export interface Course {
  u: number;
  v: number;
  /** The way downstream, as a unit vector, and how far that goes. */
  east: number;
  north: number;
  meters: number;
  /** Its floor falls from `high` to `low`, and is level before `fallFrom` and for the last of it, where there are lakes. */
  high: number;
  low: number;
  fallFrom: number;
  fallMeters: number;
  /** Half the water's width at its start and at its end. A dry valley has none. */
  water: number;
  endWater: number;
  /** Half the width of its level floor, at its start and at its end. */
  floor: number;
  endFloor: number;
  /** Of the distance beyond which it does not shape the ground. */
  reachSquared: number;
}

export interface Square {
  /** South-west, south-east, north-west and north-east. */
  corners: Node[];
  courses: Course[];
}

/** Beyond this from its floor, a valley does not shape the ground. With the widest floor it is under `NODE_METERS`. */
export const VALLEY_REACH_METERS = 900;
const LAKE = { chance: 0.075, leastMeters: 170, mostMeters: 540, shoreMeters: 70, leastZ: 3 };
/** Valleys of a lower order are dry. */
const WET_ORDER = 1.5;

export function createValleys({ seed, rivers }: Shape, drainage: Drainage): (column: number, row: number) => Square {
  const salt = saltOf(seed, 11);
  const halfWidthOf = (order: number): number =>
    order < WET_ORDER ? 0 : rivers * (4 + (order - WET_ORDER) * (1.5 + 1.1 * (order - WET_ORDER)));
  const floorOf = (order: number): number => (order <= 0 ? 0 : 14 * order + 3 * order * order + halfWidthOf(order));

  function lakeRadiusAt(column: number, row: number): number {
    const { z, order, uplift } = drainage(0, column, row);
    if (halfWidthOf(order) === 0 || z < LAKE.leastZ) return 0;
    const roll = dice(column, row, salt) / (LAKE.chance * (1 + uplift));
    return roll < 1 ? LAKE.leastMeters + roll * (LAKE.mostMeters - LAKE.leastMeters) : 0;
  }

  function isFed(column: number, row: number): boolean {
    for (let east = -1; east <= 1; east++) {
      for (let north = -1; north <= 1; north++) {
        const upper = drainage(0, column - east, row - north);
        if (upper.east === east && upper.north === north && upper.z > 0 && halfWidthOf(upper.order) > 0) return true;
      }
    }
    return false;
  }

  /** Those that start at a node, in metres from it. */
  const coursesFrom = memoByPlace(32, (column, row): Course[] => {
    const { z, east, north, order, endOrder } = drainage(0, column, row);
    if (east === 0 && north === 0) return [];
    const steps = Math.sqrt(east * east + north * north);
    const [lake, nextLake] = [lakeRadiusAt(column, row), lakeRadiusAt(column + east, row + north)];
    const [fallFrom, levelEnd] = [lake, nextLake].map((radius) => radius && radius + LAKE.shoreMeters);
    const isWet = halfWidthOf(order) > 0 && z > 0;
    const course: Course = {
      u: 0,
      v: 0,
      east: east / steps,
      north: north / steps,
      meters: steps * NODE_METERS,
      high: z,
      low: drainage(0, column + east, row + north).z,
      fallFrom,
      fallMeters: steps * NODE_METERS - fallFrom - levelEnd,
      // A river that nothing feeds rises from a spring.
      water: isWet ? (lake > 0 || isFed(column, row) ? halfWidthOf(order) : 0.5) : 0,
      endWater: isWet ? halfWidthOf(endOrder) : 0,
      floor: floorOf(order),
      endFloor: floorOf(endOrder),
      reachSquared: 0.5,
    };
    if (lake === 0) return [course];
    return [course, { ...course, meters: 0, low: z, water: lake, endWater: lake, floor: fallFrom, endFloor: fallFrom }];
  });

  return memoByPlace(32, (column, row) => {
    const courses: Course[] = [];
    for (let east = -1; east <= 2; east++) {
      for (let north = -1; north <= 2; north++) {
        for (const course of coursesFrom(column + east, row + north)) {
          const [u, v] = [east * NODE_METERS, north * NODE_METERS];
          const [across, along] = [gapTo(u, course.east * course.meters), gapTo(v, course.north * course.meters)];
          const reach = VALLEY_REACH_METERS + Math.max(course.floor, course.endFloor);
          if (across * across + along * along < reach * reach)
            courses.push({ ...course, u, v, reachSquared: reach * reach });
        }
      }
    }
    return { courses, corners: [0, 1, 2, 3].map((at) => drainage(0, column + (at & 1), row + (at >> 1))) };
  });
}

/** Between a square and a run along one axis. */
const gapTo = (start: number, run: number): number =>
  Math.max(0, Math.min(start, start + run) - NODE_METERS, -Math.max(start, start + run));
