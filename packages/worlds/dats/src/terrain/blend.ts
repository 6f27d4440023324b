import type { AlphaMap, TerrainTex, TexMerge } from '@portalspace/dat';
import { unitOf } from './hash.ts';
import { cornerWords, roadOf, type TerrainPatch, terrainTypeOf } from './patch.ts';

export const ROAD_TYPE = 32;

/** A texture laid over what is beneath, wherever its mask is 0. */
export interface BlendLayer {
  /** A terrain type, or `ROAD_TYPE`. */
  type: number;
  /** The corners covered: 1 south-west, 2 south-east, 4 north-east, 8 north-west. */
  corners: number;
  /** A SurfaceTexture. */
  maskId: number;
  /** Quarter turns of the mask, counter-clockwise from above. */
  rotation: number;
}

/** How one 24 m cell is painted: the base, then up to three overlays, then up to two road layers. */
export interface CellBlend {
  /** Everything else follows from it. */
  code: number;
  baseType: number;
  overlays: BlendLayer[];
  roads: BlendLayer[];
}

/** Three road corners are drawn as two straight pieces. */
const ROAD_BENDS: Record<number, number[]> = { 7: [3, 6], 11: [9, 3], 13: [9, 12], 14: [6, 12] };

/** A type's own texture, else the first that the region lists, if it lists any. */
export function terrainTextureOf({ terrainTextures }: TexMerge, type: number): TerrainTex | undefined {
  return terrainTextures.find(({ terrainType }) => terrainType === type) ?? terrainTextures[0];
}

function fit(map: AlphaMap | undefined, type: number, corners: number): BlendLayer | undefined {
  if (!map) return undefined;
  for (let rotation = 0, turned = map.code; rotation < 4; rotation++, turned = ((turned << 1) | (turned >> 3)) & 15) {
    if (turned === corners) return { type, corners, maskId: map.textureId, rotation };
  }
  return undefined;
}

/** Every corner unlike the base gets an overlay, and two such neighbours that are alike share one. */
function overlaidCorners(types: number[], baseType: number): { type: number; corners: number }[] {
  const overlays: { type: number; corners: number }[] = [];
  types.forEach((type, corner) => {
    if (type === baseType) return;
    if (type === types[corner - 1]) overlays[overlays.length - 1].corners |= 1 << corner;
    else overlays.push({ type, corners: 1 << corner });
  });
  return overlays;
}

export function blendCell(texMerge: TexMerge, patch: TerrainPatch, cellX: number, cellY: number): CellBlend {
  const words = cornerWords(patch, cellX, cellY);
  const types = words.map(terrainTypeOf);
  const code = words.reduce(
    (sum, word, i) => sum + (roadOf(word) << (26 - 2 * i)) + (types[i] << (15 - 5 * i)),
    1 << 28,
  );
  const roadCorners = words.reduce((mask, word, corner) => (roadOf(word) ? mask | (1 << corner) : mask), 0);
  if (roadCorners === 15) return { code, baseType: ROAD_TYPE, overlays: [], roads: [] };

  const chance = unitOf(Math.imul(1379576222, code) - 1372186442);
  const pick = (maps: AlphaMap[], skip = 0): AlphaMap | undefined =>
    maps[(Math.floor(maps.length * chance) + skip) % maps.length];

  const baseType = types.find((type, corner) => types.lastIndexOf(type) > corner) ?? types[0];
  const overlays = overlaidCorners(types, baseType).flatMap(({ type, corners }) => {
    const isSide = (corners & (corners - 1)) !== 0;
    return fit(pick(isSide ? texMerge.sideMaps : texMerge.cornerMaps), type, corners) ?? [];
  });
  const roads = (roadCorners === 0 ? [] : (ROAD_BENDS[roadCorners] ?? [roadCorners])).flatMap(
    (corners) =>
      texMerge.roadMaps.map((_, skip) => fit(pick(texMerge.roadMaps, skip), ROAD_TYPE, corners)).find(Boolean) ?? [],
  );
  return { code, baseType, overlays, roads };
}
