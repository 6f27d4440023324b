export { type AmbientSound, loadAmbience } from './effects/ambience.ts';
export { chooseSound, type SoundCue } from './effects/performance.ts';
export { createEffectsPlayer } from './effects/player.ts';
export { type Camera, NEAR_METERS, type Rect, toClip, viewProjectionOf } from './frame/camera.ts';
export { createFrameDescriber } from './frame/describe.ts';
export type { Spray } from './frame/particles.ts';
export { type Actor, createScene, type Scene } from './frame/scene.ts';
export type { Glow } from './frame/sprites.ts';
export { loadDyedPixels } from './mesh/dye.ts';
export { addEffects } from './mesh/effects.ts';
export { describeInterior, type Interior, type Room, type RoomOpening, wingOf } from './mesh/interior.ts';
export { type ImageUse, MaterialFlag, type MeshSource, WrapFlags } from './mesh/materials.ts';
export { makeMipmaps, type Mipmaps, premultiply, solidPixels } from './mesh/mipmaps.ts';
export { type MeshedModel, meshModel, type ModelRole } from './mesh/model.ts';
export { loadProps, type Props } from './mesh/props.ts';
export { meshPackedModel, varyModel } from './mesh/packed.ts';
export { loadCommand } from './mesh/rig.ts';
export { meshSea, type Sea, seaBeyond, type WorldEdge, worldEdgesOf } from './mesh/sea.ts';
export {
  FIRST_MASK_LAYER,
  meshTerrain,
  TERRAIN_VERTEX_BYTES,
  TERRAIN_VERTEX_LAYOUT,
  terrainLayersOf,
  type TerrainMesh,
} from './mesh/terrain.ts';
export { meshWing, type Wing } from './mesh/wing.ts';
export {
  createSlownessWatch,
  type Preset,
  presetFor,
  type Quality,
  qualityForDevice,
  type ShadowSetting,
  VIEW_LANDBLOCKS_MAX,
} from './quality.ts';
export { INSTANCE_FLOATS_MAX } from './frame/batches.ts';
export type { Mask, ModelsPass, Pass, PortalsPass, ShadowPass, SkyPass } from './frame/passes.ts';
export type { Backend, DrawCounts, Frame, Images, Renderer, RendererOptions } from './frame/renderer.ts';
export type { Batch, SpriteRun, TerrainDraw } from './frame/visible.ts';
export { STREET_LAMPS_MAX } from './frame/outdoors.ts';
export { type Mesh, type Range, VERTEX_BYTES, VERTEX_LAYOUT } from './mesh/mesh.ts';
