import { type MotorSettings, type MotorValues, walkerFields } from '@portalspace/protocol';
import type { Position } from '@portalspace/space';

export const TICK_SECONDS = 1 / 30;

/** Every body is two spheres, one above the other. Heights are of their centres, above the feet. */
export const BODY_RADIUS = 0.48;
export const LOWER_SPHERE_HEIGHT = 0.475;
export const UPPER_SPHERE_HEIGHT = 1.35;

export const GAITS = ['idle', 'walk', 'run', 'back', 'air', 'swim', 'tread', 'climb'] as const;
export type Gait = (typeof GAITS)[number];

/** What a body is asked to do for one tick. */
export interface MoveInput {
  /** −1 to 1. */
  forward: number;
  /** −1 to 1; positive is to the right. */
  strafe: number;
  /** Compass degrees. */
  heading: number;
  run: boolean;
  jump: boolean;
  /** For a driver: 1 raises a fork, and −1 lowers it. */
  lift?: number;
  /** Swims or flies down. */
  dive?: boolean;
}

/** All of the walker's state. The position is that of the feet; the cell is the one that holds the lower sphere's centre. */
export interface Body extends Position, MotorValues<typeof walkerFields> {}
export type BodySettings = MotorSettings<typeof walkerFields>;

const FIELD_ROWS = Object.entries(walkerFields);

/** A class, since V8 gives its instances one shape. Copies of a template get several, and stepping those is far slower. */
class WalkerState {
  [field: string]: unknown;

  constructor({ x, y, z, cell }: Position) {
    this.x = x;
    this.y = y;
    this.z = z;
    this.cell = cell;
    for (const [name, { initial }] of FIELD_ROWS) this[name] = initial;
  }
}

export const createBody = (position: Position): Body => new WalkerState(position) as unknown as Body;

const isRooted = ({ rootMotions }: Body): boolean => rootMotions !== undefined && rootMotions[0].taken > 0;

/** The way that a body faces after a step with this input. A climber faces what it climbs. */
export function facingOf(body: Body, { heading }: MoveInput): number {
  if (isRooted(body)) return body.rootMotions![0].heading;
  return body.climbing ? body.grip : heading;
}

export function gaitOf(body: Body, { forward, strafe, run, dive }: MoveInput): Gait {
  if (body.climbing) return 'climb';
  if (body.swimming) return !body.frozen && (forward || strafe || dive) ? 'swim' : 'tread';
  if (body.frozen || isRooted(body)) return 'idle';
  if (!body.grounded && (body.vz !== 0 || body.flying)) return 'air';
  if (!(body.speed > 0) || (!forward && !strafe)) return 'idle';
  if (forward < 0) return 'back';
  return run ? 'run' : 'walk';
}
