import { Ended, Gone } from './errors.ts';
import type { Instance } from './instance.ts';
import type { Quota } from './rights.ts';

/** Whose code it is. */
export interface Work {
  owner: Owner;
  /** For the log, such as `/home` or `playerJoined`. */
  what: string;
}

/** A piece of a plugin's code. */
export interface Call extends Work {
  code: () => unknown;
  /** After it has thrown, rejected or been stopped, and that has been reported. */
  onFailure?: (error?: unknown) => void;
}

interface Invoker {
  invoke(call: Call): void;
}

/** Takes each out before it is run, so that an ending that was cut short can be taken up again. */
function runLastFirst<Item>(items: Set<Item>, run: (item: Item) => void): void {
  for (const item of [...items].toReversed()) if (items.delete(item)) run(item);
}

/** What stands behind a context: it holds whatever was made through it, and undoes all of that when it ends. */
export class Owner {
  readonly plugin: Instance;
  ended = false;
  /** A script's contexts have one, and hand it to their children. */
  quota: Quota | undefined;
  readonly #runner: Invoker;
  readonly #parent: Owner | undefined;
  readonly #children = new Set<Owner>();
  readonly #callbacks = new Set<() => unknown>();
  readonly #cleanups = new Set<() => void>();
  /** Ends its parent's quota's count of it. */
  #letGo: (() => void) | undefined;
  #controller: AbortController | undefined;

  constructor(plugin: Instance, runner: Invoker, parent?: Owner) {
    this.plugin = plugin;
    this.#runner = runner;
    this.#parent = parent;
    this.quota = parent?.quota;
  }

  get root(): Owner {
    return this.#parent?.root ?? this;
  }

  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    if (this.ended) this.#controller.abort(this.#reason());
    return this.#controller.signal;
  }

  assertOpen(): void {
    if (!this.ended) return;
    const what = this.root.ended ? `Plugin ${this.plugin.name} has been unloaded` : 'This scope has ended';
    throw new Gone(`${what}, so nothing more can be made through it.`);
  }

  child(): Owner {
    this.assertOpen();
    const child = new Owner(this.plugin, this.#runner, this);
    child.#letGo = this.quota?.hold();
    this.#children.add(child);
    return child;
  }

  /** Call before making what `undo` removes. Returns a function that runs it early. */
  own(undo: () => void): () => void {
    this.assertOpen();
    const letGo = this.quota?.hold();
    const cleanup = (): void => {
      letGo?.();
      undo();
    };
    this.#cleanups.add(cleanup);
    return () => {
      if (this.#cleanups.delete(cleanup)) cleanup();
    };
  }

  onDispose(callback: () => unknown): void {
    this.assertOpen();
    const letGo = this.quota?.hold();
    this.#callbacks.add(() => {
      letGo?.();
      return callback();
    });
  }

  /** A promise that rejects if this ends first. `start` returns what undoes it, which runs either way. */
  promise<Value>(start: (resolve: (value: Value) => void) => () => void): Promise<Value> {
    let settle!: { resolve(value: Value): void; reject(reason: Error): void };
    const promise = new Promise<Value>((resolve, reject) => (settle = { resolve, reject }));
    promise.catch(() => undefined); // it may be that nobody awaits it
    if (this.ended) {
      settle.reject(this.#reason());
      return promise;
    }
    const undo = start((value) => {
      // Whoever awaits it resumes only after the tick, and this may end before that.
      queueMicrotask(() => (this.ended ? settle.reject(this.#reason()) : settle.resolve(value)));
      release();
    });
    const release = this.own(() => {
      undo();
      if (this.ended) settle.reject(this.#reason());
    });
    return promise;
  }

  /** The plugin's own callbacks run first, while what it made is still there. */
  dispose(): void {
    this.ended = true;
    for (const child of [...this.#children].toReversed()) child.dispose();
    const invoke = (code: () => unknown): void => this.#runner.invoke({ owner: this, what: 'onDispose', code });
    if (this.#controller?.signal.aborted === false) invoke(() => this.signal);
    runLastFirst(this.#callbacks, invoke);
    runLastFirst(this.#cleanups, (cleanup) => cleanup());
    if (this.#parent && this.#parent.#children.delete(this)) this.#letGo?.();
  }

  #reason(): Ended {
    return new Ended(`A context of plugin ${this.plugin.name} has ended. Work started by ctx.task ends quietly then.`);
  }
}
