import { existsSync } from 'node:fs';
import { mkdtemp, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { openCart, streamCart } from '@portalspace/cart';
import { Refusal } from '@portalspace/common';
import { builtInPlugins } from '@portalspace/rules';
import { isDataFolder } from '@portalspace/store';
import { withStore } from '../commands/data-folder.ts';
import { counted, print, replaceFile, slugOf, warn } from '../commands/output.ts';
import { VERSION } from '../installation.ts';
import { type Flags, resolveForWorld, type Settings } from '../serve/settings.ts';
import { packBuilding } from './building.ts';
import { packMap } from './maps.ts';
import { Packing } from './packing.ts';
import { packPlugins } from './plugins.ts';
import { refuseCopiedSecrets, separateSecrets } from './secrets.ts';
import { packSettings } from './settings.ts';
import { codeIn, excessRightsIn } from './trust.ts';

/** A cart replaces an earlier cart, and no other file. */
async function refuseToOverwrite(path: string): Promise<void> {
  if (!(await stat(path).catch(() => undefined))?.size) return;
  const cart = await openCart(path).catch(() => undefined);
  if (!cart) throw new Refusal(`${path} exists and is not a cart, so it was left alone. Choose another name.`);
  cart.close();
}

export const hasStore = ({ data, database }: Settings): boolean => database !== undefined || isDataFolder(data);

/** A game that has never been served is lent a data folder for the work, and is left with none. */
export async function withDataFolder<Result>(
  settings: Settings,
  work: (settings: Settings) => Promise<Result>,
): Promise<Result> {
  if (hasStore(settings)) return work(settings);
  const data = await mkdtemp(join(tmpdir(), 'portalspace-'));
  return work({ ...settings, data }).finally(() => rm(data, { recursive: true, force: true }));
}

async function gather(settings: Settings, withPrivateFiles: boolean): Promise<Packing> {
  const { config, data } = settings;
  const root = resolve(settings.plugins);
  if (config === undefined && !existsSync(root) && !hasStore(settings))
    throw new Refusal(
      `There is no game in ${resolve('.')}. Run this in a game's folder, or name its settings with --config.`,
    );
  const packing = new Packing(config === undefined ? resolve('.') : dirname(config), data, 'packed');
  const plugins = await packPlugins(packing, root);
  const worlds = [];
  for (const world of settings.worlds)
    worlds.push({ id: world.id, entry: await packMap(packing, world, withPrivateFiles) });
  if (hasStore(settings)) await withStore(settings, {}, (store) => packBuilding(packing, store, settings));
  const { shared, secrets } = separateSecrets(packing, settings.pluginSettings, [...builtInPlugins, ...plugins]);
  packSettings(packing, settings, worlds, shared);
  await refuseCopiedSecrets(packing, settings, secrets);
  return packing;
}

/** Run from elsewhere, it takes the edits that were made in the game's own folder, if it has been served there. */
export function resolveForPacking(flags: Flags): Settings {
  const settings = resolveForWorld(flags, process.env);
  const defaultData = join(dirname(settings.config ?? '.'), 'data');
  return isDataFolder(defaultData) ? resolveForWorld(flags, process.env, { defaultData }) : settings;
}

export async function packGame(flags: Flags): Promise<void> {
  const path = resolve(flags.out as string);
  const settings = resolveForPacking(flags);
  await refuseToOverwrite(path);
  const { contents, omissions, gameFolder } = await gather(settings, flags.privateFiles === true);
  const name = slugOf(basename(gameFolder));
  await replaceFile(path, await streamCart({ name, madeWith: VERSION }, contents));
  for (const omission of omissions) warn(omission);
  const needsTrust = codeIn([...contents.keys()]).length > 0 || excessRightsIn(settings.pluginSettings).length > 0;
  const kilobytes = Math.ceil((await stat(path)).size / 1000).toLocaleString('en');
  const file = /^[\w.-]+$/.test(basename(path)) ? basename(path) : `"${basename(path)}"`;
  await print(
    `Packed ${counted(contents.size, 'file')} into ${path} (${kilobytes} kB). To serve it:\n\n` +
      `  portalspace serve ${file}${needsTrust ? ' --trust' : ''}\n`,
  );
}
