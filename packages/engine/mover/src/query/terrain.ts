import type { Point } from '@portalspace/space';
import { findGround } from '../near/ground.ts';
import type { CollisionSpace } from '../space.ts';
import { floorsAt, isBottomless } from './floors.ts';

/** The terrain as it is drawn, where that is loaded. In a bottomless chunk it is the highest floor. */
export function terrainAt(space: CollisionSpace, x: number, y: number): { z: number; normal: Point } | undefined {
  if (isBottomless(space, x, y)) return floorsAt(space, x, y).at(0);
  const { ground } = space.scratch;
  if (!findGround(ground, space, { x, y, z: 0 }, true)) return undefined;
  return { z: ground.z, normal: { x: ground.normalX, y: ground.normalY, z: ground.normalZ } };
}
