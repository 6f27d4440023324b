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

/** Beyond so many metres, times its scale, a figure's fingers only go with its hands. */
const FINGERS_METERS = 12;
/** One playback may pose several meshes, such as a body and its clothes. */
const KEPT_MAX = 8;

/** What must be worked out to pose a mesh. Parts that move no vertex, such as a rig's handles, are never posed. */
interface Plan {
  parts: number[];
  /** The joints that are posed. */
  own: number[];
  /** For each other joint, its index and that of the one whose matrix it has. */
  copies: number[];
}

function planOf(rig: Rig, joints: Joints, leaders: (number | undefined)[] = []): Plan {
  const own = [...joints.keys()].filter((joint) => leaders[joint] === undefined);
  const parts = own.map((joint) => joints[joint].part);
  const copies = leaders.flatMap((leader, joint) => (leader === undefined ? [] : [joint, leader]));
  return { parts: withAncestors(rig, parts), own, copies };
}

/** Writes the matrices of a plan's own joints. Without a `root`, they are in the model's space. */
function writeJoints(out: Float32Array, at: number, posing: Posing, plan: Plan, root?: Float32Array): void {
  const { rig, joints, playback } = posing;
  const matrices = poseParts(rig, playback, plan.parts, root);
  for (const joint of plan.own) {
    const { part, bind } = joints[joint];
    const from = part * MATRIX_FLOATS;
    const to = at + joint * MATRIX_FLOATS;
    if (bind) multiplyMatrices(out, to, matrices, from, bind);
    else for (let i = 0; i < MATRIX_FLOATS; i++) out[to + i] = matrices[from + i];
  }
}

/** For each joint of a finger, a joint of its hand that has the same matrix at rest. */
function handsOfFingers(posing: Posing, whole: Plan): (number | undefined)[] {
  const { rig, joints } = posing;
  const { leftHand, rightHand } = rig.humanoid?.bones ?? {};
  const bones = new Set(Object.values(rig.humanoid?.bones ?? {}));
  const rest = new Float32Array(joints.length * MATRIX_FLOATS);
  writeJoints(rest, 0, { ...posing, playback: { motion: '', seconds: 0, pose: rig.rest } }, whole);
  const restOf = (joint: number): Float32Array => rest.subarray(joint * MATRIX_FLOATS, (joint + 1) * MATRIX_FLOATS);
  return joints.map(({ part }, joint) => {
    const hand = withAncestors(rig, [part]).find((above) => above === leftHand || above === rightHand);
    if (hand === undefined || hand === part || !bones.has(part)) return undefined;
    const agrees = (other: number): boolean =>
      restOf(other).every((value, i) => Math.abs(value - restOf(joint)[i]) < 0.01);
    const leader = joints.findIndex((other, index) => other.part === hand && agrees(index));
    return leader < 0 ? undefined : leader;
  });
}

interface Plans {
  near: Plan;
  far: Plan;
  /** The joints that turn to the camera. */
  turning: number[];
}

const plans = new WeakMap<Joints, Plans>();

function plansOf(posing: Posing): Plans {
  const { rig, joints } = posing;
  let known = plans.get(joints);
  if (!known) {
    const near = planOf(rig, joints);
    const far = rig.humanoid ? planOf(rig, joints, handsOfFingers(posing, near)) : near;
    const turning = near.own.filter((joint) => turnsToCamera(joints[joint].mode));
    plans.set(joints, (known = { near, far, turning }));
  }
  return known;
}

/** A figure's joints as of one revision of its playback: in its model's space, and moved by its latest matrix. */
interface Kept {
  joints: Joints;
  revision: number;
  plan: Plan;
  posed: Float32Array;
  root: Float32Array;
  placed: Float32Array;
}

const keptByPlayback = new WeakMap<Playback, Kept[]>();

function keptOf(posing: Posing): Kept {
  const { joints, playback } = posing;
  let all = keptByPlayback.get(playback);
  if (!all) keptByPlayback.set(playback, (all = []));
  for (const kept of all) if (kept.joints === joints) return kept;
  const [posed, root, placed] = [joints.length, 1, joints.length].map(
    (count) => new Float32Array(count * MATRIX_FLOATS),
  );
  if (all.push({ joints, revision: -1, plan: plansOf(posing).near, posed, root, placed }) > KEPT_MAX) all.shift();
  return all.at(-1)!;
}

function place({ plan: { own, copies }, posed, root, placed }: Kept): void {
  const xx = root[0];
  const xy = root[1];
  const xz = root[2];
  const east = root[3];
  const yx = root[4];
  const yy = root[5];
  const yz = root[6];
  const north = root[7];
  const zx = root[8];
  const zy = root[9];
  const zz = root[10];
  const up = root[11];
  for (let i = 0; i < own.length; i++) {
    const start = own[i] * MATRIX_FLOATS;
    for (let column = 0, at = start; column < 4; column++, at++) {
      const x = posed[at];
      const y = posed[at + 4];
      const z = posed[at + 8];
      const w = column === 3 ? 1 : 0;
      placed[at] = xx * x + xy * y + xz * z + east * w;
      placed[at + 4] = yx * x + yy * y + yz * z + north * w;
      placed[at + 8] = zx * x + zy * y + zz * z + up * w;
    }
  }
  for (let i = 0; i < copies.length; i += 2)
    for (let to = copies[i] * MATRIX_FLOATS, from = copies[i + 1] * MATRIX_FLOATS, end = to + MATRIX_FLOATS; to < end;)
      placed[to++] = placed[from++];
}

/** The picture and each shadow map share one pose, and so do the frames between two steps of a far figure. */
function keptJoints(posing: Posing, revision: number): Float32Array {
  const { matrix } = posing;
  const kept = keptOf(posing);
  let isStale = kept.revision !== revision;
  if (isStale) {
    const meters = Math.sqrt(matrix[3] * matrix[3] + matrix[7] * matrix[7] + matrix[11] * matrix[11]);
    kept.plan = meters > FINGERS_METERS * scaleOf(matrix, 0) ? plansOf(posing).far : plansOf(posing).near;
    kept.revision = revision;
    writeJoints(kept.posed, 0, posing, kept.plan);
  }
  for (let i = 0; i < MATRIX_FLOATS; i++) {
    isStale ||= kept.root[i] !== matrix[i];
    kept.root[i] = matrix[i];
  }
  if (isStale) place(kept);
  return kept.placed;
}

/** Writes a matrix for each joint. */
export function poseJoints(out: Float32Array, at: number, posing: Posing): void {
  const { joints, matrix, playback } = posing;
  const { near, turning } = plansOf(posing);
  if (playback.revision === undefined || playback.pose) writeJoints(out, at, posing, near, matrix);
  else out.set(keptJoints(posing, playback.revision), at);
  for (const joint of turning) turnToCamera(out, at + joint * MATRIX_FLOATS, joints[joint].mode);
}
