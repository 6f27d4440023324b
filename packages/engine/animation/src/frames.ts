// Reads a pose out of clips, as a weighted sum of their stored frames. Nothing here allocates.
import { POSE_FLOATS, type PoseClip, type Rig } from '@portalspace/space';
import type { Play } from './playback.ts';

/** The frames of the sum that is being made. */
const sources: Float32Array[] = [];
const starts: number[] = [];
const weights: number[] = [];
let count = 0;
/** How far the roots of the plays that stay in place have travelled. */
const travelled = new Float64Array(3);

export function clearFrames(): void {
  count = travelled[0] = travelled[1] = travelled[2] = 0;
}

export function addFrame(poses: Float32Array, start: number, weight: number): void {
  if (weight === 0) return;
  sources[count] = poses;
  starts[count] = start;
  weights[count++] = weight;
}

/** `share` is how much of the clip has played. */
function addTravel({ travel, isInPlace }: PoseClip, share: number, weight: number): void {
  if (!travel || isInPlace) return;
  const { points } = travel;
  const last = points.length / 3 - 1;
  const index = Math.min(last - 1, Math.floor(share * last));
  const rest = share * last - index;
  for (let axis = 0, at = 3 * index; axis < 3; axis++, at++)
    travelled[axis] += weight * (points[at] + (points[at + 3] - points[at]) * rest);
}

/** Adds the stored poses on either side of a moment in a play. */
export function addPlay(rig: Rig, { clips, isReversed, isInPlace, weight }: Play, seconds: number): void {
  if (!clips) return addFrame(rig.rest, 0, weight);
  let index = 0;
  let left = seconds;
  if (isReversed) {
    index = clips.length - 1;
    while (index > 0 && clips[index].fps === 0) index--;
    left = -seconds;
  }
  for (; index < clips.length - 1 && left * clips[index].fps >= clips[index].count; index++)
    left -= clips[index].count / clips[index].fps;
  const { poses, count: frames, fps } = clips[index];
  const cursor = (((left * fps) % frames) + frames) % frames;
  const frame = Math.floor(cursor);
  const share = cursor - frame;
  const next = (frame + 1) % frames;
  const after = next === 0 && index + 1 < clips.length ? index + 1 : index;
  addFrame(poses, frame * rig.rest.length, weight * (1 - share));
  addFrame(clips[after].poses, next * rig.rest.length, weight * share);
  if (!isInPlace) return;
  addTravel(clips[0], index > 0 ? 1 : frame / frames, weight * (1 - share));
  addTravel(clips[0], after > 0 ? 1 : next / frames, weight * share);
}

/** The rotation is left as the weighted sum, which is a little short of unit length. */
function sumPart(pose: Float64Array, to: number): void {
  let east = 0;
  let north = 0;
  let up = 0;
  let x = 0;
  let y = 0;
  let z = 0;
  let w = 0;
  let wide = 0;
  let deep = 0;
  let tall = 0;
  for (let i = 0; i < count; i++) {
    const poses = sources[i];
    const weight = weights[i];
    const at = starts[i] + to;
    east += weight * poses[at];
    north += weight * poses[at + 1];
    up += weight * poses[at + 2];
    // q and −q are one rotation. Adding the one on the far side would cancel what is there.
    const agreement = x * poses[at + 3] + y * poses[at + 4] + z * poses[at + 5] + w * poses[at + 6];
    const signed = agreement < 0 ? -weight : weight;
    x += signed * poses[at + 3];
    y += signed * poses[at + 4];
    z += signed * poses[at + 5];
    w += signed * poses[at + 6];
    wide += weight * poses[at + 7];
    deep += weight * poses[at + 8];
    tall += weight * poses[at + 9];
  }
  pose[to] = east;
  pose[to + 1] = north;
  pose[to + 2] = up;
  pose[to + 3] = x;
  pose[to + 4] = y;
  pose[to + 5] = z;
  pose[to + 6] = w;
  pose[to + 7] = wide;
  pose[to + 8] = deep;
  pose[to + 9] = tall;
}

/** Writes the sum of the frames that have been added, for those of these parts that the mask has. */
export function sumFrames(pose: Float64Array, { parents }: Rig, parts: readonly number[], mask?: Uint8Array): void {
  const hasTravelled = travelled[0] !== 0 || travelled[1] !== 0 || travelled[2] !== 0;
  for (let i = 0; i < parts.length; i++) {
    const part = parts[i];
    if (mask !== undefined && mask[part] === 0) continue;
    const at = part * POSE_FLOATS;
    sumPart(pose, at);
    if (hasTravelled && (!parents || parents[part] === -1))
      for (let axis = 0; axis < 3; axis++) pose[at + axis] -= travelled[axis];
  }
}
