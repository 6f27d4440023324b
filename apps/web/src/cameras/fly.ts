import { type CollisionSpace, isSealed, locate, trackCell } from '@portalspace/mover';
import { clamp, outdoorCellAt, type Point, type Position, shareChunk } from '@portalspace/space';
import type { Intent } from '../input/intent.ts';
import { type Aim, type Camera, metersBetween, pointAhead, type Scene, type Shot, turnAim } from './camera.ts';

/** Metres a second. The fastest crosses the largest world of dats in under half a minute. */
export const FLY_SPEED = { first: 12, min: 1, max: 2000, perNotch: 1.3, fastFactor: 4 };
/** The fastest crosses a planet in under seven minutes, and Shift does not add to it. */
const PLANET_SPEED_MAX = 100_000;
/** Over a planet it stays so many metres above the ground, and as many more as it flies in so many seconds. */
const CLEARANCE = { meters: 0.5, seconds: 0.01 };
/** At this speed a chunk is behind it before it has loaded. A stop that is shorter than `restSeconds` does not count. */
const PASSING = { metersPerSecond: 200, restSeconds: 0.3 };
/** Beyond the sides of the map, or above and below it. A link to anywhere further would be refused. */
const STRAY_METERS = 20_000;

/** A longer step is not followed through doorways, which would mean testing all that it passes. */
const TRACKED_METERS_MAX = 50;

/** Kept from one flight to the next. */
export interface Pace {
  metersPerSecond: number;
  readonly max: number;
}

/** The height of a planet's ground as it is drawn, if it is. */
export type GroundAt = (x: number, y: number) => number | undefined;

const isPlanet = ({ source }: Scene['world']): boolean => source?.type === 'planet';

export const createPace = (world: Scene['world']): Pace => ({
  metersPerSecond: FLY_SPEED.first,
  max: isPlanet(world) ? PLANET_SPEED_MAX : FLY_SPEED.max,
});

function flown(from: Point, aim: Aim, { forward, strafe, rise }: Intent, meters: number, world: Scene['world']): Point {
  const stride = meters / Math.max(1, Math.hypot(forward, strafe, rise));
  const ahead = pointAhead(from, aim, forward * stride);
  const aside = pointAhead(ahead, { heading: aim.heading + 90, pitch: 0 }, strafe * stride);
  const { minX, minY, maxX, maxY } = world.bounds;
  const stray = isPlanet(world) ? -1 : STRAY_METERS;
  return {
    x: clamp(aside.x, minX - stray, maxX + stray),
    y: clamp(aside.y, minY - stray, maxY + stray),
    z: clamp(aside.z + rise * stride, -STRAY_METERS, STRAY_METERS),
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

/** Goes through walls, and through any ground but a planet's. Without a cell, it finds its own once the place has loaded. */
export function createFlyCamera(
  start: Point & { cell?: number },
  startAim: Aim,
  pace: Pace,
  groundAt?: GroundAt,
): Camera {
  const aim = { ...startAim };
  let eye: Position = { ...start, cell: start.cell ?? outdoorCellAt(start.x, start.y) };
  let located = start.cell !== undefined;
  /** Until then it is exactly where a link has put it, whatever rough ground is drawn first. */
  let hasFlown = false;
  /** Where it has outrun the drawing, the last height that was known holds. */
  let ground = 0;
  let passingSeconds = 0;
  return {
    mode: 'fly',
    aim,
    look: (right, up) => turnAim(aim, right, up),
    zoom(notches) {
      pace.metersPerSecond = clamp(pace.metersPerSecond / FLY_SPEED.perNotch ** notches, FLY_SPEED.min, pace.max);
    },
    update({ space, spaceReady, world }, intent, seconds): Shot {
      const wanted = pace.metersPerSecond * (intent.fast ? FLY_SPEED.fastFactor : 1);
      const speed = intent.forward || intent.strafe || intent.rise ? Math.min(wanted, PLANET_SPEED_MAX) : 0;
      const to = speed > 0 ? flown(eye, aim, intent, speed * seconds, world) : { x: eye.x, y: eye.y, z: eye.z };
      hasFlown ||= speed > 0;
      ground = groundAt?.(to.x, to.y) ?? ground;
      if (hasFlown && isPlanet(world)) to.z = Math.max(to.z, ground + CLEARANCE.meters + CLEARANCE.seconds * speed);
      if (speed > 0 || to.z !== eye.z) eye = { ...to, cell: cellAfter(space, eye, to) };
      else if (!located && spaceReady) {
        eye = { ...eye, cell: locate(space, eye) };
        located = true;
      }
      passingSeconds =
        isPlanet(world) && speed > PASSING.metersPerSecond ? PASSING.restSeconds : passingSeconds - seconds;
      return { eye, aim: { ...aim }, hidesAvatar: false, ...(passingSeconds > 0 && { isPassing: true }) };
    },
  };
}
