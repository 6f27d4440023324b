import type { TexMerge } from '@portalspace/dat';
import { CELL_METERS, CELLS_PER_SIDE } from '@portalspace/space';
import {
  blendCell,
  type BlendLayer,
  type CellBlend,
  ROAD_TYPE,
  type TerrainPatch,
  terrainTextureOf,
  terrainTypeOf,
  vertexIndex,
  waterCorners,
} from '@portalspace/dats';
import type { Mesh } from './mesh.ts';
import { CORNERS, normalsOf, trianglesOf } from './terrain-shape.ts';

/** One landblock's ground, relative to its south-west corner. */
export interface TerrainMesh extends Mesh {
  /** The layers of the terrain texture array that it reads. */
  layers: number[];
  hasWater: boolean;
  lowMeters: number;
  highMeters: number;
}

export const TERRAIN_VERTEX_BYTES = 36;
/** In the order of the shader's attribute locations. */
export const TERRAIN_VERTEX_LAYOUT = {
  position: { offset: 0, size: 3, type: 'float' },
  normal: { offset: 12, size: 4, type: 'int8', normalized: true },
  /** The types of the base and of three overlays. */
  types: { offset: 16, size: 4, type: 'uint8' },
  tilings: { offset: 20, size: 4, type: 'uint8' },
  /** Each is 0 for none, else 4 × (its index among the masks + 1) + its rotation. */
  masks: { offset: 24, size: 4, type: 'uint8' },
  /** Two masks, then the road's tiling. */
  roads: { offset: 28, size: 4, type: 'uint8' },
  /** Where in its cell the vertex is, east and north, then its own type. */
  corner: { offset: 32, size: 4, type: 'uint8' },
} as const;

/** Layers up to here are the terrain types and the road. The masks follow. */
export const FIRST_MASK_LAYER = ROAD_TYPE + 1;
/** As many as a vertex's byte can name; retail has 8. Layers that need a further one are left out. */
const MASKS_MAX = 63;
function maskIdsOf({ cornerMaps, sideMaps, roadMaps }: TexMerge): number[] {
  return [...new Set([...cornerMaps, ...sideMaps, ...roadMaps].map(({ textureId }) => textureId))].slice(0, MASKS_MAX);
}

/** The SurfaceTexture in each layer of the terrain texture array; 0 where the region lists none. */
export function terrainLayersOf(texMerge: TexMerge): number[] {
  const types = Array.from({ length: FIRST_MASK_LAYER }, (_, type) => terrainTextureOf(texMerge, type)?.textureId ?? 0);
  return [...types, ...maskIdsOf(texMerge)];
}

/** A cell's bytes from `types` to `roads`. The layers that they name are added to `layers`. */
function paintOf(texMerge: TexMerge, { baseType, overlays, roads }: CellBlend, layers: Set<number>): number[] {
  const maskIds = maskIdsOf(texMerge);
  const tilingOf = (type: number): number => Math.min(255, terrainTextureOf(texMerge, type)?.tiling || 1);
  function useMask(layer: BlendLayer | undefined): number {
    const index = layer ? maskIds.indexOf(layer.maskId) : -1;
    if (!layer || index < 0) return 0;
    layers.add(layer.type).add(FIRST_MASK_LAYER + index);
    return 4 * (index + 1) + layer.rotation;
  }
  layers.add(baseType);
  const types = [baseType, ...[0, 1, 2].map((i) => overlays[i]?.type ?? 0)];
  const masks = [0, ...[0, 1, 2].map((i) => useMask(overlays[i]))];
  return [...types, ...types.map(tilingOf), ...masks, useMask(roads[0]), useMask(roads[1]), tilingOf(ROAD_TYPE)];
}

/** `neighbours` are those of the eight around it that exist. */
export function meshTerrain(texMerge: TexMerge, patch: TerrainPatch, neighbours: TerrainPatch[]): TerrainMesh {
  const { heights, words } = patch;
  const normals = normalsOf(patch, neighbours);
  const vertices = new Uint8Array(CELLS_PER_SIDE * CELLS_PER_SIDE * CORNERS.length * TERRAIN_VERTEX_BYTES);
  const floats = new Float32Array(vertices.buffer);
  const indices: number[] = [];
  const layers = new Set(Array.from(words, terrainTypeOf));
  const paints = new Map<number, number[]>();
  let hasWater = false;

  for (let cell = 0; cell < CELLS_PER_SIDE * CELLS_PER_SIDE; cell++) {
    const [cellX, cellY] = [Math.floor(cell / CELLS_PER_SIDE), cell % CELLS_PER_SIDE];
    const blend = blendCell(texMerge, patch, cellX, cellY);
    const paint = paints.get(blend.code) ?? paintOf(texMerge, blend, layers);
    paints.set(blend.code, paint);
    hasWater ||= waterCorners(patch, cellX, cellY) > 0;
    CORNERS.forEach(({ east, north }, corner) => {
      const at = (cell * CORNERS.length + corner) * TERRAIN_VERTEX_BYTES;
      const vertex = vertexIndex(cellX + east, cellY + north);
      floats.set([(cellX + east) * CELL_METERS, (cellY + north) * CELL_METERS, heights[vertex]], at / 4);
      vertices.set(normals[vertex], at + TERRAIN_VERTEX_LAYOUT.normal.offset);
      vertices.set(paint, at + TERRAIN_VERTEX_LAYOUT.types.offset);
      vertices.set([east, north, terrainTypeOf(words[vertex])], at + TERRAIN_VERTEX_LAYOUT.corner.offset);
    });
    for (const corner of trianglesOf(patch, cellX, cellY)) indices.push(cell * CORNERS.length + corner);
  }
  const range = { lowMeters: Math.min(...heights), highMeters: Math.max(...heights) };
  return { vertices, indices: Uint16Array.from(indices), layers: [...layers], hasWater, ...range };
}
