import type { Shown } from '@portalspace/protocol';

const DEPTH_MAX = 8;
const TEXT_LENGTH_MAX = 2000;
/** For one entity, which is sent several times a second. What is left out is counted. */
const VALUES_MAX = 2000;

const note = (text: string): Shown => ({ $note: text });

function isEntity(value: object): value is { id: number; name: string; model: string } {
  return 'id' in value && 'kind' in value && 'hasTag' in value;
}

function entriesOf(value: object): { isList: boolean; size: number; entries: Iterable<[unknown, unknown]> } {
  if (value instanceof Map) return { isList: false, size: value.size, entries: value };
  if (value instanceof Set) return { isList: true, size: value.size, entries: value.entries() };
  if (Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value))
    return { isList: true, size: value.length as number, entries: (value as unknown[]).entries() };
  // A getter is a plugin's code, which must not run outside its time limit.
  const entries = Object.entries(Object.getOwnPropertyDescriptors(value))
    .filter(([, { enumerable, get, value: held }]) => enumerable && (get !== undefined || held !== undefined))
    .map(([key, { get, value: held }]): [string, unknown] => [key, get ? note('getter') : held]);
  return { isList: false, size: entries.length, entries };
}

/** Returns a function that makes any value fit to send. All its calls share one limit. */
export function createShower(redact: (text: string) => string): (value: unknown) => Shown {
  let left = VALUES_MAX;

  function showText(given: string): string {
    const text = redact(given);
    const over = text.length - TEXT_LENGTH_MAX;
    return over > 0 ? `${text.slice(0, TEXT_LENGTH_MAX)}… (${over} more characters)` : text;
  }

  function showObject(value: object, parents: object[]): Shown {
    if (isEntity(value)) return { $note: `${value.name || value.model} #${value.id}`, $entity: value.id };
    if (value instanceof Date) return note(value.toJSON());
    if (parents.includes(value)) return note('circular');
    if (parents.length === DEPTH_MAX) return note('too deep to show');
    const { isList, size, entries } = entriesOf(value);
    const shown: [string, Shown][] = [];
    for (const [key, held] of entries) {
      if (left-- <= 0) break;
      const name = isList ? '' : show(key, [...parents, value]);
      shown.push([typeof name === 'string' ? name : JSON.stringify(name), show(held, [...parents, value])]);
    }
    if (shown.length < size) shown.push(['…', note(`${size - shown.length} more`)]);
    return isList ? shown.map(([, held]) => held) : Object.fromEntries(shown);
  }

  function show(value: unknown, parents: object[]): Shown {
    if (typeof value === 'string') return showText(value);
    if (value === null || typeof value === 'boolean' || Number.isFinite(value)) return value as Shown;
    if (typeof value === 'function') return note('function');
    return typeof value === 'object' ? showObject(value, parents) : note(String(value as number));
  }

  return (value) => show(value, []);
}
