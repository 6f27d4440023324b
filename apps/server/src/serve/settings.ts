import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { WorldEntry } from '@portalspace/catalog/node';
import {
  type ListedWorld,
  type PluginSettings,
  readSettingsFile,
  type SettingsFile,
} from '@portalspace/catalog/settings';
import { nearest, Refusal } from '@portalspace/common';
import { Option } from 'commander';
import type { z } from 'zod';
import { GAME_SETTINGS, type Setting, settingsTable } from '../settings/table.ts';

type Name = keyof typeof settingsTable;

/** The world to open, from `worlds` or from `dats` and `spawn`. */
export interface ChosenWorld {
  /** Its key in `worlds`. A world that is not listed there is known by its dats. */
  id: string | undefined;
  entry: WorldEntry;
  /** Who gave the entry's `spawn`, for a message. */
  whereSpawn: string;
}

export type Settings = { [N in Exclude<Name, 'dats' | 'spawn'>]: z.output<(typeof settingsTable)[N]['schema']> } & {
  /** Newcomers start in the first. */
  worlds: ChosenWorld[];
  /** For a command that acts on one world: that which `--world` names, or else the first. */
  world: ChosenWorld;
  /** The path of the file that was read, if any. */
  config: string | undefined;
  pluginSettings: PluginSettings;
};

/** What commander makes of `settingOptions`. */
export type Flags = Record<string, unknown>;

/** A value that someone gave. Of two, the one with the lower `rank` wins. */
interface Given {
  value: unknown;
  where: string;
  rank: number;
}

const FILE_RANK = 2;
const NAMES = Object.keys(settingsTable) as Name[];

export const keyOf = (name: string): string => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
const variableOf = (name: string): string => `PORTALSPACE_${keyOf(name).replaceAll('-', '_').toUpperCase()}`;
export const SETTING_KEYS = NAMES.map(keyOf);

/** The flags of these settings, or of all of them, and `--config`. Pass what they parse to `resolveSettings`. */
export function settingOptions(names: readonly Name[] = NAMES): Option[] {
  const options = names.map((name) => {
    const { value, help, schema }: Setting = settingsTable[name];
    if (value === undefined) return new Option(`--${keyOf(name)}`, help);
    const fallback = schema.parse(undefined) as string | number | undefined;
    return new Option(`--${keyOf(name)} <${value}>`, fallback === undefined ? help : `${help} (default: ${fallback})`);
  });
  return [...options, new Option('--config <file>', 'the settings file (default: ./portalspace.yaml, if it exists)')];
}

function fromFile(name: Name, file: SettingsFile): Given | undefined {
  const entry = file.entries.get(keyOf(name));
  if (entry?.value === undefined) return undefined;
  const setting: Setting = settingsTable[name];
  if (!['dir', 'file'].includes(setting.value ?? '') || typeof entry.value !== 'string')
    return { ...entry, rank: FILE_RANK };
  if (setting.names?.includes(entry.value)) return { ...entry, rank: FILE_RANK };
  return { value: file.document.resolvePath(entry.value), where: entry.where, rank: FILE_RANK };
}

function parseSetting(name: Name, given: Given | undefined): unknown {
  const { schema, secret }: Setting = settingsTable[name];
  const parsed = schema.safeParse(given?.value);
  if (parsed.success) return parsed.data;
  const shown = secret ? '' : `, not ${JSON.stringify(given!.value)}`;
  throw new Refusal(`${given!.where} ${parsed.error.issues[0].message}${shown}.`);
}

/** `dats` and `spawn` from a flag or a variable win over `worlds`. In the file, a world's own `spawn` wins. */
function chooseWorld(listed: ListedWorld | undefined, dats: Given | undefined, spawn: Given | undefined): ChosenWorld {
  const [folder, place] = [parseSetting('dats', dats), parseSetting('spawn', spawn)] as (string | undefined)[];
  const whereSpawn = spawn?.where ?? '--spawn';
  if (listed && dats?.rank === FILE_RANK)
    throw new Refusal(
      `${dats.where} and worlds both name the world. Keep one: a world may be { type: dats, folder: … }.`,
    );
  const isListed = folder === undefined || (listed?.entry.type === 'dats' && listed.entry.folder === resolve(folder));
  if (!listed || !isListed) {
    const entry: WorldEntry = folder === undefined ? { type: 'island' } : { type: 'dats', folder };
    return { id: undefined, entry: { ...entry, spawn: place }, whereSpawn };
  }
  if (!spawn || (spawn.rank === FILE_RANK && listed.entry.spawn !== undefined)) return listed;
  return { id: listed.id, entry: { ...listed.entry, spawn: place }, whereSpawn };
}

/** `--spawn` is the first world's, and `--dats` for a folder that is not the first world's serves that folder alone. */
function chooseWorlds(listed: ListedWorld[], dats: Given | undefined, spawn: Given | undefined): ChosenWorld[] {
  const first = chooseWorld(listed.at(0), dats, spawn);
  return first.id === undefined ? [first] : [first, ...listed.slice(1)];
}

/** Whether more than one world can be open. */
export const hasManyWorlds = ({ worlds }: Settings): boolean => worlds.length > 1 || worlds[0].entry.instanced === true;

/** The world that `--world` names. */
export function findWorld({ worlds, config }: Pick<Settings, 'worlds' | 'config'>, typed: string): ChosenWorld {
  const found = worlds.find(({ id }) => id === typed.toLowerCase());
  if (found) return found;
  if (worlds[0].id === undefined)
    throw new Refusal(
      `--world names one of the worlds in ${config ?? 'portalspace.yaml'}, and none is listed there, or --dats has taken their place.`,
    );
  throw new Refusal(
    `${config} has no world ${JSON.stringify(typed)}. It has ${worlds.map(({ id }) => id).join(', ')}.`,
  );
}

/** For a command that takes `--world`. */
export function resolveForWorld(flags: Flags, env: NodeJS.ProcessEnv, given: { defaultData?: string } = {}): Settings {
  if (typeof flags.world !== 'string') return resolveSettings(flags, env, given);
  const settings = resolveSettings(flags, { ...env, PORTALSPACE_DATS: undefined }, given);
  return { ...settings, world: findWorld(settings, flags.world) };
}

/** The host's settings for a plugin, such as its secrets, go over the cart's. */
function mergePluginSettings(cart: PluginSettings = {}, host: PluginSettings = {}): PluginSettings {
  const merged = Object.entries(host).map(([name, values]) => [name, values && { ...cart[name], ...values }] as const);
  return { ...cart, ...Object.fromEntries(merged) };
}

/** The `plugins` beside a settings file. A file that lists no worlds may be only a host's, so `./plugins` goes before it. */
function findPluginsBeside(file: SettingsFile | undefined): string | undefined {
  if (!file || (file.worlds.length === 0 && existsSync('plugins'))) return undefined;
  const beside = file.document.resolvePath('plugins');
  return beside !== resolve('plugins') && existsSync(beside) ? beside : undefined;
}

/**
 * A flag wins over the environment, and that over the file. An empty value in either of those means unset. With a
 * cart, the game's settings come from its file, and only the host's from the host's.
 */
export function resolveSettings(
  flags: Flags,
  env: NodeJS.ProcessEnv,
  cart: { game?: SettingsFile; defaultData?: string } = {},
): Settings {
  function fromOutside(name: string): Given | undefined {
    if (flags[name] !== undefined) return { value: flags[name], where: `--${keyOf(name)}`, rank: 0 };
    const value = env[variableOf(name)]?.trim();
    return value ? { value, where: variableOf(name), rank: 1 } : undefined;
  }
  const file = readSettingsFile(fromOutside('config')?.value as string | undefined, SETTING_KEYS);
  const { game = file, defaultData } = cart;
  function givenFor(name: Name): Given | undefined {
    const source = GAME_SETTINGS.includes(name) ? game : file;
    return fromOutside(name) ?? (source && fromFile(name, source));
  }

  const worlds = chooseWorlds(game?.worlds ?? [], givenFor('dats'), givenFor('spawn'));
  const plugins = givenFor('plugins') ? undefined : findPluginsBeside(file);
  const settings = {
    ...Object.fromEntries(NAMES.map((name) => [name, parseSetting(name, givenFor(name))])),
    ...(defaultData && !givenFor('data') && { data: defaultData }),
    ...(plugins && { plugins }),
    worlds,
    world: worlds[0],
    config: file?.document.path,
    pluginSettings: mergePluginSettings(cart.game?.pluginSettings, file?.pluginSettings),
  } as Settings;
  if (!settings.public || settings.invite === undefined) return settings;
  const [invite, open] = [givenFor('invite')!, givenFor('public')!];
  if (invite.rank === open.rank)
    throw new Refusal(`${invite.where} and ${open.where} contradict each other. Give one of them.`);
  return open.rank < invite.rank ? { ...settings, invite: undefined } : { ...settings, public: false };
}

/** A warning for each variable that looks like a slip. Others pass, since container hosts make up their own. */
export function misspeltVariables(env: NodeJS.ProcessEnv): string[] {
  const names = [...NAMES, 'config'];
  return Object.keys(env).flatMap((variable) => {
    if (!variable.startsWith('PORTALSPACE_') || names.some((name) => variableOf(name) === variable)) return [];
    const guess = nearest(variable.slice('PORTALSPACE_'.length).toLowerCase().replaceAll('_', '-'), names.map(keyOf));
    return guess ? [`${variable} is not a setting. Did you mean ${variableOf(guess)}?`] : [];
  });
}
