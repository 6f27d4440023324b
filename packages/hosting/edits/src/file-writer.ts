import { formatId } from '@portalspace/common';
import type { Blueprint, SavedScript } from '@portalspace/protocol';
import { formatChunk } from '@portalspace/space';
import type { EditSet } from './edit-set.ts';
import { byText, GROUND_FIELDS } from './entries.ts';
import { WORK_KINDS } from './kinds.ts';
import { EDITS_FORMAT, EDITS_VERSION, SCRIPTLESS_VERSION, type Sheet, WORKLESS_VERSION } from './schemas.ts';

/** These come first, in this order, and the rest by name. */
const KEY_ORDER = ['vertex', ...GROUND_FIELDS, 'model', 'name', 'cell', 'w', 'x', 'y', 'z', 'heading'];
const rankOf = (key: string): number => (KEY_ORDER.includes(key) ? KEY_ORDER.indexOf(key) : KEY_ORDER.length);
const isWord = (text: string): boolean => /^[a-z][\w-]*$/i.test(text) && !/^(?:true|false|null)$/i.test(text);

/** JSON's strings are YAML's too, once the characters that YAML cannot hold bare are escaped. */
const quote = (text: string): string =>
  JSON.stringify(text).replace(
    /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

/** On one line, and always the same for the same value. */
function inline(value: unknown, key?: string): string {
  if (typeof value === 'string') return isWord(value) ? value : quote(value);
  if (key === 'cell' && typeof value === 'number' && value === value >>> 0) return formatId(value);
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map((item) => inline(item)).join(', ')}]`;
  const pairs = Object.entries(value).toSorted(([a], [b]) => rankOf(a) - rankOf(b) || byText(a, b));
  return pairs.length > 0
    ? `{ ${pairs.map(([name, item]) => `${inline(name)}: ${inline(item, name)}`).join(', ')} }`
    : '{}';
}

const indent = (lines: string[]): string[] => lines.map((line) => `  ${line}`);
const item = (lines: string[]): string[] => lines.map((line, index) => (index === 0 ? `- ${line}` : `  ${line}`));
const list = (name: string, items: string[][]): string[] =>
  items.length > 0 ? [`${name}:`, ...indent(items.flatMap(item))] : [];

/** As a block, which merges line by line, unless a block would not give the very same text back. */
function linesOfCode(code: string): string[] {
  const isPlain = /^\S/.test(code) && /\S\n?$/.test(code) && !/[^\P{C}\n\t]|[\u2028\u2029]|^[ \t]+$/mu.test(code);
  if (!isPlain) return [`code: ${quote(code)}`];
  return [code.endsWith('\n') ? 'code: |' : 'code: |-', ...indent(code.replace(/\n$/, '').split('\n'))];
}

function linesOfScript(script: SavedScript | undefined): string[] {
  if (!script) return [];
  const { language, author, savedAt, code } = script;
  const about = Object.entries({ language, author, savedAt }).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}: ${inline(value)}`,
  );
  return ['script:', ...indent([...about, ...linesOfCode(code)])];
}

/** A line for each part, so that a move and a new text do not clash in a merge. */
function linesOfPlacement(placement: Blueprint): string[] {
  const lines = ['key', 'archetype', 'position', 'offset', 'traits', 'props', 'part'].flatMap((part) => {
    const value: unknown = Reflect.get(placement, part);
    return value === undefined ? [] : `${part}: ${inline(value)}`;
  });
  return [...lines, ...linesOfScript(placement.script)];
}

function linesOfSheet({ landblock, ground, placements, removed }: Sheet): string[] {
  return [
    `landblock: ${formatChunk(landblock)}`,
    ...list('ground', ground?.map((vertex) => [inline(vertex)]) ?? []),
    ...list('placements', placements?.map(linesOfPlacement) ?? []),
    ...list('removed', removed?.map((key) => [inline(key)]) ?? []),
  ];
}

const isRecord = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
/** Lists of objects, and a plan's rows, which must line up, have a line for each item. */
const isTall = (value: unknown, key?: string): boolean =>
  Array.isArray(value)
    ? value.length > 0 && (key === 'rows' || value.some(isRecord))
    : isRecord(value) && Object.entries(value).some(([name, inner]) => isTall(inner, name));

/** Its fields by name, and those that take several lines last. */
function linesOfWork(value: object): string[] {
  const fields = Object.entries(value).toSorted(
    ([a, first], [b, second]) => Number(isTall(first, a)) - Number(isTall(second, b)) || byText(a, b),
  );
  return fields.flatMap(([name, inner]: [string, unknown]) => {
    if (!isTall(inner, name)) return [`${inline(name)}: ${inline(inner)}`];
    if (!Array.isArray(inner)) return [`${inline(name)}:`, ...indent(linesOfWork(inner as object))];
    const linesOfItem = (one: unknown): string[] =>
      typeof one === 'string' ? [quote(one)] : isRecord(one) && isTall(one) ? linesOfWork(one) : [inline(one)];
    return list(inline(name), inner.map(linesOfItem));
  });
}

const textOf = (lines: string[]): string => `${lines.map((line) => (/^ +$/.test(line) ? '' : line)).join('\n')}\n`;

const headerOf = (version: number): string => textOf([`format: ${EDITS_FORMAT}`, `version: ${version}`]);

/** The whole file of a world that nobody has built in. */
export const NO_EDITS = headerOf(SCRIPTLESS_VERSION);

/** As YAML, a chunk or a prefab at a time. The same edits give the same text, and a change to one thing changes one line. */
export function* streamEdits(edits: EditSet): Generator<string> {
  const { chunks, prefabs } = edits;
  yield !edits.works.isEmpty
    ? headerOf(EDITS_VERSION)
    : edits.scripted.length > 0
      ? headerOf(WORKLESS_VERSION)
      : NO_EDITS;
  if (edits.scriptOf('')) yield textOf(linesOfScript(edits.scriptOf('')));
  if (chunks.length > 0) yield 'landblocks:\n';
  for (const chunk of chunks) yield textOf(indent(item(linesOfSheet(edits.sheetOf(chunk)))));
  if (prefabs.length > 0) yield 'prefabs:\n';
  for (const { name, pieces, script } of prefabs) {
    const lines = [`name: ${inline(name)}`, ...list('pieces', pieces.map(linesOfPlacement)), ...linesOfScript(script)];
    yield textOf(indent(item(lines)));
  }
  for (const [kind, { plural }] of Object.entries(WORK_KINDS)) {
    if (edits.works.countOf(kind) > 0) yield `${plural}:\n`;
    for (const [key, value] of edits.works.list<object>(kind))
      yield textOf(indent(item([`key: ${inline(key)}`, ...linesOfWork(value)])));
  }
}

export const formatEdits = (edits: EditSet): string => [...streamEdits(edits)].join('');
