import type { PluginContext } from 'portalspace';

/** A message with a number in it may be new every time. Beyond this many, a plugin's earlier ones may be repeated. */
const REMEMBERED_MAX = 1000;

/** Reports what goes wrong in a plugin's behaviours once, however many entities share them, and again after a reload. */
export class Faults {
  /** By the storage, which all the contexts of one version of a plugin share. */
  readonly #reported = new WeakMap<object, Set<string>>();

  /** `key` is what must be new. */
  warn(owner: PluginContext, key: string, message: string): void {
    if (this.#isNew(owner, key)) owner.log.warn(message);
  }

  /** `what` is such as `The action "chop"`. */
  threw(owner: PluginContext, what: string, error: unknown): void {
    const message = `${what} threw: ${error instanceof Error ? error.message : String(error)}`;
    if (!this.#isNew(owner, message)) return;
    const named = new Error(message, { cause: error });
    if (error instanceof Error) named.stack = error.stack;
    // The host then finds the file and the line, and tells the admins.
    owner.task(() => {
      throw named;
    });
  }

  #isNew(owner: PluginContext, key: string): boolean {
    if (owner.signal.aborted) return false;
    const reported = this.#reported.get(owner.storage) ?? new Set();
    if (reported.has(key)) return false;
    if (reported.size === REMEMBERED_MAX) reported.clear();
    this.#reported.set(owner.storage, reported.add(key));
    return true;
  }
}
