import { type CollisionSpace, isSealed, locate, trackCell } from '@portalspace/mover';
import { type Bounds, clamp, outdoorCellAt, type Point, type Position, shareChunk } from '@portalspace/space';
import type { Intent } from '../input/intent.ts';
import { type Aim, type Camera, metersBetween, pointAhead, type Shot, turnAim } from './camera.ts';

/** Metres a second. The fastest crosses the largest world of dats in under half a minute. */
export const FLY_SPEED = { first: 12, min: 1, max: 2000, perNotch: 1.3, fastFactor: 4 };
/** Beyond the sides of the map, or above and below it. A link to anywhere further would be refused. */
const STRAY_METERS = 20_000;

/** A longer step is not followed through doorways, which would mean testing all that it passes. */
const TRACKED_METERS_MAX = 50;

/** Kept from one flight to the next. */
export interface Pace {
  metersPerSecond: number;
}

function flown(from: Point, aim: Aim, { forward, strafe, rise }: Intent, meters: number, bounds: Bounds): Point {
  const stride = meters / Math.max(1, Math.hypot(forward, strafe, rise));
  const ahead = pointAhead(from, aim, forward * stride);
  const aside = pointAhead(ahead, { heading: aim.heading + 90, pitch: 0 }, strafe * stride);
  const within = (value: number, least: number, most: number): number =>
    clamp(value, least - STRAY_METERS, most + STRAY_METERS);
  return {
    x: within(aside.x, bounds.minX, bounds.maxX),
    y: within(aside.y, bounds.minY, bounds.maxY),
    z: within(aside.z + rise * stride, 0, 0),
  };
}

function cellAfter(space: CollisionSpace, from: Position, to: Point): number {
  // Tracking follows doors and windows; locating notices a way in or out through a wall.
  const cell = locate(
    space,
    to,
    metersBetween(from, to) <= TRACKED_METERS_MAX ? trackCell(space, from, to) : undefined,
  );
  // A dungeon may lie under another chunk. A camera that left through its wall could never find it again.
  const strayed = isSealed(space, from) && !shareChunk(cell, from.cell);
  return strayed ? from.cell : cell;
}

/** Goes anywhere, through walls too. Without a cell, it finds its own once the place has loaded. */
export function createFlyCamera(start: Point & { cell?: number }, startAim: Aim, pace: Pace): Camera {
  const aim = { ...startAim };
  let eye: Position = { ...start, cell: start.cell ?? outdoorCellAt(start.x, start.y) };
  let located = start.cell !== undefined;
  return {
    mode: 'fly',
    aim,
    look: (right, up) => turnAim(aim, right, up),
    zoom(notches) {
      pace.metersPerSecond = clamp(pace.metersPerSecond / FLY_SPEED.perNotch ** notches, FLY_SPEED.min, FLY_SPEED.max);
    },
    update({ space, spaceReady, world }, intent, seconds): Shot {
      if (intent.forward || intent.strafe || intent.rise) {
        const meters = pace.metersPerSecond * (intent.fast ? FLY_SPEED.fastFactor : 1) * seconds;
        const to = flown(eye, aim, intent, meters, world.bounds);
        eye = { ...to, cell: cellAfter(space, eye, to) };
      } else if (!located && spaceReady) {
        eye = { ...eye, cell: locate(space, eye) };
        located = true;
      }
      return { eye, aim: { ...aim }, hidesAvatar: false };
    },
  };
}
