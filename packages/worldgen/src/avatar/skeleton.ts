import type { Frame, Quat, Vec3 } from '@portalspace/dat';
import { applyFrame, combineRotations, headingOf } from '@portalspace/world';
import { length2, rotationAbout, X_AXIS, Y_AXIS, Z_AXIS } from '../maths.ts';

export const THIGH_METERS = 0.35;
export const SHIN_METERS = THIGH_METERS;
export const UPPER_ARM_METERS = 0.23;
export const FOREARM_METERS = 0.25;
const ANKLE_METERS = 0.09;
export const STANDING_HIP_METERS = 0.785;

/** Angles are degrees. */
export interface SideStance {
  /** Where the sole is: metres ahead of the hips and above the ground. */
  foot: [ahead: number, up: number];
  toesDown: number;
  armForward: number;
  armOut: number;
  elbow: number;
}

export interface Stance {
  hipMeters: number;
  lean: number;
  twist: number;
  headTurn: number;
  sides: [left: SideStance, right: SideStance];
}

const swing = (degrees: number): Quat => rotationAbout(X_AXIS, degrees);

function joint(parent: Frame, offset: Vec3, rotation: Quat): Frame {
  return { origin: applyFrame(parent, offset), rotation: combineRotations(parent.rotation, rotation) };
}

/** Thigh, shin and foot, with the knee bent forwards just enough for the foot to be where it should. */
function leg(side: number, hipMeters: number, { foot: [ahead, up], toesDown }: SideStance): Frame[] {
  const drop = hipMeters - up - ANKLE_METERS;
  const halfReach = Math.min(THIGH_METERS, length2(ahead, drop) / 2);
  const bend = headingOf(Math.sqrt(THIGH_METERS * THIGH_METERS - halfReach * halfReach), halfReach);
  const thigh: Frame = { origin: [0.105 * side, 0, hipMeters], rotation: swing(90 - headingOf(drop, ahead) + bend) };
  const shin = joint(thigh, [0, 0, -THIGH_METERS], swing(-2 * bend));
  return [thigh, shin, { origin: applyFrame(shin, [0, 0, -SHIN_METERS]), rotation: swing(-toesDown) }];
}

function arm(side: number, torso: Frame, { armForward, armOut, elbow }: SideStance): Frame[] {
  const rotation = combineRotations(swing(armForward), rotationAbout(Y_AXIS, -side * armOut));
  const upper = joint(torso, [0.24 * side, 0, 0.42], rotation);
  return [upper, joint(upper, [0, 0, -UPPER_ARM_METERS], swing(elbow))];
}

/** Torso, gear, head and hair; then for the left side and the right, upper arm, forearm, thigh, shin and foot. */
export function framesOf({ hipMeters, lean, twist, headTurn, sides }: Stance): Frame[] {
  const torso: Frame = {
    origin: [0, 0, hipMeters],
    rotation: combineRotations(swing(-lean), rotationAbout(Z_AXIS, twist)),
  };
  const head = joint(torso, [0, 0, 0.55], combineRotations(rotationAbout(Z_AXIS, headTurn - twist), swing(lean * 0.7)));
  const limbs = sides.flatMap((stance, i) => [...arm(2 * i - 1, torso, stance), ...leg(2 * i - 1, hipMeters, stance)]);
  return [torso, torso, head, head, ...limbs];
}
