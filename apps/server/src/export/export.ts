import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { isPrivateEntry } from '@portalspace/catalog/node';
import { type Logger, Refusal } from '@portalspace/common';
import { builtFile, resolveInside } from '@portalspace/common/node';
import { hasScripts } from '@portalspace/protocol';
import { builtInPlugins, gamePluginSettings } from '@portalspace/rules';
import type { Manifest } from '@portalspace/solo/manifest';
import { resolveForPacking, withDataFolder } from '../cart/pack.ts';
import { Packing } from '../cart/packing.ts';
import { packPlugins } from '../cart/plugins.ts';
import { refuseCopiedSecrets, separateSecrets } from '../cart/secrets.ts';
import { SILENCE, withStore } from '../commands/data-folder.ts';
import { counted, print, warn } from '../commands/output.ts';
import { openAtlas } from '../serve/atlas.ts';
import { createPause } from '../serve/pacing.ts';
import type { Flags, Settings } from '../serve/settings.ts';
import { publishBuilt } from './built.ts';
import { exportPage } from './page.ts';
import { entriesIn, exportFiles, exportScripts } from './plugins.ts';
import { warnOfMissingSettings } from './settings.ts';
import { packFile } from './shelf.ts';
import { SiteFolder } from './site-folder.ts';
import { exportWorlds } from './worlds.ts';

const log: Logger = { ...SILENCE, warn: (_, message) => warn(message), error: (_, message) => warn(message) };

function refusePrivateFiles({ worlds }: Settings): void {
  const folders = worlds.flatMap(({ entry }) => (isPrivateEntry(entry) && 'folder' in entry ? [entry.folder] : []));
  if (folders.length === 0) return;
  throw new Refusal(
    `Nothing was exported, since anyone who opens the site could download what is in ${folders.join(' and ')}. ` +
      'Dats and ADT tiles are private. If they are yours to share, add --public.',
  );
}

function refuseMisplacedSite(out: string, { config, data, plugins }: Settings): void {
  if (join(out, '/').startsWith(join(resolve(plugins), '/')))
    throw new Refusal(
      `${out} is in the plugins folder, so it would be taken for a plugin's files. Choose another folder.`,
    );
  const held = [config, data, plugins].find((path) => path && existsSync(path) && resolveInside(out, resolve(path)));
  if (held)
    throw new Refusal(
      `${out} holds ${held}, which would be published with the site. Give --out a folder of its own, such as site.`,
    );
}

async function gatherPlugins(
  site: SiteFolder,
  settings: Settings,
): Promise<Pick<Manifest, 'scripts' | 'files' | 'pluginSettings'>> {
  const { config, data, pluginSettings } = settings;
  const root = resolve(settings.plugins);
  const packing = new Packing(config === undefined ? resolve('.') : dirname(config), data, 'exported');
  const plugins = await packPlugins(packing, root);
  const { shared, secrets } = separateSecrets(packing, pluginSettings, [...builtInPlugins, ...plugins]);
  await refuseCopiedSecrets(packing, settings, secrets);
  const running = entriesIn(root).filter((_, at) => pluginSettings[plugins[at].name] !== false);
  const scripts = await exportScripts(site, packing, running, root);
  const files = await exportFiles(site, packing, settings, running);
  for (const omission of packing.omissions) warn(omission);
  warnOfMissingSettings(plugins, shared);
  return { scripts, files, pluginSettings: settings.world.id === undefined ? shared : gamePluginSettings(shared) };
}

/** Of the data folder it reads the island, what builders have made and what has been imported, and nothing of players. */
async function writeSite(site: SiteFolder, settings: Settings): Promise<void> {
  const manifest = await withStore(settings, { creates: true }, async (store): Promise<Manifest> => {
    // With PostgreSQL, uploads reach the data folder only once the store is open.
    const plugins = await gatherPlugins(site, settings);
    const atlas = await openAtlas({ settings, store, log, pause: createPause(), onlyReads: true });
    const worlds = await exportWorlds(site, atlas, (built) =>
      publishBuilt(built, store, resolve(settings.plugins)),
    ).finally(() => atlas.close());
    const hasLua =
      plugins.scripts.some(({ language }) => language !== 'javascript') ||
      worlds.some(({ scripts }) => hasScripts(scripts));
    const lua = hasLua ? await site.add(await readFile(builtFile('lua.wasm')), '.wasm') : undefined;
    return { ...plugins, lua, worlds, avatars: atlas.avatars, hasRules: !settings.bare };
  });
  await exportPage(site, settings, await site.add(await packFile(manifest), '.bin'));
}

export async function exportGame(flags: Flags): Promise<void> {
  const out = resolve(flags.out as string);
  const settings = resolveForPacking(flags);
  // The setting of that name opens a server to all, and is no leave to copy its files.
  if (flags.public !== true) refusePrivateFiles(settings);
  refuseMisplacedSite(out, settings);
  const site = await SiteFolder.open(out);
  try {
    await withDataFolder(settings, (lent) => writeSite(site, lent));
    await site.finish();
  } catch (error) {
    await site.abandon();
    throw error;
  }
  await print(
    `Exported ${counted(site.files, 'file')} into ${out} (${(site.bytes / 1e6).toFixed(1)} MB). ` +
      'Put that folder on any static host, and open its address.\n',
  );
}
