import { nearest, Refusal } from '@portalspace/common';
import { findSettingsFile } from '@portalspace/common/node';
import { type Document, isMap, isNode } from 'yaml';
import { z } from 'zod';
import { SettingsDocument } from './document.ts';
import { type ListedWorld, readWorlds } from './worlds.ts';

/** By plugin name: its own settings, or `false` to turn it off. */
export type PluginSettings = Record<string, Record<string, unknown> | false>;

export interface SettingsFile {
  document: SettingsDocument;
  /** By key. `where` names the file, the line and the key, for a message. */
  entries: Map<string, { value: unknown; where: string }>;
  pluginSettings: PluginSettings;
  worlds: ListedWorld[];
}

const PLUGIN_SECTION = 'plugin-settings';
const WORLDS_SECTION = 'worlds';

const pluginEntry = z.union([
  z.record(z.string(), z.unknown()),
  z.union([z.boolean(), z.stringbool(), z.null()]).transform((on) => on !== false && {}),
]);

/** `trustProxy`, `TRUST_PROXY` and `trust-proxy` are one key. */
const fold = (key: string): string => key.toLowerCase().replace(/[-_\s]/g, '');

function readPluginSection(node: unknown, document: Document, where: string): PluginSettings {
  let section: unknown;
  try {
    section = isNode(node) ? node.toJS(document) : undefined;
  } catch (error) {
    throw new Refusal(`${where} is not valid YAML: ${(error as Error).message}.`);
  }
  const parsed = z.record(z.string(), pluginEntry).safeParse(section ?? {});
  if (parsed.success) return parsed.data;
  const [plugin] = parsed.error.issues[0].path;
  throw new Refusal(
    plugin === undefined
      ? `${where} must hold plugins' names, each on an indented line, such as "greeter: false".`
      : `${where}: ${String(plugin)} must be false, or hold that plugin's settings on indented lines.`,
  );
}

/** Reads the file that was named, or else the working folder's `portalspace.yaml` if there is one. */
export function readSettingsFile(named: string | undefined, settingKeys: readonly string[]): SettingsFile | undefined {
  const found = named ?? findSettingsFile('.');
  return found === undefined ? undefined : parseSettingsFile(new SettingsDocument(found), settingKeys);
}

/** A key that is not among `settingKeys` is refused, unless the reader wants only some of the settings. */
export function parseSettingsFile(
  document: SettingsDocument,
  settingKeys: readonly string[],
  { skipsOthers = false } = {},
): SettingsFile {
  const file: SettingsFile = { document, entries: new Map(), pluginSettings: {}, worlds: [] };
  const { contents } = document.yaml;
  if (document.textOf(contents) === undefined) return file;
  if (!isMap(contents)) throw new Refusal(`${document.path} must hold one setting a line, such as "port: 8080".`);

  const keys = [...settingKeys, WORLDS_SECTION, PLUGIN_SECTION];
  const seen = new Set<string>();
  for (const { key: keyNode, value } of contents.items) {
    const typed = String(keyNode);
    const line = document.lineOf(keyNode);
    const key = keys.find((known) => fold(known) === fold(typed));
    if (key === undefined) {
      if (skipsOthers) continue;
      const guess = nearest(typed.toLowerCase(), keys);
      const advice = guess ? `Did you mean "${guess}"?` : `The settings are ${keys.join(', ')}.`;
      throw new Refusal(`${line}: ${JSON.stringify(typed)} is not a setting. ${advice}`);
    }
    const where = `${line}: ${key}`;
    if (seen.has(key)) throw new Refusal(`${where} is given twice. Keep one.`);
    seen.add(key);
    if (key === PLUGIN_SECTION) file.pluginSettings = readPluginSection(value, document.yaml, where);
    else if (key === WORLDS_SECTION) file.worlds = readWorlds(value, where, document);
    else if (key === 'plugins' && isMap(value))
      throw new Refusal(`${where} names a folder. Plugins' own settings go under "${PLUGIN_SECTION}".`);
    else file.entries.set(key, { value: document.textOf(value), where });
  }
  return file;
}
