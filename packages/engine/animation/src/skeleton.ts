// Takes a pose from each part's own space into the model's.
import {
  cross,
  dot,
  type Transform,
  magnitude,
  MATRIX_FLOATS,
  multiplyMatrices,
  NO_ROTATION,
  POSE_FLOATS,
  type Rig,
  rotationOfMatrix,
  type Skeleton,
  type Vec3,
  writeMatrix,
} from '@portalspace/space';
import { withAncestors } from './anatomy.ts';
import type { Playback } from './playback.ts';
import { samplePose } from './sampling.ts';

const IDENTITY = Float32Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0);

const local = new Float32Array(MATRIX_FLOATS);
const rotation = { w: 1, x: 0, y: 0, z: 0 };

/**
 * Writes each part's matrix at its own index in `matrices`. `parts` come from `withAncestors`. `root` places the whole
 * model, and without it the matrices are in the model's space.
 */
export function composePose(
  matrices: Float32Array,
  { parents }: Skeleton,
  pose: Float64Array,
  parts: readonly number[],
  root: Float32Array = IDENTITY,
): void {
  for (const part of parts) {
    const at = part * POSE_FLOATS;
    rotation.x = pose[at + 3];
    rotation.y = pose[at + 4];
    rotation.z = pose[at + 5];
    rotation.w = pose[at + 6];
    writeMatrix(local, 0, rotation, 1, pose[at], pose[at + 1], pose[at + 2]);
    for (let row = 0; row < MATRIX_FLOATS; row += 4) {
      local[row] *= pose[at + 7];
      local[row + 1] *= pose[at + 8];
      local[row + 2] *= pose[at + 9];
    }
    const parent = parents?.[part] ?? -1;
    if (parent < 0) multiplyMatrices(matrices, part * MATRIX_FLOATS, root, 0, local);
    else multiplyMatrices(matrices, part * MATRIX_FLOATS, matrices, parent * MATRIX_FLOATS, local);
  }
}

/** Leaves out a matrix's scale. A mirror image counts as mirrored along its own x, and a flattened one as not turned. */
function frameOfMatrix(matrices: Float32Array, at: number): Transform {
  const column = (i: number): Vec3 => [matrices[at + i], matrices[at + 4 + i], matrices[at + 8 + i]];
  const axes = [column(0), column(1), column(2)];
  const volume = dot(cross(axes[0], axes[1]), axes[2]);
  if (volume === 0) return { origin: column(3), rotation: NO_ROTATION };
  axes.forEach((axis, i) => {
    const scale = magnitude(axis) * (i === 0 ? Math.sign(volume) : 1);
    axis.forEach((value, row) => (local[4 * row + i] = value / scale));
  });
  return { origin: column(3), rotation: rotationOfMatrix(local, 0) };
}

/** Room to pose one rig at a time. */
let buffers = { pose: new Float64Array(), matrices: new Float32Array() };

/** Samples these parts and composes them. The matrices that it returns are valid until its next call. */
export function poseParts(rig: Rig, playback: Playback, parts: readonly number[], root?: Float32Array): Float32Array {
  const { length } = rig.rest;
  if (buffers.pose.length < length) {
    buffers = { pose: new Float64Array(length), matrices: new Float32Array((length / POSE_FLOATS) * MATRIX_FLOATS) };
  }
  samplePose(buffers.pose, rig, playback, parts);
  composePose(buffers.matrices, rig, buffers.pose, parts, root);
  return buffers.matrices;
}

/** Where a part is in its model at this moment. Nothing if the model has no such part. */
export function partFrameOf(rig: Rig, playback: Playback, part: number): Transform | undefined {
  if (part < 0 || part * POSE_FLOATS >= rig.rest.length) return undefined;
  return frameOfMatrix(poseParts(rig, playback, withAncestors(rig, [part])), part * MATRIX_FLOATS);
}
