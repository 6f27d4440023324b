// Reads a pose out of clips. Each part stays in its parent's space, where poses can be blended part by part.
import { POSE_FLOATS, type Rig } from '@portalspace/space';
import { BLEND_SECONDS, clipsFor, type Playback } from './playback.ts';

const BACKWARDS_SPEED = -0.65;

/** A stored pose and its share of the result. */
interface Sample {
  poses: Float32Array;
  at: number;
  weight: number;
}

/** The stored poses on either side of a moment in a motion. */
function samplesOf(rig: Rig, { motion, seconds, pose }: Playback, weight: number): Sample[] {
  if (pose) return [{ poses: pose, at: 0, weight }];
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

/** The rotation is left as the weighted sum, which is a little short of unit length. */
function blendPart(pose: Float64Array, samples: Sample[], part: number): void {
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
  const to = part * POSE_FLOATS;
  for (const { poses, at: start, weight } of samples) {
    const at = start + to;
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

/**
 * Writes these parts into `pose`, which is laid out as `rig.rest` is. It leaves the other parts alone, so a second
 * playback can be laid over the first.
 */
export function samplePose(pose: Float64Array, rig: Rig, playback: Playback, parts: readonly number[]): void {
  const { before } = playback;
  const share = before ? playback.seconds / BLEND_SECONDS : 1;
  const samples = samplesOf(rig, playback, share);
  if (before) samples.push(...samplesOf(rig, before, 1 - share));
  for (const part of parts) blendPart(pose, samples, part);
}
