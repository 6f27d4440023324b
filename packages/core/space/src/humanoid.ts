// The bones of a figure on two legs, as VRM 1.0 names and arranges them.
import type { Quat } from './math/shapes.ts';

type Side = 'left' | 'right';
type Finger = `${'Index' | 'Middle' | 'Ring' | 'Little'}${'Proximal' | 'Intermediate' | 'Distal'}`;
type Thumb = `Thumb${'Metacarpal' | 'Proximal' | 'Distal'}`;
type Limb = 'UpperLeg' | 'LowerLeg' | 'Foot' | 'Toes' | 'Shoulder' | 'UpperArm' | 'LowerArm' | 'Hand';
export type HumanBone =
  | ('hips' | 'spine' | 'chest' | 'upperChest' | 'neck' | 'head' | 'jaw')
  | `${Side}${'Eye' | Limb | Thumb | Finger}`;

/** The part that each bone is. */
export type BoneMap = Partial<Record<HumanBone, number>>;

/** How a rig is a human figure. It has all of `REQUIRED_BONES`. */
export interface Humanoid {
  bones: BoneMap;
  /** The rotation that each bone's part has, in the model's space, when the figure makes a T and faces north. */
  tPose: Partial<Record<HumanBone, Quat>>;
  /** Turns north to where the figure faces as it was saved. */
  facing: Quat;
  /** How high its hips are when it stands. */
  hipMeters: number;
  /** In a rig without parents, the bone that each of the other parts goes with. */
  follows?: Record<number, HumanBone>;
}

/** Its motions serve any humanoid from a file that lacks them. */
export const OUR_FIGURE = 'bundled:villager';

/** How high the seat is, in a clip of sitting on a chair. */
export const CHAIR_METERS = 0.4;

export const SIDES: readonly Side[] = ['left', 'right'];

/** Each finger's bones on one side, from the hand outwards. The thumb is first. */
export const fingersOf = (side: Side): HumanBone[][] => [
  [`${side}ThumbMetacarpal`, `${side}ThumbProximal`, `${side}ThumbDistal`],
  ...(['Index', 'Middle', 'Ring', 'Little'] as const).map((finger): HumanBone[] => [
    `${side}${finger}Proximal`,
    `${side}${finger}Intermediate`,
    `${side}${finger}Distal`,
  ]),
];

/** Each bone hangs from the one before it. */
const CHAINS: HumanBone[][] = [
  ['hips', 'spine', 'chest', 'upperChest', 'neck', 'head', 'jaw'],
  ...SIDES.flatMap((side): HumanBone[][] => [
    ['head', `${side}Eye`],
    ['hips', `${side}UpperLeg`, `${side}LowerLeg`, `${side}Foot`, `${side}Toes`],
    ['upperChest', `${side}Shoulder`, `${side}UpperArm`, `${side}LowerArm`, `${side}Hand`],
    ...fingersOf(side).map((finger): HumanBone[] => [`${side}Hand`, ...finger]),
  ]),
];
const PARENTS = new Map(CHAINS.flatMap((chain) => chain.slice(1).map((bone, i) => [bone, chain[i]] as const)));

/** Parents before their children. */
export const HUMAN_BONES: readonly HumanBone[] = ['hips', ...PARENTS.keys()];

export const REQUIRED_BONES: readonly HumanBone[] = [
  'hips',
  'spine',
  'head',
  ...SIDES.flatMap((side) =>
    (['UpperLeg', 'LowerLeg', 'Foot', 'UpperArm', 'LowerArm', 'Hand'] as const).map(
      (limb) => `${side}${limb}` as const,
    ),
  ),
];

/** The bone that it hangs from. Given a rig's `bones`, the nearest such bone that the rig has. */
export function humanParentOf(bone: HumanBone, bones?: BoneMap): HumanBone | undefined {
  const parent = PARENTS.get(bone);
  return parent && bones && bones[parent] === undefined ? humanParentOf(parent, bones) : parent;
}

export const missingBonesOf = (bones: BoneMap): HumanBone[] =>
  REQUIRED_BONES.filter((bone) => bones[bone] === undefined);
