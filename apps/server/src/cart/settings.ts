// A cart's settings file: what `pack` writes into it, and what `serve` accepts from it.
import { dirname, extname, join, relative, sep } from 'node:path';
import { type Cart, SETTINGS_PATH } from '@portalspace/cart';
import { PATH_KEYS, type WorldEntry } from '@portalspace/catalog/node';
import {
  parseSettingsFile,
  type PluginSettings,
  SettingsDocument,
  type SettingsFile,
} from '@portalspace/catalog/settings';
import { Refusal } from '@portalspace/common';
import { stringify } from 'yaml';
import { keyOf, SETTING_KEYS, type Settings } from '../serve/settings.ts';
import { FONT_NAMES } from '../settings/face.ts';
import { GAME_SETTINGS } from '../settings/table.ts';
import type { Packing } from './packing.ts';

const ART_SETTINGS = ['logo', 'backdrop', 'font'] as const;

/** A world as the cart has it, with paths inside the cart. One that `worlds` does not list has no id. */
export interface PackedWorld {
  id: string | undefined;
  entry: WorldEntry;
}

function describeWorlds(worlds: readonly PackedWorld[]): object {
  const [{ id, entry }] = worlds;
  if (id === undefined) return { dats: entry.type === 'dats' ? entry.folder : undefined, spawn: entry.spawn };
  // An object would put ids such as 1 and 2 before the world that newcomers start in.
  return { worlds: new Map(worlds.map((world) => [world.id, world.entry])) };
}

/** It is written afresh, since the author's own file has the host's settings too, and comments that may hold anything. */
export function packSettings(
  packing: Packing,
  settings: Settings,
  worlds: readonly PackedWorld[],
  pluginSettings: PluginSettings,
): void {
  const { title, welcome, colors, bare } = settings;
  const art = ART_SETTINGS.map((name) => {
    const path = settings[name];
    return [name, path === undefined || (name === 'font' && FONT_NAMES.includes(path)) ? path : packing.addFile(path)];
  });
  const game = {
    title,
    welcome,
    ...(Object.fromEntries(art) as object),
    colors,
    bare: bare || undefined,
    ...describeWorlds(worlds),
    'plugin-settings': Object.keys(pluginSettings).length > 0 ? pluginSettings : undefined,
  };
  packing.add(SETTINGS_PATH, Buffer.from(stringify(game, { aliasDuplicateObjects: false })));
}

/** Reads them as they will be once the cart at `path` is unpacked in `folder`. They reach none of the host's files or settings. */
export function readCartSettings(cart: Cart, path: string, folder: string): SettingsFile {
  const refuse = (why: string): Refusal => new Refusal(`The cart ${path} was refused: ${why}.`);
  const document = new SettingsDocument(join(folder, SETTINGS_PATH), {
    text: cart.settingsText,
    name: `${path}: ${SETTINGS_PATH}`,
  });
  const file = parseSettingsFile(document, SETTING_KEYS);
  const { files } = cart.manifest;
  const nameInCart = (full: string): string => relative(folder, full).split(sep).join('/');

  function checkFile(full: string): void {
    if (files.includes(nameInCart(full)) && extname(full).toLowerCase() !== '.blend') return;
    throw refuse(`its settings name ${JSON.stringify(nameInCart(full))}, which is not a file that was packed`);
  }
  /** A folder that was left out is looked for beside the cart. */
  function locateFolder(full: string): string {
    const name = nameInCart(full);
    if (name === '' || files.some((held) => held.startsWith(`${name}/`))) return full;
    if (/^[a-z\d][\w-]*$/i.test(name)) return join(dirname(path), name);
    throw refuse(`its settings name the folder ${JSON.stringify(name)}, which leads outside the cart`);
  }

  for (const [key, given] of file.entries) {
    if (!GAME_SETTINGS.some((name) => keyOf(name) === key))
      throw refuse(`it sets ${key}, which only its host may choose`);
    if (typeof given.value !== 'string' || (key === 'font' && FONT_NAMES.includes(given.value))) continue;
    if (key === 'dats') given.value = locateFolder(document.resolvePath(given.value));
    else if (ART_SETTINGS.some((name) => name === key)) checkFile(document.resolvePath(given.value));
  }
  for (const { entry } of file.worlds)
    for (const key of PATH_KEYS) {
      const full = Reflect.get(entry, key) as string | undefined;
      if (full !== undefined && key === 'folder') Reflect.set(entry, key, locateFolder(full));
      else if (full !== undefined) checkFile(full);
    }
  return file;
}
