import { afterAll, beforeAll, expect, test } from 'vitest';
import { errorsOf, takeScreenshot, useBrowser } from '../support/browser.ts';
import { expected, FIXTURE } from '../support/fixture.ts';
import { largestDifference } from '../support/pixels.ts';
import { startServer } from '../support/server.ts';
import { lookFrom } from './viewing.ts';

const openPage = useBrowser();
let server;
beforeAll(async () => {
  server = await startServer({ dats: FIXTURE });
});
afterAll(() => server.stop());

const TOLERANCES = { gl: 12, cpu: 24 };
const views = Object.keys(TOLERANCES).flatMap((renderer) =>
  expected('views').views.map((view) => ({ ...view, renderer })),
);

test.each(views)('$renderer shows what the ray caster hit: $name', async ({ samples, renderer, ...view }) => {
  const { page, warnings } = await lookFrom(openPage, server, view, { shading: 'flat', renderer });
  const picture = await takeScreenshot(page);
  const wrong = samples
    .map((sample) => ({ ...sample, shown: picture.at(sample.u, sample.v) }))
    .filter(({ rgb, shown }) => rgb && largestDifference(rgb, shown) > TOLERANCES[renderer]);
  expect(samples.some(({ rgb }) => rgb)).toBe(true);
  expect(wrong).toEqual([]);
  expect(await page.getAttribute('html', 'data-renderer')).toBe(renderer);
  expect([...errorsOf(page), ...warnings]).toEqual([]);
});
