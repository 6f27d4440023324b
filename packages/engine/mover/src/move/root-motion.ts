// A body that a clip's root moves. The clip takes the place of the keys, and walls, slopes and pushes act as ever.
import type { RootMotion } from '@portalspace/protocol';
import { cosDegrees, sinDegrees } from '@portalspace/space';
import { type Body, TICK_SECONDS } from '../body.ts';
import type { Scratch } from '../scratch.ts';
import type { CollisionSpace } from '../space.ts';
import { isDrifting, rub } from './drift.ts';
import { travelLevel, travelUpright, yieldToColliders } from './travel.ts';

const MILLIMETRES = 1000;
/** A climber whom the ledge has held back makes up for it at no more than this many metres a second. */
const CATCH_UP_SPEED = 6;

/** Has a body start on these `steps` once it has taken so many other steps. They then replace any that it is on. */
export function addRootMotion(body: Body, steps: number[], waitTicks: number): void {
  const sooner = body.rootMotions?.filter(({ taken }) => taken > -waitTicks) ?? [];
  body.rootMotions = [...sooner, { steps, taken: 0 - waitTicks, heading: 0, height: 0, owedX: 0, owedY: 0 }];
}

/**
 * Counts a step, and returns the root motion that it belongs to, if any. Saved states share the list, so this makes a
 * new one.
 */
export function countRootStep(body: Body, heading: number): RootMotion | undefined {
  const counted = body.rootMotions!.map((motion) => ({ ...motion, taken: motion.taken + 1 }));
  const motion = counted.findLast(({ taken }) => taken > 0);
  if (motion?.taken === 1) motion.heading = heading;
  const left = counted.filter((other) => (other === motion ? 3 * other.taken < other.steps.length : other.taken <= 0));
  body.rootMotions = left.length > 0 ? left : undefined;
  return motion;
}

/** Off the ground, where the clip alone says how high it is. */
function climb(scratch: Scratch, body: Body, space: CollisionSpace, motion: RootMotion, up: number): void {
  const { x, y } = body;
  const { owedX, owedY } = motion;
  const [east, north] = [body.vx * TICK_SECONDS, body.vy * TICK_SECONDS];
  const share = Math.min(1, (CATCH_UP_SPEED * TICK_SECONDS) / Math.sqrt(owedX * owedX + owedY * owedY));
  body.vx += (owedX * share) / TICK_SECONDS;
  body.vy += (owedY * share) / TICK_SECONDS;
  body.vz = up / TICK_SECONDS;
  body.grounded = false;
  if (up > 0) travelUpright(scratch, body, space, 0);
  if (body.vx !== 0 || body.vy !== 0) travelLevel(scratch, body, space);
  if (up < 0) travelUpright(scratch, body, space, 0);
  body.vz = 0;
  motion.owedX += east - (body.x - x);
  motion.owedY += north - (body.y - y);
}

/** Takes the step that was last counted. `body.grounded` must be up to date. */
export function followRoot(scratch: Scratch, body: Body, space: CollisionSpace, motion: RootMotion): void {
  const at = 3 * (motion.taken - 1);
  const [right, ahead, up] = motion.steps.slice(at, at + 3).map((step) => step / MILLIMETRES);
  const [sine, cosine] = [sinDegrees(motion.heading), cosDegrees(motion.heading)];
  const isLifted = motion.height !== 0 || up !== 0;
  motion.height += motion.steps[at + 2];
  body.climbing = false;
  body.haul = 0;
  const rubs = body.grounded && isDrifting(body);
  if (rubs) rub(body);
  body.vx = body.driftX + (ahead * sine + right * cosine) / TICK_SECONDS;
  body.vy = body.driftY + (ahead * cosine - right * sine) / TICK_SECONDS;
  yieldToColliders(scratch, body, space);
  if (isLifted) climb(scratch, body, space, motion, up);
  else {
    if (body.grounded || body.vx !== 0 || body.vy !== 0) travelLevel(scratch, body, space);
    if (body.swimming || body.flying) body.vz = 0;
    else if (!body.grounded) travelUpright(scratch, body, space, body.gravity);
  }
  if (rubs) rub(body);
  // It does not coast on.
  if (at + 3 === motion.steps.length) [body.vx, body.vy] = [body.driftX, body.driftY];
}
