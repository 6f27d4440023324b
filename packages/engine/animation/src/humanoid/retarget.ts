// Moves a pose from one humanoid to another, as the VRM specification has it. That gives a bone the local rotation
// L·W⁻¹·N·W, of its rest rotations and a normalised one. Multiplied down a limb, this says that each bone is turned as
// far from its T-pose in the one figure as in the other, which also covers the bones that either lacks.
import {
  add,
  carriersOf,
  framesOfPose,
  HUMAN_BONES,
  type HumanBone,
  humanParentOf,
  inverseRotation,
  NO_ROTATION,
  POSE_FLOATS,
  type Quat,
  type Rig,
  rotate,
  subtract,
  times,
  type Vec3,
} from '@portalspace/space';
import { product, setRotation } from './poses.ts';

export type HumanRig = Rig & Required<Pick<Rig, 'humanoid'>>;

/** A pose that belongs to no figure. It faces north. */
export interface Posture {
  /** How far each bone is turned from a T, in the model's space. */
  turns: Record<HumanBone, Quat>;
  /** How far the hips are from where they rest, in heights of the hips. */
  shift: Vec3;
}

/** These follow the gaze and the expressions, and no clip. */
const FACE_BONES = new Set<HumanBone>(['jaw', 'leftEye', 'rightEye']);

export const isHuman = (rig: Rig): rig is HumanRig => rig.humanoid !== undefined;

/** Reads the pose that starts at `start`. A bone that the rig lacks is turned as its parent is. */
export function postureReader(rig: HumanRig): (poses: ArrayLike<number>, start: number) => Posture {
  const { bones, tPose, facing, hipMeters } = rig.humanoid;
  const toNorth = inverseRotation(facing);
  const resting = framesOfPose(rig, rig.rest)(bones.hips!).origin;
  return (poses, start) => {
    const frameOf = framesOfPose(rig, poses, start);
    const turns = {} as Posture['turns'];
    for (const bone of HUMAN_BONES) {
      const part = FACE_BONES.has(bone) ? undefined : bones[bone];
      turns[bone] =
        part === undefined
          ? turns[humanParentOf(bone)!]
          : product(toNorth, frameOf(part).rotation, inverseRotation(tPose[bone]!));
    }
    return { turns, shift: times(rotate(toNorth, subtract(frameOf(bones.hips!).origin, resting)), 1 / hipMeters) };
  };
}

/** Writes a posture into a pose that holds the rig's `rest`. */
export function postureWriter(rig: HumanRig): (pose: Float32Array, posture: Posture) => void {
  const { bones, tPose, facing, hipMeters, follows } = rig.humanoid;
  const restOf = framesOfPose(rig, rig.rest);
  const carriers = carriersOf(rig);
  const parentOf = (part: number): number => rig.parents?.[part] ?? -1;
  const boneOf = new Map(Object.entries(bones).map(([bone, part]) => [part, bone as HumanBone]));
  const moved = [...carriers.keys()].filter((part) => boneOf.has(part) || carriers[part] !== parentOf(part));

  return (pose, { turns, shift }) => {
    /** Where a part is, and how far it is turned from rest. */
    const places: { origin: Vec3; turn: Quat }[] = [];
    function placeOf(part: number): (typeof places)[number] {
      if (part < 0) return { origin: [0, 0, 0], turn: NO_ROTATION };
      if (places[part]) return places[part];
      const [rest, carrier, bone] = [restOf(part), placeOf(carriers[part]), boneOf.get(part)];
      const origin =
        bone === 'hips'
          ? add(rest.origin, rotate(facing, times(shift, hipMeters)))
          : add(carrier.origin, rotate(carrier.turn, subtract(rest.origin, restOf(carriers[part]).origin)));
      // A torso that is one piece looks best turned as the middle of the back is.
      const turned = bone && turns[follows && bone === 'spine' ? 'chest' : bone];
      const turn = turned ? product(facing, turned, tPose[bone]!, inverseRotation(rest.rotation)) : carrier.turn;
      return (places[part] = { origin, turn });
    }

    for (const part of moved) {
      const [own, parent, parentAtRest] = [placeOf(part), placeOf(parentOf(part)), restOf(parentOf(part))];
      const toParent = inverseRotation(product(parent.turn, parentAtRest.rotation));
      setRotation(pose, part, product(toParent, own.turn, restOf(part).rotation));
      if (part !== bones.hips && carriers[part] === parentOf(part)) continue;
      const offset = rotate(toParent, subtract(own.origin, parent.origin));
      pose.set(times(offset, 1 / (parentAtRest.scale || 1)), part * POSE_FLOATS);
    }
  };
}
