import { array, bool32, f32, f64, i32, type Layout, list, only, struct, u32 } from '../layout.ts';
import { type Sky, sky } from './sky.ts';
import { pstrings } from './text.ts';

export const RegionPart = { sounds: 0x1, sceneTypes: 0x2, sky: 0x10, misc: 0x200 } as const;

export interface LandDefs {
  blocksLong: number;
  blocksWide: number;
  cellSize: number;
  cellsPerBlock: number;
  vertexPerCell: number;
  maxObjectHeight: number;
  skyHeight: number;
  roadWidth: number;
  /** Metres, for each of the 256 height bytes. */
  heightTable: number[];
}

export interface GameTime {
  zeroTimeOfYear: number;
  zeroYear: number;
  /** Seconds. */
  dayLength: number;
  daysPerYear: number;
  yearSpec: string;
  timesOfDay: { start: number; isNight: boolean; name: string }[];
  weekDays: string[];
  seasons: { startDay: number; name: string }[];
}

export interface AmbientTable {
  soundTableId: number;
  sounds: { soundType: number; volume: number; chance: number; minRate: number; maxRate: number }[];
}

export interface SceneType {
  soundIndex: number;
  scenes: number[];
}

export interface TerrainType {
  name: string;
  /** Its colour on a map, 0xAARRGGBB. */
  color: number;
  /** Indices into the region's `sceneTypes`; 0xFFFFFFFF for none. */
  sceneTypes: number[];
}

export interface AlphaMap {
  /** The corners that the mask covers: 1 south-west, 2 south-east, 4 north-east, 8 north-west. */
  code: number;
  textureId: number;
}

export interface TerrainTex {
  /** 32 is the road. */
  terrainType: number;
  textureId: number;
  /** Repeats per 24 m cell. */
  tiling: number;
  maxBright: number;
  minBright: number;
  maxSaturate: number;
  minSaturate: number;
  maxHue: number;
  minHue: number;
  detailTiling: number;
  detailTextureId: number;
}

export interface TexMerge {
  baseTexSize: number;
  cornerMaps: AlphaMap[];
  sideMaps: AlphaMap[];
  roadMaps: AlphaMap[];
  terrainTextures: TerrainTex[];
}

export interface RegionMisc {
  version: number;
  gameMapId: number;
  autotestMapId: number;
  autotestMapSize: number;
  clearCellId: number;
  clearMonsterId: number;
}

export interface Region {
  id: number;
  regionNumber: number;
  version: number;
  name: string;
  land: LandDefs;
  time: GameTime;
  /** `RegionPart` bits: which of the optional fields are present. */
  partsMask: number;
  sky?: Sky;
  sounds?: AmbientTable[];
  sceneTypes?: SceneType[];
  terrainTypes: TerrainType[];
  landSurfType: number;
  texMerge: TexMerge;
  misc?: RegionMisc;
  /** Which strings, counted in file order, are stored with a final NUL. */
  terminatedStrings?: number[];
}

const land = struct<LandDefs>({
  blocksLong: i32,
  blocksWide: i32,
  cellSize: f32,
  cellsPerBlock: i32,
  vertexPerCell: i32,
  maxObjectHeight: f32,
  skyHeight: f32,
  roadWidth: f32,
  heightTable: array(f32, 256),
});

const ambientTable = struct<AmbientTable>({
  soundTableId: u32,
  sounds: list(struct({ soundType: u32, volume: f32, chance: f32, minRate: f32, maxRate: f32 })),
});

const alphaMaps = list(struct<AlphaMap>({ code: u32, textureId: u32 }));

const terrainTex = struct<TerrainTex>({
  terrainType: u32,
  textureId: u32,
  tiling: u32,
  maxBright: u32,
  minBright: u32,
  maxSaturate: u32,
  minSaturate: u32,
  maxHue: u32,
  minHue: u32,
  detailTiling: u32,
  detailTextureId: u32,
});

const texMerge = struct<TexMerge>({
  baseTexSize: u32,
  cornerMaps: alphaMaps,
  sideMaps: alphaMaps,
  roadMaps: alphaMaps,
  terrainTextures: list(terrainTex),
});

const misc = struct<RegionMisc>({
  version: u32,
  gameMapId: u32,
  autotestMapId: u32,
  autotestMapSize: u32,
  clearCellId: u32,
  clearMonsterId: u32,
});

function regionFields(text: Layout<string>): Layout<Omit<Region, 'terminatedStrings'>> {
  return struct<Omit<Region, 'terminatedStrings'>>({
    id: u32,
    regionNumber: u32,
    version: u32,
    name: text,
    land,
    time: struct<GameTime>({
      zeroTimeOfYear: f64,
      zeroYear: u32,
      dayLength: f32,
      daysPerYear: u32,
      yearSpec: text,
      timesOfDay: list(struct({ start: f32, isNight: bool32, name: text })),
      weekDays: list(text),
      seasons: list(struct({ startDay: u32, name: text })),
    }),
    partsMask: u32,
    sky: ({ partsMask }) => (partsMask & RegionPart.sky ? sky(text) : undefined),
    sounds: ({ partsMask }) => (partsMask & RegionPart.sounds ? list(ambientTable) : undefined),
    sceneTypes: ({ partsMask }) =>
      partsMask & RegionPart.sceneTypes ? list(struct<SceneType>({ soundIndex: u32, scenes: list(u32) })) : undefined,
    terrainTypes: list(struct<TerrainType>({ name: text, color: u32, sceneTypes: list(u32) })),
    landSurfType: only(0, 'land surface type'),
    texMerge,
    misc: ({ partsMask }) => (partsMask & RegionPart.misc ? misc : undefined),
  });
}

export const region: Layout<Region> = {
  bytesMin: 0,
  read(r) {
    const terminated = new Set<number>();
    const fields = regionFields(pstrings(terminated)).read(r);
    return terminated.size > 0 ? { ...fields, terminatedStrings: [...terminated] } : fields;
  },
  write: (w, value) => regionFields(pstrings(new Set(value.terminatedStrings))).write(w, value),
};
