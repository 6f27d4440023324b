import { normalizeRotation, type Position, type Quat } from '@portalspace/world';
import { type Zone, zoneOf } from './load/rooms.ts';
import type { Shape } from './load/shape.ts';
import { placeShape, type Solid } from './load/solid.ts';

/** Something solid that comes, goes or moves, such as a door. */
export interface Collider {
  shape: Shape;
  position: Position;
  rotation: Quat;
  scale: number;
}

export interface PlacedCollider {
  key: number;
  zone: Zone;
  solid: Solid;
  /** The tiles that list it. */
  tiles: number[];
}

/** Colliders by key, and by the tiles of the world that they cover. */
export interface Colliders {
  byKey: Map<number, PlacedCollider>;
  /** Each list is in order of key, so that the order of arrival changes no result. */
  byTile: Map<number, PlacedCollider[]>;
}

const TILE_METERS = 8;
/** A collider is solid to about this far from its position. */
const REACH_METERS_MAX = 128;

export const tileAlong = (meters: number): number => Math.floor(meters / TILE_METERS);
/** Tiles 262 km apart share a number, which costs only a box test. */
export const tileOf = (x: number, y: number): number => ((x & 0x7fff) << 15) | (y & 0x7fff);

function tilesUnder({ box }: Solid, { x, y }: Position): number[] {
  const west = tileAlong(Math.max(box.minX, x - REACH_METERS_MAX));
  const south = tileAlong(Math.max(box.minY, y - REACH_METERS_MAX));
  const columns = tileAlong(Math.min(box.maxX, x + REACH_METERS_MAX)) - west + 1;
  const rows = tileAlong(Math.min(box.maxY, y + REACH_METERS_MAX)) - south + 1;
  if (!(columns > 0 && rows > 0)) return [];
  return Array.from({ length: columns * rows }, (_, i) =>
    tileOf(west + (i % columns), south + Math.floor(i / columns)),
  );
}

export function removeCollider({ byKey, byTile }: Colliders, key: number): void {
  for (const tile of byKey.get(key)?.tiles ?? []) {
    const others = byTile.get(tile)?.filter((other) => other.key !== key) ?? [];
    if (others.length > 0) byTile.set(tile, others);
    else byTile.delete(tile);
  }
  byKey.delete(key);
}

export function setCollider(colliders: Colliders, key: number, { shape, position, rotation, scale }: Collider): void {
  removeCollider(colliders, key);
  const { x, y, z, cell } = position;
  const solid = placeShape(shape, { origin: [x, y, z], rotation: normalizeRotation(rotation), scale });
  if (!solid) return;
  const placed = { key, zone: zoneOf(cell), solid, tiles: tilesUnder(solid, position) };
  colliders.byKey.set(key, placed);
  for (const tile of placed.tiles) {
    const listed = [...(colliders.byTile.get(tile) ?? []), placed];
    colliders.byTile.set(
      tile,
      listed.toSorted((a, b) => a.key - b.key),
    );
  }
}
