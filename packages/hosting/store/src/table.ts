import type { Ledger } from './rows.ts';

export type Tables = { readonly [Name in keyof Ledger]: Table<Ledger[Name]> };

export interface TableChanges<Row extends { id: string | number }> {
  puts: Row[];
  deletes: Row['id'][];
}

/** `row` is absent if it has been deleted, and `before` if it is new. */
export type TableWatcher<Row> = (row: Readonly<Row> | undefined, before: Readonly<Row> | undefined) => void;

/** A table that is held in memory, in the order in which its rows came. A change is saved in the background. */
export class Table<Row extends { id: string | number }> {
  readonly #rows = new Map<Row['id'], Readonly<Row>>();
  /** For each changed row, whether the disk has it. One that comes and goes between saves adds nothing to a backlog. */
  readonly #changed = new Map<Row['id'], boolean>();
  readonly #onChange: () => void;
  readonly #watchers = new Set<TableWatcher<Row>>();

  constructor(rows: Row[], onChange: () => void) {
    this.reload(rows);
    this.#onChange = onChange;
  }

  get size(): number {
    return this.#rows.size;
  }

  get(id: Row['id']): Readonly<Row> | undefined {
    return this.#rows.get(id);
  }

  all(): Readonly<Row>[] {
    return [...this.#rows.values()];
  }

  put(row: Row): void {
    this.#touch(row.id);
    this.#rows.set(row.id, row);
  }

  delete(id: Row['id']): void {
    if (!this.#rows.has(id)) return;
    this.#touch(id);
    this.#rows.delete(id);
    if (!this.#changed.get(id)) this.#changed.delete(id);
  }

  /** Takes up what another process has written. No change may be waiting. */
  reload(rows: Row[]): void {
    this.#rows.clear();
    for (const row of rows) this.#rows.set(row.id, row);
  }

  /** Hears each row that another node has changed, once the table has it. Returns a function that stops listening. */
  watch(watcher: TableWatcher<Row>): () => void {
    this.#watchers.add(watcher);
    return () => void this.#watchers.delete(watcher);
  }

  /** Takes up another node's commit. A change that is waiting here will be written later, and so stays. */
  apply({ puts, deletes }: TableChanges<Row>): void {
    const changes = [...deletes.map((id) => [id, undefined] as const), ...puts.map((row) => [row.id, row] as const)];
    for (const [id, row] of changes) {
      const before = this.#rows.get(id);
      if (this.#changed.has(id) || row === before) continue;
      if (row) this.#rows.set(id, row);
      else this.#rows.delete(id);
      for (const watcher of this.#watchers) watcher(row, before);
    }
  }

  takeChanges(): TableChanges<Row> {
    const ids = [...this.#changed.keys()];
    this.#changed.clear();
    return { puts: ids.flatMap((id) => this.#rows.get(id) ?? []), deletes: ids.filter((id) => !this.#rows.has(id)) };
  }

  #touch(id: Row['id']): void {
    if (!this.#changed.has(id)) this.#changed.set(id, this.#rows.has(id));
    this.#onChange();
  }
}
