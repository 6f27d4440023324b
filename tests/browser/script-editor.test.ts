import { join as joinPath } from 'node:path';
import { expect, test } from 'vitest';
import { api, join, serve } from '../accounts/support.ts';
import { outdoors, place } from '../build/support.ts';
import { exportable, say } from '../export/support.ts';
import { FENNEL } from '../scripts/support.ts';
import { errorsOf, useBrowser, waitForState } from '../support/browser.ts';
import { eventually, PLAIN } from './playing.ts';

const openPage = useBrowser();
const SIZE = { width: 900, height: 400 };
const prepare = (page) => page.addInitScript('devicePixelRatio = 160 / innerWidth');

test('a script is written in the page, loses no text, and runs in an exported site', { timeout: 300_000 }, async () => {
  const game = await exportable({
    'portalspace.yaml': 'worlds: { w: { type: flat, spawn: "50,50" } }',
    ...(FENNEL && { 'plugins/fennel.lua': FENNEL }),
  });
  const [data, plugins, config] = ['data', 'plugins', 'portalspace.yaml'].map((name) => joinPath(game.folder, name));
  const server = await serve({ data, plugins, dats: undefined, args: ['--config', config] });
  const query = { ...PLAIN, distance: '1', name: 'Ada' };
  const view = { eye: '50,48,1', target: '50,52,1' };
  const page = await openPage(server.adminLink!, { query: { ...query, ...view }, ...SIZE, prepare });
  await waitForState(page, 'ready');
  const bea = await join(server, { name: 'Bea' });
  await say(page, '/role Bea builder');
  await eventually(() => bea.bot.mayBuild).toBe(true);
  const door = { key: 'built:door', archetype: 'door', position: outdoors(49.5, 52), traits: { name: 'Gate' } };
  await api(server, 'build', place(undefined, door), bea.token);
  const adasPlace = () => [...bea.bot.entities.values()].find(({ name }) => name === 'Ada')?.position;

  const editor = page.getByRole('region', { name: 'Script editor' });
  const [code, output] = ['Code', 'Output'].map((name) => editor.getByLabel(name, { exact: true }));
  async function openEditor() {
    await page.getByRole('button', { name: 'Build' }).click();
    await page.getByRole('tab', { name: 'Select' }).click();
    const button = page.getByRole('button', { name: /Add a script|Edit its script/ });
    await eventually(() => page.mouse.click(430, 170).then(() => button.count())).toBe(1);
    await button.click();
    await code.waitFor();
  }
  await openEditor();
  const stood = { ...adasPlace() };
  await page.keyboard.type('wasd, x, z = 1\nprint("ready")\nctx.pla');
  await editor.getByRole('option', { name: 'players' }).click();
  await page.keyboard.press('Control+s');
  await eventually(() => output.innerText()).toMatch(/Line 3\s*Not saved/);
  expect(await editor.locator('.cm-lintRange-error').allInnerTexts()).toEqual(['ctx.players']);
  await page.keyboard.insertText('.each(function(player) player.tell("Mind the gate") end)\nnothing()');
  await page.keyboard.press('Control+s');
  await eventually(() => output.innerText()).toMatch(/ready\s+Line 4.*nil value/s);
  await eventually(() => bea.heard).toContain('Mind the gate');
  expect(adasPlace()).toEqual(stood);

  await page.keyboard.insertText(' -- mine');
  const holder = { kind: 'thing', key: door.key, chunk: 0 };
  const { script: before } = await api(server, 'build/script', holder, bea.token);
  await api(server, 'build', { type: 'script', holder, before, after: { ...before, code: '-- hers' } }, bea.token);
  await page.reload();
  await waitForState(page, 'ready');
  await openEditor();
  await editor.getByText('Bea has saved another version').waitFor();
  expect(await code.innerText()).toContain('-- mine');
  await editor.getByRole('button', { name: 'Save mine over it' }).click();
  await editor.getByText('Running · saved by Ada').waitFor();
  expect(errorsOf(page).filter((error) => !error.includes('status of 400'))).toEqual([]);
  await page.close();

  const after = FENNEL
    ? { language: 'fennel', code: '(ctx.players.each (fn [player] (player.tell "All alone")))' }
    : { language: 'lua', code: 'ctx.players.each(function(player) player.tell("All alone") end)' };
  await api(server, 'build', { type: 'script', holder: { kind: 'world' }, after }, bea.token);
  await server.stop();
  const solo = await openPage((await game.host('--data', data)).url, { query, width: 480, height: 320, prepare });
  await waitForState(solo, 'ready');
  for (const line of ['All alone', 'Mind the gate']) await solo.getByText(line).waitFor();
});
