export type { RandomAccess } from './container/chains.ts';
export type { DatEntry } from './container/directory.ts';
export { type DatHeader, type DatRole, roleOf } from './container/header.ts';
export { accessBytes, type DatFile, openDat } from './container/reader.ts';
export { writeDat } from './container/writer.ts';
export { DatError, type DatErrorCode } from './errors.ts';
export { CHAR_GEN_ID, type DatKind, ITERATION_ID, REGION_ID } from './ids.ts';
export { checkImageSize, createRowDecoder, type DecodeOptions, decodePixels } from './pixels/decode.ts';
export { isIndexed, PixelFormat } from './pixels/formats.ts';
export {
  type Animation,
  type Clip,
  type Motion,
  MotionCommand,
  motionKey,
  type MotionTable,
  NON_COMBAT_STYLE,
  type Pose,
} from './records/animation.ts';
export type { BspNode } from './records/bsp.ts';
export type { Body, CharGen, Gear, Heritage, Swaps } from './records/characters.ts';
export type { ClothingTable, Dye, PalSet, PartSwap } from './records/clothing.ts';
export type {
  ParticleEmitter,
  PhysicsScript,
  PhysicsScriptTable,
  SoundNode,
  SoundTable,
  Wave,
} from './records/effects.ts';
export {
  type CellStruct,
  type DegradeLevel,
  type Environment,
  type GfxObj,
  type GfxObjDegradeInfo,
  GfxObjFlag,
  type Polygon,
  Sides,
  Stippling,
  type Uv,
  type Vertex,
} from './records/geometry.ts';
export { type HookRecord, HookType } from './records/hooks.ts';
export {
  type Building,
  type BuildingPortal,
  type CellPortal,
  type EnvCell,
  EnvCellFlag,
  type LandBlock,
  type LandBlockInfo,
  PortalFlag,
} from './records/landblock.ts';
export {
  type Palette,
  type RenderSurface,
  type Surface,
  type SurfaceTexture,
  SurfaceType,
} from './records/materials.ts';
export type { Stab } from './records/primitives.ts';
export {
  type AlphaMap,
  type GameTime,
  type Region,
  RegionPart,
  type SceneType,
  type TerrainTex,
  type TerrainType,
  type TexMerge,
} from './records/region.ts';
export type { Scene, SceneObject } from './records/scene.ts';
export { blankSetup, type Cylinder, type Light, PlacementKey, type Setup, SetupFlag } from './records/setup.ts';
export type { DayGroup, Sky, SkyKey, SkyObject, SkyOverride } from './records/sky.ts';
export { datOf, parseRecord, type RecordOf, type RecordType, recordTypeOf, writeRecord } from './records/table.ts';
