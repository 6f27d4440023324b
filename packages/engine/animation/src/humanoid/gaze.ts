// Turns a VRM's eyes, by their bones or by expressions.
import {
  cosDegrees,
  type GazeRange,
  inverseRotation,
  POSE_FLOATS,
  type Rig,
  rotationAt,
  rotationOfHeading,
  SIDES,
  sinDegrees,
} from '@portalspace/space';
import { type Pose, product, setRotation } from './poses.ts';

/** Degrees from where the head points. */
export interface Glance {
  right: number;
  up: number;
}

/** Keeps the sign. */
const through = ({ degrees, output }: GazeRange, angle: number): number =>
  Math.sign(angle) * output * Math.min(1, Math.abs(angle) / (degrees || 1e-3));

/** Writes into `pose` or into `reflexes`, as the model's eyes work. */
export function turnEyes(
  { gaze, humanoid, rest }: Rig,
  { right, up }: Glance,
  pose: Pose,
  reflexes: Map<string, number>,
): void {
  if (!gaze || !humanoid) return;
  const raised = through(up > 0 ? gaze.up : gaze.down, up);
  if (gaze.by === 'expression') {
    reflexes.set(right > 0 ? 'lookRight' : 'lookLeft', Math.abs(through(gaze.outer, right)));
    reflexes.set(up > 0 ? 'lookUp' : 'lookDown', Math.abs(raised));
    return;
  }
  for (const side of SIDES) {
    const [part, atRest] = [humanoid.bones[`${side}Eye`], humanoid.tPose[`${side}Eye`]];
    if (part === undefined || !atRest) continue;
    const aside = rotationOfHeading(through(right > 0 === (side === 'right') ? gaze.outer : gaze.inner, right));
    const pitch = { w: cosDegrees(raised / 2), x: sinDegrees(raised / 2), y: 0, z: 0 };
    setRotation(
      pose,
      part,
      product(rotationAt(rest, part * POSE_FLOATS), inverseRotation(atRest), aside, pitch, atRest),
    );
  }
}
