import type { ClientEntity } from '@portalspace/client';
import { type CollisionSpace, sweepSphere } from '@portalspace/mover';
import type { Point, Position } from '@portalspace/space';
import { metersBetween } from './cameras/camera.ts';

/** Something that hangs on a wall is seen if the ray gets this near. */
const SLACK_METERS = 0.1;

export const raised = <At extends Point>(at: At, meters: number): At => ({ ...at, z: at.z + meters });

/** Whether nothing but the entity itself lies between the eye and a point this far above its feet. */
export function seesEntity(space: CollisionSpace, eye: Position, entity: ClientEntity, meters: number): boolean {
  const target = raised(entity.position, meters);
  const { position } = sweepSphere(space, eye, target, 0);
  if (metersBetween(position, target) <= SLACK_METERS) return true;
  const box = space.colliders.byKey.get(entity.id)?.solid.box;
  const holds = (at: number, min: number, max: number): boolean => at > min - SLACK_METERS && at < max + SLACK_METERS;
  const { x, y, z } = position;
  return !!box && holds(x, box.minX, box.maxX) && holds(y, box.minY, box.maxY) && holds(z, box.minZ, box.maxZ);
}
