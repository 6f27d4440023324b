// Each call of a script's function is a coroutine, so that it can wait for the host's promises.
import { Ended, isEnding, messageOf } from '@portalspace/plugin-host';
import type { Callback, Calling } from './callbacks.ts';
import { LIGHT, OK, REGISTRY, STRING, type Thread, WAIT, YIELDED } from './exports.ts';
import type { Reader } from './from-lua.ts';
import type { Native } from './handles.ts';
import { explainFailure } from './hints.ts';
import { JUMP, type Machine, Stopped, TOO_DEEP } from './machine.ts';
import type { Writer } from './to-lua.ts';

/** An error that a script has raised, or has let through. Its message has the line. */
export class ScriptError extends Error {}

export interface TaskNeeds {
  machine: Machine;
  reader: Reader;
  writer: Writer;
  /** Pushes what makes an error of any type into text. */
  pushDescriber(L: Thread): void;
  /** Runs work that uses the machine, with fuel. `isNested` if some Lua is running already. */
  enter<Result>(isNested: boolean, work: () => Result): Result;
  /** Runs a piece of the script. If that throws `Stopped`, it undoes its changes and throws what its caller is to see. */
  contain<Result>(piece: () => Result): Result;
  /** Runs a piece that follows a wait, as the host runs a handler. */
  resume(piece: () => void): void;
}

/** As a native, it returns how many results it has pushed. */
type Rest = (L: Thread, value: unknown) => number;

interface Task {
  thread: Thread;
  /** Keeps the thread from being collected. */
  ref: number;
  calling: Calling;
  /** The promise that it has yielded for, and the rest of the native that waits. */
  awaited?: { promise: Promise<unknown>; rest: Rest };
  outcome?: PromiseSettledResult<unknown>;
  /** Of the promise that its caller was given when it first waited. */
  ending?: { promise: Promise<unknown>; resolve(value: unknown): void; reject(error: unknown): void };
}

/** What a native returns to make its caller wait. */
const WAITS = -1;
const NO_WAITING: Calling = { cannotWait: true };
const IDLE_THREADS_MAX = 8;
const NESTING_MAX = 48;
const [CALL_FUEL, RESUME_FUEL, ERROR_FUEL] = [250, 3000, 6000];
const MESSAGE_LENGTH_MAX = 2000;
const OWN_PLACE = /sandbox:\d+: /g;
const PLACE = /\S:\d+/;

export class Tasks {
  readonly #needs: TaskNeeds;
  readonly #idle: Pick<Task, 'thread' | 'ref'>[] = [];
  #running: Task | undefined;
  #depth = 0;
  /** The host's error that was last raised in Lua, by which it is known if it comes back. */
  #raised: { text: string; error: unknown } | undefined;
  /** The script's last error that was no text, as it was thrown and in the registry. */
  #thrown: { error: ScriptError; ref: number } | undefined;
  #isClosed = false;

  constructor(needs: TaskNeeds) {
    this.#needs = needs;
  }

  /** Returns the function's result, or a promise of it if it waits. */
  run(callback: Callback, calling: Calling, args: readonly unknown[]): unknown {
    return this.enter(() => {
      const { machine, writer } = this.#needs;
      if (callback.ref === undefined) throw new Error('A script was called through something that had been removed.');
      const task: Task = { ...(this.#idle.pop() ?? this.#newThread()), calling };
      machine.lua.spend(CALL_FUEL);
      machine.makeRoom(task.thread, args.length + 8);
      machine.pushRef(task.thread, callback.ref);
      try {
        for (let index = 0; index < args.length; index++)
          writer.push(task.thread, args[index], index === 0 ? calling.firstArgument : undefined);
      } catch (error) {
        this.#retire(task);
        throw error;
      }
      return this.#advance(task, args.length);
    });
  }

  /** Runs work that uses the machine. Once the script has ended, it throws what ends its caller quietly. */
  enter<Result>(work: () => Result): Result {
    const { machine, enter, contain } = this.#needs;
    if (this.#isClosed || machine.fault) throw new Ended('The script has ended.');
    return contain(() => {
      const isNested = this.#depth++ > 0;
      try {
        if (this.#depth > NESTING_MAX) machine.stop(TOO_DEEP);
        const result = enter(isNested, work);
        machine.assertRunning();
        return result;
      } catch (error) {
        if (error instanceof WebAssembly.RuntimeError) machine.stop(`Lua failed with "${error.message}"`);
        throw machine.fault ?? error;
      } finally {
        this.#depth--;
      }
    });
  }

  /** Runs one of the host's functions for Lua, and raises its error there. */
  serve(L: Thread, native: Native | undefined): number {
    const { machine } = this.#needs;
    let count: number;
    try {
      if (!native) throw new Error('This function has been collected.');
      count = native(L);
    } catch (error) {
      if (machine.fault || error === JUMP) throw machine.fault ?? error;
      return this.#raise(L, error);
    }
    if (machine.fault) throw machine.fault;
    if (count !== WAITS) return count;
    machine.lua.lua_pushlightuserdata(L, WAIT);
    return machine.lua.lua_yieldk(L, 1, 0, machine.slots.resume);
  }

  /** Whether the function that is running is the plugin's `setup`. */
  get isInSetup(): boolean {
    return this.#running?.calling.isSetup === true;
  }

  /** The name of the event that the running handler was given, if it has waited since. */
  get missedEvent(): string | undefined {
    return this.#running?.ending && this.#running.calling.firstArgument;
  }

  canWait(L: Thread): boolean {
    const task = this.#running;
    return task !== undefined && !task.calling.cannotWait && this.#needs.machine.lua.lua_isyieldable(L) !== 0;
  }

  /** Whether a wait is sure to succeed. One in the script's own coroutine has yet to pass through whatever resumed that. */
  canRest(L: Thread): boolean {
    return this.isInSetup && L === this.#running!.thread && this.canWait(L);
  }

  /** Where it `canWait`, a native returns this to have its caller wait for the promise. */
  wait(promise: Promise<unknown>, rest: Rest): number {
    promise.catch(() => undefined); // it may be that the yield fails
    this.#running!.awaited = { promise, rest };
    return WAITS;
  }

  /** The rest of the native that waited. */
  readonly finishWait: Native = (L) => {
    const { awaited, outcome } = this.#running!;
    if (outcome!.status === 'rejected') throw outcome!.reason;
    return awaited!.rest(L, outcome!.value);
  };

  close(): void {
    this.#isClosed = true;
  }

  #newThread(): Pick<Task, 'thread' | 'ref'> {
    const { machine } = this.#needs;
    machine.makeRoom(machine.main, 2);
    return { thread: machine.lua.lua_newthread(machine.main), ref: machine.ref(machine.main) };
  }

  #retire({ thread, ref }: Task): void {
    const { lua, main } = this.#needs.machine;
    lua.lua_settop(thread, 0);
    if (this.#idle.length < IDLE_THREADS_MAX) this.#idle.push({ thread, ref });
    else lua.luaL_unref(main, REGISTRY, ref);
  }

  #advance(task: Task, count: number): unknown {
    const { machine, reader } = this.#needs;
    const { lua } = machine;
    const [outer, L] = [this.#running, task.thread];
    let status: number;
    this.#running = task;
    try {
      status = lua.lua_resume(L, machine.current, count, machine.out);
    } catch (error) {
      // Whatever has passed through Lua's own frames has left them half done.
      return machine.stop(error instanceof Stopped || error instanceof RangeError ? TOO_DEEP : messageOf(error));
    } finally {
      this.#running = outer;
    }
    if (status === YIELDED && lua.lua_type(L, -1) === LIGHT) return this.#suspend(task);
    if (status !== OK) throw this.#failureOf(task);
    try {
      const { ignoresResult, cannotWait, isExact } = task.calling;
      // A behaviour returns the function that is asked on each turn.
      const calling = cannotWait ? NO_WAITING : undefined;
      const reading = { bytes: 0, calling, isExact, takesContexts: true };
      const result = ignoresResult ? undefined : reader.read(L, 1, reading);
      task.ending?.resolve(result);
      return result;
    } finally {
      this.#retire(task);
    }
  }

  #suspend(task: Task): Promise<unknown> {
    const { lua } = this.#needs.machine;
    lua.lua_settop(task.thread, -2);
    const ending = (task.ending ??= createEnding());
    const goOn = (outcome: PromiseSettledResult<unknown>): void => {
      const piece = (): void => {
        task.outcome = outcome;
        try {
          void this.enter(() => (lua.spend(RESUME_FUEL), this.#advance(task, 0)));
        } catch (error) {
          ending.reject(error);
        }
      };
      try {
        this.#needs.resume(piece);
      } catch {
        ending.reject(new Ended('The script has ended.'));
      }
    };
    task.awaited!.promise.then(
      (value) => goOn({ status: 'fulfilled', value }),
      (reason: unknown) => goOn({ status: 'rejected', reason }),
    );
    return ending.promise;
  }

  #raise(L: Thread, error: unknown): number {
    const { machine } = this.#needs;
    machine.lua.spend(ERROR_FUEL);
    machine.makeRoom(L, 2);
    if (error === this.#thrown?.error) machine.pushRef(L, this.#thrown!.ref);
    else {
      const place = error instanceof ScriptError ? undefined : machine.place();
      const text = (place ? `${place}: ` : '') + messageOf(error).slice(0, MESSAGE_LENGTH_MAX);
      this.#raised = { text, error };
      machine.pushString(L, text);
    }
    return machine.lua.lua_error(L);
  }

  #failureOf(task: Task): ScriptError {
    const { machine, pushDescriber } = this.#needs;
    const { lua } = machine;
    const L = task.thread;
    const place = machine.place([L]);
    lua.spend(ERROR_FUEL);
    // This closes its to-be-closed variables, and leaves only the error.
    lua.lua_resetthread(L);
    let ref: number | undefined;
    if (lua.lua_type(L, -1) !== STRING) {
      lua.lua_pushvalue(L, -1);
      ref = machine.ref(L);
      pushDescriber(L);
      lua.lua_rotate(L, -2, 1);
      lua.lua_pcallk(L, 1, 1, 0, 0, 0);
    }
    const text = machine.popError(L);
    this.#retire(task);
    const cause = this.#raised && text.endsWith(this.#raised.text) ? this.#raised.error : undefined;
    const message = explainFailure(text.slice(0, MESSAGE_LENGTH_MAX).replace(OWN_PLACE, ''));
    const error = new ScriptError(place && !PLACE.test(message) ? `${place}: ${message}` : message, {
      cause: cause instanceof ScriptError ? cause.cause : cause,
    });
    error.stack = `Error: ${error.message}${place ? `\n    at ${place}` : ''}`;
    if (ref === undefined) return error;
    if (this.#thrown) lua.luaL_unref(L, REGISTRY, this.#thrown.ref);
    this.#thrown = { error, ref };
    return error;
  }
}

/** The script's being unloaded is no failure, even if nobody awaits it. */
function createEnding(): NonNullable<Task['ending']> {
  let settle!: { resolve(value: unknown): void; reject(error: unknown): void };
  const promise = new Promise((resolve, reject) => (settle = { resolve, reject }));
  function reject(error: unknown): void {
    if (isEnding(error)) promise.catch(() => undefined);
    settle.reject(error);
  }
  return { promise, resolve: settle.resolve, reject };
}
