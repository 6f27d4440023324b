// What a driver's keys do to the steering, the pedals and the fork. None of it needs Jolt.
import { type MoveInput, TICK_SECONDS } from '@portalspace/mover';
import type { Chassis } from '@portalspace/sdk/vehicles';
import { clamp, pow } from '@portalspace/space';

export const REVERSE_SPEED_MAX = 8;
export const FORK_METERS_PER_SECOND = 0.9;
/** From straight to full lock, and back. A key has only two positions, so the wheel must take a moment. */
const [TURN_IN_SECONDS, TURN_OUT_SECONDS] = [0.2, 0.12];
/** Slower than this, in metres a second, the opposite key drives off rather than brakes. */
const STOPPED = 0.4;
/** The throttle eases off over this share of the speed that is asked for. */
const EASING_SHARE = 0.05;

export type DriveInput = Pick<MoveInput, 'forward' | 'strafe' | 'jump' | 'lift'> & { isUnattended?: boolean };

/** With nobody at the wheel, it slows at half the rate of its brakes. */
export const UNATTENDED: Readonly<DriveInput> = { forward: 0, strafe: 0, jump: false, isUnattended: true };

/** What moves towards the keys over time. */
export interface Levers {
  /** −1 to 1; positive is to the right. */
  steer: number;
  /** Metres above its lowest. */
  fork: number;
}

export interface Pedals {
  /** −1 to 1. */
  throttle: number;
  /** Metres a second, each second. */
  slowing: number;
}

export function moveLevers(levers: Levers, { fork }: Chassis, { strafe, lift = 0 }: DriveInput): void {
  const gap = strafe - levers.steer;
  const step = TICK_SECONDS / (gap * levers.steer < 0 ? TURN_OUT_SECONDS : TURN_IN_SECONDS);
  levers.steer += clamp(gap, -step, step);
  levers.fork = clamp(levers.fork + lift * FORK_METERS_PER_SECOND * TICK_SECONDS, 0, fork?.height ?? 0);
}

export const isBraking = (forward: number, speed: number): boolean => forward * speed < 0 && Math.abs(speed) > STOPPED;

/** `forward` asks for that share of the top speed, so a stick can hold any pace. `speed` is negative in reverse. */
export function pedalsOf(
  { topSpeed, acceleration, braking, coasting }: Chassis,
  forward: number,
  speed: number,
  isUnattended = false,
): Pedals {
  if (isBraking(forward, speed)) return { throttle: 0, slowing: Math.max(coasting, braking * Math.abs(forward)) };
  if (forward === 0) {
    // Once it has all but stopped, the brakes hold it on a hill.
    const share = Math.abs(speed) < STOPPED ? 1 : isUnattended ? 0.5 : 0;
    return { throttle: 0, slowing: Math.max(coasting, share * braking) };
  }
  const way = Math.sign(forward);
  const wanted = Math.abs(forward) * (way > 0 ? topSpeed : Math.min(topSpeed, REVERSE_SPEED_MAX));
  const short = (wanted - way * speed) / Math.max(EASING_SHARE * wanted, 3 * acceleration * TICK_SECONDS);
  return { throttle: way * clamp(short, 0, 1), slowing: coasting * clamp(-short, 0, 1) };
}

/** The speed at which each forward gear is left for the next. */
export const gearSpeedsOf = ({ topSpeed, gears }: Chassis): number[] =>
  Array.from({ length: gears }, (_, gear) => topSpeed * pow((gear + 1) / gears, 0.65));

/** From 1. */
export function gearAt(gearSpeeds: readonly number[], speed: number): number {
  let gear = 1;
  while (gear < gearSpeeds.length && speed > gearSpeeds[gear - 1]) gear++;
  return gear;
}
