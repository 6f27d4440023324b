import {
  CHUNK_METERS,
  type ChunkKey,
  chunkOf,
  chunkOfRoom,
  chunksAround,
  distanceToChunk,
  isIndoors,
  outdoorCellAt,
  OUTDOORS,
  type Place,
  type Point,
  type Position,
  type Terrain,
} from '@portalspace/space';
import { type Collider, type Colliders, removeCollider, setCollider } from './colliders.ts';
import type { ChunkCollision } from './load/collision.ts';
import { type Nook, type Room, type Zone, zoneOf } from './load/rooms.ts';
import { Plots } from './near/plots.ts';
import { createScratch, type Scratch } from './scratch.ts';

/** All that bodies can touch in one world. Change it only through its methods. */
export interface CollisionSpace {
  /** Replaces the chunks' ground. */
  readonly terrain: Terrain | undefined;
  readonly chunks: ReadonlyMap<ChunkKey, ChunkCollision>;
  /** These two remember what has been worked out from the chunks. They change no result. */
  readonly plots: Plots;
  readonly nooks: Map<number, Nook>;
  readonly colliders: Colliders;
  /** Room for steps and queries to work in. */
  readonly scratch: Scratch;
  /** Replaces any with the same key. */
  add(collision: ChunkCollision): void;
  remove(key: ChunkKey): void;
  has(key: ChunkKey): boolean;
  /** Adds a collider, or moves the one with that key. It stays while chunks come and go. */
  setCollider(key: number, collider: Collider): void;
  removeCollider(key: number): void;
}

export function createCollisionSpace(terrain?: Terrain): CollisionSpace {
  const chunks = new Map<ChunkKey, ChunkCollision>();
  const colliders: Colliders = { byKey: new Map(), byTile: new Map(), wide: [], ladders: new Set() };
  const plots = new Plots(chunks);
  const nooks = new Map<number, Nook>();
  return {
    terrain,
    chunks,
    plots,
    nooks,
    colliders,
    scratch: createScratch(),
    add(collision) {
      chunks.set(collision.key, collision);
      plots.forgetAround(collision.key);
      nooks.clear();
    },
    remove(key) {
      chunks.delete(key);
      plots.forgetAround(key);
      nooks.clear();
    },
    has: (key) => chunks.has(key),
    setCollider: (key, collider) => setCollider(colliders, key, collider),
    removeCollider: (key) => removeCollider(colliders, key),
  };
}

/** Chunks far apart use the same cells, so it takes a point within some kilometres of the room. */
export function roomOf(space: CollisionSpace, zone: Zone, x: number, y: number): Room | undefined {
  return zone === OUTDOORS ? undefined : space.chunks.get(chunkOfRoom(zone, x, y))?.rooms.get(zone);
}

export function cellOfZone(zone: Zone, point: Point): number {
  return zone === OUTDOORS ? outdoorCellAt(point.x, point.y) : zone >>> 0;
}

/** Whether a position is in a room from which the outdoors cannot be seen. False until its chunk is loaded. */
export function isSealed(space: CollisionSpace, { x, y, cell = OUTDOORS }: Place): boolean {
  return roomOf(space, zoneOf(cell), x, y)?.sealed ?? false;
}

/** For a position indoors: whether its chunk is loaded, and its room is not sealed. Every walker asks this each tick. */
export function isOpenToOutdoors(space: CollisionSpace, { x, y, cell }: Position): boolean {
  const chunk = space.chunks.get(chunkOfRoom(cell, x, y));
  return chunk !== undefined && !chunk.rooms.get(zoneOf(cell))?.sealed;
}

/**
 * The position's own chunk, then those within `meters` of it, nearest first. A room needs only its own until
 * `space` shows that it is not sealed.
 */
export function chunksNeededAt(position: Position, meters: number, space?: CollisionSpace): ChunkKey[] {
  const { x, y, cell } = position;
  const own = chunkOf(position);
  if (isIndoors(cell) && space && (!space.has(own) || isSealed(space, position))) return [own];
  const others = chunksAround(own, Math.ceil(meters / CHUNK_METERS))
    .filter((key) => key !== own && distanceToChunk(key, x, y) <= meters)
    .toSorted((a, b) => distanceToChunk(a, x, y) - distanceToChunk(b, x, y));
  return [own, ...others];
}
