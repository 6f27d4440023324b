import type { Instance, Write } from './instance.ts';
import type { Journal } from './journal.ts';
import type { Runner } from './runner.ts';

/** Several for each entity that a world can hold. Only a loop gets one plugin this far in one tick. */
export const WRITES_MAX = 200_000;

function takeBack(write: Write): void {
  const { undo } = write;
  write.apply = write.undo = undefined;
  undo?.();
}

/**
 * Whatever plugins do to the world waits here, in order, until their code has finished running. So the writes of a
 * setup that fails, of a transaction that throws, or of a loop that never ends, can be dropped.
 */
export class Writes {
  readonly #runner: Runner;
  readonly #journal: Journal;
  readonly #counts = new Map<Instance | undefined, number>();
  #waiting: Write[] = [];

  constructor(runner: Runner, journal: Journal) {
    this.#runner = runner;
    this.#journal = journal;
  }

  get isEmpty(): boolean {
    return this.#waiting.length === 0;
  }

  /** The plugin whose setup has led to what is running now. `through` is the one whose context or entity is used. */
  drafter(through?: Instance): Instance | undefined {
    const { current, starting } = this.#runner;
    const plugin = starting ?? current?.owner.plugin ?? this.#runner.setups.getStore();
    if (plugin?.state === 'starting') return plugin;
    return through?.state === 'starting' ? through : undefined;
  }

  push(apply: () => void, undo?: () => void, through?: Instance): void {
    this.#count(through);
    const write = { apply, undo };
    this.#journal.record(() => takeBack(write));
    (this.drafter(through)?.draft ?? this.#waiting).push(write);
  }

  /** For the host's own tidying, which no failure drops. */
  always(apply: () => void): void {
    this.#waiting.push({ apply });
  }

  /** The plugin's setup has succeeded. */
  release(plugin: Instance): void {
    this.#waiting = this.#waiting.concat(plugin.draft.splice(0));
  }

  /** The plugin's setup has failed. */
  discard(plugin: Instance): void {
    for (const write of plugin.draft.splice(0).toReversed()) takeBack(write);
  }

  commit(): void {
    while (this.#waiting.length > 0) for (const write of this.#waiting.splice(0)) write.apply?.();
    this.#journal.clear();
    if (this.#counts.size > 0) this.#counts.clear();
  }

  #count(through: Instance | undefined): void {
    const work = this.#runner.current ?? this.#runner.looping;
    const plugin = work?.owner.plugin ?? through;
    const count = (this.#counts.get(plugin) ?? 0) + 1;
    this.#counts.set(plugin, count);
    if (count <= WRITES_MAX) return;
    const why = `it made over ${WRITES_MAX} changes at once, as an endless loop does`;
    if (work) this.#runner.stop(work, why);
    else this.#journal.rollBack(this.#journal.stretchStart);
    throw new RangeError(`The changes were dropped: ${why}.`);
  }
}
