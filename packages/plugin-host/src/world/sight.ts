import { sweepSphere } from '@portalspace/physics';
import { distance } from '@portalspace/sdk';
import { castRayAsSeen, type Simulation } from '@portalspace/sim';
import { lerp, type Point, type Position } from '@portalspace/world';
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
const along = (from: Position, to: Point, fraction: number): Position => ({
  x: lerp(from.x, to.x, fraction),
  y: lerp(from.y, to.y, fraction),
  z: lerp(from.z, to.z, fraction),
  cell: from.cell,
});

export const eyeOf = ({ position }: Placed): Position => above(position, EYE_METERS);

function isAtCollider({ space }: Simulation, id: number, { x, y, z }: Point): boolean {
  const box = space.colliders.byKey.get(id)?.solid.box;
  const holds = (at: number, min: number, max: number): boolean => at > min - SLACK_METERS && at < max + SLACK_METERS;
  return !!box && holds(x, box.minX, box.maxX) && holds(y, box.minY, box.maxY) && holds(z, box.minZ, box.maxZ);
}

/** Where a ray from a solid entity has left that entity's own collider. */
function clearOf(sim: Simulation, id: number, from: Position, to: Point): Position {
  const step = SLACK_METERS / distance(from, to);
  let fraction = 0;
  while (fraction < 1 && isAtCollider(sim, id, along(from, to, fraction))) fraction += step;
  return along(from, to, Math.min(1, fraction));
}

export function canSee(sim: Simulation, viewer: Placed, target: Placed): boolean {
  if (!canMeet(sim, viewer.position, target.position)) return false;
  return TARGET_METERS.some((meters) => {
    const to = above(target.position, meters);
    const { position } = sweepSphere(sim.space, clearOf(sim, viewer.id, eyeOf(viewer), to), to, 0);
    return distance(position, to) <= SLACK_METERS || isAtCollider(sim, target.id, position);
  });
}

/** The first entity or surface on a line. `byId` is never hit; 0 is nobody. */
export function castRay(
  sim: Simulation,
  origin: Position,
  to: Point,
  byId: number,
): { id: number | undefined; position: Position } | undefined {
  const from = clearOf(sim, byId, origin, to);
  const body = castRayAsSeen(sim, byId, from, to);
  const { fraction, position } = sweepSphere(sim.space, from, body ? along(from, to, body.fraction) : to, 0);
  if (body) return { id: body.id, position };
  if (fraction === 1) return undefined;
  return { id: [...sim.space.colliders.byKey.keys()].find((id) => isAtCollider(sim, id, position)), position };
}
