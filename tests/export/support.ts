import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, onTestFinished } from 'vitest';
import { gameOf } from '../carts/support.ts';
import { startStaticHost } from '../support/static-host.ts';

/** A game's folder, and the site that it is exported to. */
export async function exportable(files: Record<string, string | Uint8Array>) {
  const game = await gameOf(files);
  const site = join(game.friend, 'site');
  const exportIt = (...args: string[]) => game.run('export', '--out', site, ...args);
  return {
    ...game,
    site,
    exportIt,
    /** Exports it, and hosts it until the running test ends. */
    async host(...args: string[]) {
      expect(await exportIt(...args)).toMatchObject({ code: 0 });
      const host = await startStaticHost(site);
      onTestFinished(() => host.close());
      return host;
    },
  };
}

/** Every byte of a site, unpacked. */
export async function contentsOf(site: string) {
  const entries = await readdir(site, { recursive: true, withFileTypes: true });
  const paths = entries.filter((entry) => entry.isFile()).map(({ parentPath, name }) => join(parentPath, name));
  const files = await Promise.all(paths.map((path) => readFile(path)));
  return Buffer.concat(files.map((bytes) => (bytes[0] === 0x1f && bytes[1] === 0x8b ? gunzipSync(bytes) : bytes)));
}

export async function say(page, line: string) {
  await page.keyboard.press('Enter');
  await page.keyboard.insertText(line);
  await page.keyboard.press('Enter');
}
