import type { Position } from '@portalspace/space';

export const TICK_SECONDS = 1 / 30;

/** Every body is two spheres, one above the other. Heights are of their centres, above the feet. */
export const BODY_RADIUS = 0.48;
export const LOWER_SPHERE_HEIGHT = 0.475;
export const UPPER_SPHERE_HEIGHT = 1.35;

export const GAITS = ['idle', 'walk', 'run', 'back', 'air'] as const;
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
}

/** All of the mover's state. The position is that of the feet; the cell is the one that holds the lower sphere's centre. */
export interface Body extends Position {
  /** Metres a second. */
  vx: number;
  vy: number;
  vz: number;
  grounded: boolean;
  /** Multiplies the pace. */
  speed: number;
  /** Stays where it is, even in the air. */
  frozen: boolean;
  /** Has no weight: it rises while `jump` is held, sinks while it backs away, and otherwise keeps its height. */
  flying: boolean;
}

/** A body that has yet to find out whether it stands on anything. Its first step does. */
export function createBody({ x, y, z, cell }: Position): Body {
  return { x, y, z, cell, vx: 0, vy: 0, vz: 0, grounded: false, speed: 1, frozen: false, flying: false };
}

export function gaitOf(body: Body, { forward, strafe, run }: MoveInput): Gait {
  if (body.frozen) return 'idle';
  if (!body.grounded && (body.vz !== 0 || body.flying)) return 'air';
  if (!(body.speed > 0) || (!forward && !strafe)) return 'idle';
  if (forward < 0) return 'back';
  return run ? 'run' : 'walk';
}
