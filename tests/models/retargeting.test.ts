// Clips on figures that they were not made for.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { withRepertoire } from '@portalspace/animation/humanoid';
import { createRandom, dot, normalize, POSE_FLOATS, type Rig, rigOfPacked, subtract } from '@portalspace/space';
import { quat } from 'gl-matrix';
import { describe, expect, test } from 'vitest';
import { findBones } from '../../packages/formats/gltf/src/bone-names.ts';
import { posedPositions } from '../../packages/formats/gltf/src/extent.ts';
import { poseJoints } from '../../packages/view/frame/src/joints.ts';
import { about, bonesIn, type Build, bundledRig, Figure, packedOf, REAL, rigOf } from './figures.ts';

const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 3));
const product = (...turns: ArrayLike<number>[]) =>
  Array.from(turns.reduce((a, b) => quat.multiply(quat.create(), a as quat, b as quat)));
const inverse = (turn: ArrayLike<number>) => quat.invert(quat.create(), turn as quat);
const borrow = (rig: Rig, ...lenders: Rig[]) => withRepertoire(rig, { lenders });

function randomTurns(seed: number) {
  const random = createRandom(seed);
  const turns = new Map<string, number[]>();
  return (bone: string) => {
    if (!turns.has(bone)) turns.set(bone, about([random() - 0.5, random() - 0.5, random() - 0.5], 360 * random()));
    return turns.get(bone)!;
  };
}

/** A bone's local rotation in the first frame, back in glTF's axes. */
function localRotation(rig: Rig, motion: string, bone: string) {
  const at = POSE_FLOATS * rig.humanoid!.bones[bone];
  const [x, y, z, w] = rig.motions[motion]![0].poses.subarray(at + 3, at + 7);
  return [-x, z, y, w];
}
const expectSameTurn = (a: number[], b: number[]) => expect(Math.abs(quat.dot(a, b))).toBeCloseTo(1, 5);

/** It holds each of these local rotations. */
function holding(build: Build, turns: Record<string, number[]>, hips?: number[]) {
  const figure = new Figure({ hasMesh: false, ...build });
  return figure.clip('pose', [
    ...Object.entries(turns).map(([bone, turn]): any => [figure.bones[bone], 'rotation', [turn, turn]]),
    ...(hips ? [[figure.bones.hips, 'translation', [hips, hips]] as any] : []),
  ]);
}

/** The left arm hangs with its forearm ahead, and the right thigh is level. */
const MARCH = {
  leftUpperArm: about([0, 0, 1], -90),
  leftLowerArm: about([0, 1, 0], -90),
  rightUpperLeg: about([1, 0, 0], -90),
};

describe('by the VRM specification', () => {
  test.each([1, 2, 3])('each bone gets L·W⁻¹·(W·L⁻¹·A·W⁻¹)·W, whatever the rest rotations (seed %i)', async (seed) => {
    const [restOfA, restOfB, posed] = [seed, seed + 10, seed + 20].map(randomTurns);
    const b = new Figure({ restOf: restOfB, hipMeters: 0.6 });
    const names = Object.keys(b.bones);
    const a = holding(
      { restOf: restOfA, hipMeters: 1.2 },
      Object.fromEntries(names.map((bone) => [bone, posed(bone)])),
      [0.2, 1, -0.4],
    );
    const rig = borrow(await rigOf(b.vrm()), await rigOf(a.vrm()));
    for (const bone of names) {
      const normalised = product(
        restOfA(bone),
        inverse(a.bones[bone].getRotation()),
        posed(bone),
        inverse(restOfA(bone)),
      );
      const expected = product(b.bones[bone].getRotation(), inverse(restOfB(bone)), normalised, restOfB(bone));
      expectSameTurn(localRotation(rig, 'pose', bone), expected);
    }
    expect(bonesIn(rig, 'pose')('hips')).toEqual(near(-0.1, -0.2, 0.5));
  });

  test('a bone that the model lacks passes its turn to its children, and one that the clip lacks rests', async () => {
    const [bow, nod] = [about([1, 0, 0], 30), about([0, 1, 0], 40)];
    const without = ['upperChest', 'leftShoulder'];
    const few = borrow(
      await rigOf(new Figure({ without }).vrm()),
      await rigOf(holding({}, { upperChest: bow, neck: nod }).vrm()),
    );
    expectSameTurn(localRotation(few, 'pose', 'neck'), product(bow, nod));
    expectSameTurn(localRotation(few, 'pose', 'leftUpperArm'), bow);
    expectSameTurn(localRotation(few, 'pose', 'chest'), [0, 0, 0, 1]);
    const many = borrow(await rigOf(new Figure().vrm()), await rigOf(holding({ without }, { chest: bow }).vrm()));
    expectSameTurn(localRotation(many, 'pose', 'chest'), bow);
    expectSameTurn(localRotation(many, 'pose', 'upperChest'), [0, 0, 0, 1]);
  });

  test.each([
    ['a VRM 1.0 with turned bones', () => new Figure({ restOf: randomTurns(4) }).vrm()],
    ['a VRM 0.x', () => new Figure({ restOf: randomTurns(5), isReversed: true }).vrm()],
    [
      'a glTF file in an A-pose and in centimetres',
      () => new Figure({ restOf: randomTurns(6), droopDegrees: 45, isInCentimeters: true }).bytes(),
    ],
  ])('the skin of %s goes where the clip says', async (_, make) => {
    const packed = await packedOf(make());
    const rig = borrow(rigOfPacked(packed), await rigOf(holding({}, MARCH).vrm()));
    const rows = new Float32Array(12 * packed.joints.length);
    const [matrix, joints] = [
      Float32Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0),
      packed.joints.map((joint) => ({ ...joint, mode: 1 })),
    ];
    poseJoints(rows, 0, { rig, joints, matrix, playback: { motion: 'pose', seconds: 0 } });
    const matrices = joints.map((__, joint) =>
      [0, 1, 2, 3].flatMap((column) =>
        [0, 4, 8].map((row) => rows[12 * joint + row + column]).concat(Number(column === 3)),
      ),
    );
    const skin = posedPositions(packed.pieces[0], matrices);
    const order = Object.keys(new Figure().bones);
    const skinAt = (bone: string) => [...skin.subarray(9 * order.indexOf(bone), 9 * order.indexOf(bone) + 3)];
    expect(skinAt('leftHand')).toEqual(near(-0.2, 0.25, 1.2));
    expect(skinAt('rightHand')).toEqual(near(0.75, 0, 1.5));
    expect(skinAt('rightFoot')).toEqual(near(0.1, 0.9, 1));
  });
});

test('a clip that was made in an A-pose, facing backwards, keeps its arms down on a figure in a T', async () => {
  const lender = await rigOf(holding({ droopDegrees: 30, isReversed: true }, {}, [0, 1, -2]).bytes());
  const at = bonesIn(borrow(await rigOf(new Figure().vrm()), lender), 'pose');
  expect(at('rightHand')).toEqual(near(0.2 + 0.55 * Math.cos(Math.PI / 6), 2, 1.5 - 0.55 / 2));
});

test('a foot that hangs from a handle, and not from its leg, stays on its leg', async () => {
  const figure = new Figure();
  figure.root.addChild(figure.bones.rightFoot.setTranslation([-0.1, 0.1, 0]));
  const rig = borrow(await rigOf(figure.bytes()), await rigOf(holding({}, MARCH).vrm()));
  expect(bonesIn(rig, 'pose')('rightFoot')).toEqual(near(0.1, 0.9, 1));
});

test('our own figures borrow clips, and take their hair along', async () => {
  const rig = borrow(await bundledRig('villager'), await rigOf(holding({}, MARCH, [0, 1, 1]).vrm()));
  const at = bonesIn(rig, 'pose');
  expect(subtract(at('leftHand'), at('leftUpperArm'))).toEqual(near(0, 0.25, -0.23));
  expect(subtract(at('rightHand'), at('rightUpperArm'))).toEqual(near(0.48, 0, 0));
  expect([...rig.motions.pose![0].poses.subarray(8 * POSE_FLOATS, 8 * POSE_FLOATS + 3)]).toEqual(near(...at('head')));
  const kinds = await Promise.all(['child', 'barrow-king', 'mayor', 'spider', 'slime', 'door'].map(bundledRig));
  expect(kinds.map(({ humanoid }) => humanoid !== undefined)).toEqual([true, true, true, false, false, false]);
});

test('travel is scaled by the height of the hips, and a walk that travels is put on the spot at its speed', async () => {
  const lender = new Figure({ hasMesh: false, isInCentimeters: true });
  const stride: any = [
    [
      lender.bones.hips,
      'translation',
      [
        [0, 100, 0],
        [0, 90, 100],
        [0, 100, 200],
      ],
    ],
  ];
  const rig = borrow(
    await rigOf(new Figure({ hipMeters: 0.5 }).vrm()),
    await rigOf(lender.clip('Lunge', stride).clip('Walking', stride).bytes()),
  );
  const { travel } = rig.motions.Lunge![0];
  expect([...travel!.points.subarray(45, 48), ...travel!.points.subarray(-3)]).toEqual(near(0, 0.5, 0, 0, 1, 0));
  expect(bonesIn(rig, 'Lunge', 15)('hips')).toEqual(near(0, 0.5, 0.45));
  expect(bonesIn(rig, 'walk', 15)('hips')).toEqual(near(0, 0, 0.45));
  expect(rig.speeds!.walk).toBeCloseTo(1);
});

test('borrowed clips compete for each motion by name, and a special case takes none', async () => {
  const lender = (name: string, x: number) => {
    const figure = new Figure({ hasMesh: false });
    return rigOf(
      figure
        .clip(name, [
          [
            figure.bones.hips,
            'translation',
            [
              [x, 1, 0],
              [x, 1, 0],
            ],
          ],
        ])
        .bytes(),
    );
  };
  const own = new Figure({ hipMeters: 1 });
  const rig = await rigOf(
    own
      .clip('Idle', [
        [
          own.bones.hips,
          'translation',
          [
            [0, 1, 0],
            [0, 1, 0],
          ],
        ],
      ])
      .bytes(),
  );
  const lenders = await Promise.all([lender('Walk_Loop', 1), lender('Walk_Backwards', 2), lender('Crouch_Idle', 3)]);
  const eastOf = (fitted: Rig, motion: string) => -bonesIn(fitted, motion)('hips')[0];
  expect(['walk', 'Walk_Backwards', 'idle'].map((motion) => eastOf(borrow(rig, ...lenders), motion))).toEqual(
    near(1, 2, 0),
  );
  expect(eastOf(withRepertoire(rig, { lenders, chosen: { idle: 'Crouch_Idle' } }), 'idle')).toBeCloseTo(3);
});

/** How far a foot slips over the ground in its lowest frames, as a share of the gait's speed. */
function slipOf(rig: Rig, gait: string) {
  const { count, fps } = rig.motions[gait]![0];
  const path = Array.from({ length: count }, (_, frame) => bonesIn(rig, gait, frame)('leftFoot'));
  const lowest = Math.min(...path.map(([, , z]) => z));
  const slips = path.flatMap((from, frame) => {
    const to = path[(frame + 1) % count];
    const isPlanted = Math.max(from[2], to[2]) < lowest + 0.02 * rig.humanoid!.hipMeters;
    return isPlanted ? Math.abs(((from[1] - to[1]) * fps) / rig.speeds![gait]! - 1) : [];
  });
  return { lowest, slip: slips.reduce((a, b) => a + b) / slips.length };
}

test.each([0.5, 1.1])(
  'a humanoid with no clips and hips %f m high has our motions, and its feet keep to the ground',
  async (hipMeters) => {
    const ours = await bundledRig('villager');
    const rig = withRepertoire(await rigOf(new Figure({ hipMeters, restOf: randomTurns(7) }).vrm()), { ours });
    expect(Object.keys(rig.motions).toSorted()).toEqual([...Object.keys(ours.motions), 'rest', 'sit'].toSorted());
    for (const gait of ['walk', 'run']) {
      expect(slipOf(rig, gait).slip).toBeLessThan(0.05);
      expect(slipOf(rig, gait).lowest).toBeCloseTo(0.1 * hipMeters, 1);
    }
    expect(bonesIn(rig, 'idle')('leftHand')[2]).toBeLessThan(1.05 * hipMeters);
    const [hip, knee, foot] = ['leftUpperLeg', 'leftLowerLeg', 'leftFoot'].map((bone) => bonesIn(rig, 'sit')(bone));
    expect(bonesIn(rig, 'sit')('hips')[2]).toBeCloseTo(0.4 + 0.12 * hipMeters);
    expect(normalize(subtract(knee, hip))[1]).toBeGreaterThan(0.95);
    expect(foot[2]).toBeLessThan(knee[2] - 0.2 * hipMeters);
    expect(bonesIn(rig, 'swim')('head')[2]).toBeCloseTo(bonesIn(ours, 'swim')('head')[2]);
  },
);

test.each([
  [
    'Mixamo',
    'mixamorig:',
    'Hips Spine Spine1 Spine2 Neck Head LeftShoulder LeftArm LeftForeArm LeftHand LeftHandIndex1 LeftUpLeg LeftLeg LeftFoot LeftToeBase',
    'HeadTop_End LeftToe_End',
  ],
  [
    'Rigify',
    'DEF-',
    'spine spine.001 spine.002 spine.003 spine.004 spine.006 shoulder.L upper_arm.L forearm.L hand.L f_index.01.L thigh.L shin.L foot.L toe.L',
    'pelvis.L palm.01.L thigh.L.001',
  ],
  [
    'Quaternius',
    'DEF-',
    'hips spine.001 spine.002 spine.003 neck head shoulder.L upper_arm.L forearm.L hand.L f_index.01.L thigh.L shin.L foot.L toe.L',
    '',
  ],
  [
    'Unreal',
    '',
    'pelvis spine_01 spine_02 spine_03 neck_01 head clavicle_l upperarm_l lowerarm_l hand_l index_01_l thigh_l calf_l foot_l ball_l',
    'ik_hand_l upperarm_twist_01_l index_metacarpal_l',
  ],
  [
    'VRoid',
    'J_Bip_',
    'C_Hips C_Spine C_Chest C_UpperChest C_Neck C_Head L_Shoulder L_UpperArm L_LowerArm L_Hand L_Index1 L_UpperLeg L_LowerLeg L_Foot L_ToeBase',
    '',
  ],
  [
    'Unity',
    '',
    'Hips Spine Chest UpperChest Neck Head Left_shoulder Left_arm Left_elbow Left_wrist IndexFinger1_L Left_leg Left_knee Left_ankle Left_toe',
    'kneeIK.l PoleTarget.L',
  ],
])("%s's bones are found by name", (tool, prefix, list, decoys) => {
  const names = list.split(' ');
  const bones =
    'hips spine chest upperChest neck head leftShoulder leftUpperArm leftLowerArm leftHand leftIndexProximal leftUpperLeg leftLowerLeg leftFoot leftToes';
  const candidates = [...names, ...decoys.split(' ')].map((name, part) => ({ name: prefix + name, part, depth: part }));
  if (tool === 'Rigify')
    candidates.push({ name: 'DEF-spine.005', part: 99, depth: 4.5 }, { name: 'ORG-thigh.L', part: 98, depth: 0 });
  expect(findBones(candidates)).toEqual(Object.fromEntries(bones.split(' ').map((bone, part) => [bone, part])));
});

test.skipIf(!existsSync(REAL))(
  'real figures point their limbs as a real clip does, and their feet hardly slide',
  async () => {
    const files = [
      'viverse/walk.glb',
      'vrm/cryptovoxels.vrm',
      'kaykit/Knight.glb',
      'viverse/mannequin.glb',
      'vrm/VRMC_vrm_expressions_isBinary_Overrides.vrm',
      'vrm/test.vrma',
    ];
    const [walk, ...figures] = await Promise.all(files.map((file) => rigOf(readFileSync(join(REAL, file)))));
    const vrma = figures.pop()!;
    for (const figure of figures) {
      const rig = borrow(figure, walk, vrma);
      for (const [lender, clip, frame] of [
        [walk, 'walk', 0],
        [walk, 'walk', 11],
        [vrma, '0', 15],
      ] as const) {
        const [given, shown] = [bonesIn(lender, clip, frame), bonesIn(rig, clip, frame)];
        for (const limb of [
          'leftUpperArm leftLowerArm',
          'rightUpperArm rightHand',
          'leftUpperLeg leftFoot',
          'hips head',
        ]) {
          const [from, to] = limb.split(' ');
          const [a, b] = [given, shown].map((at) => normalize(subtract(at(to), at(from))));
          expect(dot(a, b), limb).toBeGreaterThan(Math.cos(0.2));
        }
      }
      // The frame in which a heel lands counts too, so even the mannequin, for which the clip was made, has 0.14.
      expect.soft(slipOf(rig, 'walk').slip).toBeLessThan(figure === figures[1] ? 0.3 : 0.2);
    }
    expect(figures[1].motions.Dodge_Backward![0].travel!.points.at(-2)).toBeCloseTo(-0.65, 1);
  },
  60_000,
);
