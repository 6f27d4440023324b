export { ACCOUNT_PATH, type AccountSummary, inviteCodeIn, LinkKey, PASSWORD_LENGTH, TOKEN_HEADER } from './account.ts';
export {
  ASSET_FORMAT,
  type AssetImage,
  BATCH_BYTES_MAX,
  BATCH_IMAGES_MAX,
  BATCH_RECORDS_MAX,
  decodeAnswers,
  decodeModelFile,
  encodeModelFile,
  MODEL_FILES,
  type ModelFile,
  modelFilePath,
  encodeAnswers,
  IMAGE_SIZES,
  type ImageAnswer,
  imageKey,
  type ImageRequest,
  imagesPath,
  parseImagesQuery,
  parseRecordsQuery,
  type RecordAnswer,
  type RecordBatch,
  recordsPath,
  worldFilePath,
} from './assets.ts';
export { fits, shorten } from './characters.ts';
export { BitReader, BitWriter } from './bits.ts';
export {
  FAR_PERIOD_TICKS,
  HEADING_STEPS,
  ORIGIN_REACH_METERS,
  POSITION_STEPS_PER_METER,
  RATE,
  readUpdate,
  State,
  STATE_LENGTH,
  Tier,
  writePlacement,
  writeUpdate,
  writeWhole,
} from './entity-state.ts';
export {
  type Blueprint,
  type Brush,
  BRUSH_LIFT_METERS_MAX,
  BRUSH_METERS_MAX,
  BUILD_API_PATH,
  type BuildCatalogue,
  type BuildField,
  type BuildHistory,
  type BuildOrder,
  type BuildReceipt,
  type BuildSuggestions,
  BUILT_KEY_PREFIX,
  type BuiltPlacement,
  GROUP_SIZE_MAX,
  isRequired,
  chunkOfPlacement,
  type GroundType,
  LISTED_CHUNKS_MAX,
  type MapVertex,
  verticesUnder,
  type ListedPlacement,
  type ListedTree,
  type TreeVersions,
  type PlacementChange,
  type PlacementLook,
  type PrefabPiece,
  SCALE_RANGE,
  startingProps,
  startingValue,
  UPLOAD_LIMITS,
  UPLOAD_PIECE_BYTES,
  type UploadReceipt,
  UPLOADS_PATH,
} from './build.ts';
export { dispatch, type Handlers } from './dispatch.ts';
export { FACE_ELEMENT_ID, type PageFace } from './face.ts';
export { accepts, object } from './fields.ts';
export { fillMessages } from './forms.ts';
export { CLIENT_FRAME_BYTES_MAX, clientFrames, serverFrames } from './frames.ts';
export { inputOf } from './hot-frames.ts';
export { completeIntent, type Intent, packIntent, unpackIntent } from './inputs.ts';
export {
  isTile,
  MAP_PATH,
  MAP_SEA_COLOR,
  type MapNow,
  type MapOverview,
  type MapSpot,
  TILE_LEVEL_MAX,
  TILE_PIXELS,
  type TileAddress,
  tileMeters,
  tilePath,
} from './map.ts';
export {
  ASSETS_PATH,
  INVITE_HEADER,
  WORLD_HEADER,
  type ClientMessage,
  clientMessages,
  COUNTER_MODULUS,
  DELAY_STEPS_PER_TICK,
  type EventData,
  eventMessage,
  events,
  LEVER_STEPS,
  LINE_LENGTH_MAX,
  NAME_LENGTH_MAX,
  PROTOCOL_VERSION,
  ROTATION_STEPS,
  type ServerMessage,
  SOCKET_PATH,
  TICKS_PER_SECOND,
} from './messages.ts';
export {
  type MotorFields,
  type MotorSettings,
  type MotorValues,
  walkerFields,
  ROOT_STEP_MAX,
  ROOT_STEPS_MAX,
  ROOT_WAIT_TICKS_MAX,
  type RootMotion,
} from './motor-fields.ts';
export { foldName, tidyName } from './names.ts';
export { roundOrientation, writeOrientation } from './orientations.ts';
export { PICTURE_SIDE_MAX, PICTURE_SIZE, type Sight } from './pictures.ts';
export { SnapshotReader, unwrapCounter } from './snapshot-reader.ts';
export {
  elements,
  FIELD_ID_LENGTH_MAX,
  FIELD_LENGTH_MAX,
  ROUTE_POINTS_MAX,
  flattenElements,
  type Look,
  type UiElement,
  USUAL_VIEW,
} from './ui.ts';
export {
  ADMIN_ACTIONS,
  ADMIN_API_PATH,
  type AdminInvite,
  type AdminNode,
  type AdminOrder,
  type AdminOverview,
  type AdminPlayer,
  type AdminSanction,
  type AdminSpectator,
  SAMPLES_MAX,
  type VitalsSample,
} from './admin.ts';
export {
  imageUseOf,
  SHELF_INDEX_PATH,
  type ShelfIndex,
  ShelfKey,
  type ShelfPack,
  shelfPackPath,
  SOLO_ATTRIBUTE,
} from './shelves.ts';
export * from './inspect.ts';
export {
  hasScripts,
  idOfHolder,
  isSameText,
  type PrefabPart,
  readScriptError,
  type SavedScript,
  SCRIPT_CALLS,
  SCRIPT_FILE,
  SCRIPT_LANGUAGES,
  SCRIPT_LENGTH_MAX,
  type ScriptActivity,
  type ScriptHolder,
  type ScriptLine,
  type ScriptReport,
  type ScriptText,
} from './scripts.ts';
export { AVATAR_LIMITS, AVATAR_PATH, type AvatarReceipt } from './outfits.ts';
export {
  codeOfValue,
  defaultOf,
  FIRED,
  parameterNamesOf,
  PARAMETERS_MAX,
  type ParameterValue,
  valueOfCode,
  writeParameter,
} from './parameters.ts';
