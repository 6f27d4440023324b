// Text fields that name things. What was written is kept, and read against whatever exists at the time.
import { type Field, type Fields, parseAmounts } from '@portalspace/sdk';
import { expandField } from './fields.ts';
import { type Named, type Names, read, type Reading, suggest } from './names.ts';

export interface Naming {
  names: string;
  counted?: boolean;
  open?: boolean;
}

/** A text with each name in it spelt as it was declared. One that names nothing is left, and has a fault. */
export interface Tidied {
  text: string;
  faults: string[];
}

type Read = (text: string) => Reading;

/** Ids in the dats and plugins' files are too many to keep as names. */
export const isModelAddress = (text: string): boolean => /^\s*(?:0x|plugin:|upload:)/i.test(text);

export const readerOf =
  (names: Names, kind: string): Read =>
  (text) =>
    kind === 'model' && isModelAddress(text) ? { name: text.trim() } : read(kind, text, names.list(kind));

const withCount = (count: number, name: string): string => (count === 1 ? name : `${count} ${name}`);

export function tidy({ counted, open }: Naming, text: string, readName: Read): Tidied {
  if (open || text.trim() === '') return { text, faults: [] };
  const faults: string[] = [];
  const parts = (counted ? parseAmounts(text) : [{ name: text, count: 1 }]).map(({ name, count }) => {
    const reading = readName(name);
    if ('fault' in reading) faults.push(reading.fault);
    return withCount(count, 'name' in reading ? reading.name : name);
  });
  return { text: parts.join(', '), faults };
}

/** The ways in which a text could end. Each `text` replaces all of it. */
export function completionsOf({ counted }: Naming, text: string, all: readonly Named[]): (Named & { text: string })[] {
  const start = counted ? text.lastIndexOf(',') + 1 : 0;
  const [, count = '1', begun = text] = (counted && /^\s*(?:(\d+)(?:\s+|$))?(.*)$/s.exec(text.slice(start))) || [];
  const head = start > 0 ? `${text.slice(0, start)} ` : '';
  return suggest(begun, all).map((named) => ({ ...named, text: head + withCount(Number(count), named.name) }));
}

export function namingOf(given: Field): Naming | undefined {
  const field = expandField(given);
  return field.type === 'text' && field.names !== undefined ? { ...field, names: field.names } : undefined;
}

function hasNames(given: Field): boolean {
  const field = expandField(given);
  if (field.type === 'list') return hasNames(field.of);
  return field.type === 'group' ? Object.values(field.of).some(hasNames) : namingOf(field) !== undefined;
}

export type Path = readonly (string | number)[];

/** A checked value, with each text in it that names things replaced by what `visit` returns. */
export function mapNames(
  given: Field,
  value: unknown,
  visit: (naming: Naming, text: string, path: Path) => string,
  path: Path = [],
): unknown {
  const field = expandField(given);
  if (value === undefined || !hasNames(field)) return value;
  if (field.type === 'list')
    return (value as unknown[]).map((item, index) => mapNames(field.of, item, visit, [...path, index]));
  if (field.type !== 'group') return visit(namingOf(field)!, value as string, path);
  const entries = Object.entries(value as object);
  return Object.fromEntries(entries.map(([key, item]) => [key, mapNames(field.of[key], item, visit, [...path, key])]));
}

/** Makes those of the checked `values` that name things follow what exists each time that they are read. */
export function followNames(names: Names, fields: Fields, values: Record<string, unknown>): Record<string, unknown> {
  const spell = (naming: Naming, text: string): string => tidy(naming, text, readerOf(names, naming.names)).text;
  for (const [key, field] of Object.entries(fields)) {
    const value = values[key];
    if (value !== undefined && hasNames(field))
      Object.defineProperty(values, key, { get: () => mapNames(field, value, spell) });
  }
  return values;
}
