import type { Cab, ClientEntity } from '@portalspace/client';
import { clamp, dot, lerp, type Position, rotate, type Vec3 } from '@portalspace/space';
import { easing } from '../easing.ts';

export type Chassis = NonNullable<NonNullable<ClientEntity['look']>['vehicle']>;

/** A door swings open and shut over this long, when someone gets in or out beside it. */
export const DOOR_SECONDS = 0.9;
/** Anything faster is a teleport. */
const SPEED_MAX = 110;

/** How a vehicle's works stand in one frame. */
export interface Machine {
  chassis: Chassis;
  cab: Cab;
  position: Position;
  /** Metres a second, ahead and to the right. */
  speed: number;
  drift: number;
  /** Metres that its wheels have rolled, and radians that its propeller has turned. */
  rolled: number;
  whirled: number;
  /** The cab's, smoothed. */
  steer: number;
  fork: number;
  /** Since each seat was last taken or left. */
  seatSeconds: number[];
}

/** Nothing for an entity that is no vehicle. */
export function followMachine(entity: ClientEntity, before: Machine | undefined, seconds: number): Machine | undefined {
  const { cab, position } = entity;
  const chassis = entity.look?.vehicle;
  if (!cab || !chassis) return undefined;
  const { steer, fork } = cab;
  if (!before)
    return { chassis, cab, position, speed: 0, drift: 0, rolled: 0, whirled: 0, steer, fork, seatSeconds: [] };
  const moved: Vec3 = [position.x - before.position.x, position.y - before.position.y, position.z - before.position.z];
  const along = (axis: Vec3): number => dot(moved, rotate(cab.orientation, axis));
  const follow = (from: number, meters: number): number =>
    Math.abs(meters) < SPEED_MAX * seconds ? lerp(from, meters / seconds, easing(seconds, 0.08)) : from;
  const ahead = along([0, 1, 0]);
  return {
    chassis,
    cab,
    position,
    speed: follow(before.speed, ahead),
    drift: follow(before.drift, along([1, 0, 0])),
    rolled: before.rolled + ahead,
    whirled: before.whirled + 25 * clamp(cab.forward + before.speed / chassis.topSpeed, -1, 1) * seconds,
    steer: lerp(before.steer, steer, easing(seconds, 0.04)),
    // A load is drawn a moment behind the news of the fork.
    fork: lerp(before.fork, fork, easing(seconds, cab.load ? 0.07 : 0.02)),
    seatSeconds: cab.riders.map((rider, seat) =>
      rider === (before.cab.riders[seat] ?? 0) ? (before.seatSeconds[seat] ?? Infinity) + seconds : 0,
    ),
  };
}
