// Joins the water of neighbouring chunks into one mesh, so that a sea in the distance takes few draw calls.
import { CHUNK_METERS, chunkAt } from '@portalspace/space';
import { packIndices, TERRAIN_VERTEX_BYTES, type TerrainMesh } from '@portalspace/space/scene';
import type { Gathering } from './gathering.ts';
import type { TerrainDraw } from './visible.ts';

/** A block is a square of chunks. */
const BLOCK_METERS = 4 * CHUNK_METERS;
/** More than the longest view holds. Past it, all are joined afresh. */
const BLOCKS_MAX = 160;

/** A chunk's sheet, and its metres from the block's corner. */
type Part = { mesh: TerrainMesh; east: number; north: number };

function partsOf({ scene }: Gathering, x: number, y: number): Part[] {
  const parts: Part[] = [];
  for (let east = 0; east < BLOCK_METERS; east += CHUNK_METERS)
    for (let north = 0; north < BLOCK_METERS; north += CHUNK_METERS)
      for (const { mesh } of scene.ground.get(chunkAt(x + east, y + north))?.sheets ?? [])
        parts.push({ mesh, east, north });
  return parts;
}

const areSame = (a: Part[], b: Part[]): boolean =>
  a.length === b.length &&
  a.every((it, i) => it.mesh === b[i].mesh && it.east === b[i].east && it.north === b[i].north);

function join(parts: Part[]): TerrainMesh {
  const vertices = new Uint8Array(parts.reduce((sum, { mesh }) => sum + mesh.vertices.length, 0));
  const floats = new Float32Array(vertices.buffer);
  const indices: number[] = [];
  let at = 0;
  for (const { mesh, east, north } of parts) {
    vertices.set(mesh.vertices, at);
    for (const index of mesh.indices) indices.push(at / TERRAIN_VERTEX_BYTES + index);
    for (const end = at + mesh.vertices.length; at < end; at += TERRAIN_VERTEX_BYTES) {
      floats[at / 4] += east;
      floats[at / 4 + 1] += north;
    }
  }
  return {
    vertices,
    indices: packIndices(indices, at / TERRAIN_VERTEX_BYTES),
    layers: [...new Set(parts.flatMap(({ mesh }) => mesh.layers))],
    hasWater: true,
    lowMeters: Math.min(...parts.map(({ mesh }) => mesh.lowMeters)),
    highMeters: Math.max(...parts.map(({ mesh }) => mesh.highMeters)),
  };
}

/** The result gives the surfaces over some ground, in that ground's order. */
export function createSheetJoiner(): (gathering: Gathering, ground: TerrainDraw[]) => TerrainDraw[] {
  const blocks = new Map<number, { parts: Part[]; mesh: TerrainMesh }>();
  return (gathering, ground) => {
    if (gathering.scene.tiling)
      return ground.flatMap(({ sheet, matrix, meters }) =>
        sheet ? { mesh: sheet, matrix, meters, detailed: false } : [],
      );
    const { eye } = gathering.camera;
    const draws = new Map<number, TerrainDraw>();
    if (blocks.size > BLOCKS_MAX) blocks.clear();
    for (const draw of ground) {
      if (!draw.mesh.sheets) continue;
      const [x, y] = [0, 1].map(
        (axis) => BLOCK_METERS * Math.floor((eye[axis] + draw.matrix[12 + axis] + CHUNK_METERS / 2) / BLOCK_METERS),
      );
      const key = chunkAt(x, y);
      if (draws.has(key)) continue;
      const parts = partsOf(gathering, x, y);
      let block = blocks.get(key);
      if (!block || !areSame(block.parts, parts)) blocks.set(key, (block = { parts, mesh: join(parts) }));
      draws.set(key, { ...draw, mesh: block.mesh, matrix: draw.matrix.with(12, x - eye[0]).with(13, y - eye[1]) });
    }
    return [...draws.values()];
  };
}
