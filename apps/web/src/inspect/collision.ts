// Draws what the page's own copy of the collision holds, which is made as the server's is.
import type { ClientEntity } from '@portalspace/client';
import {
  BODY_RADIUS,
  type Box,
  type ChunkCollision,
  type CollisionSpace,
  isSealed,
  LOWER_SPHERE_HEIGHT,
  type Shape,
  type Solid,
  UPPER_SPHERE_HEIGHT,
} from '@portalspace/mover';
import { add, chunkOf, cross, dot, normalize, type Position, subtract, type Vec3 } from '@portalspace/space';
import { cornersOfBox, type Pen } from './pen.ts';

type Room = NonNullable<ReturnType<ChunkCollision['rooms']['get']>>;

/** Two triangles whose normals agree this well are one face, and the edge between them is not drawn. */
const FLAT_COSINE = 0.9999;
/** A dense mesh would be a blur of lines beyond this. */
export const SOLID_METERS = 40;

const edgesByShape = new WeakMap<Shape, Vec3[][]>();

const metersTo = ({ minX, minY, minZ, maxX, maxY, maxZ }: Box, { x, y, z }: Position): number =>
  Math.hypot(Math.max(0, minX - x, x - maxX), Math.max(0, minY - y, y - maxY), Math.max(0, minZ - z, z - maxZ));

function findEdges({ triangles }: Shape): Vec3[][] {
  const edges = new Map<string, { ends: Vec3[]; normal: Vec3; isFlat: boolean }>();
  for (let at = 0; at < triangles.length; at += 9) {
    const corners = [0, 3, 6].map((first) => [...triangles.subarray(at + first, at + first + 3)] as Vec3);
    const normal = normalize(cross(subtract(corners[1], corners[0]), subtract(corners[2], corners[0])));
    corners.forEach((corner, i) => {
      const ends = [corner, corners[(i + 1) % 3]];
      const key = ends.map(String).toSorted().join();
      const known = edges.get(key);
      if (known) known.isFlat = dot(known.normal, normal) > FLAT_COSINE;
      else edges.set(key, { ends, normal, isFlat: false });
    });
  }
  return [...edges.values()].flatMap(({ ends, isFlat }) => (isFlat ? [] : [ends]));
}

function drawSolid(pen: Pen, { shape, matrix, scale }: Solid): void {
  const place = ([x, y, z]: Vec3): Vec3 =>
    [0, 1, 2].map((axis) => matrix[axis] * x + matrix[3 + axis] * y + matrix[6 + axis] * z + matrix[9 + axis]) as Vec3;
  const edges = edgesByShape.get(shape) ?? findEdges(shape);
  edgesByShape.set(shape, edges);
  for (const [from, to] of edges) pen.line(place(from), place(to));
  for (const { base, height, radius, rounding } of shape.rounds) {
    if (rounding > 0) pen.sphere(place(base), scale * rounding);
    else pen.cylinder(place(base), scale * radius, scale * height);
  }
}

function drawNearest(pen: Pen, solids: Iterable<Solid>, eye: Position): void {
  const near = Array.from(solids, (solid) => ({ solid, meters: metersTo(solid.box, eye) }))
    .filter(({ meters }) => meters <= SOLID_METERS)
    .toSorted((a, b) => a.meters - b.meters);
  for (const { solid } of near) if (!pen.isFull) drawSolid(pen, solid);
}

/** Dungeons lie under other chunks, so from inside one only its own rooms count, and from outside it none of them. */
function roomsAround(space: CollisionSpace, eye: Position): Room[] {
  const rooms = isSealed(space, eye)
    ? [...(space.chunks.get(chunkOf(eye))?.rooms.values() ?? [])]
    : [...space.chunks.values()].flatMap(({ entrances, rooms }) => (entrances.length > 0 ? [...rooms.values()] : []));
  return rooms.filter(({ box }) => metersTo(box, eye) <= SOLID_METERS);
}

/** Buildings, objects, scenery and rooms. The terrain collides just as it is drawn. */
export function drawFixedColliders(pen: Pen, space: CollisionSpace, eye: Position): void {
  const outdoors = isSealed(space, eye) ? [] : [...space.chunks.values()].flatMap(({ squares }) => squares);
  drawNearest(pen, new Set([...outdoors, ...roomsAround(space, eye)].flatMap((part) => part?.solids ?? [])), eye);
}

/** Solid entities, and the two spheres with which each player meets them. */
export function drawEntityColliders(pen: Pen, space: CollisionSpace, all: Iterable<ClientEntity>, eye: Position): void {
  for (const { kind, ride, position } of all) {
    const { x, y, z } = position;
    if (kind !== 'player' || ride || Math.hypot(x - eye.x, y - eye.y) > SOLID_METERS) continue;
    for (const height of [LOWER_SPHERE_HEIGHT, UPPER_SPHERE_HEIGHT]) pen.sphere([x, y, z + height], BODY_RADIUS);
  }
  drawNearest(
    pen,
    Array.from(space.colliders.byKey.values(), ({ solid }) => solid),
    eye,
  );
}

/** The box around each room. */
export function drawCells(pen: Pen, space: CollisionSpace, eye: Position): void {
  for (const { box } of roomsAround(space, eye)) {
    // Drawn in a little, or neighbours would share their lines.
    const least = add([box.minX, box.minY, box.minZ], [0.05, 0.05, 0.05]);
    pen.box(cornersOfBox(least, subtract([box.maxX, box.maxY, box.maxZ], [0.05, 0.05, 0.05])));
  }
}

export function drawPortals(pen: Pen, space: CollisionSpace, eye: Position): void {
  for (const { from, to, corners } of roomsAround(space, eye).flatMap(({ doorways }) => doorways)) {
    // Both rooms list one that lies between two.
    if (from >>> 0 < to >>> 0) continue;
    pen.loop(corners);
    pen.fill(corners);
  }
}
