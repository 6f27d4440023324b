import { outdoorCellAt, OUTDOORS, type Point } from '@portalspace/space';
import { type Body, TICK_SECONDS } from '../body.ts';
import { findWalkersGround } from '../near/ground.ts';
import { isInTheOpen, surveyColliders } from '../near/survey.ts';
import type { Scratch } from '../scratch.ts';
import type { CollisionSpace } from '../space.ts';
import { reachOf, SHUFFLING, STRIDE_METERS } from './attempt.ts';
import { WALKABLE_NORMAL_Z } from './support.ts';

/**
 * The commonest step: one stride over walkable terrain, with nothing else in reach. It ends where `travelLevel` would,
 * without looking for obstacles. For any other step it changes nothing, and returns false.
 */
export function stroll(scratch: Scratch, body: Body, velocity: Point, space: CollisionSpace): boolean {
  const { ground, near, spot } = scratch;
  const east = velocity.x * TICK_SECONDS;
  const north = velocity.y * TICK_SECONDS;
  if (east * east + north * north > STRIDE_METERS * STRIDE_METERS || !isInTheOpen(space, body)) return false;
  if (space.colliders.byKey.size > 0) {
    surveyColliders(near, space, OUTDOORS, reachOf(body));
    if (near.colliders.count > 0) return false;
  }
  spot.x = body.x + east;
  spot.y = body.y + north;
  if (!findWalkersGround(ground, space, spot) || ground.normalZ < WALKABLE_NORMAL_Z) return false;
  if (!(Math.abs(ground.z - body.z) < SHUFFLING.upMeters)) return false;
  body.x = spot.x;
  body.y = spot.y;
  body.z = ground.z;
  body.cell = outdoorCellAt(spot.x, spot.y);
  body.vx = velocity.x;
  body.vy = velocity.y;
  return true;
}
