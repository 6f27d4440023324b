export {
  carriersOf,
  describeHumanoid,
  framesOfPose,
  humanoidOfNumberedParts,
  type PartFrame,
  partsUnder,
  rotationAt,
} from './anatomy.ts';
export { type Calendar, dayAt, DEFAULT_CALENDAR, parseHour } from './calendar.ts';
export {
  type BuildingShell,
  type Chunk,
  type ChunkLight,
  emptyChunk,
  type ModelKey,
  type Opening,
  type Placement,
  type Room,
  roomContains,
} from './chunk.ts';
export { chooseClips } from './clip-names.ts';
export {
  type Bounds,
  CELL_METERS,
  cellKeyOf,
  cellOf,
  CELLS_PER_SIDE,
  CHUNK_KEY_MAX,
  CHUNK_METERS,
  chunkAlong,
  chunkAt,
  type ChunkKey,
  chunkKey,
  chunkOf,
  chunkOfRoom,
  chunksAround,
  chunksWithin,
  columnOf,
  distanceToChunk,
  FIRST_INDOOR_CELL,
  formatChunk,
  isIndoors,
  isWithin,
  originOf,
  outdoorCellAt,
  OUTDOORS,
  type Point,
  type Position,
  rowOf,
  shareChunk,
  touchesChunk,
  WORLD_REACH_METERS,
} from './coordinates.ts';
export {
  createGroundSample,
  Diagonal,
  type GroundEdit,
  type GroundGrid,
  type GroundPatch,
  type GroundSample,
  sampleGround,
  waterLevelOn,
} from './ground.ts';
export { gridOf, visitGroundTriangles } from './ground-grid.ts';
export type {
  Constraint,
  Expression,
  ExpressionKind,
  Figure,
  Gaze,
  GazeRange,
  MorphTarget,
  PieceMorph,
  SpringCollider,
  SpringJoint,
  VrmMeta,
} from './figure.ts';
export type { Hook } from './hooks.ts';
export {
  CHAIR_METERS,
  type BoneMap,
  fingersOf,
  HUMAN_BONES,
  type HumanBone,
  type Humanoid,
  humanParentOf,
  missingBonesOf,
  OUR_FIGURE,
  REQUIRED_BONES,
  SIDES,
} from './humanoid.ts';
export { MATRIX_FLOATS, multiplyMatrices, rotationOfMatrix, scaleOf, writeMatrix } from './math/matrices.ts';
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
export type { Transform, Plane, Quat, Sphere, Vec3 } from './math/shapes.ts';
export {
  add,
  applyTransform,
  combineRotations,
  inverseRotation,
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
  rotationBetween,
  rotationOfHeading,
  subtract,
  times,
} from './math/vectors.ts';
export { changedId, datModelName, MODEL_NAME_LENGTH_MAX, type ModelChange } from './model-changes.ts';
export type { ModelFacts } from './model-facts.ts';
export {
  bundledModelName,
  hasModelExtension,
  HUMAN_MOTION_TABLE,
  HUMAN_SETUPS,
  type ModelAddress,
  isModelFile,
  ONLY_CLIPS,
  resolveModelName,
  UPLOAD_PREFIX,
  revisedModelName,
  revisionOfModel,
} from './model-names.ts';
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
export { createPacer, type Pacer, type Pause } from './pacer.ts';
export {
  JOINTS_PER_VERTEX,
  type ModelNode,
  type ModelPiece,
  outlineOfRig,
  type PackedModel,
  type PackedRig,
  POSE_FLOATS,
  type PoseClip,
  type Rig,
  rigOfPacked,
  type RootTrack,
  type Skeleton,
  type Wrap,
} from './packed-model.ts';
export { type Finish, type FinishMap, type MapRole, NEUTRAL_MAPS, type Toon } from './finish.ts';
export { type Pixels, rgbOf } from './pixels.ts';
export {
  CELL_NOTATION,
  formatMapCoordinates,
  formatPlace,
  formatPosition,
  METRE_NOTATION,
  type Notation,
  parsePlace,
  type Place,
  PLACE_EXAMPLES,
  titleOfPlace,
} from './places.ts';
export type { RuledLand, RulesWork } from './ruled-land.ts';
export { SCULPTED_SIDE, type SculptedCell } from './sculpted.ts';
export { createSourceTerrain } from './source-terrain.ts';
export {
  type ChunkOptions,
  type CollisionGeometry,
  FLAT_METERS,
  MARKER_KEY_PREFIX,
  type ModelLibrary,
  NO_MODELS,
  type Round,
  type SourceDescription,
  type WorldSource,
} from './source.ts';
export type { Ground, GroundFailure, Terrain } from './terrain.ts';
export { groundEditsFileOf, type RemoteFiles, type WorldFiles } from './world-files.ts';
export {
  GROWTH_METERS_MIN,
  type MapFace,
  type MapFigure,
  type MapLooks,
  type MapPlan,
  plainMapLooks,
} from './map-looks.ts';
export { MOVING_ROLES, type MovingRole, type VehiclePart } from './vehicle-parts.ts';
export {
  type Attire,
  type ComposedOutfit,
  composeOutfit,
  fitsBody,
  isBundledItem,
  mergeAttire,
  OUTFIT_DYES,
  OUTFIT_SLOTS,
  type OutfitDye,
  type OutfitSlot,
  SPECIAL_ITEMS,
  type WardrobeItem,
  withNodesShown,
  type WornOutfit,
} from './outfits.ts';
export { BUNDLED_WARDROBE, type BundledItem } from './wardrobe.ts';
export {
  besideLine,
  boundsAround,
  directionOfLine,
  evenLine,
  lengthOfLine,
  type Line,
  metersBetween,
  nearestOnLine,
  simplifyLine,
  partOfLine,
  pointBetween,
  shareAlong,
  splineThrough,
  type Spot,
  turnBetweenLines,
} from './math/lines.ts';
export {
  type BuiltRoad,
  type BuiltRoads,
  type Door,
  type Pavement,
  type Road,
  ROAD_LIMITS,
  ROAD_REACH_METERS,
  type RoadArea,
  type RoadMap,
  type RoadWork,
  type Town,
} from './roads.ts';
export {
  type ChunkEdit,
  chunksUnderPad,
  FIRST_BUILDING_KEY,
  FIRST_SLOT_CELL,
  isCleared,
  levelOnPads,
  metersFromPad,
  type Pad,
  padsIn,
  revisionWith,
  splitRevision,
  vertexEditsIn,
  type Work,
  worksIn,
} from './works.ts';
