// Meshes the ground of any chunk. A source says only how each square is painted.
import { CELLS_PER_SIDE, CHUNK_METERS, type ChunkKey } from '../coordinates.ts';
import { Diagonal, type GroundPatch } from '../ground.ts';
import { type Mesh, packIndices } from './mesh.ts';
import { CORNERS, normalsOf, trianglesOf } from './terrain-shape.ts';

/** One chunk's ground, relative to its south-west corner. */
export interface TerrainMesh extends Mesh {
  /** The layers of the terrain texture array that it reads. */
  layers: number[];
  /** For the vertices of `writeLandVertex`, or of `writeTileVertex`. */
  style?: 'land' | 'painted' | 'tile';
  /** Whether some of it is painted as water. */
  hasWater: boolean;
  /** The deep water over it, which `layers` and `highMeters` allow for. */
  sheets?: WaterSheet[];
  /** Whether that covers all of it. */
  isSunken?: boolean;
  lowMeters: number;
  highMeters: number;
}

/** The surface of deep water in one chunk. Its paint gives the water its colour. */
export interface WaterSheet {
  mesh: TerrainMesh;
  /** As a patch's `waterLevels`: a height for each square, column by column, or -Infinity where it is dry. */
  levels: Float32Array;
}

export const TERRAIN_VERTEX_BYTES = 36;
/** In the order of the shader's attribute locations. */
export const TERRAIN_VERTEX_LAYOUT = {
  position: { offset: 0, size: 3, type: 'float' },
  normal: { offset: 12, size: 4, type: 'int8', normalized: true },
  /** The layers of the base and of three overlays. */
  types: { offset: 16, size: 4, type: 'uint8' },
  tilings: { offset: 20, size: 4, type: 'uint8' },
  /** Each is 0 for none, else 4 × (its index among the masks + 1) + its rotation. */
  masks: { offset: 24, size: 4, type: 'uint8' },
  /** Two masks, then the road's tiling. */
  roads: { offset: 28, size: 4, type: 'uint8' },
  /** Where in its square the vertex is, east and north; its own layer; and its column's parity plus twice its row's. */
  corner: { offset: 32, size: 4, type: 'uint8' },
} as const;

// The terrain texture array has 32 layers for kinds of ground, one for roads, and then the masks.

/** Ground that is painted with these layers, or one between them, has waves and reflects the sky. */
export const [FIRST_WATER_LAYER, LAST_WATER_LAYER] = [16, 20];
export const ROAD_LAYER = 32;
export const FIRST_MASK_LAYER = ROAD_LAYER + 1;
/** As many as a vertex's byte can name. */
export const MASKS_MAX = 63;

/** An image the size of a square. What is underneath stays where it is white. */
export interface Mask {
  /** Counted from `FIRST_MASK_LAYER`. */
  index: number;
  /** Quarter turns, counter-clockwise from above. */
  rotation: number;
}

/** A square's base layer, then up to three overlays, then up to two stretches of road. */
export interface SquarePaint {
  layer: number;
  overlays: { layer: number; mask: Mask }[];
  roads: Mask[];
}

export interface TerrainPainter {
  paintOf(x: number, y: number): SquarePaint;
  /** Far terrain has only the mean colour of each vertex's layer. */
  layerOf(vertex: number): number;
  /** How many times a layer's image repeats along a square, from 1 to 255. */
  tilingOf(layer: number): number;
}

export function plainPainter(layer: number, tiling: number): TerrainPainter {
  const paint = { layer, overlays: [], roads: [] };
  return { paintOf: () => paint, layerOf: () => layer, tilingOf: () => tiling };
}

/** A square's bytes from `types` to `roads`. The layers that they name are added to `layers`. */
function packPaint({ layer, overlays, roads }: SquarePaint, painter: TerrainPainter, layers: Set<number>): number[] {
  function useMask(mask: Mask | undefined, painted: number): number {
    if (!mask) return 0;
    layers.add(painted).add(FIRST_MASK_LAYER + mask.index);
    return 4 * (mask.index + 1) + mask.rotation;
  }
  layers.add(layer);
  const types = [layer, ...[0, 1, 2].map((i) => overlays[i]?.layer ?? 0)];
  const masks = [0, ...[0, 1, 2].map((i) => useMask(overlays[i]?.mask, types[i + 1]))];
  const roadMasks = [0, 1].map((i) => useMask(roads[i], ROAD_LAYER));
  return [...types, ...types.map(painter.tilingOf), ...masks, ...roadMasks, painter.tilingOf(ROAD_LAYER)];
}

/** `neighbours` are those of the eight around it that exist. */
export function meshTerrain(patch: GroundPatch, neighbours: GroundPatch[], painter: TerrainPainter): TerrainMesh {
  const { side, heights } = patch;
  const meters = CHUNK_METERS / side;
  const normals = normalsOf(patch, neighbours);
  const vertices = new Uint8Array(side * side * CORNERS.length * TERRAIN_VERTEX_BYTES);
  const floats = new Float32Array(vertices.buffer);
  const indices: number[] = [];
  const layers = new Set(Array.from(heights, (_, vertex) => painter.layerOf(vertex)));
  const paints = new Map<SquarePaint, number[]>();

  for (let square = 0; square < side * side; square++) {
    const [squareX, squareY] = [Math.floor(square / side), square % side];
    const paint = painter.paintOf(squareX, squareY);
    const packed = paints.get(paint) ?? packPaint(paint, painter, layers);
    paints.set(paint, packed);
    CORNERS.forEach(({ east, north }, corner) => {
      const at = (square * CORNERS.length + corner) * TERRAIN_VERTEX_BYTES;
      const [x, y] = [squareX + east, squareY + north];
      const vertex = x * (side + 1) + y;
      floats.set([x * meters, y * meters, heights[vertex]], at / 4);
      vertices.set(normals[vertex], at + TERRAIN_VERTEX_LAYOUT.normal.offset);
      vertices.set(packed, at + TERRAIN_VERTEX_LAYOUT.types.offset);
      vertices.set(
        [east, north, painter.layerOf(vertex), (x & 1) + 2 * (y & 1)],
        at + TERRAIN_VERTEX_LAYOUT.corner.offset,
      );
    });
    for (const corner of trianglesOf(patch, squareX, squareY)) indices.push(square * CORNERS.length + corner);
  }
  return {
    vertices,
    indices: packIndices(indices, vertices.length / TERRAIN_VERTEX_BYTES),
    layers: [...layers],
    hasWater: [...layers].some((layer) => layer >= FIRST_WATER_LAYER && layer <= LAST_WATER_LAYER),
    lowMeters: heights.reduce((a, b) => Math.min(a, b)),
    highMeters: heights.reduce((a, b) => Math.max(a, b)),
  };
}

/** Ground that is the same height all over a chunk. Fog is worked out for each vertex, so it needs squares all the same. */
export function levelPatch(chunk: ChunkKey, heightMeters: number): GroundPatch {
  const side = CELLS_PER_SIDE;
  const count = (side + 1) * (side + 1);
  return {
    chunk,
    side,
    heights: new Float32Array(count).fill(heightMeters),
    surfaces: new Uint16Array(count),
    water: new Uint8Array(count),
    diagonals: new Uint8Array(side * side),
    allWater: false,
  };
}

/** The ground with a chunk's `waterLevel`, if any of it is lower. */
export function floodTerrain(ground: TerrainMesh, waterLevel: number, painter: TerrainPainter): TerrainMesh {
  if (ground.lowMeters >= waterLevel) return ground;
  const levels = new Float32Array(CELLS_PER_SIDE * CELLS_PER_SIDE).fill(waterLevel);
  return coverWithWater(ground, meshWaterLevels(levels, painter));
}

/** The surface that a patch of the usual size gives by its `waterLevels`. */
export function meshWaterLevels(levels: Float32Array, painter: TerrainPainter): WaterSheet {
  const patch = levelPatch(0, Math.max(...levels));
  const diagonals = patch.diagonals.map((diagonal, square) => (levels[square] > -Infinity ? diagonal : Diagonal.hole));
  const mesh = meshTerrain({ ...patch, diagonals }, [], painter);
  const floats = new Float32Array(mesh.vertices.buffer);
  for (let vertex = 0; vertex < levels.length * CORNERS.length; vertex++) {
    const level = levels[Math.floor(vertex / CORNERS.length)];
    if (level > -Infinity) floats[(vertex * TERRAIN_VERTEX_BYTES) / 4 + 2] = level;
  }
  return { mesh, levels };
}

export function coverWithWater(ground: TerrainMesh, sheet: WaterSheet): TerrainMesh {
  return {
    ...ground,
    sheets: [...(ground.sheets ?? []), sheet],
    isSunken: ground.isSunken || sheet.levels.every((level) => level > ground.highMeters),
    layers: [...new Set([...ground.layers, ...sheet.mesh.layers])],
    highMeters: Math.max(ground.highMeters, sheet.mesh.highMeters),
  };
}
