import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { useBrowser, waitForState } from '../support/browser.ts';
import { startServer } from '../support/server.ts';
import { eventually, ON_THE_GREEN, PLAIN } from './playing.ts';
import { startProxy } from './proxy.ts';

const PLUGIN = `import { definePlugin } from 'portalspace';
import { Stories } from 'portalspace/plugins';

export default definePlugin({
  name: 'tales',
  apiVersion: 1,
  dependencies: ['stories'],
  setup(ctx) {
    const position = { ...ctx.world.spawn, y: ctx.world.spawn.y + 1.5 };
    ctx.placements.add({ key: 'clerk', archetype: 'npc', position, props: { story: 'will' } });
    return ctx.services.get(Stories).load(ctx, 'stories');
  },
});
`;
const clauses = Array.from({ length: 120 }, (_, index) => `Clause ${index} leaves nothing at all to the cat.`);
const doors = Array.from({ length: 40 }, (_, index) => `* [Sign here.] Signed on line ${index}. -> END`);
const STORY = ['A letter.', '* [Read it.]', `- ${clauses.join('\n')}`, ...doors, ''].join('\n');

const openPage = useBrowser();

test('a long passage is read from its top, across a dropped link, and its last choice can be taken', async () => {
  const plugins = await mkdtemp(join(tmpdir(), 'portalspace-'));
  onTestFinished(() => rm(plugins, { recursive: true }));
  await mkdir(join(plugins, 'tales/stories'), { recursive: true });
  await writeFile(join(plugins, 'tales/index.ts'), PLUGIN);
  await writeFile(join(plugins, 'tales/stories/will.ink'), STORY);
  const server = await startServer({ ...ON_THE_GREEN, plugins });
  onTestFinished(() => server.stop());
  const proxy = await startProxy(server.link);
  const page = await openPage(proxy.link, { query: { ...PLAIN, distance: '1', name: 'Ada' }, width: 360, height: 640 });
  const told = () => page.locator('.dialog .prose').allTextContents();
  const pagesRead = () => page.$eval('.dialog', (card) => card.scrollTop / card.clientHeight);

  await page.waitForSelector('.prompt');
  await page.keyboard.press('KeyE');
  await page.getByRole('button', { name: 'Read it.' }).click();
  await eventually(told).toEqual([clauses.join('\n')]);
  expect(await pagesRead()).toBe(0);
  await page.keyboard.press('ArrowDown');
  expect(await pagesRead()).toBeCloseTo(0.33, 1);
  await page.click('.more span');
  expect(await pagesRead()).toBeGreaterThan(1);

  proxy.cut();
  await waitForState(page, 'reconnecting');
  proxy.mend();
  await waitForState(page, 'ready');
  await eventually(pagesRead).toBe(0);
  await page.locator('.answers button').last().click();
  await eventually(told).toEqual(['Signed on line 39.']);
  expect(await page.locator('.more span').count()).toBe(0);
});
