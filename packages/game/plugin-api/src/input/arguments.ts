import { check, messageOf } from '@portalspace/plugin-host';
import type { Field, Fields } from '@portalspace/sdk';
import type { Engine } from '../engine.ts';
import type { PlayerHandle } from '../entities/player.ts';
import { expandField, type FullField, isRequired, schemaOfField, schemaOfFields } from '../fields/fields.ts';
import { type Names, suggest } from '../fields/names.ts';
import { namingOf, readerOf, tidy } from '../fields/naming-fields.ts';
import { readPlace } from '../world/places.ts';
import { label as labelSchema, prose } from '../schemas.ts';

/** Phones type curly quotes. A quote that is never closed runs to the end. */
const WORD = /["“]([^"”]*)["”]?|\S+/g;
const NUMBER = /^[+-]?(?:\d+\.?\d*|\.\d+)$/;

export const OPTIONS_MAX = 32;

/** What the words of a command can name. */
export interface Vocabulary {
  engine: Engine;
  names: Names;
  players: ReadonlyMap<number, PlayerHandle>;
}

export const foldCase = (text: string): string => text.normalize('NFKC').toLowerCase();

const wordsOf = (text: string): { word: string; index: number }[] =>
  Array.from(text.matchAll(WORD), (match) => ({ word: match[1] ?? match[0], index: match.index }));

/** Throws unless these fields can be typed on one line. */
export function checkArguments(fields: Fields, engine: Engine): void {
  Object.entries(fields).forEach(([name, given], index, all) => {
    schemaOfFields({ [name]: given }, (where) => readPlace(engine, where));
    const field = expandField(given);
    const item = field.type === 'list' ? expandField(field.of) : field;
    if (item.type === 'group' || item.type === 'list' || (field.type === 'list' && index < all.length - 1))
      throw new TypeError(`The argument "${name}" cannot be typed: only the last may be a list, and none a group.`);
  });
}

export function usageOf(name: string, fields: Fields): string {
  const parts = Object.entries(fields).map(([key, given]) => {
    const field = expandField(given);
    const text = field.type === 'choice' ? field.of.join('|') : field.type === 'list' ? `${key}...` : key;
    return isRequired(field) ? `<${text}>` : `[${text}]`;
  });
  return [`/${name}`, ...parts].join(' ');
}

function findPlayer({ players }: Vocabulary, word: string): PlayerHandle {
  const folded = foldCase(word);
  const starting = [...players.values()].filter(({ name }) => foldCase(name).startsWith(folded));
  const found = starting.length === 1 ? starting[0] : starting.find(({ name }) => foldCase(name) === folded);
  if (found && word !== '') return found;
  throw new Error(`${starting.length > 1 ? "several players' names start with" : 'nobody here is called'} "${word}"`);
}

function readWord(vocabulary: Vocabulary, given: Field, word: string): unknown {
  const field = expandField(given);
  if (field.type === 'player') return findPlayer(vocabulary, word);
  if (field.type === 'choice') return field.of.find((choice) => foldCase(choice) === foldCase(word)) ?? word;
  const naming = namingOf(field);
  if (naming) {
    const { text, faults } = tidy(naming, word, readerOf(vocabulary.names, naming.names));
    if (faults.length > 0) throw new Error(faults[0]);
    return text;
  }
  if (field.type !== 'number') return word;
  if (NUMBER.test(word)) return Number(word);
  throw new Error(`"${word}" is not a number`);
}

function readArgument(vocabulary: Vocabulary, name: string, field: FullField, words: string[]): unknown {
  let value: unknown;
  try {
    if (words.length === 0) value = undefined;
    else if (field.type === 'list') value = words.map((word) => readWord(vocabulary, field.of, word));
    else value = readWord(vocabulary, field, words[0]);
  } catch (error) {
    throw new Error(`${name}: ${messageOf(error)}`, { cause: error });
  }
  if (value === undefined && isRequired(field)) throw new Error(`${name}: it is missing`);
  return check(
    schemaOfField(field, (where) => readPlace(vocabulary.engine, where)),
    value,
    name,
  );
}

/** Throws an error that is meant for the player. */
export function readArguments(vocabulary: Vocabulary, fields: Fields, text: string): Record<string, unknown> {
  const words = wordsOf(text);
  const values = Object.entries(fields).map(([name, given], index, all) => {
    const field = expandField(given);
    const rest = words.slice(index, index < all.length - 1 ? index + 1 : undefined);
    const own = rest.length > 1 && field.type !== 'list' ? [text.slice(rest[0].index)] : rest.map(({ word }) => word);
    return [name, readArgument(vocabulary, name, field, own)] as const;
  });
  return Object.fromEntries(values);
}

function candidatesFor(vocabulary: Vocabulary, given: Field): readonly string[] {
  const { engine, names, players } = vocabulary;
  const field = expandField(given);
  if (field.type === 'list') return candidatesFor(vocabulary, field.of);
  if (field.type === 'text' && field.names) return suggest('', names.list(field.names)).map(({ name }) => name);
  if (field.type === 'player') return Array.from(players.values(), ({ name }) => name).toSorted();
  if (field.type === 'place') return [...engine.world.places.keys()].toSorted();
  return field.type === 'choice' ? field.of : field.type === 'boolean' ? ['on', 'off'] : [];
}

/** The ways in which the argument being typed could end. Each `text` replaces all the arguments. */
export function completeArguments(
  vocabulary: Vocabulary,
  fields: Fields,
  text: string,
  forLast?: readonly string[],
): { text: string; label: string; help?: string }[] {
  const all = Object.values(fields).map(expandField);
  const words = wordsOf(text);
  const isBetweenWords = words.length === 0 || (/\s$/.test(text) && wordsOf(`${text}x`).length > words.length);
  if (isBetweenWords) words.push({ word: '', index: text.length });
  const field = all[Math.min(words.length, all.length) - 1];
  if (!field) return [];
  const takesRest = field === all.at(-1) && words.length >= all.length && field.type !== 'list';
  const { index } = takesRest ? words[all.length - 1] : words.at(-1)!;
  const typed = foldCase(text.slice(index).replace(/["“”]/g, ''));
  return ((field === all.at(-1) && forLast) || candidatesFor(vocabulary, field))
    .filter((label) => foldCase(label).startsWith(typed))
    .slice(0, OPTIONS_MAX)
    .map((label) => {
      const word = !takesRest && /\s/.test(label) ? `"${label}"` : label;
      return {
        text: `${text.slice(0, index)}${word}${takesRest ? '' : ' '}`,
        label: labelSchema.parse(label),
        help: prose.optional().parse(field.help),
      };
    });
}
