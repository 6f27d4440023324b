export type { AmbientSound, ParticlePath, Script, SoundChoice } from './effects.ts';
export {
  type Effects,
  type Emitter,
  type MeshedModel,
  type ModelLevel,
  type ModelUse,
  sphereAround,
  stillModelOf,
  turnsToCamera,
} from './model.ts';
export {
  brokenImage,
  type SceneHost,
  type ImageQuality,
  INDEXED_ALPHA_CUTOFF,
  type LazyImage,
  type NumberImage,
  type ServedTexture,
  solidImage,
  type SourceImage,
} from './images.ts';
export { mapsOf, type NumberMap, numberMaps, numberMapsThrough } from './maps.ts';
export { type Lamp, lamplightAt, strengthAt } from './lamps.ts';
export { LAND_COLORS, LAND_TILE_GUTTER, LandLayer, type LandVertex, writeLandVertex } from './land.ts';
export { type Material, MaterialFlag, WrapFlags } from './materials.ts';
export {
  createMeshBuilder,
  FINISH_FLOATS,
  type Mesh,
  type MeshBuilder,
  type MeshFinishes,
  type MeshMorphs,
  MORPH_FLOATS,
  packIndices,
  type Range,
  type Section,
  VERTEX_BYTES,
  VERTEX_LAYOUT,
} from './mesh.ts';
export { meshPackedModel, varyModel } from './packed.ts';
export { groupByModel, type Props } from './props.ts';
export {
  CELLS_PER_WING,
  type Interior,
  interiorOf,
  type MeshedRoom,
  type RoomOpening,
  type RoomOutline,
  type SceneRoom,
  type Wing,
  wingOf,
} from './rooms.ts';
export { type Sea, seaBeyond, type WorldEdge } from './sea.ts';
export {
  CLEAR_WEATHER,
  type Daylight,
  daylightAt,
  type Sky,
  type SkyKey,
  type SkyObjectState,
  type SkyOverride,
  type Weather,
} from './sky.ts';
export {
  EMPTY_SCENE,
  type Environment,
  type MeshedGround,
  type MeshLibrary,
  type ScenePiece,
  type SceneSource,
} from './source.ts';
export {
  FIRST_MASK_LAYER,
  FIRST_WATER_LAYER,
  coverWithWater,
  floodTerrain,
  meshWaterLevels,
  LAST_WATER_LAYER,
  levelPatch,
  type Mask,
  MASKS_MAX,
  meshTerrain,
  plainPainter,
  ROAD_LAYER,
  type SquarePaint,
  TERRAIN_VERTEX_BYTES,
  TERRAIN_VERTEX_LAYOUT,
  type TerrainMesh,
  type TerrainPainter,
} from './terrain.ts';
export {
  anchorOfTile,
  boundsOfTile,
  CANOPY_TINT,
  FINEST_SQUARE_METERS,
  GROUND_LOOK_FLOATS,
  GroundLook,
  hemOf,
  type LandTile,
  LAST_BUILT_LEVEL,
  reachOfTile,
  packDepth,
  SKIRT_LINES,
  squareMetersOf,
  TILE_ANCHOR_METERS,
  TILE_DEPTH_METERS,
  TILE_IMAGE_METERS,
  TILE_SLIDE_STEPS,
  type TileAddress,
  tileIndices,
  TileLayer,
  type TileSheet,
  writeTileVertex,
} from './tiles.ts';
