import { expect, test } from 'vitest';
import { errorsIn } from '../plugins/support.ts';
import { SAMPLES } from './support.ts';
import { expectSameWalk } from './walk.ts';

test.for([
  ['fair.ink', 1, false],
  ['house.ink', 3, false],
  ['house.ink', 4, true],
  ['same-text.ink', 5, false],
])('%s is told as plain inkjs tells it, through every interruption (seed %i)', async ([file, seed, edits]) => {
  const { world, endings } = await expectSameWalk({ folder: SAMPLES, file, seed, turns: 70, edits, every: 5 });
  expect(errorsIn(world)).toEqual([]);
  expect(endings).toBeGreaterThan(1);
});
