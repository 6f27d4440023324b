import { expect, test } from 'vitest';
import { createSplashes } from '../src/splashes.ts';

/** The heights of the splashes of one who passes through these heights, 20 a second. */
function splashesOf(heights: number[], level = 5) {
  const follow = createSplashes(() => level);
  return heights.flatMap((z, i) =>
    follow([{ id: 1, position: { x: 0, y: 0, z, cell: 1 } }], i / 20).map(({ spray }) => spray.at.z),
  );
}

test('a fall into water splashes once, at its surface; wading, a teleport and dry land do not', () => {
  expect(splashesOf([5.7, 5.3, 4.9, 4.5, 4.3])).toEqual([5]);
  expect(splashesOf([5.04, 5.01, 4.98])).toEqual([]);
  expect(splashesOf([40, 4])).toEqual([]);
  expect(splashesOf([5.3, 4.9], -Infinity)).toEqual([]);
});
