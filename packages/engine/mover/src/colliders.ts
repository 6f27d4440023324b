import { normalizeRotation, type Position, type Quat } from '@portalspace/space';
import type { Box } from './box.ts';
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
  /** The tiles that list it. One that is `wide` has none. */
  tiles: number[];
}

/** Colliders by key, and by the tiles of the world that they cover. */
export interface Colliders {
  byKey: Map<number, PlacedCollider>;
  /** Each list is in order of key, so that the order of arrival changes no result. */
  byTile: Map<number, PlacedCollider[]>;
  /** Those that would cover too many tiles, in order of key too. */
  wide: PlacedCollider[];
}

const TILE_METERS = 8;
const TILES_MAX = 256;

export const tileAlong = (meters: number): number => Math.floor(meters / TILE_METERS);
/** Tiles 262 km apart share a number, which costs only a box test. */
export const tileOf = (x: number, y: number): number => ((x & 0x7fff) << 15) | (y & 0x7fff);

const withCollider = (list: PlacedCollider[], added: PlacedCollider): PlacedCollider[] =>
  [...list, added].toSorted((a, b) => a.key - b.key);

function tilesUnder({ box }: Solid): number[] {
  const west = tileAlong(box.minX);
  const south = tileAlong(box.minY);
  const columns = tileAlong(box.maxX) - west + 1;
  const rows = tileAlong(box.maxY) - south + 1;
  if (!(columns > 0 && columns * rows <= TILES_MAX)) return [];
  return Array.from({ length: columns * rows }, (_, i) =>
    tileOf(west + (i % columns), south + Math.floor(i / columns)),
  );
}

const coversSameTiles = (a: Box, b: Box): boolean =>
  tileAlong(a.minX) === tileAlong(b.minX) &&
  tileAlong(a.minY) === tileAlong(b.minY) &&
  tileAlong(a.maxX) === tileAlong(b.maxX) &&
  tileAlong(a.maxY) === tileAlong(b.maxY);

export function removeCollider(colliders: Colliders, key: number): void {
  const { byKey, byTile, wide } = colliders;
  const tiles = byKey.get(key)?.tiles;
  if (tiles?.length === 0) colliders.wide = wide.filter((other) => other.key !== key);
  for (const tile of tiles ?? []) {
    const others = byTile.get(tile)?.filter((other) => other.key !== key) ?? [];
    if (others.length > 0) byTile.set(tile, others);
    else byTile.delete(tile);
  }
  byKey.delete(key);
}

export function setCollider(colliders: Colliders, key: number, { shape, position, rotation, scale }: Collider): void {
  const { x, y, z, cell } = position;
  const solid = placeShape(shape, { origin: [x, y, z], rotation: normalizeRotation(rotation), scale });
  const old = colliders.byKey.get(key);
  if (solid && old?.tiles.length && coversSameTiles(old.solid.box, solid.box)) {
    // Hundreds of rigid bodies may do this on every tick.
    const moved = { key, zone: zoneOf(cell), solid, tiles: old.tiles };
    colliders.byKey.set(key, moved);
    for (const tile of old.tiles) {
      const listed = colliders.byTile.get(tile)!;
      listed[listed.indexOf(old)] = moved;
    }
    return;
  }
  removeCollider(colliders, key);
  if (!solid) return;
  const placed = { key, zone: zoneOf(cell), solid, tiles: tilesUnder(solid) };
  colliders.byKey.set(key, placed);
  if (placed.tiles.length === 0) colliders.wide = withCollider(colliders.wide, placed);
  for (const tile of placed.tiles) colliders.byTile.set(tile, withCollider(colliders.byTile.get(tile) ?? [], placed));
}
