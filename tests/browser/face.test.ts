import { openSession } from '@portalspace/client';
import { expect, onTestFinished, test } from 'vitest';
import { join, joinAsAdmin } from '../accounts/support.ts';
import { flatGame, LOGO } from '../face/support.ts';
import { glbOf } from '../models/glbs.ts';
import { errorsOf, useBrowser, waitForState } from '../support/browser.ts';
import { fakeGamepad } from './devices.ts';
import { cameraOf, eventually, PLAIN } from './playing.ts';

const openPage = useBrowser();

const PLUGIN = `
import { definePlugin } from 'portalspace';
export default definePlugin({ name: 'game', apiVersion: 1, setup({ ui, chat, commands, entities }) {
  ui.setView('everyone', { camera: { type: 'fixed', at: { x: 0, y: -9, z: 4 } }, map: false, minimap: false });
  ui.show('everyone', 'scores', { type: 'row', items: [{ type: 'image', file: 'flag.svg', height: 20 }, { type: 'table', rows: [['<b>Red', 2]] }] });
  ui.show('everyone', 'sign', { type: 'label', at: { x: 3, y: 0, z: 0 }, text: 'Base' });
  entities.spawn({ name: 'Secret', model: 'bundled:chest', at: { x: 900, y: 0, z: 0 } });
  chat.addChannel('team', { label: 'Team', groupOf: ({ name }) => name !== 'Cy' });
  commands.add('form', { help: '', run: ({ player }) => ui.show(player, 'form', {
    type: 'panel', title: 'Sign up', sections: [{ items: [{ type: 'field', id: 'team', label: 'Team name' }] }],
    onSubmit: ({ team }) => (ui.hide(player, 'form'), player.tell('Signed up ' + team)),
  }) });
} });`;

test("a game's own face, camera, HUD and chat, and a model that a builder drops", { timeout: 180_000 }, async () => {
  const settings = `title: Flag Wars\nwelcome: Take their flag.\nlogo: logo.svg\ninvite: s3cret-code\nbare: true\ncolors: { accent: '#f80' }`;
  const game = await flatGame(settings, { 'logo.svg': LOGO, 'plugins/flag.svg': LOGO, 'plugins/game.ts': PLUGIN });
  const server = await game.serve();
  const [bob, cy] = [await joinAsAdmin(server, 'Bob'), await join(server, { name: 'Cy' })];
  const spectator = await openSession(server.link, { predict: false });
  onTestFinished(() => spectator.close());
  spectator.setViewpoint({ ...spectator.world.spawn, x: 900 });

  const page = await openPage(server.link, {
    query: { ...PLAIN, distance: '1' },
    width: 640,
    height: 480,
    prepare: (blank) => blank.addInitScript(fakeGamepad),
  });
  await page.getByText('Take their flag.').waitFor();
  expect(await page.innerText('body')).not.toMatch(/portal|traveller/i);
  expect(await page.$eval('.primary', (button) => getComputedStyle(button).backgroundColor)).toBe('rgb(255, 136, 0)');
  await page.fill('#name', 'Ada');
  await page.getByRole('button', { name: 'Play' }).click();
  await waitForState(page, 'ready');
  expect(await page.title()).toBe('Flag Wars');

  await page.getByRole('cell', { name: '<b>Red' }).waitFor();
  await page.locator('.world-label', { hasText: 'Base' }).waitFor();
  await eventually(() => page.$eval('.item-image', (image: HTMLImageElement) => image.naturalWidth)).toBeGreaterThan(0);

  for (const key of ['KeyF', 'KeyO', 'KeyM', 'F3', 'KeyH']) await page.keyboard.press(key);
  expect(await page.innerText('.help')).not.toMatch(/fly|orbit|map|zoom|lobby/i);
  await page.keyboard.press('Escape');
  expect(await cameraOf(page)).toEqual({ x: 0, y: -9, z: 4 });
  expect(await page.locator('.minimap, .world-map, .fly-speed').count()).toBe(0);
  await page.keyboard.press('F3');

  async function type(line: string, ...keysFirst: string[]) {
    for (const key of ['Enter', ...keysFirst]) await page.keyboard.press(key);
    await page.keyboard.type(line);
    await page.keyboard.press('Enter');
  }
  await type('go left', 'Tab');
  await eventually(() => bob.heard).toContain('go left');
  await bob.ask('/mute Ada', 'Ada');
  await type('go right');
  await page.getByText('You are muted, so nobody heard that.').waitFor();

  await type('/form');
  await page.getByLabel('Team name').waitFor();
  await page.keyboard.type('Fox');
  // Down onto the letters and press one, then back up and submit.
  for (const tap of [13, 13, 0, 12, 12, 0]) await page.evaluate(`pad({ tap: ${tap} })`);
  await page.getByText(/^Signed up Fox.$/).waitFor();

  await bob.ask('/role Ada builder', 'builder');
  await page.getByRole('button', { name: 'Build' }).waitFor();
  const bytes = [...(await glbOf((glb) => glb.node().setMesh(glb.quad(1, 2))))];
  await page.evaluate((content) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(content)], 'Sign.glb'));
    dispatchEvent(new DragEvent('drop', { dataTransfer, cancelable: true }));
  }, bytes);
  await page.getByText('Sign is in the library.').waitFor();
  await page.mouse.click(420, 330);
  await eventually(() => [...cy.bot.entities.values()].map(({ model }) => model).join()).toContain('upload:sign.glb#');

  expect(cy.heard.join()).not.toContain('go left');
  expect(bob.heard.join()).not.toContain('go right');
  expect([...spectator.entities.values()].map(({ name }) => name)).not.toContain('Secret');
  const now = await fetch(`${server.url}/assets/map/now`, { headers: spectator.world.libraries.world.headers });
  expect(await now.json()).toMatchObject({ players: [] });
  expect(errorsOf(page)).toEqual([]);
});
