import { expect, test } from 'vitest';
import { type Animator, stepAnimator } from '../src/index.ts';

const lasting = (seconds) => [{ poses: new Float32Array(), count: 10 * seconds, fps: 10 }];
const rig = { rest: new Float32Array(), motions: { idle: lasting(1), wave: lasting(2), on: lasting(1) } };

/** Returns a function that takes a step of a tenth of a second, or several, and gives what then plays. */
function createFigure(seed = 0) {
  const animator: Animator = {};
  let tenths = 0;
  return (input = {}, steps = 1) => {
    for (let step = 0; step < steps; step++) {
      const clock = { seconds: ++tenths / 10, elapsedSeconds: 0.1 };
      const usual = { seed, rig, canPlay: (motion) => motion in rig.motions, gait: 'idle', speed: 0 };
      stepAnimator(animator, { ...usual, ...clock, ...input });
    }
    return animator.playback;
  };
}

test('a motion that is asked for plays once from its start, and then the gait is back', () => {
  const step = createFigure();
  expect(step({ requested: 'wave' })).toMatchObject({ motion: 'wave', seconds: 0 });
  expect(step({}, 5).seconds).toBeCloseTo(0.5);
  expect(step({ requested: 'wave' }).seconds).toBe(0);
  expect(step({}, 18).motion).toBe('wave');
  expect(step({}, 2).motion).toBe('idle');
});

test('a request waits a second for its model to load, and no longer', () => {
  const playedAfter = (steps) => {
    const step = createFigure();
    step({ rig: undefined, requested: 'wave' });
    expect(step({ rig: undefined }, steps)).toBeUndefined();
    return step().motion;
  };
  expect([playedAfter(5), playedAfter(12)]).toEqual(['wave', 'idle']);
});

test('a door that is seen to open plays from the start, and one that was open already or was interrupted stays open', () => {
  expect(createFigure()({ lasting: 'on' }).seconds).toBeGreaterThan(1);
  const step = createFigure();
  step();
  expect(step({ lasting: 'on' })).toMatchObject({ motion: 'on', seconds: 0.1 });
  step({ lasting: 'on', requested: 'wave' });
  expect(step({ lasting: 'on' }, 20)).toMatchObject({ motion: 'on', seconds: expect.closeTo(2.2) });
});

test('a lasting motion that the rig lacks leaves the gait playing', () => {
  expect(createFigure()({ lasting: 'dance' }).motion).toBe('idle');
});

test('figures do not start in step', () => {
  expect(createFigure(1)().seconds).not.toBe(createFigure(2)().seconds);
});
