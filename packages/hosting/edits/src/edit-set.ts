import { Refusal } from '@portalspace/common';
import type { MapVertex, SavedScript } from '@portalspace/protocol';
import type { ScriptList } from '@portalspace/sdk';
import { formatChunk, type ChunkKey } from '@portalspace/space';
import {
  addressOf,
  asSaved,
  byText,
  type Change,
  Declined,
  type Entry,
  isSame,
  type VertexGround,
  type WorkEntry,
} from './entries.ts';
import { EntryTable } from './entry-table.ts';
import { WORK_KINDS } from './kinds.ts';
import { EDITS_VERSION, SCRIPTLESS_VERSION, type Prefab, type Sheet, WORKLESS_VERSION } from './schemas.ts';
import { entriesOfSheet, chunkOfEntry, sheetOfEntries } from './sheets.ts';
import type { WorkTable } from './works/table.ts';

/** One world's rows of JSON, by name. */
export interface EditStorage {
  /** As they were when the world was opened. */
  readonly rows: ReadonlyMap<string, string>;
  /** `undefined` deletes it. Whatever is put in one turn of the event loop is saved together. */
  put(name: string, json: string | undefined): void;
}

/** By name. One without JSON has been deleted. */
export type Rows = ReadonlyMap<string, string | undefined>;

/** All of it stays in memory, and each joining client is told of every chunk whose ground is edited. */
export const EDIT_LIMITS = {
  chunks: 4096,
  placements: 20_000,
  placementsInChunk: 1000,
  prefabs: 200,
  scriptLength: 4_000_000,
} as const;

/** The name of a chunk's row starts with this. */
const SHEET_ROW = 'landblock';
const NEWER = "This world's edits were saved by a newer version of Portalspace. Upgrade Portalspace.";

export function saveRow(storage: EditStorage, name: string, content: object | undefined): void {
  const json = content && JSON.stringify({ version: SCRIPTLESS_VERSION, ...content });
  if (json === undefined) return storage.put(name, json);
  const hasWork = name.startsWith('work ') || json.includes('"kind":"work"');
  const version = hasWork ? EDITS_VERSION : /"(?:script|part)"/.test(json) && WORKLESS_VERSION;
  storage.put(name, version ? JSON.stringify({ version, ...content }) : json);
}

/** The rows whose name starts with `kind`, by the rest of their name. */
export function* readRows<Content>(rows: Rows, kind: string): Generator<[string, Content]> {
  for (const [name, json] of rows) {
    if (!name.startsWith(`${kind} `) || json === undefined) continue;
    const { version, ...content } = JSON.parse(json) as { version: number };
    if (!(version <= EDITS_VERSION)) throw new Refusal(NEWER);
    yield [name.slice(kind.length + 1), content as Content];
  }
}

function workOfRow(name: string): WorkEntry {
  const [type, key] = name.split(' ');
  if (!Object.hasOwn(WORK_KINDS, type)) throw new Refusal(NEWER);
  return { kind: 'work', type, key };
}

function* entriesOfRows(rows: Rows): Generator<Entry> {
  for (const [, sheet] of readRows<Sheet>(rows, SHEET_ROW)) for (const [entry] of entriesOfSheet(sheet)) yield entry;
  for (const [name, { pieces }] of readRows<Prefab>(rows, 'prefab')) yield { kind: 'prefab', name, value: pieces };
  for (const [name, { script }] of readRows<{ script: SavedScript }>(rows, 'script'))
    yield { kind: 'script', name, value: script };
  for (const [name, { value }] of readRows<{ value: object }>(rows, 'work')) yield { ...workOfRow(name), value };
}

/** How many entries an import has made a difference to. One vertex has an entry for each thing that is edited there. */
export interface ImportCounts {
  added: number;
  changed: number;
  removed: number;
}

/** The rows that have to be saved again. */
class StaleRows {
  readonly chunks = new Set<ChunkKey>();
  readonly prefabs = new Set<string>();
  readonly scripts = new Set<string>();
  readonly works = new Map<string, WorkEntry>();

  add({ before, after }: Change): void {
    if (after.kind === 'work') this.works.set(addressOf(after), after);
    if (after.kind === 'prefab') this.prefabs.add(after.name);
    if (after.kind === 'script') this.scripts.add(after.name);
    for (const id of [chunkOfEntry(before), chunkOfEntry(after)]) if (id !== undefined) this.chunks.add(id);
  }
}

function findExcess(table: EntryTable, stale: StaleRows): string | undefined {
  const limits = EDIT_LIMITS;
  if (new Set([...table.chunks, ...table.works.chunks]).size > limits.chunks)
    return `A world may have edits in ${limits.chunks} chunks.`;
  if (table.placementCount > limits.placements) return `A world may have ${limits.placements} edited placements.`;
  if (table.prefabs.size > limits.prefabs) return `A world may have ${limits.prefabs} prefabs.`;
  if (table.scriptLength > limits.scriptLength) return `A world may have ${limits.scriptLength} characters of scripts.`;
  for (const [kind, { plural, countMax }] of Object.entries(WORK_KINDS))
    if (table.works.countOf(kind) > countMax) return `A world may have ${countMax} ${plural}.`;
  for (const id of stale.chunks) {
    if (table.placementsIn(id).size > limits.placementsInChunk)
      return `Chunk ${formatChunk(id)} may have ${limits.placementsInChunk} edited placements.`;
  }
  return undefined;
}

const tooMany = (excess: string): Declined => new Declined('full', `${excess} Remove something first.`);

/** One world's edits. They are kept in memory, and saved a chunk at a time. */
export class EditSet {
  readonly #storage: EditStorage;
  #table = new EntryTable();
  #scriptList: ScriptList | undefined;

  constructor(storage: EditStorage) {
    this.#storage = storage;
    for (const entry of entriesOfRows(storage.rows)) this.#table.keep(entry);
  }

  /** Those that have a sheet, in order. */
  get chunks(): ChunkKey[] {
    return [...this.#table.chunks].toSorted((a, b) => a - b);
  }

  get works(): Omit<WorkTable, 'file'> {
    return this.#table.works;
  }

  get prefabs(): Prefab[] {
    return [...this.#table.prefabs]
      .map(({ name, value }) => ({ name, pieces: value!, script: this.scriptOf(name) }))
      .toSorted((a, b) => byText(a.name, b.name));
  }

  /** The entries that have a script, or are part of a prefab that has. */
  get scripted(): Entry[] {
    return [...this.#table.scripted];
  }

  /** A prefab's, or with an empty name the world's. */
  scriptOf(name: string): SavedScript | undefined {
    return this.at<Entry & { kind: 'script' }>({ kind: 'script', name }).value;
  }

  /** The same object until something changes. */
  listScripts(): ScriptList {
    if (this.#scriptList) return this.#scriptList;
    const placed = this.scripted.flatMap((entry) => (entry.kind === 'placement' ? entry.value!.placement! : []));
    const copies = new Map<string, Map<string, number>>();
    for (const { prefab, copy } of placed.flatMap(({ part }) => part ?? [])) {
      const counts = copies.get(prefab) ?? new Map<string, number>();
      copies.set(prefab, counts.set(copy, (counts.get(copy) ?? 0) + 1));
    }
    return (this.#scriptList = {
      world: this.scriptOf(''),
      things: placed.flatMap(({ key, script }) => (script ? key : [])),
      prefabs: this.prefabs.flatMap(({ name, script }) =>
        script ? { name, script, copies: [...(copies.get(name) ?? [])] } : [],
      ),
    });
  }

  /** A copy whose changes are saved nowhere. */
  detach(): EditSet {
    const copy = new EditSet({ rows: new Map(), put: () => undefined });
    for (const entry of this.#table) copy.#table.keep(entry);
    return copy;
  }

  all(): Entry[] {
    return [...this.#table];
  }

  /** What is now at an entry's address. */
  at<Kind extends Entry>(entry: Kind): Kind {
    return this.#table.at(entry);
  }

  /** The edited vertices that are on a chunk's sheet. */
  verticesIn(chunk: ChunkKey): Iterable<[MapVertex, Partial<VertexGround>]> {
    return this.#table.verticesIn(chunk);
  }

  sheetOf(chunk: ChunkKey): Sheet {
    return sheetOfEntries(chunk, this.#table.entriesIn(chunk));
  }

  /** Sets all of them, or none if that would pass a limit. Returns those that made a difference. */
  set(entries: readonly Entry[]): Change[] {
    const changes: Change[] = [];
    const stale = new StaleRows();
    for (const after of entries.map(asSaved)) {
      const before = this.at(after);
      if (isSame(before.value, after.value)) continue;
      changes.push({ before, after });
      stale.add({ before, after });
      this.#table.keep(after);
    }
    const excess = findExcess(this.#table, stale);
    if (excess !== undefined) {
      for (const { before } of changes.toReversed()) this.#table.keep(before);
      throw tooMany(excess);
    }
    this.#save(stale);
    return changes;
  }

  /** Takes up rows that another process has saved, and saves nothing. Returns what they changed. */
  follow(rows: Rows): Change[] {
    const replaced = [...rows.keys()].flatMap((row): Entry[] => {
      const [, kind, name] = /^(\S+) (.*)$/s.exec(row)!;
      if (kind === SHEET_ROW) return this.#table.entriesIn(Number(name));
      if (kind === 'work') return [workOfRow(name)];
      return kind === 'prefab' || kind === 'script' ? [{ kind, name }] : [];
    });
    const entries = [...replaced.map((entry) => ({ ...entry, value: undefined })), ...entriesOfRows(rows)];
    const changes = [...new Map(entries.map((entry) => [addressOf(entry), entry])).values()]
      .map((after) => ({ before: this.at<Entry>(after), after }))
      .filter(({ before, after }) => !isSame(before.value, after.value));
    for (const { after } of changes) this.#table.keep(after);
    this.#scriptList = undefined;
    return changes;
  }

  /**
   * Like `set`, for more entries than could be listed as changes. The table becomes this set's own. With `replace`,
   * whatever it does not hold is removed.
   */
  adopt(given: EntryTable, { replace }: { replace: boolean }): ImportCounts {
    const counts = { added: 0, changed: 0, removed: 0 };
    const stale = new StaleRows();
    for (const after of given) {
      const before = this.at(after);
      if (before.value !== undefined && isSame(before.value, after.value)) continue;
      counts[before.value === undefined ? 'added' : 'changed']++;
      stale.add({ before, after });
    }
    for (const before of this.#table) {
      const after = given.at(before);
      if (after.value !== undefined) continue;
      if (replace) {
        counts.removed++;
        stale.add({ before, after });
      } else given.keep(before);
    }
    const excess = findExcess(given, stale);
    if (excess !== undefined) throw tooMany(excess);
    this.#table = given;
    this.#save(stale);
    return counts;
  }

  #save({ chunks, prefabs, scripts, works }: StaleRows): void {
    this.#scriptList = undefined;
    for (const [row, work] of works) {
      const { value } = this.at(work);
      saveRow(this.#storage, row, value && { value });
    }
    for (const name of scripts) {
      const script = this.scriptOf(name);
      saveRow(this.#storage, `script ${name}`, script && { script });
    }
    for (const id of chunks)
      saveRow(this.#storage, `${SHEET_ROW} ${id}`, this.#table.has(id) ? this.sheetOf(id) : undefined);
    for (const name of prefabs) {
      const { value } = this.at<Entry>({ kind: 'prefab', name });
      saveRow(this.#storage, `prefab ${name}`, value === undefined ? undefined : { pieces: value });
    }
  }
}
