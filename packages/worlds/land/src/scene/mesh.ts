// Meshes one chunk of land at one level of detail.
import { type Bounds, type ChunkKey, clamp, Diagonal, type GroundGrid, type Vec3 } from '@portalspace/space';
import {
  LandLayer,
  type LandVertex,
  packIndices,
  TERRAIN_VERTEX_BYTES,
  type TerrainMesh,
  writeLandVertex,
} from '@portalspace/space/scene';
import { sharesAt, woodsAt } from '../cover.ts';
import { diagonalOn, extentOf, heightOn, normalOf, refine, squareOf, type Surface } from '../grid.ts';
import { noise } from '../noise.ts';
import { boundsOf, type LandDescription } from '../relief.ts';
import type { Shaping } from '../shaping.ts';

export interface LandChunk {
  description: LandDescription;
  chunk: ChunkKey;
  grid: GroundGrid;
  shaping: Shaping;
  /** How far builders have lifted the ground, in the chunks around it too. */
  liftAt: Surface;
}

/** The light follows the slope over at least this distance, which hides the terraces of an 8-bit image. */
const SLOPE_METERS = 2;
/** Over this distance the light rounds the creases that brushes leave. */
const LIFT_SLOPE_METERS = 10;
/** A skirt along each border hides the gap to a neighbour that is drawn in other detail. */
const SKIRT_METERS = 16;
/** Where the ground ends, a cliff goes this far below its lowest point. */
const CLIFF_METERS = 40;
const EVERYWHERE: Bounds = { minX: -Infinity, minY: -Infinity, maxX: Infinity, maxY: Infinity };

/** A lattice's lines along one axis, with the first and last moved in to the chunk's borders. */
const linesOf = (first: number, step: number, count: number, min: number, max: number): number[] =>
  Array.from({ length: count + 1 }, (_, line) => clamp(first + line * step, min, max));

/** Meadows are drier in patches and on slopes, and darker under trees. */
function tintAt({ relief, scenery }: LandDescription, x: number, y: number, up: number): Vec3 {
  if (!relief || relief.paintedTiles) return [1, 1, 1];
  const dry = clamp(0.15 + 0.9 * noise(x / 260, y / 260, 4) + 0.5 * noise(x / 70, y / 70, 5) + 2.2 * (1 - up), -0.3, 1);
  const shade = 1 - (scenery ? 0.17 * clamp(0.4 + 8 * woodsAt(x, y), 0, 1) : 0);
  return [shade * shade * (1 + 0.3 * dry), shade * (0.97 + 0.02 * dry), shade * (0.97 + 0.06 * dry)];
}

function createVertexMaker({
  description,
  chunk,
  grid,
  shaping,
  liftAt,
}: LandChunk): (x: number, y: number) => LandVertex {
  const [extent, square, bounds] = [extentOf(grid), squareOf(chunk), boundsOf(description)];
  const slopeMeters = Math.max(SLOPE_METERS, Math.min(grid.squareWidth, grid.squareDepth));
  const base: Surface = (x, y) => heightOn(grid, x, y);
  const levelled: Surface =
    shaping.pads.length > 0 ? (x, y) => shaping.heightAt(x, y, base(x, y)) - shaping.liftAt(x, y) : base;
  return (x, y) => {
    const z = shaping.heightAt(x, y, base(x, y));
    const own = normalOf(levelled, x, y, slopeMeters, extent);
    const lifted = normalOf(liftAt, x, y, LIFT_SLOPE_METERS, EVERYWHERE);
    const [east, north] = [0, 1].map((axis) => own[axis] / own[2] + lifted[axis] / lifted[2]);
    const up = 1 / Math.sqrt(east * east + north * north + 1);
    return {
      position: [x - square.minX, y - square.minY, z],
      normal: [east * up, north * up, up],
      tint: tintAt(description, x, y, up),
      shares: shaping.paint(sharesAt(description, x, y, z, up), x, y),
      painted: [(x - bounds.minX) / (bounds.maxX - bounds.minX), (bounds.maxY - y) / (bounds.maxY - bounds.minY)],
    };
  };
}

/** The layers of the painted image's tiles between two corners of the mesh. */
function tilesBetween(southWest: LandVertex, northEast: LandVertex, tiles: number): number[] {
  const tileAt = (share: number): number => clamp(Math.floor(share * tiles), 0, tiles - 1);
  const layers: number[] = [];
  for (let row = tileAt(northEast.painted[1] - 1e-4); row <= tileAt(southWest.painted[1] + 1e-4); row++)
    for (let column = tileAt(southWest.painted[0] - 1e-4); column <= tileAt(northEast.painted[0] + 1e-4); column++)
      layers.push(LandLayer.firstTile + row * tiles + column);
  return layers;
}

/** The steps to a square's neighbours, each with the corners of the side between them, counter-clockwise. */
const SIDES = [
  { east: 0, north: -1, from: 0, to: 1 },
  { east: 1, north: 0, from: 1, to: 2 },
  { east: 0, north: 1, from: 2, to: 3 },
  { east: -1, north: 0, from: 3, to: 0 },
];
/** How far beyond a side its neighbour is looked for. */
const PROBE_METERS = 0.001;

/** No square of it is over `metersMax` wide. */
export function meshLand(land: LandChunk, metersMax: number): TerrainMesh {
  const { description, chunk, grid } = land;
  const { relief, sea = Infinity } = description;
  const { west, south, squareWidth, squareDepth, columns, rows } = refine(grid, chunk, metersMax);
  const { minX, minY, maxX, maxY } = squareOf(chunk);
  const xs = linesOf(west, squareWidth, columns, minX, maxX);
  const ys = linesOf(south, squareDepth, rows, minY, maxY);
  const vertexAt = createVertexMaker(land);
  const vertices = xs.flatMap((x) => ys.map((y) => vertexAt(x, y)));
  const tiles = relief?.paintedTiles ?? 0;
  const layers: number[] = [LandLayer.grass, LandLayer.rock, LandLayer.grains];
  if (tiles > 0) layers.push(...tilesBetween(vertices[0], vertices.at(-1)!, tiles));
  // The heights in a hole mean nothing.
  const isGround = (x: number, y: number): boolean =>
    [-PROBE_METERS, PROBE_METERS].some((step) => diagonalOn(grid, minX + x + step, minY + y + step) !== Diagonal.hole);
  const heights = vertices.filter(({ position: [x, y] }) => isGround(x, y)).map(({ position }) => position[2]);
  if (heights.length === 0) heights.push(vertices[0].position[2]);
  const highMeters = heights.reduce((a, b) => Math.max(a, b));
  let lowMeters = heights.reduce((a, b) => Math.min(a, b));
  const footMeters = Math.min(lowMeters, relief?.lowMeters ?? Infinity, sea) - CLIFF_METERS;
  const indices: number[] = [];

  /** `outwards` is the normal of a cliff. Without it the wall is a skirt, which looks like the ground. */
  function addWall(from: number, to: number, outwards?: Vec3): void {
    const first = vertices.length;
    for (const vertex of [vertices[from], vertices[to]]) {
      const top: LandVertex = outwards ? { ...vertex, normal: outwards, shares: [1, 0, 0, 0] } : vertex;
      const [x, y, z] = vertex.position;
      vertices.push(top, { ...top, position: [x, y, outwards ? footMeters : z - SKIRT_METERS] });
    }
    indices.push(first, first + 1, first + 2, first + 2, first + 1, first + 3);
    if (outwards) lowMeters = footMeters;
  }

  for (let column = 0; column < columns; column++) {
    for (let row = 0; row < rows; row++) {
      const [x, y] = [(xs[column] + xs[column + 1]) / 2, (ys[row] + ys[row + 1]) / 2];
      const diagonal = diagonalOn(grid, x, y);
      if (diagonal === Diagonal.hole) continue;
      const at = column * (rows + 1) + row;
      const corners = [at, at + rows + 1, at + rows + 2, at + 1];
      const [sw, se, ne, nw] = corners;
      if (diagonal === Diagonal.southWestToNorthEast) indices.push(sw, se, ne, sw, ne, nw);
      else indices.push(sw, se, nw, se, ne, nw);
      if (!relief) continue;
      for (const { east, north, from, to } of SIDES) {
        const beyondX = x + east * (xs[column + 1] - x + PROBE_METERS);
        const beyondY = y + north * (ys[row + 1] - y + PROBE_METERS);
        if (diagonalOn(grid, beyondX, beyondY) === Diagonal.hole) addWall(corners[from], corners[to], [east, north, 0]);
        else if (beyondX < minX || beyondX > maxX || beyondY < minY || beyondY > maxY)
          addWall(corners[from], corners[to]);
      }
    }
  }

  const bytes = new Uint8Array(vertices.length * TERRAIN_VERTEX_BYTES);
  const view = new DataView(bytes.buffer);
  vertices.forEach((vertex, index) => writeLandVertex(view, index, vertex, tiles));
  const style = tiles > 0 ? 'painted' : 'land';
  return {
    vertices: bytes,
    indices: packIndices(indices, vertices.length),
    style,
    layers,
    hasWater: false,
    lowMeters,
    highMeters,
  };
}
