import {
  add,
  clamp,
  cross,
  dot,
  type Frame,
  magnitude,
  normalize,
  normalizeRotation,
  POSE_FLOATS,
  type PoseClip,
  times,
  type Vec3,
} from '@portalspace/space';
import { turnsToCamera } from '../mesh/detail.ts';
import type { ModelLevel } from '../mesh/model.ts';
import type { Rig } from '../mesh/rig.ts';
import { MATRIX_FLOATS, multiplyMatrices, scaleOf, writeMatrix } from './matrices.ts';

/** What a model is doing: one of its rig's motions, or a gait. `back` is walking backwards. */
export type Motion = string;

/** A motion under way, and the one that it is taking over from. */
export interface Playback {
  motion: Motion;
  seconds: number;
  before?: { motion: Motion; seconds: number };
}

const BLEND_SECONDS = 0.18;
const BACKWARDS_SPEED = -0.65;

/** Moves a playback on, starting a blend if the motion has changed. */
export function advancePlayback(playback: Playback, motion: Motion, elapsedSeconds: number): void {
  if (motion !== playback.motion) {
    // A motion that has hardly begun is not yet what shows, so the blend still starts from the one before it.
    if (!playback.before || playback.seconds > BLEND_SECONDS / 2) {
      playback.before = { motion: playback.motion, seconds: playback.seconds };
    }
    playback.motion = motion;
    playback.seconds = 0;
  }
  playback.seconds += elapsedSeconds;
  if (playback.before) playback.before.seconds += elapsedSeconds;
  if (playback.seconds >= BLEND_SECONDS) playback.before = undefined;
}

/** A gait is played no slower and no faster than this, and beyond it the feet slide. */
const [PACE_MIN, PACE_MAX] = [0.4, 2.2];

/** How fast to play a motion so that the feet keep to the ground, at a speed in the model's own metres a second. */
export function paceOf({ speeds }: Rig, motion: Motion, metersPerSecond: number): number {
  const drawnFor = speeds?.[motion] ?? 0;
  return drawnFor > 0 ? clamp(metersPerSecond / drawnFor, PACE_MIN, PACE_MAX) : 1;
}

/** How long to play a motion to show it once. The blend into the next one covers the end of it. */
export function playingSeconds({ motions }: Rig, motion: Motion): number {
  const whole = (motions[motion] ?? []).reduce((sum, { count, fps }) => sum + (fps > 0 ? count / fps : 0), 0);
  return Math.max(whole / 2, whole - BLEND_SECONDS);
}

/** A stored pose and its share of the result. */
interface Tap {
  poses: Float32Array;
  at: number;
  weight: number;
}

export function clipsFor({ motions }: Rig, motion: Motion): PoseClip[] | undefined {
  if (motion === 'idle' || motion === 'air') return motions[motion] ?? motions.idle;
  return motions[motion === 'back' ? 'walk' : motion] ?? motions.walk ?? motions.run ?? motions.idle;
}

function tapsOf(rig: Rig, { motion, seconds }: Playback, weight: number): Tap[] {
  const clips = clipsFor(rig, motion);
  if (!clips) return [{ poses: rig.rest, at: 0, weight }];
  let index = motion === 'back' ? clips.length - 1 : 0;
  let left = motion === 'back' ? seconds * BACKWARDS_SPEED : seconds;
  for (; index < clips.length - 1 && left * clips[index].fps >= clips[index].count; index++) {
    left -= clips[index].count / clips[index].fps;
  }
  const { poses, count, fps } = clips[index];
  const cursor = (((left * fps) % count) + count) % count;
  const frame = Math.floor(cursor);
  const after = frame + 1 < count ? poses : (clips[index + 1]?.poses ?? poses);
  return [
    { poses, at: frame * rig.rest.length, weight: weight * (1 - (cursor - frame)) },
    { poses: after, at: ((frame + 1) % count) * rig.rest.length, weight: weight * (cursor - frame) },
  ];
}

function blendedTapsOf(rig: Rig, playback: Playback): Tap[] {
  if (!playback.before) return tapsOf(rig, playback, 1);
  const share = playback.seconds / BLEND_SECONDS;
  return [...tapsOf(rig, playback, share), ...tapsOf(rig, playback.before, 1 - share)];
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

const partMatrix = new Float32Array(MATRIX_FLOATS);
const boundMatrix = new Float32Array(MATRIX_FLOATS);
const rotation = { w: 1, x: 0, y: 0, z: 0 };

function posePart(taps: Tap[], part: number): void {
  let [east, north, up] = [0, 0, 0];
  let [wide, deep, tall] = [0, 0, 0];
  rotation.x = rotation.y = rotation.z = rotation.w = 0;
  for (const { poses, at: start, weight } of taps) {
    const at = start + part * POSE_FLOATS;
    east += weight * poses[at];
    north += weight * poses[at + 1];
    up += weight * poses[at + 2];
    // q and −q are one rotation. Adding the one on the far side would cancel what is there.
    const agreement =
      rotation.x * poses[at + 3] + rotation.y * poses[at + 4] + rotation.z * poses[at + 5] + rotation.w * poses[at + 6];
    const signed = agreement < 0 ? -weight : weight;
    rotation.x += signed * poses[at + 3];
    rotation.y += signed * poses[at + 4];
    rotation.z += signed * poses[at + 5];
    rotation.w += signed * poses[at + 6];
    wide += weight * poses[at + 7];
    deep += weight * poses[at + 8];
    tall += weight * poses[at + 9];
  }
  writeMatrix(partMatrix, 0, rotation, 1, east, north, up);
  for (let row = 0; row < MATRIX_FLOATS; row += 4) {
    partMatrix[row] *= wide;
    partMatrix[row + 1] *= deep;
    partMatrix[row + 2] *= tall;
  }
}

/** Where a part is in its model at this moment. Nothing if the model has no such part. */
export function partFrameOf(rig: Rig, playback: Playback, part: number): Frame | undefined {
  if (part * POSE_FLOATS >= rig.rest.length) return undefined;
  posePart(blendedTapsOf(rig, playback), part);
  return { origin: [partMatrix[3], partMatrix[7], partMatrix[11]], rotation: normalizeRotation({ ...rotation }) };
}

/** Writes a matrix for each joint, given the model's own, which is relative to the eye. */
export function poseJoints(
  out: Float32Array,
  at: number,
  {
    rig,
    joints,
    matrix,
    playback,
  }: { rig: Rig; joints: ModelLevel['joints']; matrix: Float32Array; playback: Playback },
): void {
  const taps = blendedTapsOf(rig, playback);
  joints.forEach(({ part, mode, bind }, joint) => {
    posePart(taps, part);
    if (bind) multiplyMatrices(boundMatrix, 0, partMatrix, bind);
    multiplyMatrices(out, at + joint * MATRIX_FLOATS, matrix, bind ? boundMatrix : partMatrix);
    if (turnsToCamera(mode)) turnToCamera(out, at + joint * MATRIX_FLOATS, mode);
  });
}
