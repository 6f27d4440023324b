import { sweepSphere } from '@portalspace/mover';
import { distance } from '@portalspace/sdk';
import type { Simulation } from '@portalspace/sim';
import type { Point, Position } from '@portalspace/space';
import { canMeet } from './places.ts';

const EYE_METERS = 1.6;
/** A low thing is looked at here, and one behind a counter there. */
const TARGET_METERS = [0.25, 1.2];
/** Something that hangs on a wall is seen if the ray gets this near. */
const SLACK_METERS = 0.1;

interface Placed {
  id: number;
  position: Position;
}

const above = (position: Position, meters: number): Position => ({ ...position, z: position.z + meters });

export const eyeOf = ({ position }: Placed): Position => above(position, EYE_METERS);

function isAtCollider({ space }: Simulation, id: number, { x, y, z }: Point): boolean {
  const box = space.colliders.byKey.get(id)?.solid.box;
  const holds = (at: number, min: number, max: number): boolean => at > min - SLACK_METERS && at < max + SLACK_METERS;
  return !!box && holds(x, box.minX, box.maxX) && holds(y, box.minY, box.maxY) && holds(z, box.minZ, box.maxZ);
}

export function canSee(sim: Simulation, viewer: Placed, target: Placed): boolean {
  if (!canMeet(sim, viewer.position, target.position)) return false;
  const ownCollider = new Set([viewer.id]);
  return TARGET_METERS.some((meters) => {
    const to = above(target.position, meters);
    const { position } = sweepSphere(sim.space, eyeOf(viewer), to, 0, ownCollider);
    return distance(position, to) <= SLACK_METERS || isAtCollider(sim, target.id, position);
  });
}
