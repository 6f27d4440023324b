export type { BuildingPlan, MaterialLayer, MaterialRecipe, Storey, StoreyStyle } from '@portalspace/sdk';
export { MATERIALS } from './built-in-materials.ts';
export { faultInPlan, materialsOfPlan, PLAN_DEFAULTS, PLAN_LIMITS, type PlanFault, styleOf } from './check-plan.ts';
export {
  type Cell,
  type Edge,
  type Flight,
  nameOfCell,
  PLAN_CELL_METERS,
  PlanGrid,
  ROOM_USES,
  type RoomUse,
  sizeOfPlan,
  STAIR_MARKS,
  step,
  STOREY_METERS,
} from './grid.ts';
export {
  faultInMaterial,
  faultInMaterialName,
  LAYER_DEFAULTS,
  LAYER_RANGES,
  LAYERS_MAX,
  MATERIAL_METERS,
  MATERIALS_MAX,
  rgbOfColor,
} from './materials.ts';
export { cellsOf, cutIntoRectangles, holds, type Rectangle, roomsOfGrid } from './rectangles.ts';
export {
  type BuildingSite,
  type BuildingWork,
  FLOOR_LIFT_METERS,
  footprintOf,
  freeSlot,
  moveWithSite,
  placeInSite,
  roomCellOf,
  type SavedBuilding,
  siteOfSaved,
  type SlotOwner,
  SLOTS_MAX,
  worksOfBuilding,
} from './sites.ts';
