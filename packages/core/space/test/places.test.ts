import { expect, test } from 'vitest';
import { formatMapCoordinates, formatPlace, formatPosition, parsePlace } from '../src/index.ts';

const near = (place: object) =>
  Object.fromEntries(Object.entries(place).map(([key, value]) => [key, expect.closeTo(value)]));
const HOLTBURG = { x: 32532, y: 34567.1 };

test.each([
  ['0xA9B40019 [84 7.1 94]', { ...HOLTBURG, z: 94 }],
  ['a9b40019 [84, 7.1]', HOLTBURG],
  [
    'Your location is: 0xA9B40019 [84.000000 7.100000 94.005] 0.996917 0 0 -0.078459',
    { ...HOLTBURG, z: 94.005, heading: 9 },
  ],
  ['0x01D90100 [10 -10 0]', { x: 202, y: 41654, z: 0, cell: 0x01d90100 }],
  ['42.1N, 33.6E', { x: 32532, y: 34572 }],
  ['0.5s 1w', { x: 24228, y: 24348 }],
  [' 100.5 , 200 ', { x: 100.5, y: 200 }],
  ['1,2,-3', { x: 1, y: 2, z: -3 }],
  ['@teleloc 0XA9B40019 84 7.1 94', { ...HOLTBURG, z: 94 }],
  ['0xa9b40019[84,000000 7,100000 94,005] 0,996917 0,0 0,0 -0,078459', { ...HOLTBURG, z: 94.005, heading: 9 }],
  ['[12:01] Ada says, "0x01D90100 [10\u00a0−10 0]"', { x: 202, y: 41654, z: 0, cell: 0x01d90100 }],
  ['meet at 42.1 n 33.6 e, at 8', { x: 32532, y: 34572 }],
  ['42.1N33.6E', { x: 32532, y: 34572 }],
  ['33.6° East / 42.1° North', { x: 32532, y: 34572 }],
  ['42,1N, 33,6E', { x: 32532, y: 34572 }],
  ['I am at (100.5, 200).', { x: 100.5, y: 200 }],
  ['go to -1,2,3!', { x: -1, y: 2, z: 3 }],
  ['100.5 200 3', { x: 100.5, y: 200, z: 3 }],
])('%s is a place', (text, place) => expect(parsePlace(text)).toEqual(near(place)));

test.each(['', 'north', '5', '1,2,3,4', '1e999,0', '0xA9B40019', '42.1N', '-42.1N, 33.6E', '42,1N, 33.6E'])(
  '"%s" is not',
  (text) => expect(parsePlace(text)).toBeUndefined(),
);

test('a name matches in any case, however its accents are composed', () => {
  expect(parsePlace(' CAFÉ '.normalize('NFD'), new Map([['Café', HOLTBURG]]))).toBe(HOLTBURG);
});

test('a printed position reads back, also far outside the square of its landblock', () => {
  const position = { x: -700.25, y: 41654.5, z: -12, cell: 0x01d90100 };
  expect(parsePlace(formatPosition(position))).toEqual(position);
});

test.each([HOLTBURG, { ...HOLTBURG, z: -3 }, { x: 202, y: 41654, cell: 0x01d90100 }])('%j reads back', (place) =>
  expect(parsePlace(formatPlace(place))).toEqual(place),
);

test('map coordinates name the cell that holds the point', () => {
  expect([HOLTBURG, { x: 0, y: 24467 }].map(formatMapCoordinates)).toEqual(['42.1N, 33.6E', '0.0N, 101.9W']);
});

test.each([
  [{ x: -84, y: 7.1, z: 3 }, '-84.00, 7.10, 3.00'],
  [{ x: 39_999_000.25, y: -39_999_000, z: 0 }, '39999000.25, -39999000.00, 0.00'],
  [{ x: 49_160, y: 5, z: 1, cell: 0x100 }, '0x00000100 [49160.00 5.00 1.00]'],
])('%o is written so that it reads back', (place, text) => {
  expect(formatPosition({ cell: 1, ...place })).toBe(text);
  expect(parsePlace(text)).toEqual(place);
});
