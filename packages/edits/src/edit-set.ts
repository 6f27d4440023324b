import { formatLandblock, type LandblockId, Refusal } from '@portalspace/world';
import { addressOf, asSaved, byText, type Change, Declined, type Entry, isSame } from './entries.ts';
import { EDITS_VERSION, type Prefab, type Sheet } from './schemas.ts';
import { entriesOfSheet, landblockOfEntry, sheetOfEntries } from './sheets.ts';

/** One world's rows of JSON, by name. */
export interface EditStorage {
  /** As they were when the world was opened. */
  readonly rows: ReadonlyMap<string, string>;
  /** `undefined` deletes it. Whatever is put in one turn of the event loop is saved together. */
  put(name: string, json: string | undefined): void;
}

/** All of it stays in memory, and each joining client is told of every landblock whose ground is edited. */
export const EDIT_LIMITS = { landblocks: 4096, placements: 20_000, placementsInLandblock: 1000, prefabs: 200 } as const;

export function saveRow(storage: EditStorage, name: string, content: object | undefined): void {
  storage.put(name, content && JSON.stringify({ version: EDITS_VERSION, ...content }));
}

/** The rows whose name starts with `kind`, by the rest of their name. */
export function readRows<Content>({ rows }: EditStorage, kind: string): [string, Content][] {
  return [...rows].flatMap(([name, json]): [string, Content][] => {
    if (!name.startsWith(`${kind} `)) return [];
    const { version, ...content } = JSON.parse(json) as { version: number };
    if (version <= EDITS_VERSION) return [[name.slice(kind.length + 1), content as Content]];
    throw new Refusal("This world's edits were saved by a newer version of Portalspace. Upgrade Portalspace.");
  });
}

/** One world's edits. They are kept in memory, and saved a landblock at a time. */
export class EditSet {
  readonly #storage: EditStorage;
  readonly #entries = new Map<string, Entry>();
  readonly #byLandblock = new Map<LandblockId, Set<Entry>>();
  readonly #counts = { ground: 0, placement: 0, prefab: 0 };

  constructor(storage: EditStorage) {
    this.#storage = storage;
    for (const [, sheet] of readRows<Sheet>(storage, 'landblock'))
      for (const [entry] of entriesOfSheet(sheet)) this.#keep(entry);
    for (const [name, { pieces }] of readRows<Prefab>(storage, 'prefab'))
      this.#keep({ kind: 'prefab', name, value: pieces });
  }

  /** Those that have a sheet, in order. */
  get landblocks(): LandblockId[] {
    return [...this.#byLandblock.keys()].toSorted((a, b) => a - b);
  }

  get prefabs(): Prefab[] {
    return this.all()
      .flatMap((entry) => (entry.kind === 'prefab' ? { name: entry.name, pieces: entry.value! } : []))
      .toSorted((a, b) => byText(a.name, b.name));
  }

  all(): Entry[] {
    return [...this.#entries.values()];
  }

  /** What is now at an entry's address. */
  at<Kind extends Entry>(entry: Kind): Kind {
    return (this.#entries.get(addressOf(entry)) as Kind | undefined) ?? { ...entry, value: undefined };
  }

  entriesIn(landblock: LandblockId): Entry[] {
    return [...(this.#byLandblock.get(landblock) ?? [])];
  }

  sheetOf(landblock: LandblockId): Sheet {
    return sheetOfEntries(landblock, this.entriesIn(landblock));
  }

  /** Sets all of them, or none if that would pass a limit. Returns those that made a difference. */
  set(entries: readonly Entry[]): Change[] {
    const changes: Change[] = [];
    for (const after of entries.map(asSaved)) {
      const before = this.at(after);
      if (isSame(before.value, after.value)) continue;
      changes.push({ before, after });
      this.#keep(after);
    }
    const touched = changes.flatMap(({ before, after }) => [before, after]);
    const landblocks = new Set(touched.flatMap((entry) => landblockOfEntry(entry) ?? []));
    const excess = this.#findExcess(landblocks);
    if (excess !== undefined) {
      for (const { before } of changes.toReversed()) this.#keep(before);
      throw new Declined('full', `${excess} Remove something first.`);
    }
    for (const id of landblocks)
      saveRow(this.#storage, `landblock ${id}`, this.#byLandblock.has(id) ? this.sheetOf(id) : undefined);
    for (const { after } of changes)
      if (after.kind === 'prefab')
        saveRow(this.#storage, `prefab ${after.name}`, after.value && { pieces: after.value });
    return changes;
  }

  #findExcess(landblocks: Iterable<LandblockId>): string | undefined {
    const limits = EDIT_LIMITS;
    if (this.#byLandblock.size > limits.landblocks) return `A world may have edits in ${limits.landblocks} landblocks.`;
    if (this.#counts.placement > limits.placements) return `A world may have ${limits.placements} edited placements.`;
    if (this.#counts.prefab > limits.prefabs) return `A world may have ${limits.prefabs} prefabs.`;
    for (const id of landblocks) {
      if (this.entriesIn(id).filter(({ kind }) => kind === 'placement').length > limits.placementsInLandblock)
        return `Landblock ${formatLandblock(id)} may have ${limits.placementsInLandblock} edited placements.`;
    }
    return undefined;
  }

  #keep(entry: Entry): void {
    const address = addressOf(entry);
    const old = this.#entries.get(address);
    if (old) this.#file(old, false);
    if (entry.value === undefined) return void this.#entries.delete(address);
    this.#entries.set(address, entry);
    this.#file(entry, true);
  }

  #file(entry: Entry, isKept: boolean): void {
    this.#counts[entry.kind] += isKept ? 1 : -1;
    const landblock = landblockOfEntry(entry);
    if (landblock === undefined) return;
    const neighbours = this.#byLandblock.get(landblock) ?? new Set();
    neighbours[isKept ? 'add' : 'delete'](entry);
    if (neighbours.size > 0) this.#byLandblock.set(landblock, neighbours);
    else this.#byLandblock.delete(landblock);
  }
}
