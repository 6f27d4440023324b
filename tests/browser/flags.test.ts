import { resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { errorsOf, useBrowser, waitForState } from '../support/browser.ts';
import { startServer } from '../support/server.ts';
import { PLAIN } from './playing.ts';

const openPage = useBrowser();

test(
  'a page goes from the lobby of Flag Wars to a match and back, without a reload',
  { timeout: 180_000 },
  async () => {
    const args = ['--config', resolve('examples/flags/portalspace.yaml')];
    const server = await startServer({ plugins: resolve('examples/flags/plugins'), args });
    onTestFinished(() => server.stop());
    const page = await openPage(server.link, { query: { ...PLAIN, name: 'Ada' }, width: 640, height: 480 });
    await waitForState(page, 'ready');
    await page.evaluate('globalThis.isSamePage = true');
    // The golden square lies straight ahead, and a wall behind it.
    await page.keyboard.down('KeyW');
    await page.getByText('A practice match starts in').waitFor();
    await page.keyboard.up('KeyW');
    await page.waitForSelector('html[data-world="arena#1"][data-state=ready]');
    await page.getByText('Red 0').waitFor();
    await page.getByRole('cell', { name: 'Ada' }).waitFor();

    await page.keyboard.press('KeyL');
    await page.waitForSelector('html[data-world="lobby"][data-state=ready]');
    await page.getByText('Nobody has won yet.').waitFor();
    expect(await page.getByText('Red 0').count()).toBe(0);
    expect([await page.title(), await page.evaluate('isSamePage'), errorsOf(page)]).toEqual(['Flag Wars', true, []]);
  },
);
