// The built page, dressed for the game and told where its manifest is.
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { SOLO_ATTRIBUTE } from '@portalspace/protocol';
import { readFace } from '../face/face.ts';
import { dressPage } from '../face/page.ts';
import { DIST_FOLDER } from '../installation.ts';
import type { Settings } from '../serve/settings.ts';
import { PAGE_FILE, type SiteFolder } from './site-folder.ts';

const WEB_FOLDER = join(DIST_FOLDER, 'web');
/** Compressed copies need headers that a static host does not send. */
const FOR_A_SERVER = /\.(?:br|gz)$|^admin-/;
/** A browser runs no module from a disk, and would show an empty page. */
const FROM_DISK = `<script>if (location.protocol === 'file:') document.getElementById('page').innerHTML =
      '<main class="screen"><p class="card">This game has to be opened from a web server. Put its folder on any static host.</p></main>';</script>`;

export async function exportPage(site: SiteFolder, settings: Settings, manifestPath: string): Promise<void> {
  const built = (await readdir(join(WEB_FOLDER, 'app'))).filter((name) => !FOR_A_SERVER.test(name));
  for (const path of ['licences.md', ...built.map((name) => `app/${name}`)])
    await site.write(path, await readFile(join(WEB_FOLDER, path)));
  const face = await readFace(settings);
  for (const { url, bytes } of Object.values(face?.files ?? {}).filter(Boolean)) await site.write(url, bytes);
  const html = (await readFile(join(WEB_FOLDER, PAGE_FILE), 'utf8'))
    .replace('<html ', `<html ${SOLO_ATTRIBUTE}="${manifestPath}" `)
    .replace('</body>', `  ${FROM_DISK}\n  </body>`);
  await site.write(PAGE_FILE, face ? dressPage(html, face, settings.url) : html);
}
