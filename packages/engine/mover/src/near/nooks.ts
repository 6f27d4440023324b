import type { Point } from '@portalspace/space';
import type { Box } from '../box.ts';
import type { Nook, Zone } from '../load/rooms.ts';
import type { Solid } from '../load/solid.ts';
import type { CollisionSpace } from '../space.ts';
import { clearObstacles, gatherRounds, gatherSolid, TRIANGLE_FLOATS } from './obstacles.ts';
import { survey } from './survey.ts';

const NOOK_METERS = 0.5;
/** Some 2,000 m² of floor, in a few megabytes. Beyond so many, all are forgotten. */
const NOOKS_MAX = 8192;
/** A nook with more is not worth its memory. */
const FLOATS_MAX = 32 * TRIANGLE_FLOATS;

const along = (meters: number): number => Math.floor(meters / NOOK_METERS) | 0;

function surveyNook(space: CollisionSpace, zone: Zone, point: Point, reach: (corner: Point) => Box): Nook {
  const { near, obstacles } = space.scratch;
  const [column, row, layer] = [along(point.x), along(point.y), along(point.z)];
  const box = reach({ x: column * NOOK_METERS, y: row * NOOK_METERS, z: layer * NOOK_METERS });
  box.maxX += NOOK_METERS;
  box.maxY += NOOK_METERS;
  box.maxZ += NOOK_METERS;
  survey(near, space, zone, box);
  clearObstacles(obstacles);
  const rounded: Solid[] = [];
  for (let i = 0; i < near.solids.count; i++) {
    const solid = near.solids.items[i];
    if (solid.shape.rounds.length > 0) rounded.push(solid);
    else gatherSolid(obstacles, solid, box);
  }
  let triangles: number[] | undefined;
  if (obstacles.dense.count === 0 && obstacles.triangleFloats <= FLOATS_MAX) {
    triangles = [];
    for (let at = 0; at < obstacles.triangleFloats; at++) triangles.push(obstacles.triangles[at]);
  }
  const doorways = near.doorways.items.slice(0, near.doorways.count);
  return { zone, column, row, layer, doorways, rounded, triangles: triangles?.slice() };
}

/**
 * Gathers what the chunks have within `reach` of a point in a room, and a little more, but no collider. Rooms are
 * crowded with things and bodies keep to the same ways, so each cube is surveyed once. False if it holds too much.
 */
export function gatherNook(space: CollisionSpace, zone: Zone, point: Point, reach: (at: Point) => Box): boolean {
  const { nooks } = space;
  const { near, obstacles } = space.scratch;
  const column = along(point.x);
  const row = along(point.y);
  const layer = along(point.z);
  const key =
    (Math.imul(column, 73_856_093) ^
      Math.imul(row, 19_349_663) ^
      Math.imul(layer, 83_492_791) ^
      Math.imul(zone, 40_503)) >>
    2;
  let nook = nooks.get(key);
  if (nook?.zone !== zone || nook.column !== column || nook.row !== row || nook.layer !== layer) {
    if (nooks.size >= NOOKS_MAX) nooks.clear();
    nooks.set(key, (nook = surveyNook(space, zone, point, reach)));
  }
  const { doorways, rounded, triangles } = nook;
  if (!triangles) return false;
  clearObstacles(obstacles);
  for (let at = 0; at < triangles.length; at++) obstacles.triangles[at] = triangles[at];
  obstacles.triangleFloats = triangles.length;
  for (let i = 0; i < rounded.length; i++) gatherRounds(obstacles, rounded[i]);
  for (let i = 0; i < doorways.length; i++) near.doorways.items[i] = doorways[i];
  near.doorways.count = doorways.length;
  return true;
}
