// What a blend must know of a clip of walking, to keep the feet on the ground and in step with the other clips.
import { cosDegrees, headingOf, MATRIX_FLOATS, type PoseClip, type Rig, sinDegrees } from '@portalspace/space';
import { withAncestors } from './anatomy.ts';
import { poseParts } from './skeleton.ts';

/** The metres a second that a motion was drawn for, where that is known. */
export function drawnSpeedOf({ speeds = {}, motions }: Rig, [first]: readonly PoseClip[]): number | undefined {
  for (const gait in speeds) if (speeds[gait] && motions[gait]?.[0].poses === first.poses) return speeds[gait];
  const { points, seconds = 0 } = first.travel ?? {};
  if (!points || seconds === 0) return undefined;
  const [x, y] = points.subarray(-3);
  return Math.sqrt(x * x + y * y) / seconds || undefined;
}

const leads = new WeakMap<PoseClip, number>();

/** How far into a cycle, from 0 to 1, the left foot is highest above the right. 0 for what has no feet. */
export function leadOf(rig: Rig, clip: PoseClip): number {
  const { leftFoot, rightFoot } = rig.humanoid?.bones ?? {};
  if (leftFoot === undefined || rightFoot === undefined || clip.poses.length === 0) return 0;
  if (!leads.has(clip)) {
    const parts = withAncestors(rig, [leftFoot, rightFoot]);
    // The phase of the first harmonic is steadier than the peak itself.
    let [across, along] = [0, 0];
    for (let frame = 0; frame < clip.count; frame++) {
      const pose = clip.poses.subarray(frame * rig.rest.length);
      const matrices = poseParts(rig, { motion: '', seconds: 0, pose }, parts);
      const lift = matrices[leftFoot * MATRIX_FLOATS + 11] - matrices[rightFoot * MATRIX_FLOATS + 11];
      across += lift * sinDegrees((360 * frame) / clip.count);
      along += lift * cosDegrees((360 * frame) / clip.count);
    }
    leads.set(clip, headingOf(across, along) / 360);
  }
  return leads.get(clip)!;
}
