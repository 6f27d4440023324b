// What a test's options ask for, checked. Tests are often not type-checked, and a misspelt key would test another world.
import { readdir, readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { PATH_KEYS, WORLD_TYPES, type WorldEntry } from '@portalspace/catalog/node';
import { decodeText } from '@portalspace/common';
import { PluginFolder } from '@portalspace/loader';
import type { Offer, Offers } from '@portalspace/plugin-host';
import { builtInPlugins, gamePluginSettings } from '@portalspace/rules';
import { parse } from 'yaml';
import { z } from 'zod';
import type { TestWorldOptions } from './types.ts';

type PluginSettings = Readonly<Record<string, object | false>>;

export interface Plan {
  /** By id. A world that is only a terrain has no entry. */
  worlds: ReadonlyMap<string, WorldEntry | undefined>;
  pluginSettings: PluginSettings | undefined;
  /** The plugins that come with a game's folder. */
  offers: Offers;
}

const ONLY_WORLD = 'world';
const ISLAND: WorldEntry = { type: 'island' };

const fileSchema = z.object({
  worlds: z.record(z.string(), z.record(z.string(), z.unknown())).nullish(),
  plugins: z.string().default('plugins'),
  bare: z.boolean().default(false),
  'plugin-settings': z.record(z.string(), z.union([z.looseObject({}), z.boolean(), z.null()])).nullish(),
});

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

async function readGameFile(folder: string): Promise<z.infer<typeof fileSchema>> {
  const name = (await readdir(folder)).find((file) => /^portalspace\.ya?ml$/i.test(file));
  if (name === undefined) throw new Error(`${folder} is no game's folder, since it has no portalspace.yaml.`);
  const parsed = fileSchema.safeParse(parse(decodeText(await readFile(join(folder, name)))) ?? {});
  if (parsed.success) return parsed.data;
  throw new TypeError(`${join(folder, name)}: ${z.prettifyError(parsed.error)}`);
}

async function planFolder(game: string | URL, settings: PluginSettings | undefined): Promise<Plan> {
  const folder = resolve(String(game).startsWith('file:') ? fileURLToPath(game) : String(game));
  const file = await readGameFile(folder);
  const own = Object.entries(file['plugin-settings'] ?? {}).map(([name, value]) => [
    name,
    value === true || value === null ? {} : value,
  ]);
  const pluginSettings = { ...Object.fromEntries(own), ...settings } as PluginSettings;
  const builtIn = (file.bare ? [] : builtInPlugins).map((plugin): [string, Offer] => [
    `built-in ${plugin.name}`,
    { plugin, replaceable: true },
  ]);
  const offers = new Map([...builtIn, ...(await new PluginFolder(resolve(folder, file.plugins)).load())]);
  if (!file.worlds) return { worlds: new Map([['island', ISLAND]]), pluginSettings, offers };
  for (const entry of Object.values(file.worlds))
    for (const key of PATH_KEYS) if (typeof entry[key] === 'string') entry[key] = resolve(folder, entry[key]);
  return { ...planWorlds(file.worlds as unknown as Record<string, WorldEntry>, pluginSettings), offers };
}

export async function planTest(options: TestWorldOptions): Promise<Plan> {
  const { world, worlds, game, dats, terrain, settings } = options;
  const given = (['world', 'worlds', 'game', 'dats'] as const).filter((key) => options[key] !== undefined);
  if (given.length > 1) throw new TypeError(`Give "${given[0]}" or "${given[1]}", not both.`);
  if (game !== undefined) return planFolder(game, settings);
  if (worlds) return { ...planWorlds(worlds, settings), offers: new Map() };
  const implied = dats === undefined ? (terrain ? undefined : ISLAND) : ({ type: 'dats', folder: dats } as const);
  const entry = world ? checkEntry(world, 'world') : implied;
  return { worlds: new Map([[ONLY_WORLD, entry]]), pluginSettings: settings, offers: new Map() };
}
