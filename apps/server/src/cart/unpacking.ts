// From a cart to the settings that serve it.
import { existsSync } from 'node:fs';
import { mkdir, readdir, rename, rm } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { type Cart, openCart } from '@portalspace/cart';
import { Refusal } from '@portalspace/common';
import { describeFileError } from '@portalspace/common/node';
import { withStore } from '../commands/data-folder.ts';
import { VERSION } from '../installation.ts';
import { type Flags, resolveSettings, type Settings } from '../serve/settings.ts';
import { unpackBuilding } from './building.ts';
import { PLUGINS_PATH } from './plugins.ts';
import { readCartSettings } from './settings.ts';
import { refuseCode, refuseRights } from './trust.ts';

const CARTS_FOLDER = 'cart';

/** Before 1.0, a new minor version may bring what an older one lacks. */
function refuseNewer({ manifest: { madeWith } }: Cart, path: string): void {
  const releaseOf = (version: string): string => version.split('.', 2).join('.');
  if (releaseOf(madeWith).localeCompare(releaseOf(VERSION), 'en', { numeric: true }) <= 0) return;
  throw new Refusal(
    `The cart ${path} was refused: Portalspace ${madeWith} made it, and this is ${VERSION}. Upgrade Portalspace.`,
  );
}

/** The folder appears whole. The other versions go, unless a running node may be reading one. */
async function install(cart: Cart, folder: string, isAlone: boolean): Promise<void> {
  const [parent, staging] = [dirname(folder), `${folder}.tmp`];
  try {
    await mkdir(parent, { recursive: true });
    if (!existsSync(folder)) {
      await rm(staging, { recursive: true, force: true });
      await cart.unpack(staging);
      await mkdir(join(staging, PLUGINS_PATH), { recursive: true });
      await rename(staging, folder);
    }
    for (const name of isAlone ? await readdir(parent) : [])
      if (name !== basename(folder) && /^[\da-f]{16}(?:\.tmp)?$/.test(name))
        await rm(join(parent, name), { recursive: true });
  } catch (error) {
    await rm(staging, { recursive: true, force: true }).catch(() => {});
    throw new Refusal(`The cart cannot be unpacked: ${parent} ${describeFileError(error)}`);
  }
}

/** Nothing is written until the whole cart has been checked. */
export async function unpackCart(file: string, flags: Flags): Promise<Settings> {
  const path = resolve(file);
  if (flags.plugins !== undefined) throw new Refusal('A cart brings its own plugins. Leave out --plugins.');
  const cart = await openCart(path);
  try {
    refuseNewer(cart, path);
    // Two games may each have a world called lobby.
    const defaultData = join('data', 'carts', cart.manifest.name);
    const { data } = resolveSettings(flags, process.env, { defaultData });
    const folder = resolve(data, CARTS_FOLDER, cart.digest.slice(0, 16));
    const game = readCartSettings(cart, path, folder);
    const settings = {
      ...resolveSettings(flags, process.env, { defaultData, game }),
      plugins: join(folder, PLUGINS_PATH),
    };
    if (flags.trust !== true) {
      refuseCode(path, cart.manifest.files);
      refuseRights(path, game.pluginSettings, settings.pluginSettings);
    }
    const needs = { alone: !settings.nats, creates: true, isPatient: true, withoutFiles: true };
    await withStore(settings, needs, async (store) => {
      await install(cart, folder, store.isOwner);
      // In a cluster, the first node to start has done the rest for all, and a later one may yet be refused.
      if (!store.isOwner) return;
      await store.syncFiles();
      await unpackBuilding(store, settings, folder);
      await store.syncFiles();
    });
    return settings;
  } finally {
    cart.close();
  }
}
