// Works out how a skeleton is a human figure, from which part each bone is and from how it stands.
import {
  type BoneMap,
  HUMAN_BONES,
  type HumanBone,
  type Humanoid,
  humanParentOf,
  missingBonesOf,
  SIDES,
} from './humanoid.ts';
import { cosDegrees, headingOf, sinDegrees } from './math/portable.ts';
import type { Quat, Transform, Vec3 } from './math/shapes.ts';
import {
  add,
  combineRotations,
  dot,
  inverseRotation,
  magnitude,
  NO_ROTATION,
  normalize,
  rotate,
  rotationBetween,
  rotationOfHeading,
  subtract,
  times,
} from './math/vectors.ts';
import { POSE_FLOATS, type Skeleton } from './packed-model.ts';

/** A part in the model's space. Its scale is taken to be the same along each axis, as VRM requires of bones. */
export interface PartFrame extends Transform {
  scale: number;
}

const MODEL_FRAME: Readonly<PartFrame> = { origin: [0, 0, 0], rotation: NO_ROTATION, scale: 1 };
/** A limb that is within this of a T counts as being in one, as the VRM specification has it of slight slants. */
const SLANT_COSINE = { arm: cosDegrees(10), hand: cosDegrees(20), leg: cosDegrees(18) };
/** A figure whose back leans further than this is on all fours. */
const UPRIGHT_COSINE = cosDegrees(45);
/** Ankles are no higher than this share of the hips' height, in a figure that stands on its origin. */
const ANKLE_SHARE = { most: 0.45, usual: 0.1 };

/** The rotation of the part whose numbers start at `at`. */
export const rotationAt = (pose: ArrayLike<number>, at: number): Quat => ({
  x: pose[at + 3],
  y: pose[at + 4],
  z: pose[at + 5],
  w: pose[at + 6],
});

/** Gives any part's frame in a pose that starts at `start`. Each is worked out once, when it is first asked for. */
export function framesOfPose({ parents }: Skeleton, pose: ArrayLike<number>, start = 0): (part: number) => PartFrame {
  const frames: PartFrame[] = [];
  return function frameOf(part): PartFrame {
    if (part < 0) return MODEL_FRAME;
    if (frames[part]) return frames[part];
    const { origin, rotation, scale } = frameOf(parents?.[part] ?? -1);
    const at = start + part * POSE_FLOATS;
    return (frames[part] = {
      origin: add(origin, rotate(rotation, times([pose[at], pose[at + 1], pose[at + 2]], scale))),
      rotation: combineRotations(rotation, rotationAt(pose, at)),
      scale: scale * pose[at + 9],
    });
  };
}

function descendsFrom(parents: readonly number[] | undefined, part: number, ancestor: number): boolean {
  let next = part;
  while (next >= 0 && next !== ancestor) next = parents?.[next] ?? -1;
  return next >= 0;
}

/**
 * What each part goes with. That is its parent, unless the rig hangs a bone elsewhere than a body would: a foot from
 * the handle that placed it, or every part from the model itself.
 */
export function carriersOf({ rest, parents, humanoid }: Skeleton): number[] {
  const carriers = Array.from({ length: rest.length / POSE_FLOATS }, (_, part) => parents?.[part] ?? -1);
  if (!humanoid) return carriers;
  const { bones, follows = {} } = humanoid;
  for (const bone of HUMAN_BONES) {
    const above = humanParentOf(bone, bones);
    const [part, carrier] = [bones[bone], above && bones[above]];
    if (part === undefined || carrier === undefined) continue;
    if (!descendsFrom(carriers, part, carrier) && !descendsFrom(carriers, carrier, part)) carriers[part] = carrier;
  }
  for (const [part, bone] of Object.entries(follows)) carriers[Number(part)] = bones[bone]!;
  return carriers;
}

/** A part, and all that go with it. */
export function partsUnder(skeleton: Skeleton, part: number): number[] {
  const carriers = carriersOf(skeleton);
  return [...carriers.keys()].filter((each) => descendsFrom(carriers, each, part));
}

/** The turn that brings each limb from where it rests into a T. Any other bone turns as its parent does. */
function swingsIntoT(placeOf: (bone: HumanBone) => Vec3, bones: BoneMap): Map<HumanBone, Quat> {
  const swings = new Map<HumanBone, Quat>();
  function straighten(chain: HumanBone[], wanted: Vec3, cosineMin: number, start: Quat = NO_ROTATION): Quat {
    const ways = chain.slice(1).map((bone, i) => normalize(subtract(placeOf(bone), placeOf(chain[i]))));
    if (ways.every((way) => dot(rotate(start, way), wanted) > cosineMin)) return start;
    return ways.reduce((before, way, i) => {
      const swing = combineRotations(rotationBetween(rotate(before, way), wanted), before);
      swings.set(chain[i], swing);
      return swing;
    }, start);
  }
  for (const side of SIDES) {
    const out: Vec3 = [side === 'left' ? -1 : 1, 0, 0];
    const forearm = straighten([`${side}UpperArm`, `${side}LowerArm`, `${side}Hand`], out, SLANT_COSINE.arm);
    if (bones[`${side}MiddleProximal`] !== undefined)
      straighten([`${side}Hand`, `${side}MiddleProximal`], out, SLANT_COSINE.hand, forearm);
    straighten([`${side}UpperLeg`, `${side}LowerLeg`, `${side}Foot`], [0, 0, -1], SLANT_COSINE.leg);
    swings.set(`${side}Foot`, NO_ROTATION); // a sole lies flat, however the leg stands
  }
  return swings;
}

/**
 * Nothing unless it has the required bones and stands upright. With `isInT`, its file promises that it rests in a T and
 * faces north, and nothing is corrected.
 */
export function describeHumanoid(skeleton: Skeleton, bones: BoneMap, isInT = false): Humanoid | undefined {
  if (missingBonesOf(bones).length > 0) return undefined;
  const frameOf = framesOfPose(skeleton, skeleton.rest);
  const saved = (bone: HumanBone): Vec3 => frameOf(bones[bone]!).origin;
  if (!isInT && normalize(subtract(saved('head'), saved('hips')))[2] < UPRIGHT_COSINE) return undefined;
  const [east, north] = subtract(saved('rightUpperLeg'), saved('leftUpperLeg'));
  const facing = rotationOfHeading(isInT ? 0 : 90 * Math.round(headingOf(east, north) / 90) - 90);
  const toNorth = inverseRotation(facing);
  const swings = isInT ? new Map<HumanBone, Quat>() : swingsIntoT((bone) => rotate(toNorth, saved(bone)), bones);
  const tPose: Humanoid['tPose'] = {};
  for (const bone of HUMAN_BONES) {
    const swing = swings.get(bone) ?? swings.get(humanParentOf(bone) ?? bone) ?? NO_ROTATION;
    swings.set(bone, swing);
    const part = bones[bone];
    if (part !== undefined) tPose[bone] = combineRotations(swing, combineRotations(toNorth, frameOf(part).rotation));
  }
  const [hips, ankle] = [saved('hips')[2], Math.min(saved('leftFoot')[2], saved('rightFoot')[2])];
  const isOnOrigin = hips > 0 && Math.abs(ankle) < ANKLE_SHARE.most * hips;
  const hipMeters = isOnOrigin || (isInT && hips > 0) ? hips : (hips - ankle) / (1 - ANKLE_SHARE.usual);
  return hipMeters > 0 ? { bones, tPose, facing, hipMeters } : undefined;
}

/** The dats' people and ours number their parts alike. Where theirs have toes, ours have eyes and hair. */
const NUMBERED_BONES: BoneMap = {
  hips: 0,
  leftUpperLeg: 1,
  leftLowerLeg: 2,
  leftFoot: 3,
  rightUpperLeg: 5,
  rightLowerLeg: 6,
  rightFoot: 7,
  spine: 9,
  leftUpperArm: 10,
  leftLowerArm: 11,
  leftHand: 12,
  rightUpperArm: 13,
  rightLowerArm: 14,
  rightHand: 15,
  head: 16,
};
const HAIR_PART = 8;

/** For a rig without parents, whose parts may be numbered as a person's are. Nothing if they do not lie as a person's do. */
export function humanoidOfNumberedParts(skeleton: Skeleton): Humanoid | undefined {
  const count = skeleton.rest.length / POSE_FLOATS;
  if (count <= NUMBERED_BONES.head!) return undefined;
  const frameOf = framesOfPose(skeleton, skeleton.rest);
  const gap = (a: number, b: number): number => magnitude(subtract(frameOf(a).origin, frameOf(b).origin));
  const rises = (...parts: number[]): boolean =>
    parts.slice(1).every((part, i) => frameOf(part).origin[2] > frameOf(parts[i]).origin[2]);
  const humanoid = rises(3, 2, 1, 10, 16) && rises(7, 6, 5, 13, 16) && describeHumanoid(skeleton, NUMBERED_BONES);
  if (!humanoid) return undefined;
  const bones = Object.entries(NUMBERED_BONES) as [HumanBone, number][];
  const follows: Record<number, HumanBone> = {};
  for (let part = 0; part < count; part++) {
    if (bones.some(([, each]) => each === part)) continue;
    follows[part] = bones.reduce((best, each) => (gap(part, each[1]) < gap(part, best[1]) ? each : best))[0];
  }
  if (follows[HAIR_PART] !== 'head') return { ...humanoid, follows };
  // Each of our parts is modelled upright, with the arms hanging.
  const raised = (side: number): Quat => ({ w: cosDegrees(45), x: 0, y: side * sinDegrees(45), z: 0 });
  const tPose = bones.map(([bone]) => [
    bone,
    /Arm|Hand/.test(bone) ? raised(bone.startsWith('l') ? 1 : -1) : NO_ROTATION,
  ]);
  return { ...humanoid, follows, tPose: Object.fromEntries(tPose) as Humanoid['tPose'] };
}
