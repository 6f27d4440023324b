import type { MapVertex } from '@portalspace/protocol';
import { CELLS_PER_SIDE, columnOf, type ChunkKey, rowOf } from '@portalspace/space';
import { addressOf, type Entry, GROUND_FIELDS, scriptsIn, type VertexGround } from './entries.ts';
import { ownerOf, withinChunk } from './sheets.ts';
import { WorkTable } from './works/table.ts';

type GroundEntry = Entry & { kind: 'ground' };
type Thing = Exclude<Entry, GroundEntry>;

const UNEDITED = -1;
const VERTICES = CELLS_PER_SIDE ** 2;

const slotOf = ({ east, north, field }: GroundEntry): number =>
  (withinChunk(east) * CELLS_PER_SIDE + withinChunk(north)) * GROUND_FIELDS.length + GROUND_FIELDS.indexOf(field);

/** Entries by address. A world can have a million for its ground, so those are kept as numbers. */
export class EntryTable {
  readonly works = new WorkTable();
  /** For each chunk, the fields of each vertex that it owns. */
  readonly #ground = new Map<ChunkKey, Int16Array>();
  readonly #things = new Map<string, Thing>();
  readonly #placements = new Map<ChunkKey, Set<Thing>>();
  readonly #prefabs = new Set<Entry & { kind: 'prefab' }>();
  readonly #scripted = new Set<Thing>();
  #placementCount = 0;
  #scriptLength = 0;

  get chunks(): Set<ChunkKey> {
    return new Set([...this.#ground.keys(), ...this.#placements.keys()]);
  }

  get prefabs(): ReadonlySet<Entry & { kind: 'prefab' }> {
    return this.#prefabs;
  }

  get placementCount(): number {
    return this.#placementCount;
  }

  /** The entries that have a script, or are part of a prefab that has. */
  get scripted(): ReadonlySet<Thing> {
    return this.#scripted;
  }

  /** Of all scripts together. */
  get scriptLength(): number {
    return this.#scriptLength;
  }

  has(chunk: ChunkKey): boolean {
    return this.#ground.has(chunk) || this.#placements.has(chunk);
  }

  *[Symbol.iterator](): Generator<Entry> {
    for (const chunk of this.#ground.keys()) yield* this.#groundEntriesIn(chunk);
    yield* this.#things.values();
  }

  /** What is now at an entry's address. */
  at<Kind extends Entry>(entry: Kind): Kind {
    if (entry.kind !== 'ground')
      return (this.#things.get(addressOf(entry)) as Kind | undefined) ?? { ...entry, value: undefined };
    const value = this.#ground.get(ownerOf(entry))?.[slotOf(entry)];
    return { ...entry, value: value === UNEDITED ? undefined : value };
  }

  /** The edited vertices that a chunk owns. */
  *verticesIn(chunk: ChunkKey): Generator<[MapVertex, Partial<VertexGround>]> {
    const values = this.#ground.get(chunk);
    const [west, south] = [columnOf(chunk) * CELLS_PER_SIDE, rowOf(chunk) * CELLS_PER_SIDE];
    for (let vertex = 0; values && vertex < VERTICES; vertex++) {
      let ground: Partial<VertexGround> | undefined;
      for (const [index, field] of GROUND_FIELDS.entries()) {
        const value = values[vertex * GROUND_FIELDS.length + index];
        if (value !== UNEDITED) (ground ??= {})[field] = value;
      }
      if (ground)
        yield [{ east: west + Math.floor(vertex / CELLS_PER_SIDE), north: south + (vertex % CELLS_PER_SIDE) }, ground];
    }
  }

  placementsIn(chunk: ChunkKey): ReadonlySet<Entry> {
    return this.#placements.get(chunk) ?? new Set();
  }

  entriesIn(chunk: ChunkKey): Entry[] {
    return [...this.#groundEntriesIn(chunk), ...this.placementsIn(chunk)];
  }

  /** One without a value empties its address. */
  keep(entry: Entry): void {
    if (entry.kind === 'ground') return this.#keepGround(entry);
    const address = addressOf(entry);
    const old = this.#things.get(address);
    if (old) this.#file(old, 'delete');
    if (entry.value === undefined) return void this.#things.delete(address);
    this.#things.set(address, entry);
    this.#file(entry, 'add');
  }

  *#groundEntriesIn(chunk: ChunkKey): Generator<GroundEntry> {
    for (const [{ east, north }, ground] of this.verticesIn(chunk))
      for (const field of GROUND_FIELDS)
        if (ground[field] !== undefined) yield { kind: 'ground', east, north, field, value: ground[field] };
  }

  #keepGround(entry: GroundEntry): void {
    const owner = ownerOf(entry);
    const values = this.#ground.get(owner) ?? new Int16Array(VERTICES * GROUND_FIELDS.length).fill(UNEDITED);
    values[slotOf(entry)] = entry.value ?? UNEDITED;
    if (entry.value === undefined && values.every((value) => value === UNEDITED)) this.#ground.delete(owner);
    else this.#ground.set(owner, values);
  }

  #file(thing: Thing, action: 'add' | 'delete'): void {
    if (thing.kind === 'work') return this.works.file(thing, action);
    const [sign, scripts] = [action === 'add' ? 1 : -1, scriptsIn(thing)];
    for (const { code } of scripts) this.#scriptLength += sign * code.length;
    if (scripts.length > 0 || (thing.kind === 'placement' && thing.value!.placement?.part))
      this.#scripted[action](thing);
    if (thing.kind === 'script') return;
    if (thing.kind === 'prefab') return void this.#prefabs[action](thing);
    this.#placementCount += sign;
    const chunk = thing.value!.landblock;
    const neighbours = this.#placements.get(chunk) ?? new Set();
    neighbours[action](thing);
    if (neighbours.size > 0) this.#placements.set(chunk, neighbours);
    else this.#placements.delete(chunk);
  }
}
