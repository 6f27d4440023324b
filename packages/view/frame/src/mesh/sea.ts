import type { TexMerge } from '@portalspace/dat';
import { CELLS_PER_SIDE, columnOf, rowOf } from '@portalspace/space';
import {
  isWaterType,
  type TerrainPatch,
  terrainTypeOf,
  terrainWord,
  vertexIndex,
  VERTICES_PER_SIDE,
} from '@portalspace/dats';
import { meshTerrain, type TerrainMesh } from './terrain.ts';

/** Level water of one type. */
export interface Sea {
  type: number;
  heightMeters: number;
}

/** A side of a landblock with nothing beyond it, and the sea along it if it is all sea. */
export interface WorldEdge {
  sea: Sea | undefined;
}

/** Where at least this share of the world's edge is sea, the sea goes on beyond it. */
const SEA_SHARE_MIN = 0.75;
const SIDES = [
  { east: -1, north: 0, vertexAt: (i: number) => vertexIndex(0, i) },
  { east: 1, north: 0, vertexAt: (i: number) => vertexIndex(CELLS_PER_SIDE, i) },
  { east: 0, north: -1, vertexAt: (i: number) => vertexIndex(i, 0) },
  { east: 0, north: 1, vertexAt: (i: number) => vertexIndex(i, CELLS_PER_SIDE) },
];

export function worldEdgesOf({ landblock, words, heights }: TerrainPatch, neighbours: TerrainPatch[]): WorldEdge[] {
  const exists = (east: number, north: number): boolean =>
    neighbours.some(
      (other) =>
        columnOf(other.landblock) === columnOf(landblock) + east && rowOf(other.landblock) === rowOf(landblock) + north,
    );
  return SIDES.filter(({ east, north }) => !exists(east, north)).map(({ vertexAt }) => {
    const along = Array.from({ length: VERTICES_PER_SIDE }, (_, i) => vertexAt(i));
    const heightMeters = heights[along[0]];
    const isSea = along.every((at) => isWaterType(terrainTypeOf(words[at])) && heights[at] === heightMeters);
    return { sea: isSea ? { type: terrainTypeOf(words[along[0]]), heightMeters } : undefined };
  });
}

/** The sea that these edges suggest lies beyond them: the commonest along them. */
export function seaBeyond(edges: WorldEdge[]): Sea | undefined {
  const seas = edges.flatMap(({ sea }) => sea ?? []);
  if (seas.length < SEA_SHARE_MIN * edges.length) return undefined;
  return seas.toSorted((a, b) => a.heightMeters - b.heightMeters || a.type - b.type)[seas.length >> 1];
}

/** Stands in for any landblock that the world lacks. */
export function meshSea(texMerge: TexMerge, { type, heightMeters }: Sea): TerrainMesh {
  const count = VERTICES_PER_SIDE * VERTICES_PER_SIDE;
  const heights = new Float32Array(count).fill(heightMeters);
  const words = new Uint16Array(count).fill(terrainWord(type, 0, 0));
  return meshTerrain(texMerge, { landblock: 0, heights, words, allWater: true }, []);
}
