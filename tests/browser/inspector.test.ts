import { readFile } from 'node:fs/promises';
import { expect, onTestFinished, test } from 'vitest';
import { serveGame, YARD } from '../debugging/support.ts';
import { errorsOf, takeScreenshot, useBrowser, waitForState } from '../support/browser.ts';
import { eventually, PLAIN } from './playing.ts';

const openPage = useBrowser();
const SIZE = { width: 900, height: 420 };

test(
  'an admin picks a crate, draws its collider, reads storage, saves a trace and runs Lua',
  { timeout: 180_000 },
  async () => {
    const game = await serveGame({ 'plugins/yard.ts': YARD });
    onTestFinished(game.stop);
    const fetched: string[] = [];
    const page = await openPage(game.server.adminLink!, {
      // The crate is in the middle of the picture.
      query: { ...PLAIN, distance: '1', name: 'Ada', eye: '0,3.5,0.5', target: '0,6,0.5' },
      ...SIZE,
      prepare: (opened) =>
        opened.on('request', (request) => fetched.push(request.url())).addInitScript('devicePixelRatio = 0.5'),
    });
    await waitForState(page, 'ready');
    await page.getByRole('button', { name: 'Inspect' }).waitFor();
    expect(fetched.filter((url) => url.includes('inspect'))).toEqual([]);
    await page.keyboard.press('F4');
    const panel = page.getByRole('complementary', { name: 'Inspector' });
    await panel.getByRole('button', { name: 'Guard' }).waitFor();

    async function countGreenPixels() {
      const { data } = await takeScreenshot(page);
      return data.filter((red, i) => i % 3 === 0 && red < 150 && data[i + 1] > 200 && data[i + 2] < 170).length;
    }
    const before = await countGreenPixels();
    await panel.getByRole('button', { name: 'Colliders' }).click();
    await eventually(countGreenPixels).toBeGreaterThan(before + 100);

    await page.mouse.click(SIZE.width / 2, SIZE.height / 2);
    await eventually(() => panel.innerText()).toMatch(/Cargo.*Owned by the plugin yard.*yard\.manifest/s);

    await panel.getByRole('tab', { name: 'Storage' }).click();
    await panel.getByRole('button', { name: /^gate/ }).click();
    await eventually(() => panel.innerText()).toContain('open false');

    await panel.getByRole('tab', { name: 'Profiler' }).click();
    await panel.getByRole('button', { name: 'Record' }).click();
    await panel.getByRole('button', { name: 'yard: tick' }).click();
    await panel.getByRole('button', { name: 'Stop' }).click();
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      panel.getByRole('button', { name: 'Save trace' }).click(),
    ]);
    expect(JSON.parse(await readFile(await download.path(), 'utf8')).traceEvents).toContainEqual(
      expect.objectContaining({ name: 'yard: tick', ph: 'X' }),
    );

    await panel.getByRole('tab', { name: 'Console' }).click();
    const code = panel.getByLabel('Code');
    await code.pressSequentially('ctx.world.spa');
    await code.press('Tab');
    await eventually(() => code.inputValue()).toBe('ctx.world.spawn');
    await code.pressSequentially('.z + 41\n');
    await eventually(() => panel.getByRole('log').innerText()).toMatch(/^41/m);
    await code.press('ArrowUp');
    await eventually(() => code.inputValue()).toBe('ctx.world.spawn.z + 41');
    expect(errorsOf(page)).toEqual([]);
  },
);
