import type { Point } from '@portalspace/space';
import { BODY_RADIUS, LOWER_SPHERE_HEIGHT, UPPER_SPHERE_HEIGHT } from '../body.ts';
import { gapTo } from '../box.ts';
import { type Search, searchDense } from '../near/dense.ts';
import { heightOver, isOverFace, NORMAL, type PlacedRound, TRIANGLE_FLOATS } from '../near/obstacles.ts';
import { createPoint, raise } from '../points.ts';
import type { Contact, Scratch } from '../scratch.ts';

/** A body may overlap things by this much. */
export const SLOP_METERS = 0.001;

/** The centre of one of the body's spheres, after the move and before it. */
const centre = createPoint();
const before = createPoint();

function touchEdge(scratch: Scratch, a: number, b: number): void {
  const { contact } = scratch;
  const { triangles } = scratch.obstacles;
  const edgeX = triangles[b] - triangles[a];
  const edgeY = triangles[b + 1] - triangles[a + 1];
  const edgeZ = triangles[b + 2] - triangles[a + 2];
  let x = centre.x - triangles[a];
  let y = centre.y - triangles[a + 1];
  let z = centre.z - triangles[a + 2];
  const under = (x * edgeX + y * edgeY + z * edgeZ) / (edgeX * edgeX + edgeY * edgeY + edgeZ * edgeZ);
  const along = Math.max(0, Math.min(1, under));
  x -= along * edgeX;
  y -= along * edgeY;
  z -= along * edgeZ;
  const distance = Math.sqrt(x * x + y * y + z * z);
  if (!(BODY_RADIUS - distance > contact.depth)) return;
  const level = Math.sqrt(x * x + y * y);
  contact.depth = BODY_RADIUS - distance;
  contact.awayX = x / level;
  contact.awayY = y / level;
  contact.pushMeters = Math.sqrt(BODY_RADIUS * BODY_RADIUS - z * z) - level;
  contact.normalZ = z / distance;
}

function touchTriangle(scratch: Scratch, at: number): void {
  const { contact } = scratch;
  const { triangles } = scratch.obstacles;
  const height = heightOver(triangles, at, centre);
  if (BODY_RADIUS - Math.abs(height) <= contact.depth) return;
  // A triangle does not stop a sphere that comes from behind it, so no body is ever shut inside a solid.
  if (height < BODY_RADIUS / 2 && heightOver(triangles, at, before) < 0) return;
  if (!isOverFace(triangles, at, centre)) {
    for (let a = at + 6, b = at; b < at + 9; a = b, b += 3) touchEdge(scratch, a, b);
    return;
  }
  const x = triangles[at + NORMAL];
  const y = triangles[at + NORMAL + 1];
  const level = Math.sqrt(x * x + y * y);
  contact.depth = BODY_RADIUS - height;
  contact.awayX = x / level;
  contact.awayY = y / level;
  contact.pushMeters = contact.depth / level;
  contact.normalZ = triangles[at + NORMAL + 2];
}

export function isInsideRound({ x, y, bottom, top, radius, rounding }: PlacedRound, point: Point): boolean {
  const beyond = Math.max(0, Math.sqrt((point.x - x) * (point.x - x) + (point.y - y) * (point.y - y)) - radius);
  const over = Math.max(0, point.z - top, bottom - point.z);
  return beyond * beyond + over * over <= rounding * rounding;
}

function touchRound(contact: Contact, round: PlacedRound): void {
  const x = centre.x - round.x;
  const y = centre.y - round.y;
  const z = centre.z - Math.max(round.bottom, Math.min(round.top, centre.z));
  const level = Math.sqrt(x * x + y * y);
  const beyond = Math.max(0, level - round.radius);
  const distance = Math.sqrt(beyond * beyond + z * z);
  const reach = BODY_RADIUS + round.rounding;
  if (reach - distance <= contact.depth || isInsideRound(round, before)) return;
  contact.depth = reach - distance;
  contact.awayX = x / level;
  contact.awayY = y / level;
  contact.pushMeters = round.radius + Math.sqrt(reach * reach - z * z) - level;
  contact.normalZ = z / distance;
}

const DEEPEST: Search<Scratch> = {
  gain({ contact }, box) {
    const x = gapTo(centre.x, box.minX, box.maxX);
    const y = gapTo(centre.y, box.minY, box.maxY);
    const z = gapTo(centre.z, box.minZ, box.maxZ);
    return BODY_RADIUS - Math.sqrt(x * x + y * y + z * z) - contact.depth;
  },
  visit: touchTriangle,
};

function touchObstacles(scratch: Scratch): void {
  const { obstacles, contact } = scratch;
  for (let at = 0; at < obstacles.triangleFloats; at += TRIANGLE_FLOATS) touchTriangle(scratch, at);
  for (let i = 0; i < obstacles.roundCount; i++) touchRound(contact, obstacles.rounds[i]);
  if (obstacles.dense.count > 0) searchDense(obstacles, DEEPEST, scratch);
}

/** Whether a body that has moved its feet from one point to another overlaps any gathered obstacle. */
export function findContact(scratch: Scratch, from: Point, feet: Point): boolean {
  const { obstacles, contact } = scratch;
  if (obstacles.triangleFloats + obstacles.roundCount + obstacles.dense.count === 0) return false;
  contact.depth = SLOP_METERS;
  raise(before, from, LOWER_SPHERE_HEIGHT);
  raise(centre, feet, LOWER_SPHERE_HEIGHT);
  touchObstacles(scratch);
  before.z = from.z + UPPER_SPHERE_HEIGHT;
  centre.z = feet.z + UPPER_SPHERE_HEIGHT;
  touchObstacles(scratch);
  return contact.depth > SLOP_METERS;
}
