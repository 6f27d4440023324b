import {
  combineRotations,
  cosDegrees,
  createRandom,
  exp,
  headingOf,
  headingOfRotation,
  log,
  NO_ROTATION,
  normalizeRotation,
  pow,
  rotate,
  rotationOfHeading,
  sinDegrees,
  turnBetween,
} from '@portalspace/space';
import { expect, test } from 'vitest';

const RADIANS = Math.PI / 180;

test.each([
  ['sine', -720, 720, (x: number) => sinDegrees(x) - Math.sin(x * RADIANS)],
  ['cosine', -720, 720, (x: number) => cosDegrees(x) - Math.cos(x * RADIANS)],
  ['heading', 0, 360, (x: number) => turnBetween(x, headingOf(Math.sin(x * RADIANS), Math.cos(x * RADIANS))) * RADIANS],
  ['exp', -30, 30, (x: number) => exp(x) / Math.exp(x) - 1],
  ['log', -20, 20, (x: number) => log(Math.exp(x)) - Math.log(Math.exp(x))],
  ['pow', 0, 20, (x: number) => pow(x, 0.37) / x ** 0.37 - 1],
])('%s agrees with Math from %i to %i (seed 1)', (_, from, to, errorAt) => {
  const random = createRandom(1);
  const errors = Array.from({ length: 5000 }, () => Math.abs(errorAt(from + (to - from) * random())));
  expect(Math.max(...errors)).toBeLessThan(1e-14);
});

test('the ends of each range are defined', () => {
  expect([sinDegrees(0), sinDegrees(180), cosDegrees(90), headingOf(0, 0), headingOf(-1e-300, 1)]).toEqual([
    0, 0, 0, 0, 0,
  ]);
  expect([exp(-1e9), exp(1e9), exp(NaN), log(0), log(-1), pow(0, 0), pow(0, 2)]).toEqual([
    0,
    Infinity,
    NaN,
    NaN,
    NaN,
    1,
    0,
  ]);
});

test('headings run clockwise from north, and add up', () => {
  expect(rotate(rotationOfHeading(90), [0, 1, 0])).toEqual([1, 0, 0].map((value) => expect.closeTo(value)));
  expect(headingOfRotation(combineRotations(rotationOfHeading(300), rotationOfHeading(100)))).toBeCloseTo(40);
  expect([turnBetween(350, 10), turnBetween(10, 350)]).toEqual([20, -20]);
});

test.each([0, NaN, Infinity])('a stored rotation of %d is no rotation', (w) => {
  expect(normalizeRotation({ w, x: 0, y: 0, z: 0 })).toEqual(NO_ROTATION);
});

test('random numbers follow from the seed, and fill their range evenly', () => {
  const draw = (seed: number) => Array.from({ length: 10_000 }, createRandom(seed));
  expect(draw(7)).toEqual(draw(7));
  expect(draw(7)[0]).not.toBe(draw(8)[0]);
  const tenths = Array.from({ length: 10 }, () => 0);
  for (const value of draw(7)) tenths[Math.floor(10 * value)]++;
  expect(tenths.map((count) => Math.abs(count - 1000) < 120)).toEqual(Array.from({ length: 10 }, () => true));
});
