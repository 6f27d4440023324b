// Makes one rig's clips into another's.
import {
  inverseRotation,
  POSE_FLOATS,
  type PoseClip,
  type Rig,
  type RootTrack,
  rotate,
  times,
} from '@portalspace/space';
import { lazyClip, product } from './poses.ts';
import { type HumanRig, isHuman, type Posture, postureReader, postureWriter } from './retarget.ts';

export type ClipMaker = (clip: PoseClip) => PoseClip;
type FrameCopier = (pose: Float32Array, poses: Float32Array, start: number) => void;

/** Two exports of one skeleton differ by less than this in any number of their rest poses. */
const SAME_REST = 0.002;

/** Each part that the lender's clips move, and the borrower's part of the same name, or -1. */
const namesakesOf = (lender: Rig, borrower: Rig): [from: number, to: number][] =>
  (lender.movedParts ?? []).map((part) => [part, borrower.names?.indexOf(lender.names![part]) ?? -1]);

/** The first node that the lender's clips move and the borrower does not have. */
export function missingNodeOf(lender: Rig, borrower: Rig): string | undefined {
  const [part] = namesakesOf(lender, borrower).find(([, to]) => to < 0) ?? [];
  return part === undefined ? undefined : lender.names![part];
}

/** Such clips are copied whole, with their capes and tails, which no human bone covers. */
function isSameSkeleton(lender: HumanRig, borrower: HumanRig): boolean {
  const [from, to] = [lender.humanoid, borrower.humanoid];
  const agree = (a: number, b: number, first: number, count: number, sign: number): boolean =>
    lender.rest
      .subarray(a * POSE_FLOATS + first, a * POSE_FLOATS + first + count)
      .every((value, i) => Math.abs(value - sign * borrower.rest[b * POSE_FLOATS + first + i]) < SAME_REST);
  const restsAlike = ([a, b]: [number, number]): boolean =>
    b >= 0 && agree(a, b, 0, 3, 1) && (agree(a, b, 3, 4, 1) || agree(a, b, 3, 4, -1));
  const namesakes = namesakesOf(lender, borrower);
  return (
    lender.movedParts !== undefined &&
    Math.abs(from.hipMeters - to.hipMeters) < SAME_REST &&
    Math.abs(from.facing.z - to.facing.z) < SAME_REST &&
    Object.keys(from.bones).every((bone) => {
      const [a, b] = [from, to].map(({ bones }) => bones[bone as keyof typeof bones] ?? -1);
      return lender.names?.[a] === borrower.names?.[b] && restsAlike([a, b]);
    }) &&
    namesakes.every(restsAlike)
  );
}

function dialsOf({ expressions = [], morphTargets = [] }: Rig): { name: string; part: number }[] {
  return [...expressions, ...morphTargets].flatMap(({ name, part }) => (part === undefined ? [] : { name, part }));
}

function clipMaker(lender: Rig, borrower: Rig, copy: FrameCopier, carry: (travel: RootTrack) => RootTrack): ClipMaker {
  const theirs = dialsOf(lender);
  const dials = dialsOf(borrower).flatMap(({ name, part }) => {
    const from = theirs.find((dial) => dial.name === name);
    return from ? [[from.part * POSE_FLOATS, part * POSE_FLOATS]] : [];
  });
  const made = new Map<PoseClip, PoseClip>();
  function makePoses({ poses, count }: PoseClip): PoseClip['poses'] {
    const { length } = borrower.rest;
    const all = new Float32Array(poses.length > 0 ? count * length : 0);
    for (let frame = 0; frame * length < all.length; frame++) {
      const [pose, start] = [all.subarray(frame * length, (frame + 1) * length), frame * lender.rest.length];
      pose.set(borrower.rest);
      copy(pose, poses, start);
      for (const [from, to] of dials) if (poses[start + from] !== lender.rest[from]) pose[to] = poses[start + from];
    }
    return all;
  }
  return (clip) => {
    const { count, fps, travel } = clip;
    if (!made.has(clip))
      made.set(
        clip,
        lazyClip({ count, fps, travel: travel && carry(travel) }, () => makePoses(clip)),
      );
    return made.get(clip)!;
  };
}

/** `adjust` may change each posture on its way. */
export function retargeter(lender: HumanRig, borrower: HumanRig, adjust?: (posture: Posture) => void): ClipMaker {
  const [read, write] = [postureReader(lender), postureWriter(borrower)];
  const turn = product(borrower.humanoid.facing, inverseRotation(lender.humanoid.facing));
  const ratio = borrower.humanoid.hipMeters / lender.humanoid.hipMeters;
  const copy: FrameCopier = (pose, poses, start) => {
    const posture = read(poses, start);
    adjust?.(posture);
    write(pose, posture);
  };
  return clipMaker(lender, borrower, copy, ({ seconds, points: given }) => {
    const points = new Float32Array(given.length);
    for (let at = 0; at < given.length; at += 3)
      points.set(rotate(turn, times([given[at], given[at + 1], given[at + 2]], ratio)), at);
    return { seconds, points };
  });
}

/** Between humanoids, by their bones. From any other rig, by its nodes' names. Nothing if the borrower cannot play them. */
export function lenderOf(lender: Rig, borrower: Rig): ClipMaker | undefined {
  if (isHuman(lender)) {
    if (!isHuman(borrower)) return undefined;
    if (!isSameSkeleton(lender, borrower)) return retargeter(lender, borrower);
  }
  if (missingNodeOf(lender, borrower) !== undefined) return undefined;
  const namesakes = namesakesOf(lender, borrower);
  const copy: FrameCopier = (pose, poses, start) => {
    for (const [from, to] of namesakes)
      pose.set(poses.subarray(start + from * POSE_FLOATS, start + (from + 1) * POSE_FLOATS), to * POSE_FLOATS);
  };
  return clipMaker(lender, borrower, copy, (travel) => travel);
}
