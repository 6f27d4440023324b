import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { eventually, PLAIN } from '../browser/playing.ts';
import { errorsOf, useBrowser, waitForState } from '../support/browser.ts';
import { exportable, say } from './support.ts';

const openPage = useBrowser();
const AS_ADA = { query: { ...PLAIN, distance: '1', name: 'Ada' }, width: 480, height: 320 };
const textOf = (page, selector: string) => () => page.locator(selector).allInnerTexts().then(String);

/** Spares the test the walks between the mayor, the smith and the slimes, which other tests take. */
const SHORTCUTS = `export default { name: 'shortcuts', apiVersion: 1, setup(ctx) {
  ctx.commands.add('meet', { help: 'Meet', async run({ player, text }) {
    const [found] = ctx.entities.find({ kind: 'spawned', near: player.position }).filter(
      ({ traits }) => traits.name === text && traits.animation !== 'dead');
    await player.teleport(found ? { ...found.position, y: found.position.y - 1.1, heading: 0 } : 'windmill');
  } });
} };`;

test(
  'the island’s first quest is played with no server, and is still done after a reload',
  { timeout: 420_000 },
  async () => {
    const host = await (await exportable({ 'plugins/shortcuts.js': SHORTCUTS })).host();
    const page = await openPage(host.url, AS_ADA);
    await waitForState(page, 'ready');
    const quests = textOf(page, '.item-list');
    async function talk(to: string, ...lines: string[]) {
      await say(page, `/meet ${to}`);
      await eventually(textOf(page, '.prompt')).toContain(`Talk to ${to}`);
      await page.keyboard.press('KeyE');
      for (const line of lines) {
        await eventually(textOf(page, '.dialog')).toContain(line);
        await page.keyboard.press('Digit1');
      }
      await eventually(textOf(page, '.dialog')).toBe('');
    }

    await eventually(quests).toContain('Talk to the mayor');
    await talk('Mayor Aldous', 'Ada, is it?', 'Splendid');
    await talk('Bram the smith', 'Slimes?', 'take this one');
    await expect
      .poll(
        async () => {
          await say(page, '/meet Slime');
          await page.waitForTimeout(300);
          await page.keyboard.press('KeyQ');
          return quests();
        },
        { timeout: 180_000, interval: 200 },
      )
      .toContain('Tell the mayor');
    await talk('Mayor Aldous', 'Is that slime on your boots?', 'town chest', 'half the street');

    await page.reload();
    await waitForState(page, 'ready');
    await eventually(quests).not.toContain('Tell the mayor');
    await talk('Mayor Aldous', 'Ysolde knows more about this');
    await page.waitForSelector('.minimap canvas[aria-busy=false]');
    await page.keyboard.press('KeyM');
    await page.waitForSelector('.world-map canvas[aria-busy=false]');
    await page.getByLabel('Search the map').fill('windmill');
    await page.keyboard.press('Enter');
    await eventually(textOf(page, '.picked bdi')).toMatch(/windmill/i);
    expect([errorsOf(page), host.missing]).toEqual([[], []]);
  },
);

test('the forklift of the exported sokoban pushes a crate onto its pad', { timeout: 240_000 }, async () => {
  const game = await exportable({ 'notes.txt': 'The game lies elsewhere.' });
  const host = await game.host('--config', resolve('examples/sokoban/portalspace.yaml'));
  const page = await openPage(host.url, AS_ADA);
  await waitForState(page, 'ready');
  await page.getByText('0 of 1 on their pads').waitFor();
  await eventually(async () => {
    await page.keyboard.press('KeyW', { delay: 200 });
    await page.waitForTimeout(700);
    return page.innerText('body');
  }).toMatch(/Done in|Round the corner/);
  expect([errorsOf(page), host.missing]).toEqual([[], []]);
});
