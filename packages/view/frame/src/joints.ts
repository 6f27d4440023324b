// The matrices that move a model's vertices.
import { type Playback, poseParts, withAncestors } from '@portalspace/animation';
import {
  add,
  cross,
  dot,
  magnitude,
  MATRIX_FLOATS,
  multiplyMatrices,
  normalize,
  type Rig,
  scaleOf,
  times,
  type Vec3,
} from '@portalspace/space';
import { type ModelLevel, turnsToCamera } from '@portalspace/space/scene';

type Joints = ModelLevel['joints'];

/** Turns an eye-relative matrix so that its −y side faces the eye: wholly, or about one of its own axes. */
function turnToCamera(matrices: Float32Array, at: number, mode: number): void {
  const column = (i: number): Vec3 => [matrices[at + i], matrices[at + 4 + i], matrices[at + 8 + i]];
  const away = normalize(column(3));
  const pivot = mode === 2 ? normalize(cross(cross(away, [0, 0, 1]), away)) : normalize(column(mode - 3));
  const level = normalize(add(away, times(pivot, -dot(away, pivot))));
  if (magnitude(pivot) * magnitude(level) === 0) return;
  const turned = cross(pivot, level);
  const axes =
    mode === 3 ? [pivot, level, turned] : mode === 4 ? [turned, pivot, level] : [times(turned, -1), level, pivot];
  const scale = scaleOf(matrices, at);
  axes.forEach((axis, i) => axis.forEach((value, row) => (matrices[at + 4 * row + i] = value * scale)));
}

/** Parts that move no vertex, such as a rig's handles, are never posed. */
const partsByJoints = new WeakMap<Joints, number[]>();

function partsOf(rig: Rig, joints: Joints): number[] {
  let parts = partsByJoints.get(joints);
  if (!parts) {
    parts = withAncestors(
      rig,
      joints.map(({ part }) => part),
    );
    partsByJoints.set(joints, parts);
  }
  return parts;
}

/** Writes a matrix for each joint, given the model's own, which is relative to the eye. */
export function poseJoints(
  out: Float32Array,
  at: number,
  { rig, joints, matrix, playback }: { rig: Rig; joints: Joints; matrix: Float32Array; playback: Playback },
): void {
  const matrices = poseParts(rig, playback, partsOf(rig, joints), matrix);
  let to = at;
  for (const { part, mode, bind } of joints) {
    const from = part * MATRIX_FLOATS;
    if (bind) multiplyMatrices(out, to, matrices, from, bind);
    else for (let i = 0; i < MATRIX_FLOATS; i++) out[to + i] = matrices[from + i];
    if (turnsToCamera(mode)) turnToCamera(out, to, mode);
    to += MATRIX_FLOATS;
  }
}
