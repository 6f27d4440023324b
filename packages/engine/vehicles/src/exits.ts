// Where someone who gets out of a vehicle is put.
import { type CollisionSpace, LOWER_SPHERE_HEIGHT, settle, sweepSphere, waterLevelAt } from '@portalspace/mover';
import type { Chassis } from '@portalspace/sdk/vehicles';
import { type Point, type Position, type Quat, rotate } from '@portalspace/space';

/** Between the vehicle's side and the middle of someone who stands by it. */
const BESIDE_METERS = 0.7;
/** A floor may be this far below the seat. Any lower is a drop. */
const STEP_DOWN_METERS = 2;
/** A spot may be moved this far to make room for a body. */
const NUDGE_METERS = 0.5;

export interface Pose {
  position: Position;
  rotation: Quat;
}

/** A point of the vehicle's own frame, in the world. It is given the vehicle's cell. */
export function pointOn({ position, rotation }: Pose, { x, y, z }: Point): Position {
  const [east, north, up] = rotate(rotation, [x, y, z]);
  return { x: position.x + east, y: position.y + north, z: position.z + up, cell: position.cell };
}

/**
 * By their own door if they can, else on another side, else on top. A boat's deck comes first. Nobody is put through a
 * wall or over a drop while there is any other place. `id` is the key of the vehicle's collider.
 */
export function exitFrom(space: CollisionSpace, id: number, pose: Pose, chassis: Chassis, seat: Point): Position {
  const { min, max } = chassis;
  const own = new Set([id]);
  const seated = pointOn(pose, seat);
  const middle = pointOn(pose, { x: (min.x + max.x) / 2, y: seat.y, z: (min.z + max.z) / 2 });
  const chest = { ...middle, z: Math.max(middle.z, seated.z) + LOWER_SPHERE_HEIGHT };

  function standAt(over: Point, mayBeWater: boolean): Position | undefined {
    const way = sweepSphere(space, chest, over, 0.1, own);
    if (way.fraction < 1) return undefined;
    const floor = sweepSphere(space, way.position, { ...over, z: seated.z - STEP_DOWN_METERS }, 0);
    const water = waterLevelAt(space, floor.position);
    const isWet = water > floor.position.z + LOWER_SPHERE_HEIGHT;
    if (isWet ? !mayBeWater : floor.fraction === 1) return undefined;
    const z = isWet ? Math.max(floor.position.z, Math.min(water, over.z) - 1) : floor.position.z;
    const isNear = (at: Point): boolean =>
      Math.max(Math.abs(at.x - over.x), Math.abs(at.y - over.y), Math.abs(at.z - z)) < NUDGE_METERS;
    const found = settle(space, { ...floor.position, z: z + 0.02 });
    return found && isNear(found) && sweepSphere(space, way.position, { ...found, z: over.z }, 0, own).fraction === 1
      ? found
      : undefined;
  }

  const sides = [min.x - BESIDE_METERS, max.x + BESIDE_METERS];
  if (seat.x > (min.x + max.x) / 2) sides.reverse();
  const around = [
    ...sides.map((x) => ({ x, y: seat.y })),
    ...[min.y - BESIDE_METERS, max.y + BESIDE_METERS].map((y) => ({ x: seat.x, y })),
    ...sides.flatMap((x) => [min.y, max.y].map((y) => ({ x, y }))),
  ].map((spot) => ({ ...pointOn(pose, { ...spot, z: seat.z }), z: chest.z }));
  const top = { ...middle, z: middle.z + (max.z - min.z) / 2 + LOWER_SPHERE_HEIGHT };
  const spots = chassis.draft === undefined ? [...around, top] : [{ ...seated, z: chest.z }, top, ...around];
  for (const mayBeWater of [false, true]) {
    for (const spot of spots) {
      const found = standAt(spot, mayBeWater);
      if (found) return found;
    }
  }
  return settle(space, seated) ?? seated;
}
