import type { Playback } from '@portalspace/animation';
import { MATRIX_FLOATS, type Placement, subtract, type Vec3, writeMatrix } from '@portalspace/space';
import type { PlacedActor } from './actors.ts';
import type { Batcher, Instances, Look } from './batches.ts';
import type { Camera } from './camera.ts';
import type { Preset } from './quality.ts';
import type { Scene } from './scene.ts';
import type { Sprite } from './sprites.ts';

/** What every draw set of one frame is gathered from. */
export interface Gathering {
  scene: Scene;
  camera: Camera;
  preset: Preset;
  batcher: Batcher;
  actors: PlacedActor[];
  sprites: Sprite[];
  /** Default animations all run on the one clock. */
  playback: Playback;
}

const NO_OFFSET: Vec3 = [0, 0, 0];

export function instanceOf(
  { camera, playback }: Gathering,
  { origin, rotation, scale }: Placement,
  look: Look,
): Instances {
  const matrices = new Float32Array(MATRIX_FLOATS);
  writeMatrix(matrices, 0, rotation, scale, ...subtract(origin, camera.eye));
  return { matrices, offset: NO_OFFSET, look, playback };
}
