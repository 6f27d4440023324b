import { OUTDOORS, type Point } from '@portalspace/space';
import { boxAround, spanBox } from '../box.ts';
import type { Zone } from '../load/rooms.ts';
import type { Solid } from '../load/solid.ts';
import { isInsideRound, SLOP_METERS } from '../move/contact.ts';
import { visitTriangles } from '../near/dense.ts';
import { clearObstacles, gathered, gatherSolid, heightOver, isOverFace, rounds } from '../near/obstacles.ts';
import { enlist, near, surveyWithin } from '../near/survey.ts';
import { between, pointAt } from '../points.ts';
import { type CollisionSpace, roomOf } from '../space.ts';
import { rayHitsBox } from './casts.ts';

/** East and north. They are a little askew, so that no line runs along an edge of something square. */
const LOOKS = [
  [1, 0.01],
  [-0.01, 1],
  [-1, -0.01],
  [0.01, -1],
];
/**
 * From the street a look may go in by a door, and meet the back of the shell's far wall. One in a room is always right
 * to take the back of a face for the inside of a wall, which the room's volume often includes.
 */
const TELLING_LOOKS_MIN = { outdoors: 3, indoors: 1 };
/** Faces this close along a line are the two sides of one sheet. */
const SHEET_METERS = 1e-4;

/** How many metres along a line it meets the fronts of a solid's faces, and their backs, nearest first. */
interface Crossings {
  fronts: number[];
  backs: number[];
}

const box = boxAround();

/** Along a line from a point in a solid's box to beyond that box. */
export function crossingsOf(solid: Solid, from: Point, [east, north, up = 0]: number[]): Crossings {
  const { minX, minY, minZ, maxX, maxY, maxZ } = solid.box;
  const meters = maxX - minX + (maxY - minY) + (maxZ - minZ) + 1;
  const to = pointAt(from.x + east * meters, from.y + north * meters, from.z + up * meters);
  const crossings: Crossings = { fronts: [], backs: [] };
  clearObstacles();
  gatherSolid(solid, spanBox(box, from, to, SLOP_METERS));
  visitTriangles(
    (at) => {
      const start = heightOver(at, from);
      const fraction = start / (start - heightOver(at, to));
      if (!(fraction >= 0 && fraction <= 1) || !isOverFace(at, between(from, to, fraction))) return;
      (start < 0 ? crossings.backs : crossings.fronts).push(fraction * meters);
    },
    (node) => (rayHitsBox(from, to, node, SLOP_METERS) === undefined ? 0 : 1),
  );
  crossings.fronts.sort((a, b) => a - b);
  crossings.backs.sort((a, b) => a - b);
  return crossings;
}

/** Whether a line out of a solid meets the back of a face first, or meets more backs than fronts. */
function startsInside(solid: Solid, from: Point, look: number[]): boolean {
  const { fronts, backs } = crossingsOf(solid, from, look);
  const inRound = rounds.slice(0, gathered.rounds).some((round) => isInsideRound(round, from));
  return inRound || backs.length > fronts.length || backs[0] + SHEET_METERS < fronts[0];
}

/** Whether a point is inside a solid, where no face pushes on it. */
export function isInside(solid: Solid, zone: Zone, point: Point): boolean {
  const enough = zone === OUTDOORS ? TELLING_LOOKS_MIN.outdoors : TELLING_LOOKS_MIN.indoors;
  return LOOKS.filter((look) => startsInside(solid, point, look)).length >= enough;
}

/**
 * Whether a point is inside a closed skin of two-sided faces. A wall that has a thickness is crossed twice, so a room
 * with such walls is not one.
 */
export function isInsideSkin(solid: Solid, point: Point): boolean {
  return [...LOOKS, [0.01, 0.013, 1]].every((look) => crossingsOf(solid, point, look).backs.length % 2 === 1);
}

/** Whether a point is inside anything solid of its own zone. A room is inside its building's shell, which is outdoors. */
export function isEnclosed(space: CollisionSpace, zone: Zone, point: Point): boolean {
  surveyWithin(space, zone, spanBox(box, point, point, 0));
  const walls = roomOf(space, zone, point.x, point.y)?.walls;
  if (walls) enlist(near.solids, walls);
  for (let i = 0; i < near.colliders.count; i++) enlist(near.solids, near.colliders.items[i].solid);
  return near.solids.items.slice(0, near.solids.count).some((solid) => isInside(solid, zone, point));
}
