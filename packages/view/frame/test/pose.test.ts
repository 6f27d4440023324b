import { expect, test } from 'vitest';
import { poseJoints } from '../src/frame/pose.ts';
import { advancePlayback, meshModel, paceOf } from '../src/index.ts';
import { FIGURE, openFixture } from './scenes.ts';

/** One part that stands at each of these x in turn. */
const clipOf = (fps, ...xs) => ({
  fps,
  count: xs.length,
  poses: Float32Array.from(xs.flatMap((x) => [x, 0, 0, 0, 0, 0, 1, 1, 1, 1])),
});
const rig = {
  rest: clipOf(0, -1).poses,
  motions: { idle: [clipOf(0, 100, 999)], walk: [clipOf(1, 0, 10, 20, 30)], air: [clipOf(2, 1, 2), clipOf(1, 5, 7)] },
};

function matrixAt(playback, { from = rig, scale = 1 } = {}) {
  const out = new Float32Array(12);
  const matrix = Float32Array.of(scale, 0, 0, 0, 0, scale, 0, 0, 0, 0, scale, 0);
  poseJoints(out, 0, { rig: from, joints: [{ part: 0, mode: 1 }], matrix, playback });
  return out;
}
const xAt = (motion, seconds, options?) => matrixAt({ motion, seconds }, options)[3];

test('a cycle is interpolated, and wraps round', () => {
  expect([0, 1.5, 3.5, 5].map((seconds) => xAt('walk', seconds))).toEqual([0, 15, 15, 10]);
});

test('clips play in order, and the last repeats', () => {
  expect([0, 0.75, 1, 2, 3].map((seconds) => xAt('air', seconds))).toEqual([1, 3.5, 5, 7, 5]);
});

test('0 fps holds a pose, backwards is a slower walk in reverse, and a missing motion falls back', () => {
  expect(xAt('idle', 50)).toBe(100);
  expect(xAt('back', 2)).toBeCloseTo(27);
  expect(xAt('run', 1)).toBe(10);
  expect(xAt('run', 1, { from: { ...rig, motions: {} } })).toBe(-1);
});

test('a scale applies to where parts are as well as to their size', () => {
  const matrix = matrixAt({ motion: 'walk', seconds: 1 }, { scale: 3 });
  expect([matrix[0], matrix[3]]).toEqual([3, 30]);
});

test('a change of motion is blended, without a jump', () => {
  const playback = { motion: 'idle', seconds: 4 };
  const xs = Array.from({ length: 30 }, () => (advancePlayback(playback, 'walk', 0.01), matrixAt(playback)[3]));
  expect(Math.max(...xs.map((x, i) => Math.abs(x - (xs[i - 1] ?? 100))))).toBeLessThan(6);
  expect(xs.at(-1)).toBeCloseTo(3);
});

test('a gait keeps pace with the ground, within limits, if its speed is known', () => {
  const timed = { ...rig, speeds: { walk: 2 } };
  expect([0, 1, 3, 50].map((speed) => paceOf(timed, 'walk', speed))).toEqual([0.4, 0.5, 1.5, 2.2]);
  expect([paceOf(timed, 'idle', 3), paceOf(rig, 'walk', 3)]).toEqual([1, 1]);
});

test('a blow is found in any style of a motion table', async () => {
  const source = await openFixture((edit) =>
    edit(0x09000012, ({ cycles, links }) => links.set(0x003e0003, new Map([[0x1000005c, cycles.get(0x003d0007)]]))),
  );
  const { motions } = (await meshModel(source, { id: FIGURE, role: 'entity' })).rig;
  expect(motions.attack).toEqual(motions.run);
});

test('q and −q blend to the rotation that both are', () => {
  const poses = Float32Array.of(0, 0, 0, 0, 0, 0.6, 0.8, 1, 1, 1, 0, 0, 0, 0, 0, -0.6, -0.8, 1, 1, 1);
  const from = { ...rig, motions: { idle: [{ poses, count: 2, fps: 1 }] } };
  expect(matrixAt({ motion: 'idle', seconds: 0.5 }, { from })[4]).toBeCloseTo(0.96);
});

test('an entity plays its motion table, and a prop only its default animation', async () => {
  const source = await openFixture();
  const motionsOf = async (id, role) => Object.keys((await meshModel(source, { id, role })).rig.motions).toSorted();
  expect(await motionsOf(FIGURE, 'entity')).toEqual(['idle', 'run', 'walk']);
  expect(await motionsOf(FIGURE, 'prop')).toEqual([]);
  expect(await motionsOf(0x0200001e, 'prop')).toEqual(['idle']);
});

test("a Setup that names no table takes the one it is given, and a clip's overshoot is clamped", async () => {
  const source = await openFixture((edit) => {
    edit(FIGURE, (setup) => (setup.defaultMotionTable = 0));
    edit(0x09000012, ({ cycles }) => Object.assign(cycles.get(0x003d0005).clips[0], { low: 1, high: 9999, fps: -30 }));
  });
  const { motions } = (await meshModel(source, { id: FIGURE, role: 'entity', motionTableId: 0x09000012 })).rig;
  const { poses } = await source.records.get('Animation', 0x03000015);
  expect(motions.walk).toMatchObject([{ count: poses.length - 1, fps: 30 }]);
  expect([...motions.walk[0].poses.subarray(0, 3)]).toEqual(poses.at(-1).frames[0].origin);
});
