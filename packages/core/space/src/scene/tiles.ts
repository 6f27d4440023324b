// Ground that reaches to the horizon is drawn as tiles, in place of chunks. Each tile has the same number of squares, and
// those of each level are twice as wide as the last. With distance, a vertex slides to where the next level has it.
import type { Bounds } from '../coordinates.ts';
import { clamp } from '../math/portable.ts';
import type { Vec3 } from '../math/shapes.ts';
import type { PropGroup } from './props.ts';
import { TERRAIN_VERTEX_BYTES, TERRAIN_VERTEX_LAYOUT, type TerrainMesh } from './terrain.ts';

export const FINEST_SQUARE_METERS = 2;
/** Coarser tiles show only the natural land, without what has been built or shaped. */
export const LAST_BUILT_LEVEL = 4;
/** Positions in a tile's meshes count from a multiple of this, within which every image repeats a whole number of times. */
export const TILE_ANCHOR_METERS = 3072;
/** Its layers of the terrain texture array, in the order of `GroundLook.shares` after the first. */
export const TileLayer = { turf: 0, rock: 1, sand: 2, snow: 3, earth: 4 } as const;
/** How many metres one repeat of a layer covers. */
export const TILE_IMAGE_METERS = { rock: 24, others: 8 };
/** Far woods are the ground's colour times this. */
export const CANOPY_TINT: Vec3 = [0.56, 0.7, 0.66];
/** A depth of water is stored as the root of its share of this. */
export const TILE_DEPTH_METERS = 32;
/** The way to the next level's height is stored in steps of a square's width over this. */
export const TILE_SLIDE_STEPS = 4096;

export interface TileAddress {
  /** How many squares it has each way: a multiple of 8. */
  side: number;
  level: number;
  column: number;
  row: number;
}

/** The surface of the water in a tile. Its triangles are in the order of the tile's quarters. */
export interface TileSheet {
  mesh: TerrainMesh;
  /** Where the indices of each quarter end. */
  ends: number[];
  /** The x, y and z of each of its squares, in the mesh's space. */
  pools: Float32Array;
}

export interface LandTile {
  address: TileAddress;
  /** It has no indices: see `tileIndices`. */
  mesh: TerrainMesh;
  /** For each vertex of the grid, the level of the water that is over it or beside it. Far tiles paint their water, and have none. */
  water?: TileSheet & { levels: Float32Array };
  /** Small plants, which nothing collides with. They are in the mesh's space. */
  undergrowth: PropGroup[];
}

export const squareMetersOf = (level: number): number => FINEST_SQUARE_METERS * (1 << level);

export function boundsOfTile({ side, level, column, row }: TileAddress): Bounds {
  const meters = side * squareMetersOf(level);
  return { minX: column * meters, minY: row * meters, maxX: (column + 1) * meters, maxY: (row + 1) * meters };
}

/** A tile follows from the ground in here, since the next level's normals are taken from around it. */
export function reachOfTile(address: TileAddress): Bounds {
  const [{ minX, minY, maxX, maxY }, meters] = [boundsOfTile(address), squareMetersOf(address.level + 1)];
  return { minX: minX - meters, minY: minY - meters, maxX: maxX + meters, maxY: maxY + meters };
}

/** Where the positions in a tile's meshes count from. */
export function anchorOfTile(address: TileAddress): Vec3 {
  const { minX, minY } = boundsOfTile(address);
  const anchor = (meters: number): number => TILE_ANCHOR_METERS * Math.floor(meters / TILE_ANCHOR_METERS);
  return [anchor(minX), anchor(minY), 0];
}

/** A vertex as one level has it. These are the places of its numbers in a run of `GROUND_LOOK_FLOATS`. */
export const GroundLook = {
  z: 0,
  /** The normal's x and y. */
  normal: 1,
  /** Of the turf, from 0 to 1. */
  color: 3,
  /** Of rock, sand, snow and earth. Each shows where it is over a half. */
  shares: 6,
  /** Metres of water over it. On land it is negative. */
  depth: 10,
  /** Over a half, there are woods. */
  woods: 11,
} as const;
export const GROUND_LOOK_FLOATS = 12;

const byteOf = (share: number): number => Math.round(255 * clamp(share, 0, 1));
export const packDepth = (meters: number): number =>
  Math.sign(meters) * Math.round(127 * Math.sqrt(Math.min(1, Math.abs(meters) / TILE_DEPTH_METERS)));

/**
 * It has the terrain's layout. `normal` ends with the depth, `types` holds the colour and the woods, and `tilings` the
 * shares. For the next level, `masks` holds the shares, `roads` the colour and the depth, and `corner` the normal's x and
 * y, and the way to its height, low byte first. Signed numbers there have 128, or 32,768, added. `place` is its x
 * and y, and the width of a square.
 */
export function writeTileVertex(
  bytes: Uint8Array,
  floats: Float32Array,
  index: number,
  place: Vec3,
  own: Float32Array,
  next: Float32Array,
): void {
  const at = index * TERRAIN_VERTEX_BYTES;
  const { normal, types, tilings, masks, roads, corner } = TERRAIN_VERTEX_LAYOUT;
  const east = own[GroundLook.normal];
  const north = own[GroundLook.normal + 1];
  floats[at / 4] = place[0];
  floats[at / 4 + 1] = place[1];
  floats[at / 4 + 2] = own[GroundLook.z];
  for (let i = 0; i < 2; i++) {
    bytes[at + normal.offset + i] = Math.round(127 * own[GroundLook.normal + i]);
    bytes[at + corner.offset + i] = 128 + Math.round(127 * next[GroundLook.normal + i]);
  }
  bytes[at + normal.offset + 2] = Math.round(127 * Math.sqrt(Math.max(0, 1 - east * east - north * north)));
  bytes[at + normal.offset + 3] = packDepth(own[GroundLook.depth]);
  for (let i = 0; i < 3; i++) {
    bytes[at + types.offset + i] = byteOf(own[GroundLook.color + i]);
    bytes[at + roads.offset + i] = byteOf(next[GroundLook.color + i]);
  }
  bytes[at + types.offset + 3] = byteOf(own[GroundLook.woods]);
  bytes[at + roads.offset + 3] = 128 + packDepth(next[GroundLook.depth]);
  for (let i = 0; i < 4; i++) {
    bytes[at + tilings.offset + i] = byteOf(own[GroundLook.shares + i]);
    bytes[at + masks.offset + i] = byteOf(next[GroundLook.shares + i]);
  }
  const steps = ((next[GroundLook.z] - own[GroundLook.z]) * TILE_SLIDE_STEPS) / place[2];
  const slide = clamp(0x8000 + Math.round(steps), 0, 0xffff);
  bytes[at + corner.offset + 2] = slide & 0xff;
  bytes[at + corner.offset + 3] = slide >> 8;
}

/**
 * The grid's vertices come column by column. After them come lowered copies of its west, middle and east columns, and of
 * its south, middle and north rows. Skirts hang to those, which hides any gap beside a tile that is still loading.
 */
export const SKIRT_LINES = 6;

/** The vertex of the grid from which a skirt's hangs. */
export function hemOf(side: number, line: number, along: number): number {
  const across = ((line % 3) * side) / 2;
  return line < 3 ? across * (side + 1) + along : along * (side + 1) + across;
}

/** `quarters` has a bit for each that is drawn: south-west, south-east, north-west and north-east. */
export function tileIndices(side: number, quarters: number): Uint16Array<ArrayBuffer> {
  const [half, stride] = [side / 2, side + 1];
  const indices: number[] = [];
  function hang(line: number, from: number, isReversed: boolean): void {
    for (let along = from; along < from + half; along++) {
      const [first, second] = isReversed ? [along + 1, along] : [along, along + 1];
      const lower = stride * (stride + line);
      const [left, right] = [hemOf(side, line, first), hemOf(side, line, second)];
      indices.push(left, lower + first, right, right, lower + first, lower + second);
    }
  }
  for (let quarter = 0; quarter < 4; quarter++) {
    if (!(quarters & (1 << quarter))) continue;
    const [east, north] = [quarter & 1, quarter >> 1];
    for (let column = east * half; column < (east + 1) * half; column++) {
      for (let at = column * stride + north * half, end = at + half; at < end; at++)
        indices.push(at, at + stride, at + 1, at + 1, at + stride, at + stride + 1);
    }
    const [hasBeside, hasAbove] = [quarters & (1 << (quarter ^ 1)), quarters & (1 << (quarter ^ 2))];
    if (!(east && hasBeside)) hang(east, north * half, true);
    if (east || !hasBeside) hang(east + 1, north * half, false);
    if (!(north && hasAbove)) hang(3 + north, east * half, false);
    if (north || !hasAbove) hang(4 + north, east * half, true);
  }
  return Uint16Array.from(indices);
}
