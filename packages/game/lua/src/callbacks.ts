// A script's functions as the host holds them.
import { REGISTRY, type Thread } from './exports.ts';
import type { Machine } from './machine.ts';

/** How the host calls a script's function. */
export interface Calling {
  /** Fennel returns whatever comes last, so a handler's result is not even read. */
  ignoresResult?: boolean;
  /** Its caller needs it to have finished. */
  cannotWait?: boolean;
  /** Of the functions in one call's arguments, those under this key can wait all the same. */
  waitsUnder?: string;
  /** The name of its first argument's handle. One that starts with `event:` can be changed. */
  firstArgument?: string;
  /** Its result is stored, bytes and all. */
  isExact?: boolean;
  /** It is the plugin's `setup`. */
  isSetup?: boolean;
}

/** A function's place in Lua's registry, until it is released. */
export interface Callback {
  ref: number | undefined;
}

type Run = (callback: Callback, calling: Calling, args: readonly unknown[]) => unknown;

type Wrapped = (...args: unknown[]) => unknown;

export const PLAINLY: Calling = {};
/** About what the host keeps for each function. */
const WRAPPER_BYTES = 400;

export class Callbacks {
  readonly #machine: Machine;
  readonly #run: Run;
  readonly #byFunction = new WeakMap<object, Callback>();
  readonly #collected = new FinalizationRegistry<Callback>((callback) => this.release(callback));
  /** These are kept whatever JavaScript's collector does, so that the script uses the same memory on every run. */
  readonly #pinned: Wrapped[] = [];
  /** Those of them that are called plainly, by their address in Lua. Passing one again costs nothing. */
  readonly #byAddress = new Map<number, Wrapped>();
  /** Since the last sweep, and before it. */
  #released: Callback[] = [];
  #due: Callback[] = [];

  constructor(machine: Machine, run: Run) {
    this.#machine = machine;
    this.#run = run;
  }

  /** With `held`, it is added to that list, whose owner releases it. Otherwise it lasts until the host has dropped it. */
  wrap(L: Thread, index: number, calling: Calling, held?: Callback[]): Wrapped {
    const address = calling === PLAINLY && !held ? this.#machine.lua.lua_topointer(L, index) : 0;
    const known = this.#byAddress.get(address);
    if (known) return known;
    this.#machine.lua.lua_pushvalue(L, index);
    const callback: Callback = { ref: this.#machine.ref(L) };
    const wrapped = (...args: unknown[]): unknown => this.#run(callback, calling, args);
    if (held) held.push(callback);
    else {
      this.#byFunction.set(wrapped, callback);
      this.#collected.register(wrapped, callback);
      this.#pinned.push(wrapped);
      if (address) this.#byAddress.set(address, wrapped);
    }
    return wrapped;
  }

  /** Pushes the original, if this is one of the script's own functions. */
  pushOriginal(L: Thread, wrapped: object): boolean {
    const ref = this.#byFunction.get(wrapped)?.ref;
    if (ref !== undefined) this.#machine.pushRef(L, ref);
    return ref !== undefined;
  }

  /** It can be called for at least a tick more, as a timer's handler is after the timer has ended. */
  release(callback: Callback): void {
    this.#released.push(callback);
  }

  /** Call once a tick, while no Lua is running. */
  sweep(): void {
    const { lua, main } = this.#machine;
    const pinned = this.#pinned;
    if (pinned.length > 0 && lua.usedBytes.value + pinned.length * WRAPPER_BYTES > lua.bytesMax.value / 2) {
      pinned.length = 0;
      this.#byAddress.clear();
    }
    for (const callback of this.#due) {
      lua.luaL_unref(main, REGISTRY, callback.ref!);
      callback.ref = undefined;
    }
    this.#due = this.#released;
    this.#released = [];
  }
}
