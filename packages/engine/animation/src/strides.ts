// What a blend must know of a clip of walking, to keep the feet on the ground and in step with the other clips.
import { cosDegrees, headingOf, MATRIX_FLOATS, type PoseClip, type Rig, sinDegrees } from '@portalspace/space';
import { withAncestors } from './anatomy.ts';
import { poseParts } from './skeleton.ts';

/** A root that is slower than this many metres a second only sways. */
const TRAVEL_SPEED_MIN = 0.2;

/** How fast a clip's root goes over the ground, if it goes anywhere. */
export function travelSpeedOf({ travel }: PoseClip): number | undefined {
  if (!travel) return undefined;
  const [x, y] = travel.points.subarray(-3);
  const speed = Math.sqrt(x * x + y * y) / travel.seconds;
  return speed > TRAVEL_SPEED_MIN ? speed : undefined;
}

/** The metres a second that a clip was drawn for, where that is known. */
export function drawnSpeedOf({ speeds = {}, motions }: Rig, clip: PoseClip): number | undefined {
  for (const gait in speeds) if (speeds[gait] && motions[gait]?.[0] === clip) return speeds[gait];
  return travelSpeedOf(clip);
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
