import { type Limits, MODEL_LIMITS } from '../limits.ts';

/** A scene is sent in pieces, so it may be far larger than a model. */
export const SCENE_LIMITS: Limits = {
  ...MODEL_LIMITS,
  triangles: 2_000_000,
  nodes: 200_000,
  /** The smallest quality preset holds 768 images, the players' among them. */
  textures: 512,
  'files beside it': 4096,
  'MiB in one file': 1024,
  'MiB in all its files': 2048,
  'numbers in its accessors': 256_000_000,
};
