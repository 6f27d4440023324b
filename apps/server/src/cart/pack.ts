import { existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { openCart, streamCart } from '@portalspace/cart';
import { Refusal } from '@portalspace/common';
import { builtInPlugins } from '@portalspace/rules';
import { isDataFolder } from '@portalspace/store';
import { secretsIn } from '@portalspace/store/address';
import { withStore } from '../commands/data-folder.ts';
import { counted, print, replaceFile, slugOf, warn } from '../commands/output.ts';
import { VERSION } from '../installation.ts';
import { type Flags, resolveSettings, type Settings } from '../serve/settings.ts';
import { packBuilding } from './building.ts';
import { packMap } from './maps.ts';
import { Packing } from './packing.ts';
import { packPlugins } from './plugins.ts';
import { refuseCopiedSecrets, separateSecrets } from './secrets.ts';
import { packSettings } from './settings.ts';
import { codeIn } from './trust.ts';

/** A cart replaces an earlier cart, and no other file. */
async function refuseToOverwrite(path: string): Promise<void> {
  if (!(await stat(path).catch(() => undefined))?.size) return;
  const cart = await openCart(path).catch(() => undefined);
  if (!cart) throw new Refusal(`${path} exists and is not a cart, so it was left alone. Choose another name.`);
  cart.close();
}

async function gather(settings: Settings, withPrivateFiles: boolean): Promise<Packing> {
  const { config, data, database, invite, metricsToken } = settings;
  const root = resolve(settings.plugins);
  const hasStore = database !== undefined || isDataFolder(data);
  if (config === undefined && !existsSync(root) && !hasStore)
    throw new Refusal(
      `There is no game in ${resolve('.')}. Run this in a game's folder, or name its settings with --config.`,
    );
  const packing = new Packing(config === undefined ? resolve('.') : dirname(config), data);
  const plugins = await packPlugins(packing, root);
  const worlds = [];
  for (const world of settings.worlds)
    worlds.push({ id: world.id, entry: await packMap(packing, world, withPrivateFiles) });
  if (hasStore) await withStore(settings, {}, (store) => packBuilding(packing, store, settings));
  const { shared, secrets } = separateSecrets(packing, settings.pluginSettings, [...builtInPlugins, ...plugins]);
  packSettings(packing, settings, worlds, shared);
  await refuseCopiedSecrets(packing, [
    ...secrets,
    invite ?? '',
    metricsToken ?? '',
    ...(database ? secretsIn(database) : []),
  ]);
  return packing;
}

/** Run from elsewhere, it takes the edits that were made in the game's own folder, if it has been served there. */
function resolveForPacking(flags: Flags): Settings {
  const settings = resolveSettings(flags, process.env);
  const defaultData = join(dirname(settings.config ?? '.'), 'data');
  return isDataFolder(defaultData) ? resolveSettings(flags, process.env, { defaultData }) : settings;
}

export async function packGame(flags: Flags): Promise<void> {
  const path = resolve(flags.out as string);
  const settings = resolveForPacking(flags);
  await refuseToOverwrite(path);
  const { contents, omissions, gameFolder } = await gather(settings, flags.privateFiles === true);
  const name = slugOf(basename(gameFolder));
  await replaceFile(path, await streamCart({ name, madeWith: VERSION }, contents));
  for (const omission of omissions) warn(omission);
  const kilobytes = Math.ceil((await stat(path)).size / 1000).toLocaleString('en');
  const file = /^[\w.-]+$/.test(basename(path)) ? basename(path) : `"${basename(path)}"`;
  await print(
    `Packed ${counted(contents.size, 'file')} into ${path} (${kilobytes} kB). To serve it:\n\n` +
      `  portalspace serve ${file}${codeIn([...contents.keys()]).length > 0 ? ' --trust' : ''}\n`,
  );
}
