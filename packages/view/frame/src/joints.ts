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

interface Posing {
  rig: Rig;
  joints: Joints;
  /** The model's own, relative to the eye. */
  matrix: Float32Array;
  playback: Playback;
}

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

/** Writes a matrix for each joint. Without a `root`, they are in the model's space. */
function writeJoints(out: Float32Array, at: number, { rig, joints, playback }: Posing, root?: Float32Array): void {
  const matrices = poseParts(rig, playback, partsOf(rig, joints), root);
  for (let joint = 0, to = at; joint < joints.length; joint++, to += MATRIX_FLOATS) {
    const { part, bind } = joints[joint];
    const from = part * MATRIX_FLOATS;
    if (bind) multiplyMatrices(out, to, matrices, from, bind);
    else for (let i = 0; i < MATRIX_FLOATS; i++) out[to + i] = matrices[from + i];
  }
}

/** A figure's joints in its model's space, as of one revision of its playback. */
interface Kept {
  joints: Joints;
  revision: number;
  matrices: Float32Array;
}

/** One playback may pose several meshes, such as a body and its clothes. */
const keptByPlayback = new WeakMap<Playback, Kept[]>();
const KEPT_MAX = 8;

/** The picture and each shadow map share one pose, and so do the frames between two steps of a far figure. */
function keptJoints(posing: Posing, revision: number): Float32Array {
  const { joints, playback } = posing;
  let all = keptByPlayback.get(playback);
  if (!all) keptByPlayback.set(playback, (all = []));
  let kept: Kept | undefined;
  for (const other of all) if (other.joints === joints) kept = other;
  if (!kept) {
    kept = { joints, revision: -1, matrices: new Float32Array(joints.length * MATRIX_FLOATS) };
    if (all.push(kept) > KEPT_MAX) all.shift();
  }
  if (kept.revision !== revision) writeJoints(kept.matrices, 0, posing);
  kept.revision = revision;
  return kept.matrices;
}

/** Writes each of the matrices, moved by `root`. */
function placeJoints(out: Float32Array, at: number, root: Float32Array, matrices: Float32Array): void {
  for (let row = 0; row < MATRIX_FLOATS; row += 4) {
    const a = root[row];
    const b = root[row + 1];
    const c = root[row + 2];
    const d = root[row + 3];
    for (let from = 0, to = at + row; from < matrices.length; from += MATRIX_FLOATS, to += MATRIX_FLOATS) {
      out[to] = a * matrices[from] + b * matrices[from + 4] + c * matrices[from + 8];
      out[to + 1] = a * matrices[from + 1] + b * matrices[from + 5] + c * matrices[from + 9];
      out[to + 2] = a * matrices[from + 2] + b * matrices[from + 6] + c * matrices[from + 10];
      out[to + 3] = a * matrices[from + 3] + b * matrices[from + 7] + c * matrices[from + 11] + d;
    }
  }
}

/** Writes a matrix for each joint. */
export function poseJoints(out: Float32Array, at: number, posing: Posing): void {
  const { joints, matrix, playback } = posing;
  if (playback.revision === undefined || playback.pose) writeJoints(out, at, posing, matrix);
  else placeJoints(out, at, matrix, keptJoints(posing, playback.revision));
  for (let joint = 0; joint < joints.length; joint++)
    if (turnsToCamera(joints[joint].mode)) turnToCamera(out, at + joint * MATRIX_FLOATS, joints[joint].mode);
}
