import type { BuildHistory } from '@portalspace/protocol';
import type { ChunkKey } from '@portalspace/space';
import { type EditStorage, readRows, type Rows, saveRow } from './edit-set.ts';
import { addressOf, type Change, type Entry, isSame } from './entries.ts';

export interface Builder {
  id: string;
  name: string;
}

/** What one undo takes back. */
export interface Step {
  label: string;
  /** Of the brush that made it. */
  stroke?: string;
  /** The chunks where its placements were, and where they went. It is saved under this name. */
  landblocks?: ChunkKey[];
  changes: Change[];
}

type Direction = keyof BuildHistory;
type History = { name: string } & Record<Direction, Step[]>;

/** A builder's history is saved whole with each change. Past either limit its oldest steps are dropped. */
export const HISTORY_STEPS_MAX = 100;
const HISTORY_BYTES_MAX = 512 * 1024;
/** A stroke that goes on beyond this becomes several steps. */
const STROKE_CHANGES_MAX = 1000;

/** One change for each address, from the first value to the last. It fails if someone else came in between. */
function joinChanges(earlier: Change[], later: Change[]): Change[] | undefined {
  const joined = new Map(earlier.map((change) => [addressOf(change.after), change]));
  for (const { before, after } of later) {
    const first = joined.get(addressOf(after));
    if (first && !isSame(first.after.value, before.value)) return undefined;
    joined.set(addressOf(after), { before: first?.before ?? before, after });
  }
  return joined.size <= STROKE_CHANGES_MAX ? [...joined.values()] : undefined;
}

/** What each builder can undo and redo. It outlasts a restart. */
export class Histories {
  readonly #storage: EditStorage;
  /** By builder, the one who was last at work last. */
  readonly #histories: Map<string, History>;

  constructor(storage: EditStorage) {
    this.#storage = storage;
    this.#histories = new Map(readRows<History>(storage.rows, 'history'));
  }

  /** Takes up rows that another process has saved. Returns who was last at work, and where their new steps were. */
  follow(rows: Rows): { by: string; chunks: ChunkKey[] } {
    const found = { by: 'Someone', chunks: [] as ChunkKey[] };
    for (const [id, history] of readRows<History>(rows, 'history')) {
      const { undo = [], redo = [] } = this.#histories.get(id) ?? {};
      const known = new Set([...undo, ...redo].flatMap((step) => (step.landblocks ? JSON.stringify(step) : [])));
      for (const step of [...history.undo, ...history.redo])
        if (step.landblocks && !known.has(JSON.stringify(step))) found.chunks.push(...step.landblocks);
      found.by = history.name;
      this.#histories.delete(id);
      this.#histories.set(id, history);
    }
    return found;
  }

  summarize({ id }: Builder): BuildHistory {
    const history = this.#histories.get(id);
    return { undo: history?.undo.at(-1)?.label, redo: history?.redo.at(-1)?.label };
  }

  record(builder: Builder, step: Step): void {
    this.#change(builder, (history) => {
      const last = history.undo.at(-1);
      const goesOn = step.stroke !== undefined && last?.stroke === step.stroke;
      const joined = goesOn ? joinChanges(last.changes, step.changes) : undefined;
      if (last && joined) last.changes = joined;
      else history.undo.push(step);
      history.redo = [];
    });
  }

  next({ id }: Builder, direction: Direction): Step | undefined {
    return this.#histories.get(id)?.[direction].at(-1);
  }

  /** The next step has been taken back by these changes, which the other direction can now take back in turn. */
  moveOn(builder: Builder, direction: Direction, changes: Change[]): void {
    this.#change(builder, (history) => {
      const { label, landblocks } = history[direction].pop()!;
      if (changes.length > 0) history[direction === 'undo' ? 'redo' : 'undo'].push({ label, landblocks, changes });
    });
  }

  /** Who gave an entry this value, as far as the histories go back. */
  authorOf(entry: Entry): string | undefined {
    const address = addressOf(entry);
    const made = ({ after }: Change): boolean => addressOf(after) === address && isSame(after.value, entry.value);
    return [...this.#histories.values()].findLast(({ undo, redo }) =>
      [...undo, ...redo].some(({ changes }) => changes.some(made)),
    )?.name;
  }

  #change({ id, name }: Builder, change: (history: History) => void): void {
    const history = { undo: [], redo: [], ...this.#histories.get(id), name };
    change(history);
    let bytes = JSON.stringify(history).length;
    while (history.undo.length > HISTORY_STEPS_MAX || (history.undo.length > 1 && bytes > HISTORY_BYTES_MAX))
      bytes -= JSON.stringify(history.undo.shift()).length;
    this.#histories.delete(id);
    this.#histories.set(id, history);
    saveRow(this.#storage, `history ${id}`, history);
  }
}
