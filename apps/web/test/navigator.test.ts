import { expect, test } from 'vitest';
import { createNavigator } from '../src/map/planet/navigator.ts';

test('a route shortens behind the traveller, is found anew when they stray, and ends at its goal', async () => {
  let ms = 0;
  const navigator = createNavigator(
    async (from, to) =>
      from.y > 1000
        ? { ok: false, code: 'no-road', metersMax: 150_000 }
        : { ok: true, points: [from, { x: to.x, y: from.y }, to].map((spot) => ({ ...spot, z: 0 })) },
    () => ms,
  );
  async function goTo(x, y) {
    ms += 10_000;
    navigator.follow({ x, y });
    await new Promise((resolve) => setTimeout(resolve));
    return navigator.journey?.summary;
  }
  navigator.start({ x: 2000, y: 500, title: 'Mill' }, { x: 0, y: 0 });
  expect(await goTo(0, 0)).toBe('2.5 km by road');
  expect(await goTo(1700, 4)).toBe('800 m by road');
  expect(await goTo(1000, 300)).toBe('1.2 km by road');
  expect(await goTo(1000, 5000)).toBe('No road leads there from here');
  expect(await goTo(1995, 495)).toBe('You have arrived');
  expect(await goTo(1995, 495)).toBeUndefined();
});
