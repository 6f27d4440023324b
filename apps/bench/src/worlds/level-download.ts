import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { launchBrowser } from '../../../../tests/support/launch-browser.ts';
import { startCountingRelay } from '../render/counting-relay.ts';
import { openProbedPage } from '../render/probed-page.ts';
import { startWatchedServer } from '../soak/watched-server.ts';
import { megabytes } from '../statistics.ts';
import { writeLargeLevel } from './large-level.ts';
import type { Row } from './row.ts';

/** All that a new player's page fetches until it is ready, at the highest quality: code, textures and collision too. */
export async function measureLevelDownload(folder: string): Promise<Row[]> {
  const triangles = await writeLargeLevel(join(folder, 'valley.glb'));
  await writeFile(join(folder, 'portalspace.yaml'), 'worlds:\n  valley: { type: level, file: valley.glb }\n');
  const server = await startWatchedServer(folder);
  const [relay, browser] = await Promise.all([startCountingRelay(server.url), launchBrowser()]);
  try {
    await openProbedPage(browser, relay.url, { name: 'Ada', quality: 'high' });
    const what = `fetched before a level of ${triangles.toLocaleString('en')} triangles is playable`;
    return [{ name: 'level-download', what, value: megabytes(relay.bytes), unit: 'MB', target: 5 }];
  } finally {
    await browser.close();
    relay.close();
    await server.stop();
  }
}
