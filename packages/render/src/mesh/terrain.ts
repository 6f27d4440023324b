import type { TexMerge, Vec3 } from '@portalspace/dat';
import {
  add,
  blendCell,
  type BlendLayer,
  CELL_METERS,
  CELLS_PER_SIDE,
  columnOf,
  normalize,
  planeOf,
  ROAD_TYPE,
  rowOf,
  splitsSouthWestToNorthEast,
  type TerrainPatch,
  terrainTextureOf,
  terrainTypeOf,
  vertexIndex,
  waterCorners,
} from '@portalspace/world';
import type { Mesh } from './mesh.ts';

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
/** South-west, south-east, north-east, north-west. */
const CORNERS = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];

function maskIdsOf({ cornerMaps, sideMaps, roadMaps }: TexMerge): number[] {
  return [...new Set([...cornerMaps, ...sideMaps, ...roadMaps].map(({ textureId }) => textureId))].slice(0, MASKS_MAX);
}

/** The SurfaceTexture in each layer of the terrain texture array; 0 where the region lists none. */
export function terrainLayersOf(texMerge: TexMerge): number[] {
  const types = Array.from({ length: FIRST_MASK_LAYER }, (_, type) => terrainTextureOf(texMerge, type)?.textureId ?? 0);
  return [...types, ...maskIdsOf(texMerge)];
}

/** A cell's two triangles, as corner numbers. */
function trianglesOf({ landblock }: TerrainPatch, cellX: number, cellY: number): number[][] {
  const mapX = columnOf(landblock) * CELLS_PER_SIDE + cellX;
  const rising = splitsSouthWestToNorthEast(mapX, rowOf(landblock) * CELLS_PER_SIDE + cellY);
  // oxfmt-ignore
  return rising ? [[0, 1, 2], [0, 2, 3]] : [[0, 1, 3], [2, 3, 1]];
}

/**
 * Sums the normals of the triangles at each vertex. Those of neighbouring landblocks count too, so that the light does
 * not jump at a border.
 */
function normalsOf(patch: TerrainPatch, neighbours: TerrainPatch[]): Vec3[] {
  const sums = Array.from(patch.heights, (): Vec3 => [0, 0, 0]);
  for (const other of [patch, ...neighbours]) {
    const east = (columnOf(other.landblock) - columnOf(patch.landblock)) * CELLS_PER_SIDE;
    const north = (rowOf(other.landblock) - rowOf(patch.landblock)) * CELLS_PER_SIDE;
    for (let x = Math.max(-1, east); x <= Math.min(CELLS_PER_SIDE, east + CELLS_PER_SIDE - 1); x++) {
      for (let y = Math.max(-1, north); y <= Math.min(CELLS_PER_SIDE, north + CELLS_PER_SIDE - 1); y++) {
        for (const triangle of trianglesOf(other, x - east, y - north)) {
          const vertices = triangle.map((corner) => [x + CORNERS[corner][0], y + CORNERS[corner][1]]);
          const heightAt = (vx: number, vy: number): number => other.heights[vertexIndex(vx - east, vy - north)];
          const { normal } = planeOf(
            vertices.map(([vx, vy]) => [vx * CELL_METERS, vy * CELL_METERS, heightAt(vx, vy)]),
          );
          for (const [vx, vy] of vertices) {
            if (Math.min(vx, vy) < 0 || Math.max(vx, vy) > CELLS_PER_SIDE) continue;
            sums[vertexIndex(vx, vy)] = add(sums[vertexIndex(vx, vy)], normal);
          }
        }
      }
    }
  }
  return sums.map(normalize);
}

export function meshTerrain(texMerge: TexMerge, patch: TerrainPatch, neighbours: TerrainPatch[]): TerrainMesh {
  const maskIds = maskIdsOf(texMerge);
  const normals = normalsOf(patch, neighbours);
  const vertices = new Uint8Array(CELLS_PER_SIDE * CELLS_PER_SIDE * CORNERS.length * TERRAIN_VERTEX_BYTES);
  const floats = new Float32Array(vertices.buffer);
  const indices: number[] = [];
  const layers = new Set<number>();
  const tilingOf = (type: number): number => Math.min(255, terrainTextureOf(texMerge, type)?.tiling || 1);
  let hasWater = false;

  function useMask(layer: BlendLayer | undefined): number {
    const index = layer ? maskIds.indexOf(layer.maskId) : -1;
    if (!layer || index < 0) return 0;
    layers.add(layer.type).add(FIRST_MASK_LAYER + index);
    return 4 * (index + 1) + layer.rotation;
  }

  for (let cell = 0; cell < CELLS_PER_SIDE * CELLS_PER_SIDE; cell++) {
    const [cellX, cellY] = [Math.floor(cell / CELLS_PER_SIDE), cell % CELLS_PER_SIDE];
    const { baseType, overlays, roads } = blendCell(texMerge, patch, cellX, cellY);
    const types = [baseType, ...[0, 1, 2].map((i) => overlays[i]?.type ?? 0)];
    const masks = [0, ...[0, 1, 2].map((i) => useMask(overlays[i]))];
    const paint = [
      ...types,
      ...types.map(tilingOf),
      ...masks,
      useMask(roads[0]),
      useMask(roads[1]),
      tilingOf(ROAD_TYPE),
    ];
    layers.add(baseType);
    hasWater ||= waterCorners(patch, cellX, cellY) > 0;
    CORNERS.forEach(([east, north], corner) => {
      const at = (cell * CORNERS.length + corner) * TERRAIN_VERTEX_BYTES;
      const vertex = vertexIndex(cellX + east, cellY + north);
      const type = terrainTypeOf(patch.words[vertex]);
      layers.add(type);
      floats.set([(cellX + east) * CELL_METERS, (cellY + north) * CELL_METERS, patch.heights[vertex]], at / 4);
      const normal = normals[vertex].map((axis) => Math.round(127 * axis));
      vertices.set(normal, at + TERRAIN_VERTEX_LAYOUT.normal.offset);
      vertices.set(paint, at + TERRAIN_VERTEX_LAYOUT.types.offset);
      vertices.set([east, north, type], at + TERRAIN_VERTEX_LAYOUT.corner.offset);
    });
    for (const corner of trianglesOf(patch, cellX, cellY).flat()) indices.push(cell * CORNERS.length + corner);
  }
  const heights = { lowMeters: Math.min(...patch.heights), highMeters: Math.max(...patch.heights) };
  return { vertices, indices: Uint16Array.from(indices), layers: [...layers], hasWater, ...heights };
}
