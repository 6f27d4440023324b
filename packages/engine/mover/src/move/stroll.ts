import { outdoorCellAt, OUTDOORS, type Point } from '@portalspace/space';
import { type Body, TICK_SECONDS } from '../body.ts';
import { isCluttered } from '../load/clutter.ts';
import { type Zone, zoneOf } from '../load/rooms.ts';
import { findWalkersGround } from '../near/ground.ts';
import { gatherNook } from '../near/nooks.ts';
import type { Plot } from '../near/plots.ts';
import { surveyColliders } from '../near/survey.ts';
import { createPoint } from '../points.ts';
import type { Scratch } from '../scratch.ts';
import { cellOfZone, type CollisionSpace } from '../space.ts';
import { attemptMove, gatherAround, reachAt, reachOf, SHUFFLING, STEPPING, STRIDE_METERS } from './attempt.ts';
import { WALKABLE_NORMAL_Z } from './support.ts';

/**
 * For looking ahead. Between two clear places this far apart there is no wall, and a body that goes straight from one
 * to the other cuts no corner by as much as 3 cm.
 */
export const LONG_STRIDE_METERS = 0.32;

const stride = createPoint();

/** With no solid in reach, only the terrain decides. */
function crossTerrain({ ground, spot }: Scratch, body: Body, space: CollisionSpace, plot: Plot): boolean {
  if (space.terrain || !space.plots.lawnOf(plot).rest(spot)) {
    if (!findWalkersGround(ground, space, spot) || ground.normalZ < WALKABLE_NORMAL_Z) return false;
    spot.z = ground.z;
  }
  if (!(Math.abs(spot.z - body.z) < SHUFFLING.upMeters)) return false;
  body.z = spot.z;
  body.cell = outdoorCellAt(spot.x, spot.y);
  return true;
}

/** Gathers only what the body would touch where it arrives, which is a fifth of all that it could be pushed against. */
function passSolids(scratch: Scratch, body: Body, space: CollisionSpace, zone: Zone): boolean {
  const { spot, arrival } = scratch;
  if (stride.x === 0 && stride.y === 0) return false;
  spot.z = body.z;
  if (zone === OUTDOORS || !gatherNook(space, zone, spot, reachAt)) gatherAround(scratch, space, zone, reachAt(spot));
  if (attemptMove(scratch, space, zone, body, stride, STEPPING, 1) !== 'moved' || !arrival.supported) return false;
  body.z = spot.z;
  body.cell = cellOfZone(arrival.zone, spot);
  return true;
}

/**
 * The commonest step: one stride that nothing hinders, with no collider in reach. It ends where `travelLevel` would.
 * For any other step it changes nothing, and returns false. Several `ticks` make one long stride.
 */
export function stroll(scratch: Scratch, body: Body, velocity: Point, space: CollisionSpace, ticks: number): boolean {
  const { near, spot } = scratch;
  const zone = zoneOf(body.cell);
  stride.x = velocity.x * TICK_SECONDS * ticks;
  stride.y = velocity.y * TICK_SECONDS * ticks;
  stride.z = 0;
  const longest = ticks === 1 ? STRIDE_METERS : LONG_STRIDE_METERS;
  if (stride.x * stride.x + stride.y * stride.y > longest * longest) return false;
  if (space.colliders.byKey.size > 0) {
    surveyColliders(near, space, zone, reachOf(body));
    if (near.colliders.count > 0) return false;
  }
  spot.x = body.x + stride.x;
  spot.y = body.y + stride.y;
  const plot = zone === OUTDOORS ? space.plots.at(body) : undefined;
  const isOpen = plot !== undefined && !isCluttered(space.plots.clutterOf(plot), plot.column, plot.row, body);
  if (!(isOpen ? crossTerrain(scratch, body, space, plot) : passSolids(scratch, body, space, zone))) return false;
  body.x = spot.x;
  body.y = spot.y;
  body.vx = velocity.x;
  body.vy = velocity.y;
  return true;
}
