import type { Logger } from './logger.ts';

/** One loaded plugin: it owns what the plugin registers, and contains what the plugin throws. */
export class PluginScope {
  readonly name: string;
  readonly #log: Logger;
  readonly #cleanups = new Set<() => unknown>();
  #disposed = false;

  constructor(name: string, log: Logger) {
    this.name = name;
    this.#log = log;
  }

  report(what: string, error: unknown): void {
    const cause = error instanceof Error ? error.message : String(error);
    this.#log.error({ plugin: this.name, err: error }, `Plugin ${this.name} failed in ${what}: ${cause}`);
  }

  /** Runs the plugin's code. A throw or a rejection is logged, and goes no further than `onFailure`. */
  contain(what: string, code: () => unknown, onFailure?: () => void): void {
    const fail = (error: unknown): void => {
      this.report(what, error);
      onFailure?.();
    };
    try {
      const result = code();
      if (result instanceof Promise) result.catch(fail);
    } catch (error) {
      fail(error);
    }
  }

  /** Registers something, and returns a function that undoes it. Unloading undoes whatever is left. */
  own(register: () => () => unknown): () => void {
    if (this.#disposed) throw new Error(`Plugin ${this.name} has been unloaded, and can register nothing more.`);
    const undo = register();
    const cleanup = (): unknown => this.#cleanups.delete(cleanup) && undo();
    this.#cleanups.add(cleanup);
    return cleanup;
  }

  dispose(): void {
    this.#disposed = true;
    for (const cleanup of [...this.#cleanups].toReversed()) this.contain('onDispose', cleanup);
  }
}
