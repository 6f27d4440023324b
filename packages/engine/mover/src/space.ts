import {
  distanceToChunk,
  isIndoors,
  CHUNK_METERS,
  type ChunkKey,
  landblockOfCell,
  chunksAround,
  outdoorCellAt,
  type Point,
  type Position,
  type Terrain,
} from '@portalspace/space';
import { OUTDOORS } from '@portalspace/dats';
import { type Collider, type Colliders, removeCollider, setCollider } from './colliders.ts';
import type { LandblockCollision } from './load/collision.ts';
import { type Room, type Zone, zoneOf } from './load/rooms.ts';

/** All that bodies can touch in one world. Change it only through its methods. */
export interface CollisionSpace {
  /** Replaces the landblocks' ground. */
  readonly terrain: Terrain | undefined;
  readonly landblocks: ReadonlyMap<ChunkKey, LandblockCollision>;
  readonly colliders: Colliders;
  /** Replaces any with the same id. */
  add(collision: LandblockCollision): void;
  remove(id: ChunkKey): void;
  has(id: ChunkKey): boolean;
  /** Adds a collider, or moves the one with that key. It stays while landblocks come and go. */
  setCollider(key: number, collider: Collider): void;
  removeCollider(key: number): void;
}

export function createCollisionSpace(terrain?: Terrain): CollisionSpace {
  const landblocks = new Map<ChunkKey, LandblockCollision>();
  const colliders: Colliders = { byKey: new Map(), byTile: new Map(), wide: [] };
  return {
    terrain,
    landblocks,
    colliders,
    add: (collision) => void landblocks.set(collision.id, collision),
    remove: (id) => void landblocks.delete(id),
    has: (id) => landblocks.has(id),
    setCollider: (key, collider) => setCollider(colliders, key, collider),
    removeCollider: (key) => removeCollider(colliders, key),
  };
}

export function roomOf(space: CollisionSpace, zone: Zone): Room | undefined {
  return space.landblocks.get(landblockOfCell(zone))?.rooms.get(zone);
}

export function cellOfZone(zone: Zone, point: Point): number {
  return zone === OUTDOORS ? outdoorCellAt(point.x, point.y) : zone >>> 0;
}

/** Whether a cell is a room from which the outdoors cannot be seen. False until its landblock is loaded. */
export function isSealed(space: CollisionSpace, cell: number): boolean {
  return roomOf(space, zoneOf(cell))?.sealed ?? false;
}

/**
 * The position's own landblock, then those within `meters` of it, nearest first. A room needs only its own until
 * `space` shows that it is not sealed.
 */
export function landblocksNeededAt({ x, y, cell }: Position, meters: number, space?: CollisionSpace): ChunkKey[] {
  const own = landblockOfCell(cell);
  if (isIndoors(cell) && space && (!space.has(own) || isSealed(space, cell))) return [own];
  const others = chunksAround(own, Math.ceil(meters / CHUNK_METERS))
    .filter((id) => id !== own && distanceToChunk(id, x, y) <= meters)
    .toSorted((a, b) => distanceToChunk(a, x, y) - distanceToChunk(b, x, y));
  return [own, ...others];
}
