// What stands in each landblock. Rows are kept as runs of plain numbers, a third of their size as objects.
import type { Condition, Row, TableReader } from '@portalspace/ace';
import { formatId } from '@portalspace/common';
import { landblockOfCell } from '@portalspace/dats';
import type { ChunkKey } from '@portalspace/space';
import { readSpot, type Spot } from './spot.ts';

export interface Instance {
  guid: number;
  weenie: number;
  spot: Spot;
  /** The guids of the instances that it is linked to. */
  parents: number[];
  /** It is there only if a parent makes it. */
  isLinkChild: boolean;
}

/** A generator in the wilderness, at a corner of the terrain's grid. */
export interface Encounter {
  weenie: number;
  column: number;
  row: number;
}

type Runs = Map<ChunkKey, number[]>;

const INSTANCE_NUMBERS = 11;
/** In place of `is_Link_Child`, where a statement has no such column. Its links then decide. */
const UNSTATED = -1;
const LANDBLOCK_MAX = 0xffff;

function* slices(numbers: number[] = [], length: number): Generator<number[]> {
  for (let at = 0; at < numbers.length; at += length) yield numbers.slice(at, at + length);
}

function append(runs: Map<number, number[]>, key: number, numbers: number[]): void {
  if (!runs.get(key)?.push(...numbers)) runs.set(key, numbers);
}

function deleteLandblocks(condition: Condition | undefined, ...tables: Runs[]): boolean {
  if (condition && condition.column !== 'landblock') return false;
  for (const runs of tables) {
    if (!condition) runs.clear();
    for (const landblock of condition?.values ?? []) runs.delete(Number(landblock));
  }
  return true;
}

export class Landblocks {
  readonly #instances: Runs = new Map();
  readonly #links: Runs = new Map();
  readonly #encounters: Runs = new Map();
  /** The landblock of each guid that the current file has inserted. */
  readonly #inFile = new Map<number, ChunkKey>();
  /** The landblock that the current file is named after, and the tables in which it has replaced that. */
  #named: { landblock: ChunkKey; replaced: Set<Runs> } | undefined;

  readonly tables: [string, TableReader][] = [
    [
      'landblock_instance',
      { insert: (row) => this.#addInstance(row), delete: (where) => this.#deleteInstances(where) },
    ],
    ['landblock_instance_link', { insert: (row) => this.#addLink(row) }],
    ['encounter', { insert: (row) => this.#addEncounter(row), delete: (it) => deleteLandblocks(it, this.#encounters) }],
  ];

  /** In order. */
  get ids(): ChunkKey[] {
    return [...new Set([...this.#instances.keys(), ...this.#encounters.keys()])].toSorted((a, b) => a - b);
  }

  /** A file such as `A9B4.sql` replaces its landblock even if it lacks the `DELETE`. */
  startFile(name: string): void {
    const digits = /^[\da-f]{4}(?=\.sql$)/i.exec(name)?.[0];
    this.#named = digits ? { landblock: Number.parseInt(digits, 16), replaced: new Set() } : undefined;
    this.#inFile.clear();
  }

  /** Of two rows with one guid, the later file's counts. */
  instancesOf(landblock: ChunkKey): Instance[] {
    const links = new Map<number, number[]>();
    for (const [child, parent] of slices(this.#links.get(landblock), 2)) append(links, child, [parent]);
    const byGuid = new Map<number, Instance>();
    for (const numbers of slices(this.#instances.get(landblock), INSTANCE_NUMBERS)) {
      const [guid, weenie, cell, x, y, z, w, i, j, k, isChild] = numbers;
      const parents = links.get(guid) ?? [];
      const spot = { cell, x, y, z, rotation: { w, x: i, y: j, z: k } };
      byGuid.set(guid, {
        guid,
        weenie,
        spot,
        parents,
        isLinkChild: isChild === UNSTATED ? parents.length > 0 : isChild !== 0,
      });
    }
    return [...byGuid.values()];
  }

  encountersOf(landblock: ChunkKey): Encounter[] {
    const rows = Array.from(slices(this.#encounters.get(landblock), 3), ([weenie, column, row]) => ({
      weenie,
      column,
      row,
    }));
    return [...new Map(rows.map((encounter) => [`${encounter.column} ${encounter.row}`, encounter])).values()];
  }

  #replaceOnce(landblock: ChunkKey, ...tables: Runs[]): void {
    if (this.#named?.landblock !== landblock || this.#named.replaced.has(tables[0])) return;
    this.#named.replaced.add(tables[0]);
    for (const runs of tables) runs.delete(landblock);
  }

  #addInstance(row: Row): void {
    const guid = row.id('guid');
    const { cell, x, y, z, rotation } = readSpot(row);
    const landblock = landblockOfCell(cell);
    if (this.#inFile.has(guid)) row.fail(`the guid ${formatId(guid)} is used twice`);
    this.#inFile.set(guid, landblock);
    this.#replaceOnce(landblock, this.#instances, this.#links);
    const turn = [rotation.w, rotation.x, rotation.y, rotation.z];
    const isChild = row.optional('is_link_child') ?? UNSTATED;
    append(this.#instances, landblock, [guid, row.id('weenie_class_id'), cell, x, y, z, ...turn, isChild]);
  }

  /** A guid is a 7, its landblock and three digits, unless its row in this file says otherwise. */
  #landblockOf(guid: number): ChunkKey {
    return this.#inFile.get(guid) ?? (guid >>> 12) & LANDBLOCK_MAX;
  }

  #addLink(row: Row): void {
    const parent = row.id('parent_guid');
    append(this.#links, this.#landblockOf(parent), [row.id('child_guid'), parent]);
  }

  #addEncounter(row: Row): void {
    const landblock = row.id('landblock');
    if (landblock > LANDBLOCK_MAX) row.fail(`landblock must be four hex digits, not ${formatId(landblock)}`);
    this.#replaceOnce(landblock, this.#encounters);
    append(this.#encounters, landblock, [row.id('weenie_class_id'), row.id('cell_x'), row.id('cell_y')]);
  }

  #deleteInstances(condition: Condition | undefined): boolean {
    if (condition?.column !== 'guid') {
      const gone = condition?.values.map(Number);
      for (const [guid, landblock] of this.#inFile) if (gone?.includes(landblock) !== false) this.#inFile.delete(guid);
      return deleteLandblocks(condition, this.#instances, this.#links);
    }
    for (const guid of condition.values.map((value) => Number(value) >>> 0)) {
      const landblock = this.#landblockOf(guid);
      const rows = [...slices(this.#instances.get(landblock), INSTANCE_NUMBERS)];
      this.#instances.set(landblock, rows.filter(([its]) => its !== guid).flat());
      this.#inFile.delete(guid);
    }
    return true;
  }
}
