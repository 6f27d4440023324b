import { type BuildHistory, type BuildOrder, type BuildReceipt, chunkOfPlacement } from '@portalspace/protocol';
import type { ChunkKey } from '@portalspace/space';
import { describeBrush, planDab } from './brushes.ts';
import type { BuiltWorld } from './built-world.ts';
import type { EditStorage } from './edit-set.ts';
import { type Change, Declined, type Entry, isSame } from './entries.ts';
import { planFineDab } from './fine-brushes.ts';
import { type Builder, Histories, type Step } from './histories.ts';
import { describePlacing, type Judges, planPlacing } from './placing.ts';
import { describeScriptChanges, planScript, withAuthor } from './scripts.ts';
import { planWork } from './works/orders.ts';

export type { Builder };

/** What an order has changed. */
export interface Touched {
  /** The builder's name. */
  by: string;
  ground: ChunkKey[];
  placements: ChunkKey[];
  prefabs: boolean;
  /** The kinds of work. */
  works: string[];
}

export interface WorkshopParts {
  world: BuiltWorld;
  storage: EditStorage;
  /** Whether this process is still the one that saves the edits. */
  mayWrite(): boolean;
  onChange(touched: Touched): void;
  /** Is told by the process that has carried out the order, with a line for each script that it changed. */
  onScripts?(builder: Builder, lines: string[]): void;
}

type Faults = readonly (string | undefined)[];
type Plan = Omit<Step, 'changes'> & { entries: Entry[]; notice?: string };

/** Carries out builders' orders, one at a time and each whole or not at all. */
export class Workshop {
  readonly #parts: WorkshopParts;
  readonly #histories: Histories;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(parts: WorkshopParts) {
    this.#parts = parts;
    this.#histories = new Histories(parts.storage);
  }

  historyOf(builder: Builder): BuildHistory {
    return this.#histories.summarize(builder);
  }

  /** Rejects with `Declined` if nothing was changed. `faults` is what `faultsOf` found in the order. */
  submit(builder: Builder, order: BuildOrder, faults: Faults): Promise<BuildReceipt> {
    const done = this.#queue.then(() => this.#carryOut(builder, order, faults));
    this.#queue = done.catch(() => undefined);
    return done;
  }

  /** Takes up rows that another process has saved. One without JSON has been deleted. */
  follow(rows: ReadonlyMap<string, string | undefined>): void {
    const { world } = this.#parts;
    const changes = world.edits.follow(rows);
    const { by, chunks } = this.#histories.follow(rows);
    const entries = changes.flatMap(({ before, after }) => [before, after]);
    const placed = entries.flatMap((entry) => (entry.kind === 'placement' ? (entry.value?.landblock ?? []) : []));
    // Only a step tells where an imported placement stood before it was moved.
    this.#announce(by, changes, placed.length > 0 ? [...new Set([...placed, ...chunks])] : []);
  }

  async #carryOut(builder: Builder, order: BuildOrder, faults: Faults): Promise<BuildReceipt> {
    if (order.type === 'undo' || order.type === 'redo') {
      const notice = this.#takeBack(builder, order.type);
      return { notice, history: this.historyOf(builder) };
    }
    const { entries, notice, ...step } = await this.#plan(builder, order, faults);
    const changes = this.#set(builder, entries, step.landblocks);
    if (changes.length > 0) this.#histories.record(builder, { ...step, changes });
    return { notice, history: this.historyOf(builder) };
  }

  async #plan({ id }: Builder, order: Exclude<BuildOrder, { type: 'undo' | 'redo' }>, faults: Faults): Promise<Plan> {
    const { world } = this.#parts;
    switch (order.type) {
      case 'dab': {
        const { fineGround } = world.foundation;
        const planned = await (fineGround ? planFineDab(world, fineGround, order) : planDab(world, order));
        return { label: describeBrush(order.brush), stroke: order.stroke, ...planned };
      }
      case 'place': {
        const judges: Judges = {
          builder: id,
          faultIn: (change) => faults[order.changes.indexOf(change)],
          authorOf: (entry) => this.#histories.authorOf(entry),
        };
        const entries = await planPlacing(world, judges, order.changes);
        const placements = order.changes.flatMap(({ before, after }) => [before ?? [], after ?? []].flat());
        const landblocks = [...new Set(placements.map(chunkOfPlacement))];
        return { label: describePlacing(order.changes), landblocks, entries };
      }
      case 'work':
        return planWork(world, order, (entry) => this.#histories.authorOf(entry));
      case 'script':
        return planScript(world, order, id, (entry) => this.#histories.authorOf(entry));
      case 'prefab': {
        const value = order.pieces?.map((piece) => withAuthor(piece, undefined, id));
        const entry: Entry = { kind: 'prefab', name: order.name, value };
        if (entry.value && world.edits.at(entry).value)
          throw new Declined('conflict', `There is already a prefab named ${order.name}. Choose another name.`);
        // Its script goes with it.
        const entries: Entry[] = [entry, { kind: 'script', name: order.name }];
        return { label: `${entry.value ? 'Save' : 'Delete'} prefab ${order.name}`, entries };
      }
    }
  }

  /** What someone else has changed since is left as they made it. Returns the words for that. */
  #takeBack(builder: Builder, direction: keyof BuildHistory): string | undefined {
    const { edits } = this.#parts.world;
    const step = this.#histories.next(builder, direction);
    if (!step) return `There is nothing to ${direction}.`;
    const isOurs = ({ after }: Change): boolean => isSame(edits.at(after).value, after.value);
    const theirs = step.changes.filter((change) => !isOurs(change));
    const who = theirs[0] && (this.#histories.authorOf(edits.at(theirs[0].after)) ?? 'Someone');
    const entries = step.changes.filter(isOurs).map(({ before }) => before);
    this.#histories.moveOn(builder, direction, this.#set(builder, entries, step.landblocks));
    if (!who) return undefined;
    return entries.length > 0
      ? `${step.label} was ${direction}ne in part. ${who} has changed the rest since, and that stays.`
      : `${step.label} was not ${direction}ne: ${who} has changed it since, and that stays.`;
  }

  #set(by: Builder, entries: Entry[], placements: ChunkKey[] = []): Change[] {
    if (!this.#parts.mayWrite())
      throw new Declined('conflict', 'The edits have just moved to another node. Try again.');
    const changes = this.#parts.world.edits.set(entries);
    this.#announce(by.name, changes, placements);
    const scripts = describeScriptChanges(changes);
    if (scripts.length > 0) this.#parts.onScripts?.(by, scripts);
    return changes;
  }

  #announce(by: string, changes: Change[], placements: ChunkKey[]): void {
    const made = changes.map(({ after }) => after);
    const prefabs = made.some(({ kind }) => kind === 'prefab' || kind === 'script');
    const works = [...new Set(made.flatMap((entry) => (entry.kind === 'work' ? entry.type : [])))];
    // A work that has moved has changed the chunks that it left too.
    const left = changes.flatMap(({ before }) => (before.kind === 'work' ? before : []));
    const ground = this.#parts.world.groundUnder([...made, ...left]);
    if (made.length > 0) this.#parts.onChange({ by, ground, placements, prefabs, works });
  }
}
