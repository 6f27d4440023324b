// A terrain type's layer in the terrain texture array is its own number, and water and roads are where the array has them.
import type { TexMerge } from '@portalspace/dat';
import {
  coverWithWater,
  FIRST_MASK_LAYER,
  type Mask,
  MASKS_MAX,
  meshTerrain,
  meshWaterLevels,
  type SquarePaint,
  type TerrainMesh,
  type TerrainPainter,
} from '@portalspace/space/scene';
import { blendCell, type BlendLayer, terrainTextureOf } from '../terrain/blend.ts';
import {
  groundOfPatch,
  isWater,
  type TerrainPatch,
  terrainTypeOf,
  terrainWord,
  VERTICES_PER_SIDE,
} from '../terrain/patch.ts';

/** Deep water has a bed of yellow sand. */
const BED_TYPE = 10;

/** Retail has 8. What needs a mask beyond the limit is left out. */
function maskIdsOf({ cornerMaps, sideMaps, roadMaps }: TexMerge): number[] {
  return [...new Set([...cornerMaps, ...sideMaps, ...roadMaps].map(({ textureId }) => textureId))].slice(0, MASKS_MAX);
}

/** The SurfaceTexture in each layer of the terrain texture array; 0 where the region lists none. */
export function terrainLayersOf(texMerge: TexMerge): number[] {
  const types = Array.from({ length: FIRST_MASK_LAYER }, (_, type) => terrainTextureOf(texMerge, type)?.textureId ?? 0);
  return [...types, ...maskIdsOf(texMerge)];
}

function painterOf(texMerge: TexMerge, patch: TerrainPatch): TerrainPainter {
  const maskIds = maskIdsOf(texMerge);
  const hasMask = ({ maskId }: BlendLayer): boolean => maskIds.includes(maskId);
  const maskOf = ({ maskId, rotation }: BlendLayer): Mask => ({ index: maskIds.indexOf(maskId), rotation });
  const paints = new Map<number, SquarePaint>();
  return {
    paintOf(x, y) {
      const { code, baseType, overlays, roads } = blendCell(texMerge, patch, x, y);
      const paint = paints.get(code) ?? {
        layer: baseType,
        overlays: overlays.filter(hasMask).map((overlay) => ({ layer: overlay.type, mask: maskOf(overlay) })),
        roads: roads.filter(hasMask).map(maskOf),
      };
      paints.set(code, paint);
      return paint;
    },
    layerOf: (vertex) => terrainTypeOf(patch.words[vertex]),
    tilingOf: (type) => Math.min(255, terrainTextureOf(texMerge, type)?.tiling || 1),
  };
}

/** The words of deep water's surface, which reaches the dry corners of its shore too. They take the nearest water's. */
function wordsOfSurface(words: Uint16Array): Uint16Array {
  const wet = [...words.keys()].filter((vertex) => isWater(words[vertex]));
  return words.map((word, vertex) => {
    if (isWater(word)) return terrainWord(terrainTypeOf(word), 0, 0);
    const gap = (other: number): number =>
      Math.abs(Math.floor(other / VERTICES_PER_SIDE) - Math.floor(vertex / VERTICES_PER_SIDE)) +
      Math.abs((other % VERTICES_PER_SIDE) - (vertex % VERTICES_PER_SIDE));
    const nearest = wet.reduce((best, other) => (gap(other) < gap(best) ? other : best));
    return terrainWord(terrainTypeOf(words[nearest]), 0, 0);
  });
}

/** `neighbours` are those of the eight around it that exist. */
export function meshLandblock(texMerge: TexMerge, patch: TerrainPatch, neighbours: TerrainPatch[]): TerrainMesh {
  const ground = groundOfPatch(patch);
  const around = neighbours.map(groundOfPatch);
  if (!patch.waterLevels) return meshTerrain(ground, around, painterOf(texMerge, patch));
  const bed = patch.words.map((word) => (isWater(word) ? terrainWord(BED_TYPE, 0, 0) : word));
  return coverWithWater(
    meshTerrain(ground, around, painterOf(texMerge, { ...patch, words: bed })),
    meshWaterLevels(patch.waterLevels, painterOf(texMerge, { ...patch, words: wordsOfSurface(patch.words) })),
  );
}
