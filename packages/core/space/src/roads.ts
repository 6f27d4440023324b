// A world's roads and towns, as plain data in world metres.
import type { Bounds, Point } from './coordinates.ts';
import type { Work } from './works.ts';

/** A two-way road from one junction to the next. */
export interface Road {
  readonly id: string;
  /** The parts of one street share it. */
  readonly name: string;
  /** A `highway` joins towns, an `avenue` carries it through one, and a builder drew one that is `built`. */
  readonly kind: 'highway' | 'avenue' | 'street' | 'built';
  /** The ids of the junctions at its first and last points. */
  readonly from: string;
  readonly to: string;
  /** Metres, from kerb to kerb. */
  readonly width: number;
  /** Along its middle and on its surface, at most 8 m apart. */
  readonly points: readonly Point[];
}

/** A stretch for people to walk, either way. */
export interface Pavement {
  /** The ids of its ends. Pavements that meet share one. */
  readonly from: string;
  readonly to: string;
  readonly points: readonly Point[];
  /** For a crossing, the id of the road that it crosses. */
  readonly crosses?: string;
}

/** A building's front door. */
export interface Door {
  /** As `12 Mill Street`. */
  readonly address: string;
  /** What the building is: `cottage`, `house`, `shop`, `inn`, `block` or `hall`. */
  readonly kind: string;
  /** Just outside it. */
  readonly position: Point;
  /** The compass direction in which one leaves by it. */
  readonly heading: number;
  /** The middle of the pavement in front of it. */
  readonly pavement: Point;
  /** The id of its road, and the middle of the nearer lane, where a car would stop. */
  readonly road: string;
  readonly stop: Point;
}

export interface Town {
  readonly name: string;
  readonly size: 'hamlet' | 'village' | 'town' | 'city';
  /** Its central crossroads. */
  readonly position: Point;
  /** All of it lies within so many metres of `position`. */
  readonly radius: number;
}

export interface RoadArea {
  /** Each one that reaches into the area, whole. */
  roads: Road[];
  /** Of the towns that reach into it. */
  pavements: Pavement[];
  doors: Door[];
}

/** What a source knows of its roads. Long work is cut into slices, with the source's pause between them. */
export interface RoadMap {
  /** Points along roads, at most 8 m apart, between those that are nearest to the two ends. */
  route(from: Pick<Point, 'x' | 'y'>, to: Pick<Point, 'x' | 'y'>, built?: BuiltRoads): Promise<Point[] | undefined>;
  /** It costs a few milliseconds for each 10 km², the first time. */
  roadsIn(bounds: Bounds, built?: BuiltRoads): Promise<Road[]>;
  streetsIn(bounds: Bounds, built?: BuiltRoads): Promise<RoadArea>;
  /** Those whose middles are within the bounds. It is much cheaper than the roads. */
  townsIn(bounds: Bounds): Promise<Town[]>;
  /** The nearest town of that name, in any letter case. Names recur about every 200 km. */
  findTown(name: string, near: Pick<Point, 'x' | 'y'>): Town | undefined;
}

/** A road that a builder has drawn, or with `removes` a generated one that they have taken away. */
export interface BuiltRoad {
  /** The spline runs through each x and y. It follows the ground, except at those that also have a z. */
  points: readonly (readonly number[])[];
  width?: number;
  name?: string;
  /** The id of a generated road, along which `points` run. */
  removes?: string;
}

/** All of a world's. An entry that changes is a new object. */
export type BuiltRoads = readonly BuiltRoad[];

export interface RoadWork extends Work, BuiltRoad {
  kind: 'road';
}

/** Nothing changes the ground further than this from the middle of its road. */
export const ROAD_REACH_METERS = 120;
/** Of a builder's road. The least is also how near two of its points may be. */
export const ROAD_LIMITS = { pointsMax: 256, legMetersMin: 8, metersMax: 10_000, widthMin: 4, widthMax: 16 };
