import { expect, onTestFinished, test } from 'vitest';
import { errorsOf, takeScreenshot, useBrowser, waitForState } from '../support/browser.ts';
import { expected } from '../support/fixture.ts';
import { startServer } from '../support/server.ts';
import { distance, eventually, EXACT, ON_THE_GREEN, PLAIN, watchFromSpawn } from './playing.ts';

const openPage = useBrowser();
const HOVER_METERS = 14;

const differs = (a, b) => a.some((channel, index) => Math.abs(channel - b[index]) > 12);

/** Colours on a grid over a square metre of the ground, as seen from above `spawn` with north up. */
function groundAround({ x, y }, spawn, shot) {
  const metersHigh = 2 * HOVER_METERS * Math.tan(Math.PI / 6);
  const metersWide = (metersHigh * shot.width) / shot.height;
  const steps = Array.from({ length: 15 }, (_, step) => step / 14 - 0.5);
  return steps.flatMap((east) =>
    steps.map((north) => shot.at(0.5 + (x + east - spawn.x) / metersWide, 0.5 - (y + north - spawn.y) / metersHigh)),
  );
}

function expectFixtureGrass(ground) {
  const grass = expected('legend').terrainColours.find(({ name }) => name === 'Grassland').rgb;
  expect(ground.filter((colour) => differs(colour, grass))).toEqual([]);
}

/** Not sky, the magenta of a broken texture, the white of a missing one, or one flat colour. */
function expectTexturedGround(ground) {
  const earthy = ground.filter(([red, green, blue]) => blue < green + 20 && green > 30 && red + green + blue < 690);
  expect(earthy.length).toBeGreaterThan(0.9 * ground.length);
  expect(new Set(ground.map(String)).size).toBeGreaterThan(10);
}

test.for([
  // Bare, since townsfolk would walk into the picture.
  ['the bundled world', { args: ['--bare'] }, expectTexturedGround],
  ['the fixture', ON_THE_GREEN, expectFixtureGrass],
])('on %s, one page sees another walk over the terrain', async ([, options, expectGround]) => {
  const server = await startServer(options);
  onTestFinished(() => server.stop());
  const { spawn, find } = await watchFromSpawn(server.link);
  const { x, y, z } = spawn;

  const fromAbove = { eye: `${x},${y},${z + HOVER_METERS}`, target: `${x},${y},${z}` };
  const bea = await openPage(server.link, { query: { ...EXACT, ...fromAbove, name: 'Bea' } });
  await waitForState(bea, 'ready');
  const before = await takeScreenshot(bea);
  expectGround(groundAround({ x: x + 2, y: y - 2 }, spawn, before));

  const ada = await openPage(server.link, { query: { ...PLAIN, name: 'Ada' }, width: 160, height: 120 });
  await waitForState(ada, 'ready');
  const walker = await find('Ada');
  const plate = bea.locator('.plate', { hasText: 'Ada' });
  const plateAtStart = await plate.boundingBox();
  // Short steps, so that a slow machine cannot let her run out of the picture.
  await eventually(async () => {
    await ada.keyboard.press('KeyW', { delay: 150 });
    return distance(walker.position, spawn);
  }).toBeGreaterThan(2);

  await eventually(async () => distance(await plate.boundingBox(), plateAtStart)).toBeGreaterThan(15);
  await bea.$eval('#signs', (signs) => (signs.hidden = true));
  await eventually(async () => {
    const [then, now] = [before, await takeScreenshot(bea)].map((shot) => groundAround(walker.position, spawn, shot));
    return now.filter((colour, index) => differs(colour, then[index])).length;
  }).toBeGreaterThan(10);
  expect([...errorsOf(ada), ...errorsOf(bea)]).toEqual([]);
});
