// Ground whose covers blend from vertex to vertex, where `meshTerrain`'s are painted square by square.
import { clamp } from '../math/portable.ts';
import type { Vec3 } from '../math/shapes.ts';
import { rgbOf } from '../pixels.ts';
import { LAST_WATER_LAYER, TERRAIN_VERTEX_BYTES, TERRAIN_VERTEX_LAYOUT } from './terrain.ts';

/**
 * Its layers of the terrain texture array. The red, green and blue of `grains` shade sand, snow and earth. The tiles of
 * a painted image follow the water's layers, in rows from the top left.
 */
export const LandLayer = { grass: 0, rock: 1, grains: 2, firstTile: LAST_WATER_LAYER + 1 } as const;
export const LAND_COLORS = { sand: rgbOf(0xd9c694), snow: rgbOf(0xeef3fa), earth: rgbOf(0x96784f) };
/** This share of a tile, at each of its edges, repeats its neighbours. */
export const LAND_TILE_GUTTER = 1 / 64;

export interface LandVertex {
  position: Vec3;
  normal: Vec3;
  /** Multiplies the grass. Each channel is from 0 to 2. */
  tint: Vec3;
  /** Of rock, sand, snow and earth. Each shows where it is over a half. */
  shares: number[];
  /** How far right and down it is in the painted image, from 0 to 1. */
  painted: [u: number, v: number];
}

/** It has the terrain's layout: `types` holds the tint, `tilings` the shares, and `masks` and `roads` the painted image. */
export function writeLandVertex(view: DataView, index: number, vertex: LandVertex, paintedTiles: number): void {
  const at = index * TERRAIN_VERTEX_BYTES;
  const { position, normal, types, tilings, masks, roads } = TERRAIN_VERTEX_LAYOUT;
  for (let axis = 0; axis < 3; axis++) {
    view.setFloat32(at + position.offset + 4 * axis, vertex.position[axis], true);
    view.setInt8(at + normal.offset + axis, Math.round(127 * vertex.normal[axis]));
    view.setUint8(at + types.offset + axis, Math.round(clamp(128 * vertex.tint[axis], 0, 255)));
  }
  vertex.shares.forEach((share, cover) =>
    view.setUint8(at + tilings.offset + cover, Math.round(255 * clamp(share, 0, 1))),
  );
  vertex.painted.forEach((share, axis) =>
    view.setUint16(at + masks.offset + 2 * axis, Math.round(0xffff * clamp(share, 0, 1)), true),
  );
  view.setUint8(at + roads.offset, paintedTiles);
}
