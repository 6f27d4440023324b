import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { decodeText, nearest, Refusal } from '@portalspace/common';
import { describeFileError } from '@portalspace/common/node';
import { type Document, isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import { z } from 'zod';

/** By plugin name: its own settings, or `false` to turn it off. */
export type PluginSettings = Record<string, Record<string, unknown> | false>;

export interface SettingsFile {
  path: string;
  /** By key. `where` names the file, the line and the key, for a message. */
  entries: Map<string, { value: unknown; where: string }>;
  pluginSettings: PluginSettings;
}

const PLUGIN_SECTION = 'plugin-settings';
/** A line up to its value. Text copied from a web page may have no-break spaces there. */
const LAYOUT = /^[ \u00a0]*([\w-]+:[ \u00a0]*)?/gm;

const pluginEntry = z.union([
  z.record(z.string(), z.unknown()),
  z.union([z.boolean(), z.stringbool(), z.null()]).transform((on) => on !== false && {}),
]);

/** `trustProxy`, `TRUST_PROXY` and `trust-proxy` are one key. */
const fold = (key: string): string => key.toLowerCase().replace(/[-_\s]/g, '');

function findInWorkingFolder(): string | undefined {
  try {
    return readdirSync('.')
      .toSorted()
      .find((name) => /^portalspace\.ya?ml$/i.test(name));
  } catch {
    return undefined; // a service may start in a folder that its user cannot list
  }
}

function parse(path: string, lineCounter: LineCounter): Document {
  let source: string;
  try {
    source = decodeText(readFileSync(path))
      .replace(/\r\n?/g, '\n')
      .replace(LAYOUT, (part) => part.replaceAll('\u00a0', ' '));
  } catch (error) {
    const problem = error instanceof SyntaxError ? `cannot be read: ${error.message}.` : describeFileError(error);
    throw new Refusal(`${path} ${problem}`);
  }
  const document = parseDocument(source, { lineCounter, prettyErrors: false, logLevel: 'error' });
  // An unknown tag is only a warning to the parser, and would silently empty a code such as `!secret`.
  const [error] = [...document.errors, ...document.warnings];
  if (!error) return document;
  throw new Refusal(`${path}, line ${lineCounter.linePos(error.pos[0]).line}, is not valid YAML: ${error.message}.`);
}

/** A value as it was typed, so that the invite `007` does not become the number 7. */
function typedValue(node: unknown, document: Document): unknown {
  if (isAlias(node)) return typedValue(node.resolve(document), document);
  if (isScalar(node)) return node.value === null ? undefined : node.source?.trim() || undefined;
  if (isSeq(node)) return node.items.map((item) => (isScalar(item) ? item.source : item));
  return node ?? undefined;
}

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
  const found = named ?? findInWorkingFolder();
  if (found === undefined) return undefined;
  const file: SettingsFile = { path: resolve(found), entries: new Map(), pluginSettings: {} };
  const lines = new LineCounter();
  const document = parse(file.path, lines);
  const { contents } = document;
  if (typedValue(contents, document) === undefined) return file;
  if (!isMap(contents)) throw new Refusal(`${file.path} must hold one setting a line, such as "port: 8080".`);

  const keys = [...settingKeys, PLUGIN_SECTION];
  const seen = new Set<string>();
  for (const { key: keyNode, value } of contents.items) {
    const typed = String(keyNode);
    const line = `${file.path}, line ${lines.linePos(isNode(keyNode) ? keyNode.range![0] : 0).line}`;
    const key = keys.find((known) => fold(known) === fold(typed));
    if (key === undefined) {
      const guess = nearest(typed.toLowerCase(), keys);
      const advice = guess ? `Did you mean "${guess}"?` : `The settings are ${keys.join(', ')}.`;
      throw new Refusal(`${line}: ${JSON.stringify(typed)} is not a setting. ${advice}`);
    }
    const where = `${line}: ${key}`;
    if (seen.has(key)) throw new Refusal(`${where} is given twice. Keep one.`);
    seen.add(key);
    if (key === PLUGIN_SECTION) file.pluginSettings = readPluginSection(value, document, where);
    else if (key === 'plugins' && isMap(value))
      throw new Refusal(`${where} names a folder. Plugins' own settings go under "${PLUGIN_SECTION}".`);
    else file.entries.set(key, { value: typedValue(value, document), where });
  }
  return file;
}
