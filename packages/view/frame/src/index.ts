export { chooseSound, type SoundCue } from './effects/hook-runner.ts';
export { createEffectsPlayer } from './effects/player.ts';
export {
  type Camera,
  HORIZON_METERS,
  NEAR_METERS,
  pictureToWorldOf,
  type Rect,
  toClip,
  viewProjectionOf,
} from './camera.ts';
export { createFrameDescriber } from './describe.ts';
export { type Lighting, LUMA, mix } from './lighting.ts';
export { makeNoise, shiftsAt } from './noise.ts';
export type { Spray } from './particles.ts';
export { type Actor, createScene, type Scene } from './scene.ts';
export { type Sketch, SKETCH_NEARNESS, type SketchPass } from './sketches.ts';
export type { Glow } from './sprites.ts';
export { makeMipmaps, type Mipmaps, premultiply } from './mipmaps.ts';
export {
  createSlownessWatch,
  forRasteriser,
  isEmulated,
  type Preset,
  presetFor,
  type Quality,
  qualityForDevice,
  type ShadowSetting,
  VIEW_CHUNKS_MAX,
} from './quality.ts';
export { INSTANCE_FLOATS_MAX } from './batches.ts';
export type {
  Mask,
  ModelsPass,
  Pass,
  PicturePass,
  PortalsPass,
  ShadowPass,
  SkyPass,
  TerrainPass,
  WaterPass,
} from './passes.ts';
export type { Backend, DrawCounts, Frame, Images, Renderer, RendererOptions } from './renderer.ts';
export type { Batch, SpriteRun, TerrainDraw } from './visible.ts';
export { STREET_LAMPS_MAX } from './outdoors.ts';
export { PLANE_DEPTH_SCALE, RIPPLES_MAX } from './water.ts';
export { heightOnTiles, planTiles, rangeOf, tileAt, type Tiling, vantageOver } from './tiles.ts';
