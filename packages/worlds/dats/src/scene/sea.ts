import type { TexMerge } from '@portalspace/dat';
import { CELLS_PER_SIDE, columnOf, rowOf } from '@portalspace/space';
import type { Sea, WorldEdge } from '@portalspace/space/scene';
import {
  isWaterType,
  type TerrainPatch,
  terrainTypeOf,
  terrainWord,
  vertexIndex,
  VERTICES_PER_SIDE,
} from '../terrain/patch.ts';
import { meshLandblock } from './terrain.ts';

const SIDES = [
  { east: -1, north: 0, vertexAt: (i: number) => vertexIndex(0, i) },
  { east: 1, north: 0, vertexAt: (i: number) => vertexIndex(CELLS_PER_SIDE, i) },
  { east: 0, north: -1, vertexAt: (i: number) => vertexIndex(i, 0) },
  { east: 0, north: 1, vertexAt: (i: number) => vertexIndex(i, CELLS_PER_SIDE) },
];

const squareBeside = (vertex: number): number =>
  Math.min(CELLS_PER_SIDE - 1, Math.floor(vertex / VERTICES_PER_SIDE)) * CELLS_PER_SIDE +
  Math.min(CELLS_PER_SIDE - 1, vertex % VERTICES_PER_SIDE);

/** Too deep for its bed to show from above. */
const DEEP_METERS = 14;

function seaOf(texMerge: TexMerge, type: number, heightMeters: number, isDeep: boolean): Sea {
  const count = VERTICES_PER_SIDE * VERTICES_PER_SIDE;
  const heights = new Float32Array(count).fill(heightMeters - (isDeep ? DEEP_METERS : 0));
  const waterLevels = isDeep ? new Float32Array(CELLS_PER_SIDE * CELLS_PER_SIDE).fill(heightMeters) : undefined;
  const words = new Uint16Array(count).fill(terrainWord(type, 0, 0));
  return {
    layer: type,
    heightMeters,
    mesh: meshLandblock(texMerge, { landblock: 0, heights, words, allWater: !isDeep, waterLevels }, []),
  };
}

export function worldEdgesOf(
  texMerge: TexMerge,
  { landblock, words, heights, waterLevels }: TerrainPatch,
  neighbours: TerrainPatch[],
): WorldEdge[] {
  const exists = (east: number, north: number): boolean =>
    neighbours.some(
      (other) =>
        columnOf(other.landblock) === columnOf(landblock) + east && rowOf(other.landblock) === rowOf(landblock) + north,
    );
  return SIDES.filter(({ east, north }) => !exists(east, north)).map(({ vertexAt }) => {
    const along = Array.from({ length: VERTICES_PER_SIDE }, (_, i) => vertexAt(i));
    const surfaceAt = (at: number): number => waterLevels?.[squareBeside(at)] ?? heights[at];
    const heightMeters = surfaceAt(along[0]);
    const isSea = along.every((at) => isWaterType(terrainTypeOf(words[at])) && surfaceAt(at) === heightMeters);
    const type = terrainTypeOf(words[along[0]]);
    return { sea: isSea ? seaOf(texMerge, type, heightMeters, waterLevels !== undefined) : undefined };
  });
}
