import { OUTDOORS, type Point } from '@portalspace/space';
import { boxAround, spanBox } from '../box.ts';
import type { Zone } from '../load/rooms.ts';
import type { Solid } from '../load/solid.ts';
import { isInsideRound, SLOP_METERS } from '../move/contact.ts';
import { visitTriangles } from '../near/dense.ts';
import { clearObstacles, gatherSolid, heightOver, isOverFace, type Obstacles } from '../near/obstacles.ts';
import { surveyWithin } from '../near/survey.ts';
import { between, pointAt } from '../points.ts';
import { enlist } from '../shortlist.ts';
import { type CollisionSpace, roomOf } from '../space.ts';
import { rayHitsBox } from './casts.ts';
import { isBottomless } from './floors.ts';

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
/** How far a look goes among pieces. It is less than is loaded around a body. */
const LOOK_METERS = 40;
/** Faces this close along a line are the two sides of one sheet. */
const SHEET_METERS = 1e-4;

/** How many metres along a line it meets the fronts of a solid's faces, and their backs, nearest first. */
interface Crossings {
  fronts: number[];
  backs: number[];
}

const box = boxAround();

/** Along a line from a point in a solid's box to beyond that box. */
export function crossingsOf(
  obstacles: Obstacles,
  solid: Solid,
  from: Point,
  [east, north, up = 0]: number[],
  metersMax?: number,
): Crossings {
  const { triangles } = obstacles;
  const { minX, minY, minZ, maxX, maxY, maxZ } = solid.box;
  const meters = metersMax ?? maxX - minX + (maxY - minY) + (maxZ - minZ) + 1;
  const to = pointAt(from.x + east * meters, from.y + north * meters, from.z + up * meters);
  const crossings: Crossings = { fronts: [], backs: [] };
  clearObstacles(obstacles);
  gatherSolid(obstacles, solid, spanBox(box, from, to, SLOP_METERS));
  visitTriangles(
    obstacles,
    (at) => {
      const start = heightOver(triangles, at, from);
      const fraction = start / (start - heightOver(triangles, at, to));
      if (!(fraction >= 0 && fraction <= 1) || !isOverFace(triangles, at, between(from, to, fraction))) return;
      (start < 0 ? crossings.backs : crossings.fronts).push(fraction * meters);
    },
    (node) => (rayHitsBox(from, to, node, SLOP_METERS) === undefined ? 0 : 1),
  );
  crossings.fronts.sort((a, b) => a - b);
  crossings.backs.sort((a, b) => a - b);
  return crossings;
}

/** Whether a line meets the back of a face first, or meets more backs than fronts. */
const leadsOut = ({ fronts, backs }: Crossings): boolean =>
  backs.length > fronts.length || backs[0] + SHEET_METERS < fronts[0];

function startsInside(obstacles: Obstacles, solid: Solid, from: Point, look: number[]): boolean {
  const crossings = crossingsOf(obstacles, solid, from, look);
  const inRound = obstacles.rounds.slice(0, obstacles.roundCount).some((round) => isInsideRound(round, from));
  return inRound || leadsOut(crossings);
}

/** Whether a point is inside a solid, where no face pushes on it. */
export function isInside(obstacles: Obstacles, solid: Solid, zone: Zone, point: Point): boolean {
  const enough = zone === OUTDOORS ? TELLING_LOOKS_MIN.outdoors : TELLING_LOOKS_MIN.indoors;
  return LOOKS.filter((look) => startsInside(obstacles, solid, point, look)).length >= enough;
}

/**
 * Whether a point is inside a closed skin of two-sided faces. A wall that has a thickness is crossed twice, so a room
 * with such walls is not one.
 */
export function isInsideSkin(obstacles: Obstacles, solid: Solid, point: Point): boolean {
  return [...LOOKS, [0.01, 0.013, 1]].every(
    (look) => crossingsOf(obstacles, solid, point, look).backs.length % 2 === 1,
  );
}

/** A bottomless chunk's solids are cut anywhere, so the two sides of a wall may be in different ones. */
function isInsidePieces(space: CollisionSpace, point: Point): boolean {
  const { near, obstacles } = space.scratch;
  const telling = LOOKS.filter((look) => {
    const end = pointAt(point.x + look[0] * LOOK_METERS, point.y + look[1] * LOOK_METERS, point.z);
    surveyWithin(near, space, OUTDOORS, spanBox(box, point, end, 0));
    // Neighbouring chunks list the same piece.
    const pieces = new Map(near.solids.items.slice(0, near.solids.count).map((solid) => [solid.matrix.join(), solid]));
    const all = Array.from(pieces.values(), (solid) => crossingsOf(obstacles, solid, point, look, LOOK_METERS));
    const [fronts, backs] = (['fronts', 'backs'] as const).map((side) =>
      all.flatMap((crossings) => crossings[side]).toSorted((a, b) => a - b),
    );
    return leadsOut({ fronts, backs });
  });
  return telling.length >= TELLING_LOOKS_MIN.outdoors;
}

/** Whether a point is inside anything solid of its own zone. A room is inside its building's shell, which is outdoors. */
export function isEnclosed(space: CollisionSpace, zone: Zone, point: Point): boolean {
  const { near, obstacles } = space.scratch;
  const hasPieces = isBottomless(space, point.x, point.y);
  if (hasPieces && isInsidePieces(space, point)) return true;
  surveyWithin(near, space, zone, spanBox(box, point, point, 0));
  if (hasPieces) near.solids.count = 0;
  const walls = roomOf(space, zone, point.x, point.y)?.walls;
  if (walls) enlist(near.solids, walls);
  for (let i = 0; i < near.colliders.count; i++) enlist(near.solids, near.colliders.items[i].solid);
  return near.solids.items.slice(0, near.solids.count).some((solid) => isInside(obstacles, solid, zone, point));
}
