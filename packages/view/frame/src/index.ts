export { chooseSound, type SoundCue } from './effects/hook-runner.ts';
export { createEffectsPlayer } from './effects/player.ts';
export { type Camera, NEAR_METERS, type Rect, toClip, viewProjectionOf } from './frame/camera.ts';
export { createFrameDescriber } from './frame/describe.ts';
export type { Spray } from './frame/particles.ts';
export { type Actor, createScene, type Scene } from './frame/scene.ts';
export type { Glow } from './frame/sprites.ts';
export { makeMipmaps, type Mipmaps, premultiply } from './mipmaps.ts';
export {
  createSlownessWatch,
  type Preset,
  presetFor,
  type Quality,
  qualityForDevice,
  type ShadowSetting,
  VIEW_CHUNKS_MAX,
} from './quality.ts';
export { INSTANCE_FLOATS_MAX } from './frame/batches.ts';
export type { Mask, ModelsPass, Pass, PortalsPass, ShadowPass, SkyPass } from './frame/passes.ts';
export type { Backend, DrawCounts, Frame, Images, Renderer, RendererOptions } from './frame/renderer.ts';
export type { Batch, SpriteRun, TerrainDraw } from './frame/visible.ts';
export { STREET_LAMPS_MAX } from './frame/outdoors.ts';
