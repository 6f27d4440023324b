import { formatMapCoordinates } from '@portalspace/space';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rankPlaces } from '../src/map/labels.ts';
import { moved, toMeters } from '../src/map/lens.ts';
import { search } from '../src/map/targets.ts';

const BOUNDS = { west: 0, south: 0, east: 10_000, north: 5000 };
const LENS = { x: 4000, y: 2000, metersPerPixel: 2, width: 800, height: 500 };
const spot = (name, x, y, layer = 'outdoors') => ({ name, x, y, layer }) as never;

test('a pinch keeps the ground under the fingers, and the world cannot be lost', () => {
  const [from, to] = [
    { x: 100, y: 400 },
    { x: 300, y: 50 },
  ];
  expect(toMeters(moved(LENS, BOUNDS, from, to, 4), to)).toEqual(toMeters(LENS, from));
  expect(moved(LENS, BOUNDS, from, { x: 1e6, y: 1e6 }, 1e-9)).toMatchObject({ x: 0, y: 5000, metersPerPixel: 15.625 });
});

test('settlements are printed before their houses, and details and dungeons only found', () => {
  const places = rankPlaces([
    spot('inn-door', 105, 0),
    spot('inn', 100, 0, 'indoors'),
    spot('old-town', 0, 0),
    spot('al-Arqas Vault', 9000, 0, 'dungeon'),
  ]);
  expect(places.map(({ title, metersPerPixelMax }) => [title, metersPerPixelMax])).toEqual([
    ['Old Town', Infinity],
    ['Inn', 0.8],
    ['Inn Door', 0],
    ['al-Arqas Vault', 0],
  ]);
  const found = (text) => search(text, [], places, formatMapCoordinates).map(({ place }) => place);
  expect([found('ÏNN'), found('alarqas'), found('o')]).toEqual([
    ['inn', 'inn-door'],
    ['al-Arqas Vault'],
    ['old-town', 'inn-door'],
  ]);
  expect(found('see you at 42.1n 33.6e')).toEqual(['32532,34572']);
});

test('at no scale do two printed places touch (seed 1)', () => {
  const meters = fc.integer({ min: 0, max: 3000 });
  fc.assert(
    fc.property(
      fc.array(fc.tuple(meters, meters), { maxLength: 30 }),
      fc.integer({ min: 1, max: 40 }),
      (all, scale) => {
        const shown = rankPlaces(all.map(([x, y]) => spot('Holtburg', x, y))).filter(
          (it) => scale <= it.metersPerPixelMax,
        );
        expect(
          shown.every((a) =>
            shown.every((b) => a === b || Math.abs(a.x - b.x) >= 64 * scale || Math.abs(a.y - b.y) >= 20 * scale),
          ),
        ).toBe(true);
      },
    ),
    { seed: 1 },
  );
});
