// Drift is the part of a body's velocity that a push or a platform gave it. The air keeps it, and friction takes it.
import type { Point } from '@portalspace/space';
import { type Body, TICK_SECONDS } from '../body.ts';

/** Metres a second. Pushes that add up to more leave the body at this speed. */
export const DRIFT_SPEED_MAX = 100;
/** Metres a second, each second, on the ground. */
export const FRICTION = 15;
/** A landing takes this much drift for each metre a second of the fall, as friction under that impact would. */
export const LANDING_FRICTION = 1.5;

export const isDrifting = (body: Body): boolean => body.driftX !== 0 || body.driftY !== 0 || body.driftZ !== 0;

export function setDrift(body: Body, x: number, y: number): void {
  body.vx += x - body.driftX;
  body.vy += y - body.driftY;
  body.driftX = x + 0; // adding 0 turns −0 into 0
  body.driftY = y + 0;
}

/** Adds a velocity, in metres a second. A frozen body takes none. */
export function pushBody(body: Body, { x, y, z }: Point): void {
  if (body.frozen) return;
  body.haul = 0;
  const east = body.driftX + x;
  const north = body.driftY + y;
  const up = (body.flying ? body.driftZ : body.vz) + z;
  const share = Math.min(1, DRIFT_SPEED_MAX / Math.sqrt(east * east + north * north + up * up));
  setDrift(body, east * share, north * share);
  if (body.flying) body.driftZ = up * share;
  else if (!body.grounded || up > 0) body.vz = up * share;
}

/** Takes so many metres a second from the drift. */
export function brake(body: Body, speed: number): void {
  const { driftX, driftY, driftZ } = body;
  const kept = Math.max(0, 1 - speed / Math.sqrt(driftX * driftX + driftY * driftY + driftZ * driftZ)) || 0;
  setDrift(body, driftX * kept, driftY * kept);
  body.driftZ = driftZ * kept + 0;
}

/** Half of a tick's friction. Taking it before the move and after makes a slide exactly as long as it should be. */
export const rub = (body: Body): void => brake(body, (FRICTION * TICK_SECONDS) / 2);

/** Walls have taken this much from the velocity. The drift loses its share of that. */
export function deflect(body: Body, lostX: number, lostY: number): void {
  const share = Math.min(1, (body.driftX * lostX + body.driftY * lostY) / (lostX * lostX + lostY * lostY));
  if (!(share > 0)) return;
  body.driftX -= lostX * share;
  body.driftY -= lostY * share;
}
