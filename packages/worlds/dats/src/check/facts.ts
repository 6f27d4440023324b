import { type RecordType, writeRecord } from '@portalspace/dat';
import { compilePath } from './field-path.ts';
import published from './retail-facts.json' with { type: 'json' };

export type DatName = 'portal' | 'cell' | 'highres' | 'language';

/** Something that another project says of the final retail files. */
export interface Fact {
  dat: DatName;
  /** A record type, or `Header`, `Entry` or `Iteration`. */
  type: string;
  /** `null` for every record of the type. */
  id: string | null;
  lastId?: string;
  field: string;
  op: 'eq' | 'unordered' | 'prefix' | 'exists' | 'count' | 'total' | 'histogram' | 'roundTrip';
  value: unknown;
  /** Only a `test` is sure enough to fail a check. */
  level: 'test' | 'note' | 'copy' | 'disputed';
  source: string;
}

export const RETAIL_FACTS = published.facts as Fact[];

export interface Verdict {
  fact: Fact;
  holds: boolean;
  /** `undefined` if the record or the field is absent. */
  found: unknown;
}

export interface FactChecker {
  /** Call once for each header, entry and parsed record. */
  observe(dat: DatName, type: string, id: number, subject: unknown, bytes?: Uint8Array): void;
  verdicts(): Verdict[];
}

/** What has been found for one fact so far. */
interface Tally {
  fact: Fact;
  firstId: number;
  lastId: number;
  reach: (subject: unknown) => unknown[];
  seen: number;
  found: unknown;
}

/** A fact has a rotation as `[w, x, y, z]`. */
function asListed(value: unknown): unknown {
  return typeof value === 'object' && value !== null && 'w' in value ? Object.values(value) : value;
}

function equals(found: unknown, stated: unknown): boolean {
  if (Array.isArray(stated))
    return Array.isArray(found) && found.length === stated.length && stated.every((item, i) => equals(found[i], item));
  if (typeof stated === 'string' && stated.startsWith('0x')) return found === Number(stated);
  if (typeof stated === 'number' && !Number.isSafeInteger(stated) && found === Math.fround(stated)) return true;
  return (found ?? null) === stated;
}

const ascending = (list: unknown): number[] => (Array.isArray(list) ? list.map(Number).toSorted((a, b) => a - b) : []);

function add(tally: Tally, subject: unknown, bytes: Uint8Array | undefined): void {
  const { op, type } = tally.fact;
  const values = tally.reach(subject);
  tally.seen++;
  if (op === 'total') {
    tally.found = values.reduce((sum: number, value) => sum + Number(value ?? 0), Number(tally.found ?? 0));
  } else if (op === 'histogram') {
    const counts = (tally.found ??= {}) as Record<string, number>;
    for (const value of values as (string | number | undefined)[])
      if (value !== undefined) counts[value] = (counts[value] ?? 0) + 1;
  } else if (op === 'roundTrip') {
    tally.found = Buffer.compare(writeRecord(type as RecordType, subject as never), bytes!) === 0;
  } else {
    tally.found = asListed(values[0]);
  }
}

function judge({ fact, seen, found: gathered }: Tally): Verdict {
  const { op, value } = fact;
  const found = op === 'count' ? seen : op === 'exists' ? seen > 0 : gathered;
  const verdict = (holds: boolean): Verdict => ({ fact, holds, found });
  if (op === 'count' || op === 'exists') return verdict(found === value);
  if (seen === 0) return verdict(false);
  if (op === 'unordered') return verdict(equals(ascending(found), ascending(value)));
  if (op === 'prefix') return verdict(Array.isArray(found) && equals(found.slice(0, (value as []).length), value));
  if (op !== 'histogram') return verdict(equals(found, value));
  const rows = (counts: unknown): string[] =>
    Object.entries(counts as object)
      .map(String)
      .toSorted();
  return verdict(equals(rows(found), rows(value)));
}

/** Weighs every fact in one pass over the files, so that each record is read once. */
export function createFactChecker(facts: readonly Fact[]): FactChecker {
  const tallies = facts.map((fact): Tally => {
    const [firstId, lastId] = fact.id === null ? [0, Infinity] : [Number(fact.id), Number(fact.lastId ?? fact.id)];
    return { fact, firstId, lastId, reach: compilePath(fact.field), seen: 0, found: undefined };
  });
  const byKind: Record<string, Record<string, Tally[]>> = {};
  for (const tally of tallies) ((byKind[tally.fact.dat] ??= {})[tally.fact.type] ??= []).push(tally);
  return {
    observe(dat, type, id, subject, bytes) {
      for (const tally of byKind[dat]?.[type] ?? [])
        if (id >= tally.firstId && id <= tally.lastId) add(tally, subject, bytes);
    },
    verdicts: () => tallies.map(judge),
  };
}
