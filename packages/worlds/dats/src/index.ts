export { type Cell, loadCell, loadCellShape } from './cells.ts';
export { type Landblock, loadLandblock } from './landblock.ts';
export { loadOutfit, loadShade, type Outfit, type PaletteRange } from './outfit.ts';
export { hasPhysicsPolygons, loadModel, type Model, type ModelPart, restingPoint } from './model.ts';
export { createRecords, memorySource, type RecordFailure, type Records, type RecordSource } from './records.ts';
export { blendCell, type BlendLayer, type CellBlend, ROAD_TYPE, terrainTextureOf } from './terrain/blend.ts';
export { type GroundEdit, groundOfVertex, layGroundEdits, replaceGround, type VertexGround } from './terrain/edits.ts';
export {
  groundOfPatch,
  isWaterType,
  loadTerrainPatch,
  roadOf,
  sceneSlotOf,
  splitsSouthWestToNorthEast,
  type TerrainPatch,
  terrainTypeOf,
  terrainWord,
  vertexIndex,
  VERTICES_PER_SIDE,
  waterCorners,
} from './terrain/patch.ts';
export { createDatTerrain } from './terrain/query.ts';
export type { Region } from '@portalspace/dat';
export { hasHuman } from './human.ts';
export { createDatModels } from './collision.ts';
export {
  formatLandblock,
  infoRecordId,
  isOnMap,
  landblockOf,
  landblockOfCell,
  LANDBLOCKS_PER_SIDE,
  terrainRecordId,
  landblockAt,
  MAP_BOUNDS,
} from './map.ts';
export { calendarOf, chunkOfLandblock, createDatSource, type DatsDescription } from './source.ts';
export { openRemoteDats, type RemoteDats, remoteRecords, remoteSource, reviseRecords } from './remote.ts';
