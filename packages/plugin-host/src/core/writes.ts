import { AsyncLocalStorage } from 'node:async_hooks';
import type { Instance } from './instance.ts';
import type { Runner, Work } from './runner.ts';

export interface Write {
  plugin: Instance | undefined;
  apply(): void;
  /** Takes back what the plugin could already read. */
  undo?(): void;
}

/** Several for each entity that a world can hold. Only a loop gets this far in one tick. */
export const WRITES_MAX = 200_000;

/**
 * Whatever plugins do to the world waits here, in order, until their code has finished running. So the writes of a
 * setup that fails, or of a loop that never ends, can be dropped.
 */
export class Writes {
  /** A handle does not know who uses it, so the code after an `await` in a setup is told apart by this. */
  readonly setups = new AsyncLocalStorage<Instance>();
  readonly #runner: Runner;
  readonly #ranAway: (work: Work, why: string) => void;
  #waiting: Write[] = [];

  constructor(runner: Runner, ranAway: (work: Work, why: string) => void) {
    this.#runner = runner;
    this.#ranAway = ranAway;
  }

  /** `through` is the plugin whose context or entity is used. */
  push(apply: () => void, undo?: () => void, through?: Instance): void {
    const { current, starting, looping } = this.#runner;
    const plugin = current?.owner.plugin ?? this.setups.getStore() ?? through;
    const drafter = starting ?? (plugin?.state === 'starting' ? plugin : through);
    const list = drafter?.state === 'starting' ? drafter.draft : this.#waiting;
    const work = current ?? looping;
    list.push({ plugin: work?.owner.plugin ?? plugin, apply, undo });
    if (list.length <= WRITES_MAX) return;
    const why = `it made over ${WRITES_MAX} changes at once, as an endless loop does`;
    if (work) this.#ranAway(work, why);
    else this.#drop((write) => write.plugin === plugin);
    throw new RangeError(`The changes were dropped: ${why}.`);
  }

  /** For the host's own tidying, which no failure drops. */
  always(apply: () => void): void {
    this.#waiting.push({ plugin: undefined, apply });
  }

  /** The plugin's setup has succeeded. */
  release(plugin: Instance): void {
    this.#waiting = this.#waiting.concat(plugin.draft.splice(0));
  }

  discard(plugin: Instance): void {
    this.#drop((write) => write.plugin === plugin);
    for (const write of plugin.draft.splice(0).toReversed()) write.undo?.();
  }

  commit(): void {
    while (this.#waiting.length > 0) for (const write of this.#waiting.splice(0)) write.apply();
  }

  #drop(matches: (write: Write) => boolean): void {
    const dropped = this.#waiting.filter(matches);
    this.#waiting = this.#waiting.filter((write) => !matches(write));
    for (const write of dropped.toReversed()) write.undo?.();
  }
}
