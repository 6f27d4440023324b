import {
  chunkOfRoom,
  distanceToChunk,
  dot,
  isIndoors,
  type Plane,
  type Position,
  type Round,
  times,
  type Vec3,
} from '@portalspace/space';
import { type Box, boxAround, overlaps } from '../box.ts';
import { OVERHANG_METERS } from '../load/clutter.ts';
import type { ChunkCollision } from '../load/collision.ts';
import { type Doorway, type Room, type Zone, zoneOf } from '../load/rooms.ts';
import type { Solid } from '../load/solid.ts';
import { WALKABLE_NORMAL_Z } from '../move/support.ts';
import { visitTriangles } from '../near/dense.ts';
import { findWalkersGround } from '../near/ground.ts';
import { clearObstacles, gatherSolid } from '../near/obstacles.ts';
import { HATCH_METERS, HATCH_NORMAL_Z } from '../near/zones.ts';
import { pointAt } from '../points.ts';
import type { CollisionSpace } from '../space.ts';
import { waterLevelAt } from './water.ts';

/** The outdoors, and every room that can be walked to from there. The other rooms of a chunk are a layer of their own. */
export const SURFACE_LAYER = -1;

/** A path leads through no deeper water. It is a little less than a body can stand in. */
const WADING_METERS_MAX = 1;

/** A square of one layer, by its south-west corner. */
export interface Square {
  layer: number;
  x: number;
  y: number;
  meters: number;
  /** How many times along each side the terrain is sampled, corners included. */
  samples: number;
}

/** A convex volume. Its planes face inwards. */
export interface Hollow {
  box: Box;
  planes: Plane[];
}

/** The part of a solid that lies in a square. */
export interface Mesh extends Pick<Solid, 'matrix' | 'scale'> {
  /** Three corners each, in the world. */
  triangles: Float64Array;
  /** In the solid's own space. */
  rounds: Round[];
}

/** All that a body can touch in a square, as plain data. */
export interface Area {
  /** Of the terrain as feet find it, row by row from the south. NaN where it is absent, too steep or under deep water. */
  heights: Float32Array;
  /** Rooms, what stands in them, and colliders. */
  solids: Mesh[];
  /** Solid only outside the `hollows`, as the terrain is. */
  outdoors: Mesh[];
  /** Rooms, and the mouths of stairwells. */
  hollows: Hollow[];
}

const openRooms = new WeakMap<ChunkCollision, Set<Zone>>();

function zonesOpenToOutdoors(collision: ChunkCollision): Set<Zone> {
  let open = openRooms.get(collision);
  if (open) return open;
  open = new Set(collision.entrances.map(({ to }) => to));
  for (const zone of open) for (const { to } of collision.rooms.get(zone)?.doorways ?? []) open.add(to);
  openRooms.set(collision, open);
  return open;
}

/** No walk leads from one layer to another, though they may lie at the same coordinates. */
export function layerOf(space: CollisionSpace, { x, y, cell }: Omit<Position, 'z'>): number {
  if (!isIndoors(cell)) return SURFACE_LAYER;
  const chunk = chunkOfRoom(cell, x, y);
  const collision = space.chunks.get(chunk);
  return collision && zonesOpenToOutdoors(collision).has(zoneOf(cell)) ? SURFACE_LAYER : chunk;
}

function sampleTerrain(space: CollisionSpace, { x, y, meters, samples }: Square): Float32Array {
  const { ground } = space.scratch;
  const point = pointAt(x, y, 0);
  return new Float32Array(samples * samples).map((_, index) => {
    point.x = x + ((index % samples) * meters) / (samples - 1);
    point.y = y + (Math.floor(index / samples) * meters) / (samples - 1);
    const isThere = findWalkersGround(ground, space, point) && ground.z > -Infinity;
    const isShallow = waterLevelAt(space, point) - ground.z <= WADING_METERS_MAX;
    return isThere && isShallow && ground.normalZ >= WALKABLE_NORMAL_Z ? ground.z : NaN;
  });
}

/** The two planes at right angles to an axis that just hold some points. */
function slabAround(axis: Vec3, points: Vec3[]): Plane[] {
  const along = points.map((point) => dot(axis, point));
  return [
    { normal: axis, d: -Math.min(...along) },
    { normal: times(axis, -1), d: Math.max(...along) },
  ];
}

/** A room's own planes may bound more than the room, so those of a box that is turned with it are added. */
function hollowOfRoom({ box, planes, doorways, solids: [{ shape, matrix }] }: Room): Hollow {
  const { minX, minY, minZ, maxX, maxY, maxZ } = shape.box;
  const origin = matrix.slice(9) as Vec3;
  const outlines = doorways.flatMap(({ corners }) => corners);
  const ranges = [
    [minX, maxX],
    [minY, maxY],
    [minZ, maxZ],
  ];
  const slabs = ranges.flatMap((range, index) => {
    const axis = matrix.slice(3 * index, 3 * index + 3) as Vec3;
    const ends = range.filter(Number.isFinite).map((meters) => times(axis, dot(axis, origin) + meters));
    return slabAround(axis, [...ends, ...outlines]);
  });
  return { box, planes: [...planes, ...slabs] };
}

function hollowOfHatch({ corners }: Doorway): Hollow {
  const heights = corners.flatMap(([x, y, z]): Vec3[] => [
    [x, y, z - HATCH_METERS],
    [x, y, z + HATCH_METERS],
  ]);
  const sides = corners.flatMap(([x, y], index) => {
    const [nextX, nextY] = corners[(index + 1) % corners.length];
    const meters = Math.sqrt((nextX - x) * (nextX - x) + (nextY - y) * (nextY - y));
    return meters > 0 ? slabAround([(y - nextY) / meters, (nextX - x) / meters, 0], corners) : [];
  });
  return { box: boxAround(heights), planes: [...sides, ...slabAround([0, 0, 1], heights)] };
}

/** What lies wholly in deep water is left out, unless the solid is in a room. */
function meshWithin(space: CollisionSpace, solid: Solid, column: Box, isDry: boolean): Mesh {
  const { obstacles } = space.scratch;
  const { triangles } = obstacles;
  const { shape, matrix, scale, box } = solid;
  const corners: number[] = [];
  const middle = { x: (column.minX + column.maxX) / 2, y: (column.minY + column.maxY) / 2 };
  const bed = isDry ? -Infinity : waterLevelAt(space, middle) - WADING_METERS_MAX;
  clearObstacles(obstacles);
  gatherSolid(obstacles, solid, { ...column, minZ: box.minZ - 1, maxZ: box.maxZ + 1 });
  visitTriangles(obstacles, (at) => {
    const top = Math.max(triangles[at + 2], triangles[at + 5], triangles[at + 8]);
    if (top < bed) return;
    for (let i = 0; i < 9; i++) corners.push(triangles[at + i]);
  });
  return { triangles: new Float64Array(corners), rounds: shape.rounds, matrix, scale };
}

/** Only what is loaded is described, and only the colliders whose keys `counts` accepts. */
export function describeArea(space: CollisionSpace, square: Square, counts: (key: number) => boolean): Area {
  const column = boxAround([
    [square.x, square.y, -Infinity],
    [square.x + square.meters, square.y + square.meters, Infinity],
  ]);
  const isSurface = square.layer === SURFACE_LAYER;
  const isHere = (box: Box, zone: Zone): boolean =>
    overlaps(box, column) && layerOf(space, { x: square.x, y: square.y, cell: zone }) === square.layer;
  const chunks = [...space.chunks.values()].toSorted((a, b) => a.key - b.key);
  const rooms = chunks.flatMap((chunk) => [...chunk.rooms.values()].filter(({ box, zone }) => isHere(box, zone)));
  const hatches = chunks
    .flatMap(({ entrances }) => entrances)
    .filter(({ box, plane }) => plane.normal[2] <= HATCH_NORMAL_Z && overlaps(box, column));
  const colliders = [...space.colliders.byKey.values()].filter(
    ({ key, zone, solid }) => isHere(solid.box, zone) && counts(key),
  );
  const solids = new Set([...rooms.flatMap((room) => room.solids), ...colliders.map(({ solid }) => solid)]);
  const outside = new Set(colliders.flatMap(({ zone, solid }) => (isIndoors(zone) ? [] : solid)));
  const outdoors = chunks
    .filter(({ key }) => isSurface && distanceToChunk(key, square.x, square.y) <= 2 * (square.meters + OVERHANG_METERS))
    .flatMap(({ squares }) => squares.flatMap((contents) => contents?.solids ?? []))
    .filter((solid) => overlaps(solid.box, column) && !solids.has(solid));
  return {
    heights: isSurface ? sampleTerrain(space, square) : new Float32Array(),
    solids: Array.from(solids, (solid) => meshWithin(space, solid, column, !outside.has(solid))),
    outdoors: Array.from(new Set(outdoors), (solid) => meshWithin(space, solid, column, false)),
    hollows: isSurface ? [...rooms.map(hollowOfRoom), ...hatches.map(hollowOfHatch)] : [],
  };
}
