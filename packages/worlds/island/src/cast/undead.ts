import { type Transform, lerp, normalizeRotation } from '@portalspace/space';
import { curve, hash, ramp, repeat } from '@portalspace/kit/maths';
import { drawn, type Face, moved, stretched, turned } from '@portalspace/kit/mesh/faces';
import { ball, block, drum, faceted, lathe, profile } from '@portalspace/kit/mesh/solids';
import { type ColorName, flat, glowing } from '@portalspace/kit/paint/swatches';
import { bothSides, ORIGIN } from '@portalspace/kit/props/parts';
import { chestOutline, facing, garment, gripped, lined, skirtOutline } from './body.ts';
import { felt, hat } from './headwear.ts';
import { resized } from './manners.ts';
import { joint, perform, pitch, type Puppet, type Repertoire, roll, ROOT, wave, yaw } from './puppet.ts';
import {
  FOREARM_METERS,
  framesOf,
  inPartOrder,
  SHIN_METERS,
  type Stance,
  THIGH_METERS,
  UPPER_ARM_METERS,
} from './skeleton.ts';
import { STANCES, STROLL } from './stances.ts';
import { blade, buckler, circlet } from './tools.ts';

const bone = (length: number, radius: number): Face[] => [
  ...lathe(flat.bone, ORIGIN, profile(1.3 * radius, -length, 0.8 * radius, -length / 2, radius, 0), 5),
  ...ball(flat.bone, ORIGIN, 1.7 * radius, 5),
];

const skull = (): Face[] => [
  ...ball(flat.bone, [0, 0, 0.23], [0.2, 0.2, 0.185], 10),
  ...block(flat.bone, [0, 0.09, 0.07], [0.2, 0.17, 0.08]),
  ...block(flat.black, [0, 0.085, 0.03], [0.17, 0.15, 0.04]),
  ...block(flat.bone, [0, 0.085, -0.01], [0.19, 0.17, 0.04]),
  ...repeat(4, (i) => block(flat.white, [0.046 * i - 0.069, 0.166, 0.038], [0.034, 0.02, 0.035])).flat(),
  ...faceted(flat.black, [0, 0.178, 0.125], profile(0.03, 0, 0, 0.07), 4),
  ...bothSides((side) =>
    turned(ball(flat.black, ORIGIN, [0.064, 0.035, 0.054]), roll(-22 * side), [0.082 * side, 0.16, 0.215]),
  ),
];

const ribs = (): Face[] => [
  ...drum(flat.bone, [0, -0.08, 0], 0.035, 0.58, 5),
  ...[0.14, 0.18, 0.2, 0.19].flatMap((radius, i) =>
    lined(garment(flat.bone, profile(radius, 0.17 + 0.075 * i, radius + 0.008, 0.21 + 0.075 * i))),
  ),
  ...block(flat.bone, [0, 0.155, 0.25], [0.05, 0.03, 0.2]),
  ...ball(flat.bone, [0, -0.02, 0.46], [0.25, 0.08, 0.035]),
];

/** A skirt or a cloak whose hem hangs in points. */
const tattered = (faces: Face[]): Face[] => {
  const hem = Math.min(...faces.flatMap(({ corners }) => corners.map(({ position }) => position[2])));
  const torn = faces.map(({ material, corners }, i) => ({
    material,
    corners: corners[0].position[2] === hem ? corners.toSpliced(i % 2, 1) : corners,
  }));
  return lined(torn);
};

/** Stooped, with the weapon ready and the head lolling. */
function lurching(stance: Stance, phase: number): Stance {
  const [left, right] = stance.arms;
  return {
    ...stance,
    hipMeters: stance.hipMeters - 0.04,
    lean: stance.lean + 8,
    sway: 4 * wave(phase),
    eyesShut: 0,
    arms: [
      { ...left, out: left.out + 6, elbow: Math.max(50, left.elbow) },
      { ...right, out: right.out + 8, elbow: right.elbow + 25, wrist: (right.wrist ?? 0) + 20 },
    ],
  };
}

/** Each part drops by itself into a heap. The skull, its eyes and what it wears stay together. */
function collapse(standing: Transform[], phase: number): Transform[] {
  const fall = (
    { origin: [x, y, z], rotation: from }: Transform,
    part: number,
    restMeters: number,
    tip: number,
  ): Transform => {
    const share = ramp(0, 0.35 + 0.25 * z, phase);
    const { rotation: to } = joint(ROOT, ORIGIN, yaw(160 * hash(1, part, 0) - 80), pitch(tip));
    const [w, i, j, k] = (['w', 'x', 'y', 'z'] as const).map((axis) => lerp(from[axis], to[axis], share));
    const bounce = curve(phase, 0.35 + 0.25 * z, 0, 0.5 + 0.25 * z, 0.07 * z, 1, 0);
    return {
      origin: [x * (1 + share), y + share * 0.5 * (z - 0.8), lerp(z, restMeters, share * share) + bounce],
      rotation: normalizeRotation({ w, x: i, y: j, z: k }),
    };
  };
  const frames = standing.map((frame, part) => fall(frame, part, 0.06, 88));
  const [eyes, hair, leftHand, rightHand, head] = [4, 8, 12, 15, 16];
  for (const hand of [leftHand, rightHand]) frames[hand] = fall(standing[hand], hand, 0.05, 0);
  frames[head] = frames[hair] = fall(standing[head], head, 0.02, 12);
  frames[eyes] = joint(frames[head], [0, -0.08 * phase, 0]);
  return frames;
}

const UNDEAD: Repertoire = perform({ ...STANCES, walk: STROLL }, (stance, motion, phase) =>
  motion === 'dead' ? collapse(UNDEAD.idle.poseAt(0), phase) : framesOf(lurching(stance, phase)),
);

interface Remains {
  eyes: ColorName;
  hips: Face[];
  chest: Face[];
  headwear: Face[];
  left: Face[];
  right: Face[];
  bracer: Face[];
  greave: Face[];
}

function risen({
  eyes,
  hips,
  chest,
  headwear,
  left,
  right,
  bracer,
  greave,
}: Remains): Required<Omit<Puppet, 'fields'>> {
  const foot = ball(flat.bone, [0, 0.06, -0.05], [0.07, 0.14, 0.04]);
  const leg = [bone(THIGH_METERS, 0.036), [...bone(SHIN_METERS + 0.04, 0.032), ...greave], foot].map(drawn);
  const arm = [bone(UPPER_ARM_METERS, 0.032), [...bone(FOREARM_METERS, 0.027), ...bracer]].map(drawn);
  const fist = ball(flat.bone, ORIGIN, 0.06, 5);
  return {
    parts: inPartOrder({
      hips: drawn([...ball(flat.bone, [0, -0.02, 0.02], [0.17, 0.11, 0.08]), ...hips]),
      torso: drawn([...ribs(), ...chest]),
      head: drawn(skull()),
      eyes: drawn(bothSides((side) => ball(glowing[eyes], [0.078 * side, 0.188, 0.21], [0.026, 0.016, 0.026], 5))),
      hair: drawn(headwear),
      legs: [leg, leg],
      arms: [
        [...arm, drawn([...fist, ...left])],
        [...arm, drawn([...fist, ...gripped(right)])],
      ],
    }),
    repertoire: UNDEAD,
    column: { radius: 0.4, height: 1.8 },
  };
}

export const skeleton = (): Puppet =>
  risen({
    eyes: 'ember',
    hips: tattered(garment(flat.moss, profile(0.23, -0.27, 0.2, -0.08, 0.175, 0.04))),
    chest: ball(flat.clay, [-0.25, 0, 0.47], [0.11, 0.1, 0.065]),
    headwear: hat(
      felt('iron', profile(0.2, -0.03, 0.16, 0.08, 0, 0.16)),
      felt('clay', profile(0.21, -0.04, 0.195, 0.01)),
    ),
    left: turned(buckler(0.23, 'oak', 'iron'), roll(-90), [-0.06, 0, 0]),
    right: blade(0.7, flat.stone, 'clay'),
    bracer: [],
    greave: [],
  });

export function barrowKing(): Puppet {
  const cloak = facing(-1, -0.1, garment(flat.wine, profile(0.5, -0.68, 0.44, -0.4, 0.36, 0.2, 0.3, 0.46, 0.16, 0.54)));
  const pauldron = (side: number): Face[] => [
    ...ball(flat.iron, [0.28 * side, 0, 0.47], [0.15, 0.135, 0.095]),
    ...turned(faceted(flat.gold, ORIGIN, profile(0.045, 0, 0, 0.2), 4), roll(30 * side), [0.32 * side, 0, 0.53]),
  ];
  const king = risen({
    eyes: 'crystal',
    hips: [
      ...tattered(garment(flat.navy, skirtOutline({ long: true }, -0.03))),
      ...garment(flat.gold, profile(0.225, 0.02, 0.2, 0.11, 0, 0.11)),
    ],
    chest: [
      ...garment(flat.iron, chestOutline(0, -0.005).slice(1)),
      ...garment(flat.linen, profile(0.2, 0.44, 0.25, 0.5, 0.2, 0.57, 0.05, 0.56)),
      ...ball(glowing.crystal, [0, 0.195, 0.32], [0.05, 0.03, 0.07], 4),
      ...bothSides(pauldron),
      ...tattered(cloak),
    ],
    headwear: [
      ...hat(moved(stretched(circlet(0.185, 'red'), [1, 1, 1.25]), [0, 0.01, -0.015])),
      ...[-0.06, 0, 0.06].flatMap((x) =>
        faceted(flat.steel, [x, 0.15, 0], profile(0, 2 * Math.abs(x) - 0.26, 0.05, 0), 4),
      ),
    ],
    left: [],
    right: blade(1.05, glowing.crystal, 'gold'),
    bracer: lathe(flat.iron, ORIGIN, profile(0, -0.2, 0.055, -0.2, 0.075, -0.05, 0, -0.05), 6),
    greave: lathe(flat.iron, ORIGIN, profile(0.06, -0.38, 0.08, -0.06, 0, -0.06), 6),
  });
  return resized(king, 1.45);
}
