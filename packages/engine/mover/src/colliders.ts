import { headingOfRotation, normalizeRotation, type Position, type Quat, rotate, type Vec3 } from '@portalspace/space';
import type { Box } from './box.ts';
import { type Zone, zoneOf } from './load/rooms.ts';
import type { Shape } from './load/shape.ts';
import { placeShape, type Solid } from './load/solid.ts';

/** What a solid does to a body, besides stopping it. */
export interface SolidUses {
  ladder?: boolean;
  /** Metres a second, for whoever stands on it. */
  launch?: { up: number; ahead: number };
}

/** Something solid that comes, goes or moves, such as a door. */
export interface Collider {
  shape: Shape;
  position: Position;
  rotation: Quat;
  scale: number;
  /** How the entity lies, without its model's own rotation. Default `rotation`. */
  facing?: Quat;
  uses?: SolidUses;
}

export interface PlacedCollider {
  key: number;
  zone: Zone;
  solid: Solid;
  heading: number;
  /** Within 45°. Only then does it turn its riders, and keep those who jump. */
  isLevel: boolean;
  isLadder: boolean;
  /** The velocity that it gives whoever stands on it. */
  launch: Vec3 | undefined;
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
  /** The keys of those that can be climbed. */
  ladders: Set<number>;
}

export const TILE_METERS = 8;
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
  colliders.ladders.delete(key);
}

export function setCollider(colliders: Colliders, key: number, collider: Collider): void {
  const { shape, position, rotation, scale, uses: { ladder = false, launch } = {} } = collider;
  const { x, y, z, cell } = position;
  const solid = placeShape(shape, { origin: [x, y, z], rotation: normalizeRotation(rotation), scale });
  if (!solid) return removeCollider(colliders, key);
  const old = colliders.byKey.get(key);
  // Hundreds of rigid bodies move on every tick, and few of them to other tiles.
  const stays = old && old.tiles.length > 0 && old.isLadder === ladder && coversSameTiles(old.solid.box, solid.box);
  if (!stays) removeCollider(colliders, key);
  const facing = normalizeRotation(collider.facing ?? rotation);
  const placed: PlacedCollider = {
    key,
    zone: zoneOf(cell),
    solid,
    heading: headingOfRotation(facing),
    isLevel: 1 - 2 * (facing.x * facing.x + facing.y * facing.y) > Math.SQRT1_2,
    isLadder: ladder,
    launch: launch && rotate(facing, [0, launch.ahead, launch.up]),
    tiles: stays ? old.tiles : tilesUnder(solid),
  };
  if (ladder) colliders.ladders.add(key);
  colliders.byKey.set(key, placed);
  if (placed.tiles.length === 0) colliders.wide = withCollider(colliders.wide, placed);
  for (const tile of placed.tiles) {
    const listed = colliders.byTile.get(tile) ?? [];
    if (stays) listed[listed.indexOf(old)] = placed;
    else colliders.byTile.set(tile, withCollider(listed, placed));
  }
}
