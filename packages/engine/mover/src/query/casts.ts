import { add, dot, normalize, type Point, subtract, times, type Vec3 } from '@portalspace/space';
import { BODY_RADIUS, LOWER_SPHERE_HEIGHT, UPPER_SPHERE_HEIGHT } from '../body.ts';
import type { Box } from '../box.ts';
import { SLOP_METERS } from '../move/contact.ts';
import { visitTriangles } from '../near/dense.ts';
import { heightOver, isOverFace, NORMAL, type Obstacles, type PlacedRound } from '../near/obstacles.ts';
import { between } from '../points.ts';

/** How far along a line something is met, and which way its surface faces there. */
export interface Hit {
  fraction: number;
  normal: Vec3;
  /** The key of the collider that it is part of. */
  collider?: number;
}

export const vectorOf = ({ x, y, z }: Point): Vec3 => [x, y, z];

function vectorAt(triangles: Float64Array, at: number): Vec3 {
  return [triangles[at], triangles[at + 1], triangles[at + 2]];
}

export function nearer(a: Hit | undefined, b: Hit | undefined): Hit | undefined {
  return !a || (b && b.fraction < a.fraction) ? b : a;
}

/** A point `offset` from a sphere's centre makes a `move`. Starting inside, it is stopped only if it heads inwards. */
function castAtSphere(offset: Vec3, move: Vec3, radius: number): Hit | undefined {
  const closing = -dot(offset, move);
  const discriminant = closing * closing - dot(move, move) * (dot(offset, offset) - radius * radius);
  if (!(closing > 0 && discriminant >= 0)) return undefined;
  const fraction = Math.max(0, (closing - Math.sqrt(discriminant)) / dot(move, move));
  return fraction <= 1 ? { fraction, normal: normalize(add(offset, times(move, fraction))) } : undefined;
}

/** The same against the side of a cylinder, whose `axis` runs from the point that `offset` is measured from. */
function castAtTube(offset: Vec3, move: Vec3, axis: Vec3, radius: number): Hit | undefined {
  const along = (vector: Vec3): number => dot(vector, axis) / dot(axis, axis);
  const across = (vector: Vec3): Vec3 => subtract(vector, times(axis, along(vector)));
  const hit = castAtSphere(across(offset), across(move), radius);
  const met = hit ? along(offset) + hit.fraction * along(move) : -1;
  return met >= 0 && met <= 1 ? hit : undefined;
}

function castAtTriangle(triangles: Float64Array, at: number, from: Point, to: Point, radius: number): Hit | undefined {
  const start = heightOver(triangles, at, from);
  const end = heightOver(triangles, at, to);
  if (Math.max(start, end) < 0 || Math.min(start, end) > radius) return undefined;
  if (start >= 0 && end < start) {
    const fraction = Math.max(0, (start - radius) / (start - end));
    if (isOverFace(triangles, at, between(from, to, fraction)))
      return { fraction, normal: vectorAt(triangles, at + NORMAL) };
  }
  if (radius === 0) return undefined;
  const move = subtract(vectorOf(to), vectorOf(from));
  let hit: Hit | undefined;
  for (let a = at + 6, b = at; b < at + 9; a = b, b += 3) {
    const offset = subtract(vectorOf(from), vectorAt(triangles, a));
    hit = nearer(hit, castAtSphere(offset, move, radius));
    hit = nearer(hit, castAtTube(offset, move, subtract(vectorAt(triangles, b), vectorAt(triangles, a)), radius));
  }
  return hit;
}

/** A cylinder's rims are taken as square, which stops a sphere slightly early there. */
function castAtRound(round: PlacedRound, from: Point, to: Point, radius: number): Hit | undefined {
  const move = subtract(vectorOf(to), vectorOf(from));
  const offset = subtract(vectorOf(from), [round.x, round.y, round.bottom]);
  if (round.rounding > 0) return castAtSphere(offset, move, round.rounding + radius);
  const width = round.radius + radius;
  const side = castAtTube(add(offset, [0, 0, radius]), move, [0, 0, round.top - round.bottom + 2 * radius], width);
  const gap = move[2] < 0 ? from.z - round.top : round.bottom - from.z;
  const fraction = Math.max(0, (gap - radius) / Math.abs(move[2]));
  const [x, y] = add(offset, times(move, fraction));
  if (!(gap >= 0 && fraction <= 1 && x * x + y * y <= width * width)) return side;
  return nearer(side, { fraction, normal: [0, 0, move[2] < 0 ? 1 : -1] });
}

/** How far along a line it enters a box that is grown by `margin`: 0 if it starts inside, and nothing for a miss. */
export function rayHitsBox(from: Point, to: Point, box: Box, margin = 0): number | undefined {
  let [enters, leaves] = [0, 1];
  const clip = (start: number, end: number, least: number, greatest: number): void => {
    const [a, b] = [(least - margin - start) / (end - start), (greatest + margin - start) / (end - start)];
    // A line that runs along a face gives NaN, and stays as it is.
    if (Math.min(a, b) > enters) enters = Math.min(a, b);
    if (Math.max(a, b) < leaves) leaves = Math.max(a, b);
  };
  clip(from.x, to.x, box.minX, box.maxX);
  clip(from.y, to.y, box.minY, box.maxY);
  clip(from.z, to.z, box.minZ, box.maxZ);
  return enters <= leaves ? enters : undefined;
}

/** The first of the gathered obstacles that a moving sphere meets. */
export function castAtObstacles(obstacles: Obstacles, from: Point, to: Point, radius: number): Hit | undefined {
  const { triangles } = obstacles;
  let hit: Hit | undefined;
  visitTriangles(
    obstacles,
    (at) => (hit = nearer(hit, castAtTriangle(triangles, at, from, to, radius))),
    (box) => (hit?.fraction ?? 2) - (rayHitsBox(from, to, box, radius + SLOP_METERS) ?? 2),
  );
  for (let i = 0; i < obstacles.roundCount; i++) hit = nearer(hit, castAtRound(obstacles.rounds[i], from, to, radius));
  return hit;
}

/** How far along a line it first meets a body at `feet`, enlarged by `scale`: 0 if it starts inside, and nothing for a miss. */
export function rayHitsBody(from: Point, to: Point, feet: Point, scale = 1): number | undefined {
  const move = subtract(vectorOf(to), vectorOf(from));
  const radius = BODY_RADIUS * scale;
  let hit: Hit | undefined;
  for (const height of [LOWER_SPHERE_HEIGHT, UPPER_SPHERE_HEIGHT]) {
    const offset = subtract(vectorOf(from), [feet.x, feet.y, feet.z + height * scale]);
    if (dot(offset, offset) <= radius * radius) return 0;
    hit = nearer(hit, castAtSphere(offset, move, radius));
  }
  return hit?.fraction;
}
