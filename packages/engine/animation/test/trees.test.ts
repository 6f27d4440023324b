import { rotate } from '@portalspace/space';
import { expect, test } from 'vitest';
import { type Animator, compileTree, partFrameOf, stepAnimator } from '../src/index.ts';

const near = (...values) => values.map((value) => expect.closeTo(value, 3));
/** At a place, turned counter-clockwise from above. */
const part = ([x, y, z], degrees = 0) => {
  const half = (degrees * Math.PI) / 360;
  return [x, y, z, 0, 0, Math.sin(half), Math.cos(half), 1, 1, 1];
};
const [HIPS, ARM, HAND, HEAD] = [0, 1, 2, 3];
/** The hips stand at `x`, which tells the clips apart. */
const poseOf = ({ x = 0, y = 0, hips = 0, arm = 0 }) => [
  ...part([x, y, 1], hips),
  ...part([1, 0, 0], arm),
  ...part([1, 0, 0]),
  ...part([0, 0, 1]),
];
const clipOf = (seconds, ...poses) => [
  { poses: Float32Array.from(poses.flatMap(poseOf)), count: poses.length, fps: poses.length / seconds },
];
const rig = {
  rest: Float32Array.from(poseOf({})),
  parents: [-1, HIPS, ARM, HIPS],
  names: ['hips', 'arm', 'hand', 'Head'],
  motions: {
    idle: clipOf(3, {}),
    walk: clipOf(1, { x: 10 }),
    run: clipOf(0.5, { x: 20 }),
    left: clipOf(1, { y: 10 }),
    back: clipOf(1, { x: -10 }),
    turned: clipOf(1, { hips: 90 }),
    wave: clipOf(1, { x: 99, arm: 90 }),
    flinch: clipOf(2, { arm: 10 }, { arm: 40 }),
  },
  speeds: { walk: 1, run: 4 },
};

/** Returns a function that takes steps of a tenth of a second, and tells what then shows. */
function createFigure(data, usual = {}) {
  const animator: Animator = {};
  const tree = compileTree(data);
  let tenths = 0;
  return (given = {}, steps = 10) => {
    const input = { seed: 0, rig, tree, gait: 'idle', speed: 0, lasting: undefined, ...usual, ...given };
    const events: string[] = [];
    for (let step = 0; step < steps; step++) {
      const canPlay = (motion) => motion in input.rig.motions;
      const requested = step === 0 ? input.requested : undefined;
      stepAnimator(animator, { ...input, requested, canPlay, seconds: ++tenths / 10, elapsedSeconds: 0.1 });
      events.push(...animator.events!.map(({ name }) => name));
    }
    const frameOf = (index) => partFrameOf(input.rig, animator.playback!, index)!;
    return { frameOf, hips: frameOf(HIPS).origin, hand: frameOf(HAND).origin, states: animator.run!.states, events };
  };
}

const FIGHTER = {
  parameters: { armed: false, strike: 'trigger' },
  start: 'calm',
  states: { calm: { clip: 'idle' }, ready: { clip: 'walk' }, strike: { clip: 'left' } },
  transitions: [
    { from: 'calm', to: 'ready', when: { armed: true }, seconds: 0.4 },
    { from: 'ready', to: 'calm', when: { armed: false } },
    { from: 'ready', to: 'strike', when: { strike: true }, seconds: 0 },
    { from: 'strike', to: 'ready', after: 1 },
  ],
  events: { left: { start: 0, hit: 0.45, end: 1 } },
};

test('a state machine fades on its parameters, and a trigger plays a state once', () => {
  const step = createFigure(FIGHTER);
  expect(step({ parameters: { strike: 1 } }).states).toEqual(['calm']);
  expect(step({ parameters: { armed: true, strike: 1 } }, 2).hips).toEqual(near(5, 0, 1));
  expect(step({ parameters: { armed: true, strike: 1 } }).hips).toEqual(near(10, 0, 1));
  const struck = { parameters: { armed: true, strike: 2 } };
  expect(step(struck, 4)).toMatchObject({ hips: near(0, 10, 1), events: ['start'] });
  expect(step(struck, 30)).toMatchObject({ states: ['ready'], events: ['hit', 'end'] });
});

test('a figure that is first seen is already where its parameters lead', () => {
  expect(createFigure(FIGHTER)({ parameters: { armed: true } }, 1).hips).toEqual(near(10, 0, 1));
});

test('a state whose clip is missing is not entered, and a new tree leaves a figure in its last good state', () => {
  const withReady = (clip) => compileTree({ ...FIGHTER, states: { ...FIGHTER.states, ready: { clip } } } as never);
  const parameters = { armed: true };
  const step = createFigure(FIGHTER, { parameters });
  expect(step({ tree: withReady('nothing') }).states).toEqual(['calm']);
  expect(step({ tree: withReady('back') }).hips).toEqual(near(-10, 0, 1));
  expect(step({ tree: withReady('nothing') })).toMatchObject({ states: ['ready'], hips: near(-10, 0, 1) });
});

test('a blend by speed shares the pose, and takes as many strides as cover the ground', () => {
  const clips = ['idle', 'walk', 'run'].map((clip) => ({ clip }));
  const events = { walk: { step: 0.5 }, run: { step: 0.5 } };
  const step = createFigure({ states: { move: { blend: 'speed', clips } }, events });
  expect([0, 0.5, 1, 2.5, 9].map((speed) => step({ speed }).hips[0])).toEqual(near(0, 5, 10, 15, 20));
  // Strides of 1 m and 2 m, and halfway between them.
  const strides = (speed) => (step({ speed }), step({ speed }, 300).events.length);
  expect([1, 2.5, 4, 6].map(strides)).toEqual([30, 50, 60, 90]);
});

test('a blend by speed and direction goes round, and one on a plane goes straight', () => {
  const ways = Object.entries({ idle: [0, 0], walk: [2, 0], left: [2, -90], back: [2, 180] });
  const clips = ways.map(([clip, at]) => ({ clip, at }));
  const step = createFigure({ states: { move: { blend: ['speed', 'direction'], clips } } });
  const hipsAt = (speed, direction) => step({ speed, direction }).hips;
  expect([hipsAt(2, -90), hipsAt(2, -45), hipsAt(2, -135), hipsAt(2, -180), hipsAt(1, 0), hipsAt(0, 77)]).toEqual([
    near(0, 10, 1),
    near(5, 5, 1),
    near(-5, 5, 1),
    near(-10, 0, 1),
    near(5, 0, 1),
    near(0, 0, 1),
  ]);
  const range = { min: 0, max: 1 };
  const corners = Object.entries({ idle: [0, 0], walk: [1, 0], left: [0, 1] }).map(([clip, at]) => ({ clip, at }));
  const plane = createFigure({
    parameters: { u: range, v: range },
    states: { on: { blend: ['u', 'v'], clips: corners } },
  });
  expect(plane({ parameters: { u: 0.25, v: 0 } }).hips).toEqual(near(2.5, 0, 1));
});

const WAVING = { states: { on: { clip: 'turned' } }, layers: [{ mask: ['arm'], states: { on: { clip: 'wave' } } }] };

test('a masked layer moves only its bones, which stay on the body', () => {
  expect(createFigure(WAVING)()).toMatchObject({ hips: near(0, 0, 1), hand: near(-1, 1, 1) });
});

test('the same holds for a figure whose parts all hang from the model', () => {
  const flat = (...parts) => [{ poses: Float32Array.from(parts.flat()), count: 1, fps: 0 }];
  const motions = {
    turned: flat(part([0, 0, 1], 90), part([0, 1, 1], 90), part([0, 2, 1], 90), part([0, 0, 2], 90)),
    wave: flat(part([99, 0, 1]), part([100, 0, 1], 90), part([100, 1, 1], 90), part([99, 0, 2])),
  };
  const humanoid = { bones: { hips: HIPS, rightUpperArm: ARM, rightHand: HAND, head: HEAD } };
  const tree = { ...WAVING, layers: [{ ...WAVING.layers[0], mask: ['rightShoulder'] }] };
  const step = createFigure(tree, { rig: { rest: motions.turned[0].poses, motions, humanoid } });
  expect(step()).toMatchObject({ hips: near(0, 0, 1), hand: near(-1, 1, 1) });
});

test('an additive layer adds how its clip differs from its start, or from another, by its weight', () => {
  const degreesWith = (layer, parameters = {}) => {
    const tree = { parameters: { pain: { min: 0, max: 1 } }, states: { on: { clip: 'wave' } }, layers: [layer] };
    const [x, y] = rotate(createFigure(tree)({ parameters }).frameOf(ARM).rotation, [1, 0, 0]);
    return (Math.atan2(y, x) * 180) / Math.PI;
  };
  const states = { on: { clip: 'flinch', loop: false } };
  expect([
    degreesWith({ states, additive: true }),
    degreesWith({ states, additive: 'idle' }),
    degreesWith({ states, additive: true, weight: 'pain' }, { pain: 0.5 }),
  ]).toEqual(near(120, 130, 105));
});

test('a figure looks at its target within its limit, and ahead again when that is behind it', () => {
  const step = createFigure({});
  const facing = (target, more = {}) => rotate(step({ target, ...more }, 20).frameOf(HEAD).rotation, [0, 1, 0]);
  const [sine, cosine] = [Math.sin((75 * Math.PI) / 180), Math.cos((75 * Math.PI) / 180)];
  expect(facing([3, 4, 2])).toEqual(near(0.6, 0.8, 0));
  expect(facing([0, 4, 5])).toEqual(near(0, 0.8, 0.6));
  expect(facing([-5, 0, 2])).toEqual(near(-sine, cosine, 0));
  expect(facing([0, -5, 2])).toEqual(near(0, 1, 0));
  // Its front is the model's south, so its north side dips as it looks up.
  expect(facing([0, -4, 5], { front: 180 })).toEqual(near(0, 0.8, -0.6));
});

test('with root motion the figure stays on its spot, and without it travels', () => {
  const [clip] = clipOf(0.4, { y: 0 }, { y: 1 }, { y: 2 }, { y: 3 });
  const points = Float32Array.from([0, 1, 2, 3, 4].flatMap((y) => [0, y, 0]));
  const dodge = [
    { ...clip, travel: { seconds: 0.4, points } },
    { ...clipOf(1, { y: 4 })[0], fps: 0 },
  ];
  const farthest = (hasRootMotion) => {
    const step = createFigure({}, { rig: { ...rig, motions: { ...rig.motions, dodge } }, hasRootMotion });
    step({ requested: 'dodge' }, 1);
    return Math.max(...Array.from({ length: 10 }, () => Math.abs(step({}, 1).hips[1])));
  };
  expect(farthest(true)).toBeCloseTo(0);
  expect(farthest(false)).toBeGreaterThan(1.5);
});
