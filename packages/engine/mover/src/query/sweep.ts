import { chunkOfRoom, clamp, magnitude, OUTDOORS, type Point, type Position, subtract } from '@portalspace/space';
import { boxAround, spanBox } from '../box.ts';
import { type Zone, zoneOf } from '../load/rooms.ts';
import { findGround } from '../near/ground.ts';
import { clearObstacles, gatherSolid } from '../near/obstacles.ts';
import { survey } from '../near/survey.ts';
import { isHatch, zoneReached } from '../near/zones.ts';
import { between, isFinitePoint, pointAt } from '../points.ts';
import type { Scratch } from '../scratch.ts';
import { cellOfZone, type CollisionSpace } from '../space.ts';
import { castAtObstacles, type Hit, nearer, vectorOf } from './casts.ts';
import { roomAt, roomNear } from './locate.ts';

export interface Sweep {
  /** How much of the way the sphere went: 1 if nothing stopped it. */
  fraction: number;
  /** Where its centre ended. */
  position: Position;
  /** Of the surface that stopped it. */
  normal?: Point;
  /** The key of the collider that stopped it. */
  collider?: number;
}

/** A line is followed in pieces, so that only what lies along it is looked at. The terrain is tested where each ends. */
const PIECE_METERS = 1;
/** A longer line is cut short, and a wider sphere narrowed. */
const LINE_METERS_MAX = 4096;
const RADIUS_METERS_MAX = 16;
const MARGIN_METERS = 0.01;
const BISECTIONS = 24;

const box = boxAround();

const lengthOf = (from: Point, to: Point): number => magnitude(subtract(vectorOf(to), vectorOf(from)));

/** How far a sphere is above the terrain; Infinity where there is none. */
function clearance(space: CollisionSpace, centre: Point, radius: number): number {
  const { scratch } = space;
  const { ground } = scratch;
  if (!findGround(ground, space, centre, true) || isHatch(scratch, centre)) return Infinity;
  return (centre.z - ground.z) * ground.normalZ - radius;
}

function castAtTerrain(space: CollisionSpace, from: Point, to: Point, radius: number): Hit | undefined {
  const { ground } = space.scratch;
  const last = clearance(space, to, radius);
  // A sphere that starts in the ground may leave it.
  if (last >= 0 || last > clearance(space, from, radius)) return undefined;
  let clear = 0;
  let sunk = 1;
  for (let i = 0; i < BISECTIONS; i++) {
    const middle = (clear + sunk) / 2;
    if (clearance(space, between(from, to, middle), radius) < 0) sunk = middle;
    else clear = middle;
  }
  findGround(ground, space, between(from, to, sunk), true);
  return { fraction: clear, normal: [ground.normalX, ground.normalY, ground.normalZ] };
}

function castAtSurveyed(
  scratch: Scratch,
  from: Point,
  to: Point,
  radius: number,
  ignored?: ReadonlySet<number>,
): Hit | undefined {
  const { near, obstacles } = scratch;
  clearObstacles(obstacles);
  for (let i = 0; i < near.solids.count; i++) gatherSolid(obstacles, near.solids.items[i], box);
  let hit = castAtObstacles(obstacles, from, to, radius);
  for (let i = 0; i < near.colliders.count; i++) {
    const { key, solid } = near.colliders.items[i];
    if (ignored?.has(key)) continue;
    clearObstacles(obstacles);
    gatherSolid(obstacles, solid, box);
    const met = castAtObstacles(obstacles, from, to, radius);
    hit = nearer(hit, met && { ...met, collider: key });
  }
  return hit;
}

/** A body's cell is that of its lower sphere, which need not be the one that holds its eye or its feet. */
function startingZone(space: CollisionSpace, from: Position): Zone {
  const { near } = space.scratch;
  const zone = zoneOf(from.cell);
  if (zone === OUTDOORS) return zone;
  const point = pointAt(from.x, from.y, from.z);
  survey(near, space, zone, spanBox(box, point, point, PIECE_METERS));
  return zoneReached(near, space, zone, point, point) ?? roomNear(space, from.cell, point)?.zone ?? zone;
}

/**
 * Moves a sphere in a straight line until it meets something, and tracks its cell on the way. A radius of 0 is a ray.
 * What is not loaded stops nothing, except that the sphere never leaves the rooms other than by a doorway.
 * It passes through the colliders whose keys are `ignored`.
 */
export function sweepSphere(
  space: CollisionSpace,
  from: Position,
  to: Point,
  radius: number,
  ignored?: ReadonlySet<number>,
): Sweep {
  const { scratch } = space;
  const { near } = scratch;
  const meters = lengthOf(from, to);
  if (!Number.isFinite(meters)) return { fraction: 0, position: { x: from.x, y: from.y, z: from.z, cell: from.cell } };
  const size = clamp(radius, 0, RADIUS_METERS_MAX) || 0;
  const pieces = Math.max(1, Math.ceil(meters / PIECE_METERS));
  let zone = startingZone(space, from);
  const stopAt = (fraction: number): Sweep => {
    const point = between(from, to, fraction);
    return { fraction, position: { ...point, cell: cellOfZone(zone, point) } };
  };

  let piece = 0;
  for (; piece < Math.min(pieces, LINE_METERS_MAX / PIECE_METERS); piece++) {
    const start = between(from, to, piece / pieces);
    const end = between(from, to, (piece + 1) / pieces);
    survey(near, space, zone, spanBox(box, start, end, size + MARGIN_METERS));
    let hit = castAtSurveyed(scratch, start, end, size, ignored);
    let reached = zoneReached(near, space, zone, start, between(start, end, hit?.fraction ?? 1));
    if (reached === OUTDOORS) {
      hit = nearer(hit, castAtTerrain(space, start, end, size));
      if (hit) reached = zoneReached(near, space, zone, start, between(start, end, hit.fraction));
    }
    zone = reached ?? zone;
    if (hit) {
      const [x, y, z] = hit.normal;
      return {
        ...stopAt((piece + hit.fraction) / pieces),
        normal: { x, y, z },
        ...(hit.collider !== undefined && { collider: hit.collider }),
      };
    }
    if (reached === undefined) break;
  }
  return stopAt(piece / pieces);
}

/** Where a point is that no doorway led to. In the void around a dungeon, or in the earth, it keeps its last room. */
function zoneThroughWalls(space: CollisionSpace, last: Zone, point: Point): Zone {
  const { ground } = space.scratch;
  const room = last === OUTDOORS ? undefined : roomNear(space, last, point);
  if (room) return room.zone;
  const chunk = space.chunks.get(chunkOfRoom(last, point.x, point.y));
  if (last !== OUTDOORS && !chunk) return last;
  if (chunk?.rooms.get(last)?.sealed) {
    const hasSurface = chunk.entrances.length !== 0;
    if (!hasSurface || !findGround(ground, space, point, true) || point.z < ground.z) return last;
  }
  const entered = roomAt(space, point);
  return entered && !entered.sealed ? entered.zone : OUTDOORS;
}

/** The cell reached by going straight to a point, through doorways where it can and through walls where it must. */
export function trackCell(space: CollisionSpace, from: Position, to: Point): number {
  const { near } = space.scratch;
  const target = pointAt(to.x, to.y, to.z);
  if (!isFinitePoint(target)) return from.cell;
  const meters = lengthOf(from, to);
  const pieces = meters <= LINE_METERS_MAX ? Math.max(1, Math.ceil(meters / PIECE_METERS)) : 0;
  let zone = zoneOf(from.cell);
  let inRoom = false;
  for (let piece = 0; piece < pieces; piece++) {
    const start = between(from, to, piece / pieces);
    const end = between(from, to, (piece + 1) / pieces);
    survey(near, space, zone, spanBox(box, start, end, MARGIN_METERS));
    const reached = zoneReached(near, space, zone, start, end);
    zone = reached ?? zone;
    inRoom = reached !== undefined && reached !== OUTDOORS;
  }
  return cellOfZone(inRoom ? zone : zoneThroughWalls(space, zone, target), target);
}
