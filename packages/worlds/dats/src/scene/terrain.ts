// A terrain type's layer in the terrain texture array is its own number, and water and roads are where the array has them.
import type { TexMerge } from '@portalspace/dat';
import {
  FIRST_MASK_LAYER,
  type Mask,
  MASKS_MAX,
  meshTerrain,
  type SquarePaint,
  type TerrainMesh,
  type TerrainPainter,
} from '@portalspace/space/scene';
import { blendCell, type BlendLayer, terrainTextureOf } from '../terrain/blend.ts';
import { groundOfPatch, type TerrainPatch, terrainTypeOf } from '../terrain/patch.ts';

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

/** `neighbours` are those of the eight around it that exist. */
export function meshLandblock(texMerge: TexMerge, patch: TerrainPatch, neighbours: TerrainPatch[]): TerrainMesh {
  return meshTerrain(groundOfPatch(patch), neighbours.map(groundOfPatch), painterOf(texMerge, patch));
}
