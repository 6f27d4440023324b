// What a test's options ask for, checked. Tests are often not type-checked, and a misspelt key would test another world.
import { basename, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { WORLD_TYPES, type WorldEntry } from '@portalspace/catalog/node';
import { parseSettingsFile, SettingsDocument, type SettingsFile } from '@portalspace/catalog/settings';
import { findEntries, PluginFolder, readPlugin } from '@portalspace/loader';
import type { Offer, Offers } from '@portalspace/plugin-host';
import { builtInPlugins, gamePluginSettings } from '@portalspace/rules';
import type { Plugin } from '@portalspace/sdk';
import { z } from 'zod';
import { findSettingsFile } from '@portalspace/common/node';
import type { TestWorldOptions } from './types.ts';

type PluginSettings = Readonly<Record<string, object | false>>;

export interface Plan {
  /** By id. A world that is only a terrain has no entry. */
  worlds: ReadonlyMap<string, WorldEntry | undefined>;
  pluginSettings: PluginSettings | undefined;
  /** The plugins that come with a game's folder, and those that the test lists. */
  offers: Offers;
}

const ONLY_WORLD = 'world';
const ISLAND: WorldEntry = { type: 'island' };

/** Besides `worlds` and `plugin-settings`. The others concern only a server and its page. */
const FILE_KEYS = ['plugins', 'bare', 'dats', 'spawn'];
const TEXT = z.string('must be a single value');

const pathOf = (given: string | URL): string =>
  resolve(String(given).startsWith('file:') ? fileURLToPath(given) : String(given));

function checkEntry(entry: WorldEntry, name: string): WorldEntry {
  const { type, ...fields } = entry;
  if (!Object.hasOwn(WORLD_TYPES, type))
    throw new TypeError(`${name}.type must be one of ${Object.keys(WORLD_TYPES).join(', ')}.`);
  const [issue] = z.strictObject(WORLD_TYPES[type]).safeParse(fields).error?.issues ?? [];
  if (!issue) return entry;
  throw new TypeError(
    issue.path.length > 0 ? `${name}.${issue.path.join('.')} ${issue.message}.` : `${name}: ${issue.message}.`,
  );
}

function planWorlds(worlds: Record<string, WorldEntry>, settings: PluginSettings | undefined): Omit<Plan, 'offers'> {
  const entries = Object.entries(worlds).map(([id, entry]) => [id, checkEntry(entry, `worlds.${id}`)] as const);
  if (entries.length === 0) throw new TypeError('"worlds" needs a world, such as { lobby: { type: \'flat\' } }.');
  return { worlds: new Map(entries), pluginSettings: gamePluginSettings(settings) };
}

function readGameFile(folder: string): SettingsFile {
  const name = findSettingsFile(folder);
  if (name === undefined) throw new Error(`${folder} is no game's folder, since it has no portalspace.yaml.`);
  return parseSettingsFile(new SettingsDocument(join(folder, name)), FILE_KEYS, { skipsOthers: true });
}

function settingOf<Value>({ entries }: SettingsFile, key: string, schema: z.ZodType<Value>): Value | undefined {
  const given = entries.get(key);
  const parsed = schema.optional().safeParse(given?.value);
  if (parsed.success) return parsed.data;
  throw new TypeError(`${given!.where} ${parsed.error.issues[0].message}.`);
}

/** As on a server, `spawn` is for the first world unless that has its own. */
function worldsIn(file: SettingsFile): Map<string, WorldEntry> {
  const [dats, spawn] = ['dats', 'spawn'].map((key) => settingOf(file, key, TEXT));
  const only: WorldEntry = dats === undefined ? ISLAND : { type: 'dats', folder: file.document.resolvePath(dats) };
  const listed =
    file.worlds.length > 0 ? file.worlds : [{ id: dats === undefined ? 'island' : ONLY_WORLD, entry: only }];
  return new Map(listed.map(({ id, entry }, index) => [id, index === 0 && spawn ? { spawn, ...entry } : entry]));
}

async function planFolder(game: string | URL, settings: PluginSettings | undefined): Promise<Plan> {
  const file = readGameFile(pathOf(game));
  const given = { ...file.pluginSettings, ...settings };
  const isBare = settingOf(file, 'bare', z.stringbool('must be true or false'));
  const builtIn = (isBare ? [] : builtInPlugins).map((plugin): [string, Offer] => [
    `built-in ${plugin.name}`,
    { plugin, replaceable: true },
  ]);
  const folder = new PluginFolder(file.document.resolvePath(settingOf(file, 'plugins', TEXT) ?? 'plugins'));
  return {
    worlds: worldsIn(file),
    pluginSettings: file.worlds.length > 0 ? gamePluginSettings(given) : given,
    offers: new Map([...builtIn, ...(await folder.load())]),
  };
}

export async function offerOf(plugin: Plugin | string | URL): Promise<[string, Offer]> {
  if (typeof plugin !== 'string' && !(plugin instanceof URL)) return [String(plugin?.name), { plugin }];
  const path = pathOf(plugin).replace(/[/\\]main\.(?:lua|fnl)$/i, '');
  const root = dirname(path);
  const entry = findEntries(root).find(({ source, folder }) => source === path || folder === path);
  if (!entry) throw new Error(`${root} has no plugin called ${basename(path)}.`);
  return [entry.source, await readPlugin(entry, root).catch((error: Error) => error)];
}

export async function planTest(options: TestWorldOptions): Promise<Plan> {
  const plan = await planGame(options);
  return { ...plan, offers: new Map([...plan.offers, ...(await Promise.all((options.plugins ?? []).map(offerOf)))]) };
}

async function planGame(options: TestWorldOptions): Promise<Plan> {
  const { world, worlds, game, dats, terrain, settings } = options;
  const given = (['world', 'worlds', 'game', 'dats'] as const).filter((key) => options[key] !== undefined);
  if (given.length > 1) throw new TypeError(`Give "${given[0]}" or "${given[1]}", not both.`);
  if (game !== undefined) return planFolder(game, settings);
  if (worlds) return { ...planWorlds(worlds, settings), offers: new Map() };
  const implied = dats === undefined ? (terrain ? undefined : ISLAND) : ({ type: 'dats', folder: dats } as const);
  const entry = world ? checkEntry(world, 'world') : implied;
  return { worlds: new Map([[ONLY_WORLD, entry]]), pluginSettings: settings, offers: new Map() };
}
