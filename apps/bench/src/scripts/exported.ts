// What a browser fetches of the exported island before it can play.
import { join } from 'node:path';
import { runCli } from '../../../../tests/support/cli.ts';
import { launchBrowser } from '../../../../tests/support/launch-browser.ts';
import { startStaticHost } from '../../../../tests/support/static-host.ts';
import { inScratchFolder } from '../scratch.ts';
import { megabytes } from '../statistics.ts';

export interface Exported {
  playableMb: number;
  files: number;
}

const PATIENCE_MS = 240_000;

export function measureExport(): Promise<Exported> {
  return inScratchFolder(async (cwd) => {
    const site = join(cwd, 'site');
    const { code, stderr } = await runCli(['export', '--out', site], { cwd });
    if (code !== 0) throw new Error(`The export failed: ${stderr}`);
    const browser = await launchBrowser();
    const host = await startStaticHost(site);
    try {
      const page = await browser.newPage({ viewport: { width: 640, height: 360 } });
      await page.goto(`${host.url}?name=Ada&quality=high`);
      await page.waitForSelector('html[data-state="ready"]', { timeout: PATIENCE_MS });
      return { playableMb: megabytes(host.sent.reduce((sum, { bytes }) => sum + bytes, 0)), files: host.sent.length };
    } finally {
      await browser.close();
      host.close();
    }
  });
}
