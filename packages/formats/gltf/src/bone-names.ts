// Finds a figure's bones by the names that the usual tools give them, and by where each is in the hierarchy.
import { type BoneMap, fingersOf, type HumanBone, SIDES } from '@portalspace/space';

export interface NamedBone {
  part: number;
  name: string;
  /** How many ancestors it has. */
  depth: number;
}

interface Reading {
  side: string | undefined;
  word: string;
}

/** What Rigify, Biped, VRoid, Character Creator and others put before or after every name. */
const NOISE = /^(?:def|mixamorig|bip|biped|valve|j|c|b|cc|base|bone|joint|jnt|bind|character|armature|rig|m|f)$/;
const SIDE_WORDS: Record<string, string | undefined> = { l: 'left', left: 'left', r: 'right', right: 'right' };

/** In the order in which they choose, each with its best names first. Mixamo's `Leg` is a shin, and others' a thigh. */
const LIMBS = {
  UpperLeg: ['upperleg', 'upleg', 'legupper', 'thigh', 'leg', 'hip'],
  LowerLeg: ['lowerleg', 'leglower', 'calf', 'shin', 'knee', 'leg'],
  Foot: ['foot', 'ankle'],
  Toes: ['toes', 'toe', 'toebase', 'ball'],
  UpperArm: ['upperarm', 'uparm', 'armupper', 'arm', 'shoulder'],
  LowerArm: ['lowerarm', 'armlower', 'forearm', 'elbow'],
  Hand: ['hand', 'wrist', 'palm', 'fist'],
  Shoulder: ['clavicle', 'collar', 'shoulder'],
  Eye: ['eye'],
} as const;
const FINGERS = ['thumb(?:metacarpal)?', 'index', 'mid(?:dle)?', 'ring', 'little|pinky'].map(
  (finger) => new RegExp(`^(?:hand|finger)?(?:${finger})(?:finger)?(?:proximal|intermediate|distal)?$`),
);
const BACK = /^(?:spine|abdomen|waist|torso|chest|upperchest)$/;
/** Rigify's back has this many bones, from the hips to the head. */
const RIGIFY_SPINES = 7;

/** `mixamorig:LeftUpLeg` is `upleg` on the left, and `DEF-thigh.L.001` is `thigh`. Handles keep words that no bone has. */
function readName(name: string): Reading {
  const words =
    name
      .replace(/^.*[:|]/, '')
      .replace(/(?<=[a-z])(?=[A-Z])|(?<=\b[LR]|_[LR])(?=[A-Z][a-z])/g, ' ')
      .toLowerCase()
      .replace(/\b(left|right)(?=[a-z])/, '$1 ')
      .match(/[a-z]+/g) ?? [];
  const sideOf = (word: string): string | undefined => (Object.hasOwn(SIDE_WORDS, word) ? SIDE_WORDS[word] : undefined);
  return {
    side: words.map(sideOf).find(Boolean),
    word: words.filter((word) => !sideOf(word) && !NOISE.test(word)).join(''),
  };
}

/** It may lack some that a humanoid needs. Where a limb has several bones of one name, the nearest to the root is it. */
export function findBones(candidates: NamedBone[]): BoneMap {
  const free = new Set<NamedBone & Reading>(
    candidates.toSorted((a, b) => a.depth - b.depth).map((bone) => ({ ...bone, ...readName(bone.name) })),
  );
  const bones: BoneMap = {};
  const all = (side: string | undefined, fits: (word: string) => boolean): (NamedBone & Reading)[] =>
    [...free].filter((each) => each.side === side && fits(each.word));
  function take(bone: HumanBone, side: string | undefined, words: readonly string[]): void {
    const named = words.map((wanted) => all(side, (word) => word === wanted)).find(({ length }) => length > 0) ?? [];
    if (named.length > 0) bones[bone] = named[0].part;
    for (const each of named) free.delete(each);
  }

  take('hips', undefined, ['hips', 'hip', 'pelvis']);
  take('neck', undefined, ['neck']);
  take('head', undefined, ['head']);
  take('jaw', undefined, ['jaw']);
  const back = all(undefined, (word) => BACK.test(word)).map(({ part }) => part);
  if (bones.head === undefined && back.length >= RIGIFY_SPINES) [bones.neck, , bones.head] = back.splice(-3);
  if (
    bones.hips === undefined &&
    back.length > 1 &&
    candidates.find(({ part }) => part === back[0])!.name.startsWith('DEF-')
  )
    bones.hips = back.shift();
  if (back.length > 0) bones.spine = back[0];
  if (back.length > 1) bones.chest = back[back.length >> 1];
  if (back.length > 2) bones.upperChest = back.at(-1);
  for (const side of SIDES) {
    for (const limb of Object.keys(LIMBS) as (keyof typeof LIMBS)[]) take(`${side}${limb}`, side, LIMBS[limb]);
    fingersOf(side).forEach((finger, i) => {
      const found = all(side, (word) => FINGERS[i].test(word));
      found.slice(0, finger.length).forEach(({ part }, joint) => (bones[finger[joint]] = part));
    });
  }
  return bones;
}
