// The `worlds` section of the settings file.
import { isWorldId, nearest, Refusal } from '@portalspace/common';
import { isMap, isScalar, type Pair, type YAMLMap } from 'yaml';
import { z } from 'zod';
import type { WorldEntry, WorldType } from '../../entry.ts';
import { PATH_KEYS, WORLD_TYPES } from '../entries.ts';
import type { SettingsDocument } from './document.ts';

export interface ListedWorld {
  id: string;
  entry: WorldEntry;
  /** Names the file, the line and the key of its `spawn`, for a message. */
  whereSpawn: string;
}

const TYPES = Object.keys(WORLD_TYPES) as WorldType[];
const EXAMPLE = '"lobby: { type: flat }"';

const keyOf = ({ key }: Pair): string => (isScalar(key) ? (key.source ?? '') : String(key));

function readType(world: YAMLMap, id: string, line: string, file: SettingsDocument): WorldType {
  const types = `The types are ${TYPES.join(', ')}.`;
  const pair = world.items.find((other) => keyOf(other).toLowerCase() === 'type');
  if (!pair) {
    const slip = world.items.find((other) => nearest(keyOf(other), ['type']));
    throw new Refusal(
      slip
        ? `${file.lineOf(slip.key)}: ${id} has no key ${JSON.stringify(keyOf(slip))}. Did you mean "type"?`
        : `${line}: ${id} needs a type. ${types}`,
    );
  }
  const given = file.textOf(pair.value);
  const typed = typeof given === 'string' ? given.toLowerCase() : '';
  const type = TYPES.find((known) => known === typed);
  if (type) return type;
  const where = file.lineOf(pair.key);
  if (typed === '') throw new Refusal(`${where}: ${id} needs one type. ${types}`);
  const guess = nearest(typed, TYPES);
  const advice = guess ? `Did you mean "${guess}"?` : types;
  throw new Refusal(`${where}: ${JSON.stringify(given)} is not a type of world. ${advice}`);
}

function refuseKey(typed: string, type: WorldType, line: string): Refusal {
  const keys = ['type', ...Object.keys(WORLD_TYPES[type])];
  // Between braces, `spawn: 10,20` is the place "10" and the key "20".
  if (/^[-+.\d]/.test(typed))
    return new Refusal(`${line}: between braces, a value with a comma needs quotes, as in spawn: "10,20".`);
  const guess = nearest(typed.toLowerCase(), keys);
  const advice = guess ? `Did you mean "${guess}"?` : `Its keys are ${keys.join(', ')}.`;
  return new Refusal(`${line}: a world of the type ${type} has no key ${JSON.stringify(typed)}. ${advice}`);
}

const SWITCH = z.stringbool();

/** A list may also be typed without its brackets. */
function itemsOf(text: unknown): unknown[] {
  if (typeof text === 'string') return text.split(/\s*,\s*/);
  return Array.isArray(text) ? text.map((item: unknown) => (typeof item === 'string' ? item.trim() : item)) : [text];
}

/** A minus sign that was copied from a document is not a hyphen. */
const numberOf = (text: unknown): number =>
  typeof text === 'string' && text !== '' ? Number(text.replace(/^[\u2212\u2013]/, '-')) : NaN;

/** The text that was typed, unless the key wants a number, a switch, a list or keys of its own. */
function readValue(schema: z.ZodType, text: unknown, where: string): unknown {
  const items = itemsOf(text);
  const readings = [
    isMap(text) ? (text.toJSON() as unknown) : text,
    numberOf(text),
    SWITCH.safeParse(text).data ?? null,
    items,
    items.map(numberOf),
  ];
  const results = readings.map((reading) => schema.safeParse(reading));
  const parsed = results.find(({ success }) => success);
  if (parsed) return parsed.data;
  const shown = typeof text === 'string' ? `, not ${JSON.stringify(text)}` : '';
  throw new Refusal(`${where} ${results[0].error!.issues[0].message}${shown}.`);
}

function readWorld(pair: Pair, file: SettingsDocument): ListedWorld {
  const [typedId, line, world] = [keyOf(pair), file.lineOf(pair.key), file.nodeOf(pair.value)];
  const id = typedId.toLowerCase();
  if (!isMap(world))
    throw new Refusal(`${line}: worlds must hold each world's id with its keys under it, such as ${EXAMPLE}.`);
  if (!isWorldId(id))
    throw new Refusal(
      `${line}: ${JSON.stringify(typedId)} cannot be a world's id. Use up to 64 of a to z, digits, "-" and "_", and start with a letter or a digit.`,
    );
  const type = readType(world, id, line, file);
  const schemas: Record<string, z.ZodType> = WORLD_TYPES[type];
  const given = new Map<string, Pair>();
  for (const field of world.items) {
    const key = keyOf(field).toLowerCase();
    if (key !== 'type' && !Object.hasOwn(schemas, key)) throw refuseKey(keyOf(field), type, file.lineOf(field.key));
    if (given.has(key)) throw new Refusal(`${file.lineOf(field.key)}: ${id}: ${key} is given twice. Keep one.`);
    given.set(key, field);
  }
  const whereOf = (key: string): string => `${file.lineOf((given.get(key) ?? pair).key)}: ${id}: ${key}`;
  const values = Object.entries(schemas).flatMap(([key, schema]) => {
    if (!given.has(key) && !schema.safeParse(undefined).success)
      throw new Refusal(`${line}: ${id} needs a ${key}, as every world of the type ${type} does.`);
    const value = readValue(schema, file.textOf(given.get(key)?.value), whereOf(key));
    const isPath = typeof value === 'string' && PATH_KEYS.some((known) => known === key);
    return value === undefined ? [] : [[key, isPath ? file.resolvePath(value) : value] as const];
  });
  return { id, entry: { type, ...Object.fromEntries(values) } as WorldEntry, whereSpawn: whereOf('spawn') };
}

/** Every world that the section lists, in order. An empty section lists none. */
export function readWorlds(node: unknown, where: string, file: SettingsDocument): ListedWorld[] {
  if (file.textOf(node) === undefined) return [];
  const section = file.nodeOf(node);
  if (!isMap(section)) throw new Refusal(`${where} must hold each world on an indented line, such as ${EXAMPLE}.`);
  const worlds = new Map<string, ListedWorld>();
  for (const pair of section.items) {
    const world = readWorld(pair, file);
    if (worlds.has(world.id))
      throw new Refusal(`${file.lineOf(pair.key)}: the world ${world.id} is given twice. Give one of them another id.`);
    worlds.set(world.id, world);
  }
  return [...worlds.values()];
}
