// All that a figure can play: its own clips, those that it borrows from other files, and our motions for what is left.
import {
  CHAIR_METERS,
  chooseClips,
  combineRotations,
  cosDegrees,
  fingersOf,
  framesOfPose,
  type HumanBone,
  isCyclic,
  type ModelVariant,
  NAMED_MOTIONS,
  type PoseClip,
  type Rig,
  SIDES,
  sinDegrees,
} from '@portalspace/space';
import { onTheSpot, speedOfGait } from './gaits.ts';
import { type ClipMaker, lenderOf, retargeter } from './lending.ts';
import { mixRotations } from './poses.ts';
import { type HumanRig, isHuman, type Posture, postureReader, postureWriter } from './retarget.ts';

interface Loans {
  /** Of the files in the `clips` trait, in its order. */
  lenders?: readonly Rig[];
  /** The `motions` trait. */
  chosen?: ModelVariant['motions'];
  /** The rig of `OUR_FIGURE`. */
  ours?: Rig;
}

/** What any humanoid from a file can have as its `animation`: standing as it was saved, and sitting on a chair. */
export const STILL_MOTIONS: readonly string[] = ['rest', 'sit'];

/** How far ahead a sitter's limbs swing, from hanging straight down. */
const SITTING_DEGREES = { UpperLeg: 88, LowerLeg: 40, Foot: 20, Toes: 20, UpperArm: 20, LowerArm: 65, Hand: 65 };
/** From a seat up to the hips, in heights of the hips. */
const SEAT_TO_HIPS = 0.12;

/** Our figure's hands are balls, and bend further than a real wrist should. */
const WRIST_SHARE = 0.3;
/** It has no fingers either. These are the bends of a hand at ease, from the index finger to the little one. */
const CURL_DEGREES = [14, 20, 25, 30];

const isNamedMotion = (name: string): boolean => NAMED_MOTIONS.some((motion) => motion === name);

function relaxHands({ turns }: Posture): void {
  for (const side of SIDES) {
    const hand = (turns[`${side}Hand`] = mixRotations(turns[`${side}LowerArm`], turns[`${side}Hand`], WRIST_SHARE));
    fingersOf(side).forEach((finger, i) => {
      const half = ((side === 'left' ? -1 : 1) * (CURL_DEGREES[i - 1] ?? 0)) / 2;
      const curl = { w: cosDegrees(half), x: 0, y: sinDegrees(half), z: 0 };
      finger.reduce((turn, bone) => (turns[bone] = combineRotations(turn, curl)), hand);
    });
  }
}

/** A swimmer's origin is as far under the surface whatever their size, so the head is brought to where ours is. */
function swimmer(rig: HumanRig, ours: HumanRig, { poses }: PoseClip): ClipMaker {
  const pose = rig.rest.slice();
  postureWriter(rig)(pose, postureReader(ours)(poses, 0));
  const headOf = (each: HumanRig, posed: Float32Array): number =>
    framesOfPose(each, posed)(each.humanoid.bones.head!).origin[2];
  const lift = (headOf(ours, poses) - headOf(rig, pose)) / rig.humanoid.hipMeters;
  return retargeter(ours, rig, (posture) => {
    relaxHands(posture);
    posture.shift[2] += lift;
  });
}

/** Our figure's way of standing, with its limbs swung ahead. */
function sitter(rig: HumanRig, ours: HumanRig): ClipMaker {
  return retargeter(ours, rig, (posture) => {
    const { turns } = posture;
    for (const [limb, degrees] of Object.entries(SITTING_DEGREES)) {
      const swing = { w: cosDegrees(degrees / 2), x: sinDegrees(degrees / 2), y: 0, z: 0 };
      for (const bone of SIDES.map((side) => `${side}${limb}` as HumanBone))
        turns[bone] = combineRotations(swing, turns[bone]);
    }
    relaxHands(posture);
    posture.shift = [0, 0, CHAIR_METERS / rig.humanoid.hipMeters + SEAT_TO_HIPS - 1];
  });
}

function addOurMotions(rig: HumanRig, ours: HumanRig): void {
  const ratio = rig.humanoid.hipMeters / ours.humanoid.hipMeters;
  const onLand = retargeter(ours, rig, relaxHands);
  for (const [motion, clips] of Object.entries(ours.motions)) {
    if (Object.hasOwn(rig.motions, motion) || !clips || !isNamedMotion(motion)) continue;
    rig.motions[motion] = clips.map(motion === 'swim' || motion === 'tread' ? swimmer(rig, ours, clips[0]) : onLand);
    const speed = ours.speeds?.[motion];
    if (speed) rig.speeds = { ...rig.speeds, [motion]: speed * ratio };
  }
  rig.motions.rest ??= [{ poses: rig.rest, count: 1, fps: 0 }];
  if (ours.motions.idle) rig.motions.sit ??= ours.motions.idle.map(sitter(rig, ours));
}

/** A borrowed clip takes the place of one of the same name, and is preferred for the motion that its name suggests. */
function borrow(rig: Rig, lenders: readonly Rig[]): Rig['motions'] {
  const borrowed: Rig['motions'] = Object.create(null) as Rig['motions'];
  for (const lender of lenders) {
    const make = lenderOf(lender, rig);
    const names = make ? Object.keys(lender.motions) : [];
    // A file also lists each motion that its clips suggest. All the files compete for those afresh.
    const suggested = new Set<string>(chooseClips(names.filter((name) => !isNamedMotion(name))).keys());
    for (const name of names) if (!suggested.has(name)) borrowed[name] = lender.motions[name]!.map(make!);
  }
  const names = Object.keys(borrowed).toReversed();
  for (const [motion, index] of chooseClips(names, { isStrict: true }))
    borrowed[motion] = borrowed[names[index]]!.slice(0, isCyclic(motion) ? 1 : undefined);
  return borrowed;
}

/** It leaves `own` as it is, and returns it if there is nothing to add. Poses are retargeted when they first play. */
export function withRepertoire(own: Rig, { lenders = [], chosen = {}, ours }: Loans): Rig {
  const isFromFile = own.names !== undefined;
  if (lenders.length === 0 && !(isFromFile && (own.humanoid || Object.keys(chosen).length > 0))) return own;
  const rig: Rig = { ...own, motions: { ...own.motions, ...borrow(own, lenders) } };
  const known = { ...rig.motions };
  for (const [motion, clip] of Object.entries(chosen))
    if (Object.hasOwn(known, clip)) rig.motions[motion] = known[clip]!.slice(0, isCyclic(motion) ? 1 : undefined);
  if (!isHuman(rig)) return rig;
  for (const gait of ['walk', 'run', 'swim']) {
    const clip = rig.motions[gait]?.[0];
    if (!clip || (!isFromFile && clip === own.motions[gait]?.[0])) continue;
    rig.motions[gait] = [onTheSpot(rig, clip)];
    rig.speeds = { ...rig.speeds, [gait]: gait === 'swim' && !clip.travel ? undefined : speedOfGait(rig, clip) };
  }
  if (isFromFile && ours && isHuman(ours)) addOurMotions(rig, ours);
  return rig;
}
