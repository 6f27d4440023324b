// Questions about a bottomless chunk, whose solids are pieces of one whole and stand in for the ground.
import { chunkAt, columnOf, createGroundSample, type Point, rowOf, sampleGround } from '@portalspace/space';
import { boxAround, overlaps, spanBox } from '../box.ts';
import { squareAlong, SQUARES_PER_SIDE } from '../load/collision.ts';
import { SLOP_METERS } from '../move/contact.ts';
import { visitTriangles } from '../near/dense.ts';
import { clearObstacles, gatherSolid, isOverFace, NORMAL } from '../near/obstacles.ts';
import { pointAt } from '../points.ts';
import type { CollisionSpace } from '../space.ts';

export interface Floor {
  z: number;
  normal: Point;
}

/** A face that points up by less than this is a wall. */
const WALL_NORMAL_Z = 0.001;

const sample = createGroundSample();

/** A hole in the ground is too. False until its chunk is loaded. */
export function isBottomless(space: CollisionSpace, x: number, y: number): boolean {
  const chunk = space.chunks.get(chunkAt(x, y));
  if (!chunk?.ground || space.terrain) return chunk?.isBottomless === true;
  return Number.isNaN(sampleGround(chunk.ground, x, y, sample).z);
}

/** The chunk's own faces that look up at a point, highest first. Colliders do not count. */
export function floorsAt(space: CollisionSpace, x: number, y: number): Floor[] {
  const { obstacles } = space.scratch;
  const { triangles } = obstacles;
  const key = chunkAt(x, y);
  const square = squareAlong(x, columnOf(key)) * SQUARES_PER_SIDE + squareAlong(y, rowOf(key));
  const floors: Floor[] = [];
  for (const solid of space.chunks.get(key)?.squares[square]?.solids ?? []) {
    const column = spanBox(boxAround(), pointAt(x, y, solid.box.minZ), pointAt(x, y, solid.box.maxZ), SLOP_METERS);
    if (!overlaps(solid.box, column)) continue;
    clearObstacles(obstacles);
    gatherSolid(obstacles, solid, column);
    visitTriangles(obstacles, (at) => {
      const normal = pointAt(triangles[at + NORMAL], triangles[at + NORMAL + 1], triangles[at + NORMAL + 2]);
      if (normal.z < WALL_NORMAL_Z) return;
      const z = triangles[at + 2] - ((x - triangles[at]) * normal.x + (y - triangles[at + 1]) * normal.y) / normal.z;
      if (isOverFace(triangles, at, pointAt(x, y, z))) floors.push({ z, normal });
    });
  }
  return floors.toSorted((a, b) => b.z - a.z);
}
