import {
  type AlphaMap,
  PixelFormat,
  REGION_ID,
  RegionPart,
  type TerrainTex,
  type TexMerge,
  writeRecord,
} from '@portalspace/dat';
import { LANDBLOCKS_PER_SIDE } from '@portalspace/dats';
import { CELL_METERS, CELLS_PER_SIDE } from '@portalspace/space';
import { addScenes } from '../flora/scenes.ts';
import type { Library } from '../library.ts';
import { repeat } from '@portalspace/kit/maths';
import { opaque } from '../mesh/models.ts';
import { type Mask, paintCornerMasks, paintRoadMasks, paintSideMasks } from '../paint/masks.ts';
import { addTexture } from '../paint/surfaces.ts';
import { CALENDAR } from '../sky/calendar.ts';
import { addSky } from '../sky/sky.ts';
import { GROUNDS, GROWTHS, HEIGHT_TABLE } from './ground-types.ts';

const NONE = 0xffffffff;
const TERRAIN_TYPES = 32;
const SCENE_SLOTS = 32;
const UNTINTED = { maxBright: 100, minBright: 100, maxSaturate: 100, minSaturate: 100, maxHue: 100, minHue: 100 };

function addTexMerge(library: Library, terrainTextures: TerrainTex[]): TexMerge {
  const addMask = ({ code, canvas }: Mask): AlphaMap => ({
    code,
    textureId: addTexture(library, canvas, PixelFormat.landscapeAlpha),
  });
  return {
    baseTexSize: 1024,
    cornerMaps: paintCornerMasks().map(addMask),
    sideMaps: paintSideMasks().map(addMask),
    roadMaps: paintRoadMasks().map(addMask),
    terrainTextures,
  };
}

/** Writes the Region, with all that it names: the ground's textures and masks, the scenery and the sky. */
export function addRegion(library: Library, name: string): void {
  const grounds = Object.entries(GROUNDS).map(([groundName, { type, tiling, paint }]) => {
    const canvas = paint();
    const textureId = addTexture(library, canvas, PixelFormat.r8g8b8);
    const texture = { terrainType: type, textureId, tiling, ...UNTINTED, detailTiling: 1, detailTextureId: 0 };
    return { name: groundName, color: opaque(canvas.colors[0]), texture };
  });
  const sceneTypes = repeat(SCENE_SLOTS, (slot) => (slot < GROWTHS.length ? slot : NONE));
  const terrainTypes = repeat(TERRAIN_TYPES, (type) => {
    const ground = grounds.find(({ texture }) => texture.terrainType === type);
    return { name: ground?.name ?? 'unused', color: ground?.color ?? 0, sceneTypes };
  });
  const region = writeRecord('Region', {
    id: REGION_ID,
    regionNumber: 1,
    version: 3,
    name,
    land: {
      blocksLong: LANDBLOCKS_PER_SIDE,
      blocksWide: LANDBLOCKS_PER_SIDE,
      cellSize: CELL_METERS,
      cellsPerBlock: CELLS_PER_SIDE,
      vertexPerCell: 1,
      maxObjectHeight: 200,
      skyHeight: 1000,
      roadWidth: 5,
      heightTable: HEIGHT_TABLE,
    },
    time: CALENDAR,
    partsMask: RegionPart.sky | RegionPart.sceneTypes,
    sky: addSky(library),
    sceneTypes: GROWTHS.map((growth) => ({ soundIndex: NONE, scenes: addScenes(library, growth) })),
    terrainTypes,
    landSurfType: 0,
    texMerge: addTexMerge(
      library,
      grounds.map(({ texture }) => texture),
    ),
  });
  library.records.set(REGION_ID, region);
}
