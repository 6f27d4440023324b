export { type AmbientSound, loadAmbience } from './effects/ambience.ts';
export { chooseSound, type SoundCue } from './effects/performance.ts';
export { createEffectsPlayer } from './effects/player.ts';
export { type Camera, NEAR_METERS, toClip } from './frame/camera.ts';
export { createFrameDescriber } from './frame/describe.ts';
export { MATRIX_FLOATS } from './frame/matrices.ts';
export type { Spray } from './frame/particles.ts';
export { advancePlayback, paceOf, partFrameOf, playingSeconds } from './frame/pose.ts';
export { type Actor, createScene, type Scene } from './frame/scene.ts';
export type { Glow } from './frame/sprites.ts';
export type { DrawCounts } from './gpu/pass.ts';
export { createRenderer } from './gpu/renderer.ts';
export type { Images } from './gpu/textures.ts';
export { loadDyedPixels } from './mesh/dye.ts';
export { addEffects } from './mesh/effects.ts';
export { describeInterior, type Interior, type Room, wingOf } from './mesh/interior.ts';
export type { ImageUse, MeshSource } from './mesh/materials.ts';
export { makeMipmaps, type Mipmaps, premultiply, solidPixels } from './mesh/mipmaps.ts';
export { type MeshedModel, meshModel, type ModelRole } from './mesh/model.ts';
export { loadProps, type Props } from './mesh/props.ts';
export { meshPackedModel, varyModel } from './mesh/packed.ts';
export { loadCommand } from './mesh/rig.ts';
export { meshSea, type Sea, seaBeyond, type WorldEdge, worldEdgesOf } from './mesh/sea.ts';
export { FIRST_MASK_LAYER, meshTerrain, terrainLayersOf, type TerrainMesh } from './mesh/terrain.ts';
export { meshWing, type Wing } from './mesh/wing.ts';
export {
  createSlownessWatch,
  type Preset,
  presetFor,
  type Quality,
  qualityForDevice,
  VIEW_LANDBLOCKS_MAX,
} from './quality.ts';
