import { expect, test } from 'vitest';
import { takeScreenshot, useBrowser } from '../support/browser.ts';
import { gameWith } from '../support/worlds.ts';
import { lookFrom, placeOf } from './viewing.ts';

const openPage = useBrowser();

const kindOf = ([red, green, blue]) => (blue > green ? 'water' : red > green ? 'sand' : 'turf');

test("at the end of a flat world, the sea goes on, though the first fetch of the world's code fails", async () => {
  const server = await (await gameWith('lobby: { type: flat, sea: -5 }')).serve();
  let fetches = 0;
  const open = (link, options) =>
    openPage(link, {
      ...options,
      prepare: (page) =>
        page.context().route('**/app/scene-*.js', (route) => (++fetches === 1 ? route.abort() : route.continue())),
    });
  const view = { eye: [40_000_060, 0, 40], target: [40_000_160, 0, 0] };
  const { page } = await lookFrom(open, server, view, { shading: 'flat', distance: '1' });
  const picture = await takeScreenshot(page);
  const points = [
    [40_000_115, 0, 0],
    [40_000_220, 0, -5],
  ];
  expect(points.map((point) => kindOf(picture.at(...placeOf(point, view))))).toEqual(['turf', 'water']);
  expect(fetches, "the dats' code is not fetched").toBe(2);
});
