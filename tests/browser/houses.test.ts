import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { errorsOf, PATIENCE_MS, takeScreenshot, useBrowser, waitForState } from '../support/browser.ts';
import { runCli } from '../support/cli.ts';
import { gameWith } from '../support/worlds.ts';
import { PLAIN } from './playing.ts';

const openPage = useBrowser();
const SIZE = { width: 720, height: 480 };

const isTurf = ([red, green, blue]) => green > red + 10 && green > blue + 20;
const isViolet = ([red, green, blue]) => red > green + 40 && blue > green + 40;

test('a builder puts down a house, draws on its plan, and gives it a material', { timeout: 240_000 }, async () => {
  const game = await gameWith('lobby: { type: flat }');
  const server = await game.serve();
  const query = { ...PLAIN, distance: '1', name: 'Ada', eye: '20,10,9', target: '20,24,0' };
  const prepare = (page) => page.addInitScript('devicePixelRatio = 240 / innerWidth');
  const ada = await openPage(server.adminLink!, { query, ...SIZE, prepare });
  await waitForState(ada, 'ready');
  /** How many of ten points on a line across the house pass. */
  const onHouse = (passes) =>
    expect.poll(
      async () => {
        const shot = await takeScreenshot(ada);
        return Array.from({ length: 10 }, (_, at) => shot.at(0.65 + 0.02 * at, 0.22 + 0.01 * at)).filter(passes).length;
      },
      { timeout: PATIENCE_MS },
    );
  async function saving(act) {
    const answered = ada.waitForResponse((response) => response.request().postData()?.includes('"work"') ?? false);
    await act();
    expect((await answered).status()).toBe(200);
  }
  /** In cells from the top left of the plan, which has a margin of one. */
  async function draw(pen: string, x: number, y: number) {
    await ada.getByRole('button', { name: pen, exact: true }).click();
    await ada.locator('.sheet').scrollIntoViewIfNeeded();
    const pixel = await ada.$eval(
      '.sheet',
      (sheet: any, at) => new DOMPoint(...at).matrixTransform(sheet.getScreenCTM()).toJSON(),
      [x + 1, y + 1],
    );
    await ada.mouse.click(pixel.x, pixel.y);
  }

  await ada.getByRole('button', { name: 'Build' }).click();
  await ada.addStyleTag({ content: '.hud { display: none }' });
  await ada.getByRole('tab', { name: 'Houses' }).click();
  await ada.getByRole('button', { name: 'Empty' }).click();
  await saving(() => ada.mouse.click(0.74 * SIZE.width, 0.5 * SIZE.height));
  await onHouse(isTurf).toBeLessThan(3);

  await draw('Stairs to the right', 1.5, 1.5);
  await ada.getByRole('alert').filter({ hasText: 'the stairs that come up here' }).waitFor();
  await draw('Floor', 3.5, 1.5);
  await ada.getByRole('button', { name: 'Storey 2' }).click();
  await ada
    .getByRole('alert')
    .filter({ hasText: 'Storey 2, cell C2: the stairs that come up here need floor' })
    .waitFor();
  await saving(() => draw('Floor', 3.5, 1.5));
  await ada.keyboard.press('Escape');

  await ada.getByRole('tab', { name: 'Materials' }).click();
  for (const name of ['roof-tiles', 'plaster']) {
    await ada.locator(`.tile[title="${name}"]`).click();
    await ada.getByRole('button', { name: 'Add a layer' }).click();
    const layer = ada.locator('fieldset').last();
    for (const [label, value] of [
      ['Colour 1', '#c020d0'],
      ['Colour 2', '#c020d0'],
      ['Opacity', '1'],
      ['Cover', '1'],
    ])
      await layer.getByLabel(label).fill(value);
    await saving(() => ada.getByRole('button', { name: 'Save' }).click());
    await ada.getByRole('button', { name: 'Back' }).click();
  }
  await onHouse(isViolet).toBeGreaterThan(1);
  expect(errorsOf(ada)).toEqual([]);

  const file = join(game.folder, 'edits.yaml');
  await runCli(['edits', 'export', file, '--data', game.data, ...game.flags]);
  expect(await readFile(file, 'utf8')).toMatch(/version: 3.*"\|\. > > \.\|".*key: roof-tiles/s);
});
