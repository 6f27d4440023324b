import { expect, test } from 'vitest';
import { paceOf, poseParts, stepAnimator } from '../src/index.ts';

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
  const matrix = Float32Array.of(scale, 0, 0, 0, 0, scale, 0, 0, 0, 0, scale, 0);
  return poseParts(from, playback, [0], matrix).slice(0, 12);
}
const xAt = (motion, seconds, options?) => matrixAt({ motion, seconds }, options)[3];

test('a cycle is interpolated, and wraps round', () => {
  expect([0, 1.5, 3.5, 5].map((seconds) => xAt('walk', seconds))).toEqual([0, 15, 15, 10]);
});

test('clips play in order, and the last repeats', () => {
  expect([0, 0.75, 1, 2, 3].map((seconds) => xAt('air', seconds))).toEqual([1, 3.5, 5, 7, 5]);
});

test('0 fps holds a pose, and a missing motion falls back', () => {
  expect(xAt('idle', 50)).toBe(100);
  expect(xAt('run', 1)).toBe(10);
  expect(xAt('run', 1, { from: { ...rig, motions: {} } })).toBe(-1);
});

test('a scale applies to where parts are as well as to their size', () => {
  const matrix = matrixAt({ motion: 'walk', seconds: 1 }, { scale: 3 });
  expect([matrix[0], matrix[3]]).toEqual([3, 30]);
});

function xsOnChangingTo(next) {
  const animator = {};
  const xAfter = (gait) => {
    stepAnimator(animator, { seed: 0, rig, canPlay: () => true, gait, speed: 0, seconds: 0, elapsedSeconds: 0.01 });
    return matrixAt(animator.playback)[3];
  };
  xAfter('idle');
  return Array.from({ length: 30 }, () => xAfter(next));
}

test('backwards is the walk in reverse', () => {
  expect(xsOnChangingTo('back').at(-1)).toBeCloseTo(9);
});

test('a change of motion is blended, without a jump', () => {
  const xs = xsOnChangingTo('walk');
  expect(Math.max(...xs.map((x, i) => Math.abs(x - (xs[i - 1] ?? 100))))).toBeLessThan(6);
  expect(xs.at(-1)).toBeCloseTo(3);
});

test('a gait keeps pace with the ground, within limits, if its speed is known', () => {
  const timed = { ...rig, speeds: { walk: 2 } };
  expect([0, 1, 3, 50].map((speed) => paceOf(timed, 'walk', speed))).toEqual([0.4, 0.5, 1.5, 2.2]);
  expect([paceOf(timed, 'idle', 3), paceOf(rig, 'walk', 3)]).toEqual([1, 1]);
});

test('q and −q blend to the rotation that both are', () => {
  const poses = Float32Array.of(0, 0, 0, 0, 0, 0.6, 0.8, 1, 1, 1, 0, 0, 0, 0, 0, -0.6, -0.8, 1, 1, 1);
  const from = { ...rig, motions: { idle: [{ poses, count: 2, fps: 1 }] } };
  expect(matrixAt({ motion: 'idle', seconds: 0.5 }, { from })[4]).toBeCloseTo(0.96);
});
