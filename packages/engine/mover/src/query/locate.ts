import {
  chunkAt,
  type ChunkKey,
  chunkOfRoom,
  chunksAround,
  distanceToChunk,
  OUTDOORS,
  type Point,
} from '@portalspace/space';
import { OVERHANG_METERS } from '../load/clutter.ts';
import { type Room, zoneOf } from '../load/rooms.ts';
import { roomHolds } from '../near/zones.ts';
import { pointAt } from '../points.ts';
import { cellOfZone, type CollisionSpace, roomOf } from '../space.ts';

function roomIn(space: CollisionSpace, chunk: ChunkKey, point: Point): Room | undefined {
  for (const room of space.chunks.get(chunk)?.rooms.values() ?? []) if (roomHolds(room, point)) return room;
  return undefined;
}

const SQUARE_METERS = 16;
/** A room holds points that are a seam outside its box. */
const MARGIN_METERS = 1;
/** A town's chunk has hundreds of rooms. These are the few that reach each square that has been asked about. */
const roomsBySquare = new WeakMap<object, Map<number, Room[]>>();

/** As `roomIn`, for a point that is over the chunk or beside it. */
function roomOver(space: CollisionSpace, chunk: ChunkKey, point: Point): Room | undefined {
  const rooms = space.chunks.get(chunk)?.rooms;
  if (!rooms?.size) return undefined;
  if (!roomsBySquare.has(rooms)) roomsBySquare.set(rooms, new Map());
  const squares = roomsBySquare.get(rooms)!;
  const [column, row] = [Math.floor(point.x / SQUARE_METERS), Math.floor(point.y / SQUARE_METERS)];
  const key = ((column & 0xff) << 8) | (row & 0xff);
  if (!squares.has(key)) {
    const [x, y] = [(column + 0.5) * SQUARE_METERS, (row + 0.5) * SQUARE_METERS];
    const reaches = ({ box }: Room): boolean =>
      Math.max(box.minX - x, x - box.maxX, box.minY - y, y - box.maxY) <= SQUARE_METERS / 2 + MARGIN_METERS;
    squares.set(key, [...rooms.values()].filter(reaches));
  }
  return squares.get(key)!.find((room) => roomHolds(room, point));
}

/** A room of the chunk under the point, or one of a building that overhangs from the next. */
export function roomAt(space: CollisionSpace, point: Point): Room | undefined {
  const [under, ...around] = chunksAround(chunkAt(point.x, point.y), 1);
  return (
    roomOver(space, under, point) ??
    around
      .filter((chunk) => distanceToChunk(chunk, point.x, point.y) <= OVERHANG_METERS)
      .map((chunk) => roomOver(space, chunk, point))
      .find((room) => room?.sealed === false)
  );
}

/** The room that holds a point: the cell's own if it does, else one of that cell's chunk. */
export function roomNear(space: CollisionSpace, cell: number, point: Point): Room | undefined {
  const named = roomOf(space, zoneOf(cell), point.x, point.y);
  return roomHolds(named, point) ? named : roomIn(space, chunkOfRoom(cell, point.x, point.y), point);
}

/**
 * The cell that holds a point: a room if any does, else the outdoor cell. Coordinates alone cannot name a dungeon that
 * lies outside its own square, so pass any cell of that chunk as the hint.
 */
export function locate(space: CollisionSpace, { x, y, z }: Point, cellHint?: number): number {
  const point = pointAt(x, y, z);
  const room = (cellHint === undefined ? undefined : roomNear(space, cellHint, point)) ?? roomAt(space, point);
  return cellOfZone(room?.zone ?? OUTDOORS, point);
}
