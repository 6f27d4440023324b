import { type GroundSample, type Point, sampleGround, type Terrain } from '@portalspace/space';
import type { CollisionSpace } from '../space.ts';

const LEVEL: Point = { x: 0, y: 0, z: 1 };

function askTerrain(ground: GroundSample, terrain: Terrain, { x, y }: Point): boolean {
  const answer = terrain.groundAt(x, y);
  if (!answer.ok) return false;
  // A terrain written in JavaScript may give only its height.
  const { z, normal = LEVEL, waterDepth = 0 } = answer as Pick<typeof answer, 'z'> & Partial<typeof answer>;
  ground.z = z;
  ground.normalX = normal.x;
  ground.normalY = normal.y;
  ground.normalZ = normal.z;
  ground.waterDepth = waterDepth;
  return Number.isFinite(ground.z + ground.normalX + ground.normalY + ground.normalZ + ground.waterDepth);
}

function lowerForGood(ground: GroundSample): true {
  ground.z = -Infinity;
  ground.normalX = ground.normalY = ground.waterDepth = 0;
  ground.normalZ = 1;
  return true;
}

/** The terrain as it is drawn. Open sea counts only if asked for. In a hole or a bottomless chunk it lies infinitely far down. */
export function findGround(ground: GroundSample, space: CollisionSpace, point: Point, withSea: boolean): boolean {
  if (space.terrain) return askTerrain(ground, space.terrain, point);
  const { chunk } = space.plots.at(point);
  if (chunk?.isBottomless) return lowerForGood(ground);
  const patch = chunk?.ground;
  if (!patch || (patch.allWater && !withSea)) return false;
  sampleGround(patch, point.x, point.y, ground);
  return !Number.isNaN(ground.z) || lowerForGood(ground);
}

/** The terrain as feet find it: lower in water, and absent on the open sea. */
export function findWalkersGround(ground: GroundSample, space: CollisionSpace, point: Point): boolean {
  if (!findGround(ground, space, point, false)) return false;
  ground.z -= ground.waterDepth;
  return true;
}
