// Fits a humanoid's walk and run to an entity that the mover moves.
import {
  carriersOf,
  dot,
  framesOfPose,
  inverseRotation,
  magnitude,
  POSE_FLOATS,
  type PoseClip,
  rotate,
  subtract,
  times,
  type Vec3,
} from '@portalspace/space';
import { lazyClip } from './poses.ts';
import type { HumanRig } from './retarget.ts';

/** A foot is on the ground while it is within this share of its lift from its lowest. */
const CONTACT_SHARE = 0.2;
/** In heights of the hips a second. Anything slower is marking time. */
const SPEED_MIN = 0.15;

function driftOf({ travel }: PoseClip): Vec3 {
  const [east = 0, north = 0] = travel?.points.subarray(-3) ?? [];
  return [east, north, 0];
}

/** Takes a steady speed out of a cycle that travels, and leaves its sway. */
export function onTheSpot(rig: HumanRig, clip: PoseClip): PoseClip {
  const { count, fps, travel, isInPlace } = clip;
  if (!travel || isInPlace) return clip;
  const carriers = carriersOf(rig);
  const hips = rig.humanoid.bones.hips!;
  const { length } = rig.rest;
  return lazyClip({ count, fps, travel, isInPlace: true }, () => {
    const poses = clip.poses.slice();
    const shifted = [...carriers.keys()].filter(
      (part) => part === hips || carriers[part] !== (rig.parents?.[part] ?? -1),
    );
    const isCarried = (part: number): boolean =>
      part >= 0 && (shifted.includes(part) || isCarried(rig.parents?.[part] ?? -1));
    const outermost = shifted.filter((part) => !isCarried(rig.parents?.[part] ?? -1));
    for (let frame = 0; frame * length < poses.length; frame++) {
      const frameOf = framesOfPose(rig, clip.poses, frame * length);
      for (const part of outermost) {
        const { rotation, scale } = frameOf(rig.parents?.[part] ?? -1);
        const back = rotate(inverseRotation(rotation), times(driftOf(clip), frame / count / (scale || 1)));
        back.forEach((meters, axis) => (poses[frame * length + part * POSE_FLOATS + axis] -= meters));
      }
    }
    return poses;
  });
}

/** The metres a second that a cycle was drawn for: how fast it travels, or else how fast a planted foot goes back. */
export function speedOfGait(rig: HumanRig, clip: PoseClip): number | undefined {
  const { bones, facing, hipMeters } = rig.humanoid;
  const travelled = clip.travel ? magnitude(driftOf(clip)) / clip.travel.seconds : 0;
  if (travelled > SPEED_MIN * hipMeters) return travelled;
  const { poses, count, fps } = clip;
  if (poses.length === 0) return undefined;
  const back = rotate(facing, [0, -1, 0]);
  const frames = Array.from({ length: count }, (_, frame) => framesOfPose(rig, poses, frame * rig.rest.length));
  const speeds = [bones.leftFoot!, bones.rightFoot!].flatMap((foot) => {
    const path = frames.map((frameOf) => frameOf(foot).origin);
    const heights = path.map(([, , up]) => up).toSorted((a, b) => a - b);
    const highest = heights[0] + CONTACT_SHARE * (heights.at(-1)! - heights[0]);
    return path.flatMap((from, frame) => {
      const to = path[(frame + 1) % count];
      const speed = dot(subtract(to, from), back) * fps;
      return Math.max(from[2], to[2]) <= highest && speed > 0 ? speed : [];
    });
  });
  // A foot that is only just landing or leaving is much slower than the ground.
  const median = speeds.toSorted((a, b) => a - b)[speeds.length >> 1];
  const planted = speeds.filter((speed) => speed > median / 2);
  const usual = planted.reduce((sum, speed) => sum + speed, 0) / planted.length;
  return usual > SPEED_MIN * hipMeters ? usual : undefined;
}
