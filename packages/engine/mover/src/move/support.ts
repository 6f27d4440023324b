import type { Point } from '@portalspace/space';
import { BODY_RADIUS, LOWER_SPHERE_HEIGHT } from '../body.ts';
import { gapTo } from '../box.ts';
import { type Search, searchDense } from '../near/dense.ts';
import { isOverFace, NORMAL, type PlacedRound, TRIANGLE_FLOATS } from '../near/obstacles.ts';
import { createPoint, raise } from '../points.ts';
import type { Scratch, Support } from '../scratch.ts';

/** The upward part of the normal of the steepest slope that can be walked, 48.4°. */
export const WALKABLE_NORMAL_Z = 0.66417414;
/** The same for the steepest contact with the edge of a step, 85°. */
const EDGE_NORMAL_Z = 0.0871557;

/** What may hold a body up at the end of a move. */
export interface Footing {
  /** How far above the feet it may touch the body. */
  upMeters: number;
  /** How far the body is pulled down to meet it. */
  downMeters: number;
  /** Whether the body rolls over the edge of a step, where the contact is too steep to land on. */
  edges: boolean;
}

const touch = createPoint();
const lowered = createPoint();

/** Notes that the lower sphere, lowered from above, would meet something at height `touchZ` with that normal. */
function offer(support: Support, touchZ: number, normalZ: number): void {
  if (touchZ > support.touchZMax || normalZ < support.normalZMin) return;
  support.z = Math.max(support.z, touchZ + normalZ * BODY_RADIUS - LOWER_SPHERE_HEIGHT);
}

function lowerOntoEdge(scratch: Scratch, a: number, b: number, feet: Point): void {
  const { support } = scratch;
  const { triangles } = scratch.obstacles;
  const edgeX = triangles[b] - triangles[a];
  const edgeY = triangles[b + 1] - triangles[a + 1];
  const lengthSquared = edgeX * edgeX + edgeY * edgeY;
  const x = feet.x - triangles[a];
  const y = feet.y - triangles[a + 1];
  const across = x * edgeY - y * edgeX;
  // The upright plane through the edge cuts the sphere in a circle, which comes down on the edge a little uphill.
  const circleSquared = BODY_RADIUS * BODY_RADIUS - (across * across) / lengthSquared;
  if (!(circleSquared > 0)) return;
  const rise = triangles[b + 2] - triangles[a + 2];
  const under = (x * edgeX + y * edgeY) / lengthSquared;
  const uphill = rise * Math.sqrt(circleSquared / (lengthSquared * (lengthSquared + rise * rise)));
  const along = Math.max(0, Math.min(1, under + uphill));
  const heightSquared = circleSquared - (along - under) * (along - under) * lengthSquared;
  if (heightSquared > 0) offer(support, triangles[a + 2] + along * rise, Math.sqrt(heightSquared) / BODY_RADIUS);
}

function lowerOntoTriangle(scratch: Scratch, at: number, feet: Point): void {
  const { support } = scratch;
  const { triangles } = scratch.obstacles;
  const normalX = triangles[at + NORMAL];
  const normalY = triangles[at + NORMAL + 1];
  const normalZ = triangles[at + NORMAL + 2];
  touch.x = feet.x - normalX * BODY_RADIUS;
  touch.y = feet.y - normalY * BODY_RADIUS;
  touch.z =
    triangles[at + 2] - ((touch.x - triangles[at]) * normalX + (touch.y - triangles[at + 1]) * normalY) / normalZ;
  if (isOverFace(triangles, at, touch)) offer(support, touch.z, normalZ);
  else for (let a = at + 6, b = at; b < at + 9; a = b, b += 3) lowerOntoEdge(scratch, a, b, feet);
}

function lowerOntoRound(support: Support, { x, y, top, radius, rounding }: PlacedRound, feet: Point): void {
  const beyond = Math.max(0, Math.sqrt((feet.x - x) * (feet.x - x) + (feet.y - y) * (feet.y - y)) - radius);
  const sine = beyond / (BODY_RADIUS + rounding);
  if (sine >= 1) return;
  const normalZ = Math.sqrt(1 - sine * sine);
  // The steep side of a boulder is a step only if the whole boulder is low enough to be one.
  if (normalZ >= WALKABLE_NORMAL_Z || top + rounding <= support.touchZMax)
    offer(support, top + rounding * normalZ, normalZ);
}

const HIGHEST: Search<Scratch> = {
  gain({ obstacles, support }, box) {
    const x = gapTo(lowered.x, box.minX, box.maxX);
    const y = gapTo(lowered.y, box.minY, box.maxY);
    const lift = Math.sqrt(BODY_RADIUS * BODY_RADIUS - x * x - y * y);
    if (box.minZ > support.touchZMax || !(lift >= support.normalZMin * BODY_RADIUS)) return 0;
    const highest = Math.min(box.maxZ, support.touchZMax) + lift - LOWER_SPHERE_HEIGHT;
    // Until something is found, gains are measured from below all that could be.
    return highest - Math.max(support.z, obstacles.denseBox.minZ - BODY_RADIUS);
  },
  visit(scratch, at) {
    if (scratch.obstacles.triangles[at + NORMAL + 2] >= WALKABLE_NORMAL_Z) lowerOntoTriangle(scratch, at, lowered);
  },
  normalZMin: WALKABLE_NORMAL_Z,
};

/** The highest that the gathered obstacles would hold a body up, at the x and y of `feet`. */
export function findSupport(scratch: Scratch, feet: Point, { edges }: Footing): void {
  const { obstacles, support } = scratch;
  const { triangles } = obstacles;
  support.z = -Infinity;
  support.normalZMin = edges ? EDGE_NORMAL_Z : WALKABLE_NORMAL_Z;
  for (let at = 0; at < obstacles.triangleFloats; at += TRIANGLE_FLOATS) {
    if (triangles[at + NORMAL + 2] >= WALKABLE_NORMAL_Z) lowerOntoTriangle(scratch, at, feet);
  }
  for (let i = 0; i < obstacles.roundCount; i++) lowerOntoRound(support, obstacles.rounds[i], feet);
  if (obstacles.dense.count === 0) return;
  raise(lowered, feet, 0);
  searchDense(obstacles, HIGHEST, scratch);
}
