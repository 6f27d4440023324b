// Takes a pose from each part's own space into the model's.
import {
  cross,
  dot,
  type Transform,
  magnitude,
  MATRIX_FLOATS,
  NO_ROTATION,
  POSE_FLOATS,
  type Rig,
  rotationOfMatrix,
  type Skeleton,
  type Vec3,
} from '@portalspace/space';
import { withAncestors } from './anatomy.ts';
import type { Playback } from './playback.ts';
import { samplePose } from './sampling.ts';

const IDENTITY = Float32Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0);

const local = new Float32Array(MATRIX_FLOATS);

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
  // A crowd has ten thousand parts, so this spells out what `writeMatrix` and `multiplyMatrices` do.
  for (let i = 0; i < parts.length; i++) {
    const part = parts[i];
    const at = part * POSE_FLOATS;
    const east = pose[at];
    const north = pose[at + 1];
    const up = pose[at + 2];
    const x = pose[at + 3];
    const y = pose[at + 4];
    const z = pose[at + 5];
    const w = pose[at + 6];
    const wide = pose[at + 7];
    const deep = pose[at + 8];
    const tall = pose[at + 9];
    const s = 2 / (w * w + x * x + y * y + z * z);
    const xx = wide * (1 - s * (y * y + z * z));
    const xy = deep * s * (x * y - w * z);
    const xz = tall * s * (x * z + w * y);
    const yx = wide * s * (x * y + w * z);
    const yy = deep * (1 - s * (x * x + z * z));
    const yz = tall * s * (y * z - w * x);
    const zx = wide * s * (x * z - w * y);
    const zy = deep * s * (y * z + w * x);
    const zz = tall * (1 - s * (x * x + y * y));
    const parent = parents !== undefined && part < parents.length ? parents[part] : -1;
    const outer = parent < 0 ? root : matrices;
    let from = parent < 0 ? 0 : parent * MATRIX_FLOATS;
    for (let to = part * MATRIX_FLOATS, end = to + MATRIX_FLOATS; to < end; to += 4, from += 4) {
      const a = outer[from];
      const b = outer[from + 1];
      const c = outer[from + 2];
      matrices[to] = a * xx + b * yx + c * zx;
      matrices[to + 1] = a * xy + b * yy + c * zy;
      matrices[to + 2] = a * xz + b * yz + c * zz;
      matrices[to + 3] = a * east + b * north + c * up + outer[from + 3];
    }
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
