import { OUTDOORS, type Point } from '@portalspace/world';
import { boxAround, spanBox } from '../box.ts';
import type { Zone } from '../load/rooms.ts';
import type { Solid } from '../load/solid.ts';
import { isInsideRound, SLOP_METERS } from '../move/contact.ts';
import {
  clearObstacles,
  gathered,
  gatherSolid,
  heightOver,
  isOverFace,
  rounds,
  TRIANGLE_FLOATS,
} from '../near/obstacles.ts';
import { enlist, near, survey } from '../near/survey.ts';
import { between, pointAt } from '../points.ts';
import { type CollisionSpace, roomOf } from '../space.ts';

/** Metres east and north. They are a little askew, so that no line runs along an edge of something square. */
const LOOKS = [
  [100, 1],
  [-1, 100],
  [-100, -1],
  [1, -100],
];
/**
 * From the street a look may go in by a door, and meet the back of the shell's far wall. One in a room is always right
 * to take the back of a face for the inside of a wall, which the room's volume often includes.
 */
const TELLING_LOOKS_MIN = { outdoors: 3, indoors: 1 };

const box = boxAround();

/** Whether a line out of a solid meets the back of a face first, or meets more backs than fronts. */
function startsInside(solid: Solid, from: Point, to: Point): boolean {
  clearObstacles();
  gatherSolid(solid, spanBox(box, from, to, SLOP_METERS));
  let firstFront = Infinity;
  let firstBack = Infinity;
  let exits = 0;
  for (let at = 0; at < gathered.triangleFloats; at += TRIANGLE_FLOATS) {
    const start = heightOver(at, from);
    const fraction = start / (start - heightOver(at, to));
    if (!(fraction >= 0 && fraction <= 1) || !isOverFace(at, between(from, to, fraction))) continue;
    exits += start < 0 ? 1 : -1;
    if (start < 0) firstBack = Math.min(firstBack, fraction);
    else firstFront = Math.min(firstFront, fraction);
  }
  const inRound = rounds.slice(0, gathered.rounds).some((round) => isInsideRound(round, from));
  return inRound || exits > 0 || firstBack + 1e-6 < firstFront;
}

/** Whether a point is inside something solid, where no face pushes on it. */
export function isEnclosed(space: CollisionSpace, zone: Zone, point: Point): boolean {
  survey(space, zone, spanBox(box, point, point, 0));
  const walls = roomOf(space, zone)?.walls;
  if (walls) enlist(near.solids, walls);
  const ends = LOOKS.map(([x, y]) => pointAt(point.x + x, point.y + y, point.z));
  const enough = zone === OUTDOORS ? TELLING_LOOKS_MIN.outdoors : TELLING_LOOKS_MIN.indoors;
  return [near.solids, near.colliders]
    .flatMap(({ items, count }) => items.slice(0, count))
    .some((solid) => ends.filter((end) => startsInside(solid, point, end)).length >= enough);
}
