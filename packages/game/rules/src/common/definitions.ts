import type { PluginContext } from 'portalspace';

/**
 * What other plugins have declared by name, each for as long as its owner lasts. The latest of a name counts, so a
 * plugin's new version takes over from the old, and a version that fails gives way to it again.
 */
export class Definitions<Value> {
  readonly #byName = new Map<string, { value: Value }[]>();
  readonly #onChange: (() => void) | undefined;

  constructor(onChange?: () => void) {
    this.#onChange = onChange;
  }

  add(owner: PluginContext, name: string, value: Value): void {
    const entry = { value };
    owner.onDispose(() => {
      const left = this.#byName.get(name)!.filter((other) => other !== entry);
      if (left.length > 0) this.#byName.set(name, left);
      else this.#byName.delete(name);
      this.#onChange?.();
    });
    this.#byName.set(name, [...(this.#byName.get(name) ?? []), entry]);
    this.#onChange?.();
  }

  get(name: string): Value | undefined {
    return this.#byName.get(name)?.at(-1)?.value;
  }

  /** Throws an error that lists what there is. `what` is such as `item`. */
  require(name: string, what: string): Value {
    const value = this.get(name);
    if (value !== undefined) return value;
    throw new Error(`There is no ${what} "${name}". There are: ${this.names().join(', ') || 'none'}.`);
  }

  /** In the order in which they were first declared. */
  names(): string[] {
    return [...this.#byName.keys()];
  }
}

/** Returns a function that runs `work` on the next tick, once however often it is called. After `ctx` ends it does nothing. */
export function debounceToNextTick(ctx: PluginContext, work: () => unknown): () => void {
  const { signal } = ctx;
  let isDue = false;
  return () => {
    if (isDue || signal.aborted) return;
    isDue = true;
    ctx.time.after(0, () => {
      isDue = false;
      return work();
    });
  };
}
