import { expect, test } from 'vitest';
import { errorsOf, takeScreenshot, useBrowser, waitForState } from '../support/browser.ts';
import { gameWith } from '../support/worlds.ts';
import { distance, eventually, PLAIN, watchFromSpawn } from './playing.ts';

const openPage = useBrowser();

const isTurf = ([red, green, blue]) => green > red + 10 && green > blue + 20;

test.for([
  ['at the origin', '0,0'],
  ['39,999 km out', '39999000,-39999000'],
])('in a flat world, two pages walk and see each other %s', async ([, place]) => {
  const server = await (await gameWith(`lobby: { type: flat, spawn: '${place}' }`)).serve();
  const { spawn, find } = await watchFromSpawn(server.link);
  const libraries = new Set<string>();
  const prepare = async (page) =>
    page.context().on('request', (request) => {
      const library = /assets\/([^/]+)\/v\d+\/records/.exec(request.url())?.[1];
      if (library) libraries.add(library);
    });
  const [ada, bea] = [
    await openPage(server.link, { query: { ...PLAIN, distance: '1', name: 'Ada' }, width: 400, height: 300, prepare }),
    await openPage(server.link, { query: { ...PLAIN, distance: '1', name: 'Bea' }, width: 400, height: 300, prepare }),
  ];
  for (const page of [ada, bea]) await waitForState(page, 'ready');
  const avatars = { Ada: await find('Ada'), Bea: await find('Bea') };

  /** Both face north, so whoever walks ahead is in the other's view. Short steps keep them near on a slow machine. */
  async function overtake(walker, name: string, watcher, watcherName: string) {
    await eventually(async () => {
      await walker.keyboard.press('KeyW', { delay: 150 });
      return avatars[name].position.y - avatars[watcherName].position.y;
    }).toBeGreaterThan(2);
    await watcher.locator('.plate', { hasText: name }).waitFor();
    expect(avatars[name].position.z).toBeCloseTo(0, 1);
    expect(distance(avatars[name].position, spawn)).toBeLessThan(100);
    const shot = await takeScreenshot(watcher);
    expect([shot.at(0.3, 0.62), shot.at(0.7, 0.62)].map(isTurf)).toEqual([true, true]);
  }
  await overtake(ada, 'Ada', bea, 'Bea');
  await overtake(bea, 'Bea', ada, 'Ada');

  await ada.keyboard.press('KeyM');
  await ada.waitForSelector('.world-map canvas[aria-busy=false]');
  const onMap = await ada.$eval('.world-map canvas', (canvas: HTMLCanvasElement) => [
    ...canvas.getContext('2d')!.getImageData(canvas.width / 4, canvas.height / 2, 1, 1).data,
  ]);
  expect(isTurf(onMap as never)).toBe(true);
  expect(libraries.size, 'only the bundled models are records').toBe(1);
  expect([...errorsOf(ada), ...errorsOf(bea)]).toEqual([]);
});
