export { type Cell, cellContains, loadCell, loadCellShape, type Opening, OUTDOORS } from './cells.ts';
export {
  CELL_METERS,
  cellOf,
  CELLS_PER_SIDE,
  columnOf,
  distanceToLandblock,
  FIRST_INDOOR_CELL,
  formatLandblock,
  infoRecordId,
  isIndoors,
  LANDBLOCK_METERS,
  landblockAt,
  type LandblockId,
  landblockOf,
  landblockOfCell,
  LANDBLOCKS_PER_SIDE,
  landblocksAround,
  originOf,
  outdoorCellAt,
  type Point,
  type Position,
  rowOf,
  terrainRecordId,
} from './coordinates.ts';
export { dayAt, type Daylight, daylightAt, dayLengthOf, rgbOf, type SkyObjectState } from './daylight.ts';
export { type BuildingShell, type Landblock, loadLandblock } from './landblock.ts';
export {
  clamp,
  cosDegrees,
  createRandom,
  exp,
  headingOf,
  lerp,
  log,
  mixBits,
  pow,
  sinDegrees,
  turnBetween,
} from './math/portable.ts';
export {
  add,
  applyFrame,
  combineRotations,
  cross,
  distanceFromPlane,
  dot,
  headingOfRotation,
  magnitude,
  NO_ROTATION,
  normalize,
  normalizeRotation,
  planeOf,
  rotate,
  rotationOfHeading,
  subtract,
  times,
} from './math/vectors.ts';
export {
  bundledModelName,
  hasHuman,
  HUMAN_SETUPS,
  type ModelAddress,
  resolveModelName,
  revisedModelName,
  revisionOfModel,
} from './model-names.ts';
export { changedId, datModelName, MODEL_NAME_LENGTH_MAX, type ModelChange } from './model-changes.ts';
export {
  isCyclic,
  type ModelVariant,
  NAMED_MOTIONS,
  type NamedMotion,
  shownCollision,
  shownNodes,
  splitVariant,
  variantModelName,
} from './model-variants.ts';
export { isTypoOf, nearest, nearestNames } from './nearest.ts';
export { loadOutfit, loadShade, type Outfit, type PaletteRange } from './outfit.ts';
export { hasPhysicsPolygons, loadModel, type Model, type ModelPart, restingPoint } from './model.ts';
export type { Placement } from './placement.ts';
export {
  formatMapCoordinates,
  formatPlace,
  formatPosition,
  parsePlace,
  type Place,
  PLACE_EXAMPLES,
  titleOfPlace,
} from './places.ts';
export {
  createRecords,
  memorySource,
  type RecordFailure,
  type Records,
  type RecordSource,
  type Result,
} from './records.ts';
export { blendCell, type BlendLayer, type CellBlend, ROAD_TYPE, terrainTextureOf } from './terrain/blend.ts';
export {
  type GroundEdit,
  groundOfVertex,
  layGroundEdits,
  type MapVertex,
  replaceGround,
  type VertexGround,
  verticesUnder,
} from './terrain/edits.ts';
export {
  createGroundSample,
  type GroundSample,
  isWaterType,
  loadTerrainPatch,
  roadOf,
  sampleGround,
  sceneSlotOf,
  splitsSouthWestToNorthEast,
  type TerrainPatch,
  terrainTypeOf,
  terrainWord,
  vertexIndex,
  VERTICES_PER_SIDE,
  waterCorners,
} from './terrain/patch.ts';
export { createDatTerrain, type Ground, type GroundFailure, type Terrain } from './terrain/query.ts';
export type { Quat, Region, Vec3 } from '@portalspace/dat';
export { Refusal } from './refusal.ts';
export {
  JOINTS_PER_VERTEX,
  type ModelNode,
  type ModelPiece,
  type Wrap,
  type PackedModel,
  POSE_FLOATS,
  type PoseClip,
} from './packed-model.ts';
