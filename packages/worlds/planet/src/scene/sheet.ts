// The surface of the sea, the lakes and the rivers in a near tile.
import type { Vec3 } from '@portalspace/space';
import {
  FIRST_WATER_LAYER,
  GROUND_LOOK_FLOATS,
  GroundLook,
  packDepth,
  TERRAIN_VERTEX_BYTES,
  TERRAIN_VERTEX_LAYOUT,
  type TileSheet,
} from '@portalspace/space/scene';
import type { Lattice, Looks } from './looks.ts';

/** A square of water spans so many of the ground's each way. */
const SPAN = 4;

/** Nothing if the tile is dry. */
export function meshSheet(
  lattice: Lattice,
  anchor: Vec3,
  { floats, waters }: Looks,
  sea: number,
): TileSheet | undefined {
  const { west, south, side, meters } = lattice;
  const [corners, pools, ends]: number[][] = [[], [], []];
  const vertexAt = (column: number, row: number): number => column * (side + 1) + row;

  /** The mean level over those of a square's vertices that are under water. */
  function levelIn(column: number, row: number): number | undefined {
    let [sum, count] = [0, 0];
    for (let at = 0; at < (SPAN + 1) * (SPAN + 1); at++) {
      const vertex = vertexAt(column + Math.floor(at / (SPAN + 1)), row + (at % (SPAN + 1)));
      if (waters[vertex] <= floats[vertex * GROUND_LOOK_FLOATS + GroundLook.z]) continue;
      sum += waters[vertex];
      count++;
    }
    return count > 0 ? sum / count : undefined;
  }

  function addSquare(column: number, row: number, level: number): void {
    const [x, y] = [west - anchor[0] + column * meters, south - anchor[1] + row * meters];
    pools.push(x + (SPAN * meters) / 2, y + (SPAN * meters) / 2, level);
    for (let corner = 0; corner < 4; corner++) {
      const [east, north] = [SPAN * (corner & 1), SPAN * (corner >> 1)];
      const vertex = vertexAt(column + east, row + north);
      // A corner that is far from a river's bank does not know its level.
      const z = waters[vertex] > Math.fround(sea) ? waters[vertex] : level;
      corners.push(x + east * meters, y + north * meters, z, floats[vertex * GROUND_LOOK_FLOATS + GroundLook.depth]);
    }
  }

  const half = side / 2;
  for (let quarter = 0; quarter < 4; quarter++) {
    for (let column = (quarter & 1) * half; column < ((quarter & 1) + 1) * half; column += SPAN) {
      for (let row = (quarter >> 1) * half; row < ((quarter >> 1) + 1) * half; row += SPAN) {
        const level = levelIn(column, row);
        if (level !== undefined) addSquare(column, row, level);
      }
    }
    ends.push(2 * pools.length);
  }
  if (pools.length === 0) return undefined;

  const vertices = new Uint8Array((corners.length / 4) * TERRAIN_VERTEX_BYTES);
  const positions = new Float32Array(vertices.buffer);
  const { normal, types, tilings, corner } = TERRAIN_VERTEX_LAYOUT;
  const heights: number[] = [];
  for (let vertex = 0; 4 * vertex < corners.length; vertex++) {
    const [x, y, z, depth] = corners.slice(4 * vertex, 4 * vertex + 4);
    const at = vertex * TERRAIN_VERTEX_BYTES;
    positions.set([x, y, z], at / 4);
    vertices[at + normal.offset + 3] = packDepth(depth);
    vertices[at + types.offset] = vertices[at + corner.offset + 2] = FIRST_WATER_LAYER;
    vertices[at + tilings.offset] = 1;
    heights.push(z);
  }
  const indices = Uint16Array.from({ length: ends[3] }, (_, at) => 4 * Math.floor(at / 6) + [0, 1, 2, 2, 1, 3][at % 6]);
  const [lowMeters, highMeters] = [Math.min(...heights), Math.max(...heights)];
  const mesh = { vertices, indices, layers: [FIRST_WATER_LAYER], hasWater: true, lowMeters, highMeters };
  return { mesh, ends, pools: Float32Array.from(pools) };
}
