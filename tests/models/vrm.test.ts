// What a VRM adds to a glTF file, and morph targets.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Life, stepLife, withRepertoire } from '@portalspace/animation/humanoid';
import {
  framesOfPose,
  magnitude,
  NO_ROTATION,
  POSE_FLOATS,
  type Rig,
  rigOfPacked,
  rotate,
  subtract,
} from '@portalspace/space';
import { describe, expect, test } from 'vitest';
import { compileModel } from '../../packages/formats/gltf/src/compile.ts';
import { about, type Build, Figure, packedOf, REAL, rigOf } from './figures.ts';
import { glbOf, withJson } from './glbs.ts';

const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 2));

/** One frame, by default a sixtieth of a second long. */
function live(rig: Rig, input: object = {}, life: Life = {}) {
  const place = { origin: [0, 0, 0], rotation: NO_ROTATION, scale: 1 };
  const usual = {
    seed: 1,
    playback: { motion: 'idle', seconds: 0 },
    isNear: true,
    isDead: false,
    seconds: 0,
    elapsedSeconds: 1 / 60,
  };
  return stepLife(life, { rig, place, ...usual, ...input } as never);
}
const asking = (weights: Record<string, number>) => ({
  expressions: Object.entries(weights).map(([name, weight]) => ({ name, weight })),
});

/** Its face has the targets Smile, Lids and Jaw, each of which raises one corner by 10 cm. */
function withFace(build?: Build) {
  const figure = new Figure(build);
  const mesh = figure.quad(0.2, 0.2, figure.material().setName('Skin'));
  ['Smile', 'Lids', 'Jaw'].forEach((name, corner) => {
    const offsets = figure.accessor(
      'VEC3',
      Array(12)
        .fill(0)
        .with(3 * corner + 1, 0.1),
    );
    mesh.listPrimitives()[0].addTarget(figure.document.createPrimitiveTarget(name).setAttribute('POSITION', offsets));
  });
  const face = figure.node('face', figure.bones.head).setMesh(mesh);
  return { figure, face, binds: (index: number) => [{ node: figure.indexOf(face), index, weight: 1 }] };
}

describe('expressions', () => {
  async function faceWith(happy: object, blink: object = {}) {
    const { figure, binds } = withFace();
    const preset = {
      happy: { morphTargetBinds: binds(0), ...happy },
      blink: { morphTargetBinds: binds(1), ...blink },
      aa: { morphTargetBinds: binds(2) },
    };
    return rigOf(figure.vrm({ expressions: { preset } }));
  }

  test.each([
    [{}, {}, [0.25, 0.8, 1]],
    [{ overrideBlink: 'blend' }, {}, [0.25, 0.6, 1]],
    [{ overrideBlink: 'block', overrideMouth: 'blend' }, {}, [0.25, 0, 0.75]],
    [{ overrideBlink: 'block', isBinary: true }, {}, [0, 0.8, 1]],
    [{ overrideBlink: 'blend' }, { isBinary: true }, [0.25, 0, 1]],
    [{}, { isBinary: true, overrideBlink: 'block' }, [0.25, 1, 1]],
  ])('happy %j and blink %j give the weights of the specification', async (happy, blink, weights) => {
    const { morphs } = live(await faceWith(happy, blink), asking({ happy: 0.25, blink: 0.8, aa: 1 }));
    expect([...morphs!]).toEqual(near(...weights));
  });

  test('a near figure blinks every few seconds, and a change eases in', async () => {
    const rig = await faceWith({});
    const lids = (isNear: boolean) =>
      Array.from({ length: 1200 }, (_, frame) => live(rig, { isNear, seconds: frame / 60 }).morphs?.[1] ?? 0);
    expect(lids(true).filter((shut, i, all) => shut === 1 && all[i - 1] < 1)).toHaveLength(5);
    expect(lids(true).filter(Boolean).length).toBeLessThan(70);
    expect(lids(false).some(Boolean)).toBe(false);
    const life = {};
    const smiles = [{}, { happy: 1 }, { happy: 1 }, {}, {}].map(
      (weights) => live(rig, { ...asking(weights), elapsedSeconds: 0.075 }, life).morphs?.[0] ?? 0,
    );
    expect(smiles).toEqual(near(0, 0.5, 1, 0.5, 0));
  });

  test('a VRM animation moves the expression of the same name', async () => {
    const clip = new Figure({ hasMesh: false });
    const dial = clip.node('joy');
    clip.clip('grin', [
      [
        dial,
        'translation',
        [
          [0, 0, 0],
          [2, 0, 0],
        ],
      ],
    ]);
    const lender = await rigOf(clip.vrm({ expressions: { preset: { happy: { node: clip.indexOf(dial) } } } }));
    const rig = withRepertoire(await faceWith({}), { lenders: [lender] });
    expect([0.2, 0.9].map((seconds) => live(rig, { playback: { motion: 'grin', seconds } }).morphs![0])).toEqual(
      near(0.4, 1),
    );
  });

  test("a VRM 0.x's presets have the names of 1.0, and can change a colour and move a texture", async () => {
    const materialValues = [
      { materialName: 'Skin', propertyName: '_Color', targetValue: [1, 0.5, 0, 1] },
      { materialName: 'Skin', propertyName: '_MainTex_ST', targetValue: [1, 1, 0.25, 0.5] },
    ];
    const blendShapeGroups = [
      { name: 'Joy', presetName: 'joy', binds: [{ mesh: 1, index: 2, weight: 50 }], materialValues },
    ];
    const packed = await packedOf(
      withFace({ isReversed: true }).figure.vrm({ blendShapeMaster: { blendShapeGroups } }),
    );
    expect([...live(rigOfPacked(packed), asking({ happy: 1 })).morphs!]).toEqual([0, 0, 0.5, 1, 1]);
    const [color, uv] = packed.pieces[1].morphs!.slice(3);
    expect([...color.colors!.subarray(0, 4), ...uv.uvs!.subarray(0, 2)]).toEqual(near(0, -0.5, -1, 0, 0.25, -0.5));
  });

  test('eyes follow a glance, within their range', async () => {
    const figure = new Figure();
    figure.bones.leftEye = figure.node('eye', figure.bones.head).setRotation(about([1, 1, 0], 70) as never);
    const rig = await rigOf(
      figure.vrm({ lookAt: { rangeMapHorizontalInner: { inputMaxValue: 45, outputScale: 30 } } }),
    );
    const { leftEye } = rig.humanoid!.bones;
    const { rotation } = framesOfPose(
      rig,
      live(rig, { playback: { motion: 'idle', seconds: 0, gaze: { yaw: 100, pitch: 0, front: 0, bones: [] } } })
        .playback.pose!,
    )(leftEye!);
    const { w, ...axis } = rig.humanoid!.tPose.leftEye!;
    expect(rotate(rotation, rotate({ ...axis, w: -w }, [0, 1, 0]))).toEqual(near(0.5, 0.866, 0));
  });
});

test("a clip moves morph targets from their saved weights, and a plugin's weight wins", async () => {
  const { figure, face } = withFace();
  face.setWeights([0.25, 0, 0]);
  const packed = await packedOf(
    figure
      .clip('Talk', [
        [
          face,
          'weights',
          [
            [0.25, 0, 0],
            [1, 0, 0.5],
          ],
        ],
      ])
      .bytes(),
  );
  // Without normals, each triangle has corners of its own.
  const { vertices, offsets } = packed.pieces[1].morphs![2];
  expect([[...vertices], [...offsets]]).toEqual([[2, 4], near(0, 0, 0.1, 0, 0, 0.1)]);
  const weightsAt = (seconds: number, weights = {}) => [
    ...live(rigOfPacked(packed), { ...asking(weights), playback: { motion: 'Talk', seconds } }).morphs!,
  ];
  expect(weightsAt(0.5)).toEqual(near(0.375, 0, 0.25));
  expect(weightsAt(9, { Smile: 0 })).toEqual(near(-0.25, 0, 0.5));
});

describe('springs', () => {
  /** A tail of 50 cm that sticks out behind the hips. */
  async function tailed(version: string, { stiffness = 1, gravityPower = 0, ballRadius = 0, isCentered = false } = {}) {
    const back = version === '0.x' ? 1 : -1;
    const figure = new Figure({ isReversed: version === '0.x' });
    const root = figure.node('tail', figure.bones.hips);
    const [tail, tip, hips] = [
      root,
      figure.node('tip', root).setTranslation([0, 0, 0.5 * back]),
      figure.bones.hips,
    ].map((node) => figure.indexOf(node));
    const shared = { colliderGroups: [0], center: isCentered ? hips : undefined };
    const secondaryAnimation = {
      colliderGroups: [{ node: hips, colliders: [{ offset: { x: 0, y: -0.3, z: -0.4 }, radius: ballRadius }] }],
      boneGroups: [{ ...shared, bones: [tail], stiffiness: stiffness, gravityPower, dragForce: 0.4 }],
    };
    const springBone = {
      colliders: [
        { node: hips, shape: { capsule: { offset: [-1, -0.3, -0.4], tail: [1, -0.3, -0.4], radius: ballRadius } } },
      ],
      colliderGroups: [{ colliders: [0] }],
      springs: [{ ...shared, joints: [{ node: tail, stiffness, gravityPower, dragForce: 0.4 }, { node: tip }] }],
    };
    const rig = await rigOf(
      figure.vrm({ secondaryAnimation }, (json) => version === '1.0' && (json.extensions.VRMC_springBone = springBone)),
    );
    const life = {};
    let east = 40_000_000;
    /** Where its tip is from the hips, after the figure has gone east at this speed. */
    return (seconds: number, speed = 0, fps = 60) => {
      let pose;
      for (let frame = 0; frame < seconds * fps; frame++) {
        const place = { origin: [(east += speed / fps), 0, 0], rotation: NO_ROTATION, scale: 1 };
        ({ pose } = live(rig, { place, elapsedSeconds: 1 / fps }, life).playback);
      }
      return subtract(framesOfPose(rig, pose)(tip).origin, [0, 0, 1]);
    };
  }

  test.each(['0.x', '1.0'])(
    'in VRM %s, a tail hangs between its stiffness and gravity, and rests on a collider',
    async (version) => {
      expect((await tailed(version, { gravityPower: 1 }))(3)).toEqual(near(0, -0.354, -0.354));
      const tip = (await tailed(version, { gravityPower: 1, ballRadius: 0.2 }))(3);
      expect([magnitude(tip), magnitude(subtract(tip, [0, -0.4, -0.3]))]).toEqual(near(0.5, 0.2));
      expect(tip[2]).toBeGreaterThan(-0.3);
    },
  );

  test('it trails alike at any frame rate, comes back, and feels neither a teleport nor the movement of its centre', async () => {
    const trails = await Promise.all(
      [30, 60, 144].map(async (fps) => (await tailed('1.0', { stiffness: 4 }))(2, 3, fps)[0]),
    );
    // Drag takes 0.4 of the speed, and the stiffness must make that good.
    for (const trail of trails) expect(Math.abs(trail / (-0.5 * ((0.4 * 3) / 4)) - 1)).toBeLessThan(0.25);
    const swing = await tailed('1.0', { stiffness: 4 });
    swing(1, 3);
    expect(swing(2)).toEqual(near(0, -0.5, 0));
    expect(swing(1 / 60, 6000)).toEqual(near(0, -0.5, 0));
    expect((await tailed('1.0', { isCentered: true }))(1, 3)).toEqual(near(0, -0.5, 0));
  });
});

test('constraints roll, aim and copy', async () => {
  const figure = new Figure();
  const { leftLowerArm, leftHand, hips, head } = figure.bones;
  const [sleeve, pointer, copy] = [
    figure.node('sleeve', leftLowerArm),
    figure.node('pointer', hips),
    figure.node('copy', hips),
  ].map((node) => figure.indexOf(node));
  figure.clip('twist', [[leftHand, 'rotation', [about([1, 0, 0], 80), about([1, 0, 0], 80)]]]);
  const constraints = {
    [sleeve]: { roll: { source: figure.indexOf(leftHand), rollAxis: 'X', weight: 0.5 } },
    [pointer]: { aim: { source: figure.indexOf(head), aimAxis: 'NegativeZ' } },
    [copy]: { rotation: { source: sleeve } },
  };
  const rig = await rigOf(
    figure.vrm({}, (json) => {
      for (const [node, constraint] of Object.entries(constraints))
        json.nodes[node].extensions = { VRMC_node_constraint: { constraint } };
    }),
  );
  const { pose } = live(rig, { playback: { motion: 'twist', seconds: 0 } }).playback;
  const turnOf = (part: number) => [...pose!.subarray(part * POSE_FLOATS + 3, part * POSE_FLOATS + 7)];
  // glTF's x is our −x.
  expect([sleeve, pointer, copy].map(turnOf)).toEqual(
    [40, 90, 40].map((degrees) => near(...about([-1, 0, 0], degrees))),
  );
});

test("a licence allows only what it says, and a 0.x's is put in the words of 1.0", async () => {
  const metaOf = async (meta: unknown, isReversed = false) =>
    (await compileModel(await new Figure({ isReversed }).vrm({ meta }))).summary.vrm;
  const closed = {
    avatarPermission: 'onlyAuthor',
    allowRedistribution: false,
    modification: 'prohibited',
    creditNotation: 'required',
  };
  for (const isReversed of [false, true])
    expect(await metaOf({ allowRedistribution: 'yes', authors: 7 }, isReversed)).toMatchObject({
      ...closed,
      authors: [],
    });
  expect(
    await metaOf({ name: 'Ada', authors: ['Bo'], avatarPermission: 'everyone', allowRedistribution: true }),
  ).toMatchObject({
    version: '1.0',
    name: 'Ada',
    authors: ['Bo'],
    avatarPermission: 'everyone',
    allowRedistribution: true,
  });
  expect(
    await metaOf({ title: 'Ada', author: 'Bo', allowedUserName: 'Everyone', licenseName: 'CC_BY_ND' }, true),
  ).toMatchObject({
    ...closed,
    version: '0.x',
    authors: ['Bo'],
    avatarPermission: 'everyone',
    allowRedistribution: true,
  });
});

test('MToon is read from both versions', async () => {
  const toonOf = async (bytes) => (await packedOf(bytes)).pieces.find(({ finish }) => finish?.kind === 'toon')!;
  const mtoon = { shadeColorFactor: [0.2, 0.3, 0.4], outlineWidthMode: 'worldCoordinates', outlineWidthFactor: 0.01 };
  const current = await toonOf(
    withFace().figure.vrm({}, (json) => (json.materials[0].extensions = { VRMC_materials_mtoon: mtoon })),
  );
  expect(current.finish).toMatchObject({ shade: near(0.2, 0.3, 0.4), toony: 0.9, outline: { width: 0.01 } });
  const material = {
    shader: 'VRM/MToon',
    keywordMap: { _ALPHABLEND_ON: true },
    floatProperties: { _ShadeToony: 0.5, _OutlineWidthMode: 1, _OutlineWidth: 2 },
    vectorProperties: { _ShadeColor: [0.5, 1, 0, 1] },
  };
  const early = await toonOf(withFace({ isReversed: true }).figure.vrm({ materialProperties: [material] }));
  expect(early).toMatchObject({
    alpha: 'keep',
    finish: { shade: near(0.214, 1, 0), toony: 0.75, shift: -0.25, outline: { width: 0.02 } },
  });
});

test('primitives that share one list of vertices count only those that they use', async () => {
  const bytes = await glbOf((glb) =>
    glb
      .node()
      .setMesh(
        glb.mesh(
          { POSITION: ['VEC3', Array(30_000).fill(0).with(3, 1).with(7, 1)], NORMAL: ['VEC3', Array(30_000).fill(1)] },
          [0, 1, 2],
        ),
      ),
  );
  const { model } = await compileModel(
    withJson(bytes, ({ meshes: [mesh] }) => (mesh.primitives = Array(40).fill(mesh.primitives[0]))),
  );
  expect(model.pieces.map(({ positions }) => positions.length)).toEqual(Array(40).fill(9));
});

test.skipIf(!existsSync(REAL))("the specification's own sample shows happiness in place of a blink", async () => {
  const rig = await rigOf(readFileSync(join(REAL, 'vrm/VRMC_vrm_expressions_isBinary_Overrides.vrm')));
  expect([...live(rig, asking({ happy: 0.6, blink: 0.7 })).morphs!]).toEqual([1, 1, 0, 0]);
  expect([...live(rig, asking({ happy: 0.4, blink: 0.7 })).morphs!]).toEqual(near(0, 0, 0.7, 0.7));
});
