import { applyTransform, type Transform, headingOf } from '@portalspace/space';
import { length2 } from '@portalspace/kit/maths';
import { joint, pitch, roll, ROOT, yaw } from './puppet.ts';

export const THIGH_METERS = 0.35;
export const SHIN_METERS = THIGH_METERS;
export const UPPER_ARM_METERS = 0.23;
export const FOREARM_METERS = 0.25;
const ANKLE_METERS = 0.09;
export const STANDING_HIP_METERS = 0.785;
/** Shut eyes are drawn back into the head by this much. */
const BLINK_METERS = 0.035;

/** Angles are degrees. */
export interface Leg {
  /** Where the sole is: metres ahead of the hips and above the ground. */
  foot: [ahead: number, up: number];
  toesDown: number;
}

export interface Arm {
  forward: number;
  out: number;
  elbow: number;
  /** Swings the whole arm outwards, about the upright. */
  turn?: number;
  /** Tips what the hand holds back towards the shoulder. */
  wrist?: number;
}

export interface Stance {
  hipMeters: number;
  lean: number;
  /** Brings the right shoulder forward. */
  twist: number;
  sway?: number;
  headTurn?: number;
  nod?: number;
  /** From 0 to 1. */
  eyesShut?: number;
  /** Carries the whole figure. */
  root?: Transform;
  legs: [left: Leg, right: Leg];
  arms: [left: Arm, right: Arm];
}

/** A figure's parts, or their frames. */
export interface Anatomy<Part> {
  hips: Part;
  torso: Part;
  head: Part;
  eyes: Part;
  hair: Part;
  /** Thigh, shin and foot. */
  legs: [left: Part[], right: Part[]];
  /** Upper arm, forearm and hand. */
  arms: [left: Part[], right: Part[]];
}

/** Plugins attach things by these numbers, so the order is fixed: torso 9, left hand 12, right hand 15, head 16. */
export const inPartOrder = <Part>({ hips, torso, head, eyes, hair, legs, arms }: Anatomy<Part>): Part[] => [
  hips,
  ...legs[0],
  eyes,
  ...legs[1],
  hair,
  torso,
  ...arms[0],
  ...arms[1],
  head,
];

/** The knee bends forwards just enough for the foot to be where it should. */
function leg(side: number, root: Transform, hipMeters: number, { foot: [ahead, up], toesDown }: Leg): Transform[] {
  const drop = hipMeters - up - ANKLE_METERS;
  const halfReach = Math.min(THIGH_METERS, length2(ahead, drop) / 2);
  const bend = headingOf(Math.sqrt(THIGH_METERS * THIGH_METERS - halfReach * halfReach), halfReach);
  const thigh = joint(root, [0.105 * side, 0, hipMeters], pitch(90 - headingOf(drop, ahead) + bend));
  const shin = joint(thigh, [0, 0, -THIGH_METERS], pitch(-2 * bend));
  const ankle = { origin: applyTransform(shin, [0, 0, -SHIN_METERS]), rotation: root.rotation };
  return [thigh, shin, joint(ankle, [0, 0, 0], pitch(-toesDown))];
}

function arm(side: number, torso: Transform, { forward, out, elbow, turn = 0, wrist = 0 }: Arm): Transform[] {
  const upper = joint(torso, [0.24 * side, 0, 0.42], yaw(-side * turn), pitch(forward), roll(-side * out));
  const forearm = joint(upper, [0, 0, -UPPER_ARM_METERS], pitch(elbow));
  return [upper, forearm, joint(forearm, [0, 0, -FOREARM_METERS], pitch(wrist))];
}

export function framesOf(stance: Stance): Transform[] {
  const { hipMeters, lean, twist, sway = 0, headTurn = 0, nod = 0, eyesShut = 0, root = ROOT, legs, arms } = stance;
  const torso = joint(root, [0, 0, hipMeters], pitch(-lean), roll(sway), yaw(twist));
  const head = joint(torso, [0, 0, 0.55], yaw(headTurn - twist), pitch(0.7 * lean - nod), roll(sway));
  return inPartOrder({
    hips: joint(root, [0, 0, hipMeters], pitch(-lean / 2), yaw(twist / 2)),
    torso,
    head,
    eyes: joint(head, [0, -BLINK_METERS * eyesShut, 0]),
    hair: head,
    legs: [leg(-1, root, hipMeters, legs[0]), leg(1, root, hipMeters, legs[1])],
    arms: [arm(-1, torso, arms[0]), arm(1, torso, arms[1])],
  });
}
