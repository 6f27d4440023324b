import type { Bounds, Point, Road, Spot } from '@portalspace/space';
import type { Profile } from './profile.ts';
import { boundsOfSpots } from './squares.ts';

/** Of every generated road. */
export const ROAD_METERS = 8;
export const PAVEMENT_METERS = 3;
/** From the middle of a crossroads to where its roads' own surfaces begin. */
export const MOUTH_METERS = 9;
/** Of a zebra crossing, along the road from the mouth. */
export const CROSSING_METERS = 3;

/** A road, with what it takes to build and draw it. */
export interface Laid extends Omit<Profile, 'points'> {
  road: Road;
  bounds: Bounds;
  /** What each end runs into: a `crossroads` with a surface of its own, one that has a `zebra` here too, or just `road`. */
  ends: readonly [End, End];
}

export type End = 'road' | 'crossroads' | 'zebra';

/** A street has no bridges or depths, since it lies on its town's terrace. */
export const lay = (road: Road, ends: Laid['ends'], earthworks?: Omit<Profile, 'points'>): Laid => ({
  road,
  bounds: boundsOfSpots(road.points),
  ends,
  bridged: [],
  depths: [],
  ...earthworks,
});

/** Level axes at an origin. `across` is the unit direction of u, and v is to its left. */
export interface Frame {
  origin: Point;
  across: Spot;
}

export const pointIn = ({ origin, across }: Frame, u: number, v: number): Point => ({
  x: origin.x + u * across.x - v * across.y,
  y: origin.y + u * across.y + v * across.x,
  z: origin.z,
});

/** The same origin, turned left by so many right angles. */
export function turned({ origin, across }: Frame, quarters: number): Frame {
  const { x, y } = pointIn(
    { origin: { x: 0, y: 0, z: 0 }, across },
    [1, 0, -1, 0][quarters % 4],
    [0, 1, 0, -1][quarters % 4],
  );
  return { origin, across: { x, y } };
}

/** A level junction of up to four roads at right angles. */
export interface Crossroads extends Frame {
  id: string;
  /** The id of the road along u, v, −u and −v. */
  arms: (string | undefined)[];
  hasPavements: boolean;
}
