// One script's machine, with all that binds it to the host.
import { cut, type EvaluatorOptions, type Rights } from '@portalspace/plugin-host';
import { distance, type Log, parseAmounts, type PluginContext, type Random } from '@portalspace/sdk';
import { Allowance } from './allowance.ts';
import type { Call } from './api-rules.ts';
import { Callbacks, type Calling } from './callbacks.ts';
import { Calls, colonError, type HostFunction } from './calls.ts';
import { NONE, TABLE, type Thread, WAIT } from './exports.ts';
import { Reader } from './from-lua.ts';
import { type Handle, Handles, type Native } from './handles.ts';
import { explainSyntax } from './hints.ts';
import { response } from './http.ts';
import { Kept } from './kept.ts';
import { Machine } from './machine.ts';
import { defineMembers, keysOf } from './members.ts';
import type { Modules } from './modules.ts';
import type { Pool } from './pool.ts';
import { OPEN_LIBRARIES, PRELUDE } from './prelude.ts';
import { ScriptError, type TaskNeeds, Tasks } from './tasks.ts';
import { Writer } from './to-lua.ts';

export interface SandboxNeeds
  extends Pick<TaskNeeds, 'contain'>, Pick<Call, 'orderOf'>, Pick<EvaluatorOptions, 'permit' | 'print'> {
  wasm: WebAssembly.Module;
  rights: Rights;
  modules: Modules;
  pool?: Pool;
}

/** Compiling is paid for apart from running, since the size of the sources is limited. */
const compileFuelOf = (code: string): number => 100_000 + 150 * code.length;
const LOG_FUEL = 3000;
const LOG_LENGTH_MAX = 4096;
const PRELUDE_RESULTS = ['lineOf', 'evaluate', 'namesIn', 'setGlobal'] as const;

export class Sandbox {
  readonly allowance: Allowance;
  readonly #needs: SandboxNeeds;
  readonly #machine: Machine;
  readonly #handles: Handles;
  readonly #callbacks: Callbacks;
  readonly #writer: Writer;
  readonly #tasks: Tasks;
  readonly #calls: Calls;
  readonly #kept: Kept;
  /** In the registry. */
  readonly #prelude = { lineOf: 0, evaluate: 0, namesIn: 0, setGlobal: 0 };
  /** What it has printed before it had a log. */
  readonly #early: string[] = [];
  /** The modules that it has loaded. One that failed can be required again, and is then paid for. */
  readonly #compiled = new Set<string>();
  #droppedLines = 0;
  #fuelledAt: number | undefined;
  /** The fuel that it had when its pool was last charged. */
  #pooledFuel = 0;

  constructor(needs: SandboxNeeds) {
    const { wasm, rights, contain, orderOf, permit } = (this.#needs = needs);
    const machine = (this.#machine = new Machine(wasm, rights.limits.memoryMiB * 2 ** 20, {
      call: (L) => tasks.serve(L, handles.called(L)),
      resume: (L) => tasks.serve(L, tasks.finishWait),
    }));
    const { lua, main } = machine;
    const handles: Handles = (this.#handles = new Handles(machine));
    const callbacks = (this.#callbacks = new Callbacks(machine, (...call) => tasks.run(...call)));
    const allowance = (this.allowance = new Allowance(
      machine,
      rights,
      (callback) => callbacks.release(callback),
      needs.pool,
    ));
    lua.lua_createtable(main, 0, 0);
    const reader = new Reader(machine, handles, callbacks, lua.lua_topointer(main, -1));
    const listMark = machine.ref(main);
    const writer = (this.#writer = new Writer({
      machine,
      handles,
      callbacks,
      listMark,
      bind: (code, name, self) => this.#bind(code, name, self),
      owns: (owner) => owner.quota === allowance,
    }));
    const tasks: Tasks = (this.#tasks = new Tasks({
      machine,
      reader,
      writer,
      contain,
      pushDescriber: (L) => machine.pushRef(L, this.#prelude.lineOf),
      enter: (isNested, work) => (this.#refuel(isNested), allowance.errands.run(work)),
      resume: (piece) => (allowance.ctx ? allowance.ctx.task(piece) : piece()),
    }));
    this.#calls = new Calls({ machine, handles, callbacks, reader, writer, tasks, allowance, orderOf, permit });
    this.#kept = new Kept(machine, handles, writer);
    defineMembers({ machine, handles, reader, writer, tasks, allowance, permit });
    this.#runPrelude(listMark);
  }

  /** What is left of this tick's fuel, and the memory that is in use. */
  get gauges(): { fuel: number; bytes: number } {
    const { fuel, usedBytes } = this.#machine.lua;
    return { fuel: fuel.value, bytes: usedBytes.value };
  }

  /** Its top level has run with the default rights. */
  confine(rights: Rights): Allowance {
    const { bytesMax, usedBytes } = this.#machine.lua;
    this.allowance.rights = rights;
    bytesMax.value = Math.max(usedBytes.value, rights.limits.memoryMiB * 2 ** 20);
    this.renew();
    return this.allowance;
  }

  /** From now on it has a tank of fuel for each tick. */
  start(ctx: PluginContext): void {
    this.allowance.ctx = ctx;
    this.renew();
    for (const line of this.#early.splice(0)) ctx.log.info(line);
  }

  /** Starts it as a plugin. */
  setUp(ctx: PluginContext, setup: (ctx: PluginContext) => unknown): Promise<void> {
    this.start(ctx);
    return this.allowance.startup.run(ctx, setup, () => this.renew());
  }

  /** Charges its pool for the fuel that it has burnt. Call after each piece. */
  settle(): void {
    const { value } = this.#machine.lua.fuel;
    this.#needs.pool?.spend(this.#pooledFuel - (this.#machine.fault ? 0 : value));
    this.#pooledFuel = this.#machine.fault ? 0 : value;
  }

  /** Its next call starts with a full tank. */
  renew(): void {
    this.#fuelledAt = undefined;
  }

  /** Throws if the code does not compile. */
  compile(code: string, file: string, calling: Calling): HostFunction {
    return this.#tasks.enter(() => {
      const { main } = this.#machine;
      this.#load(main, code, file);
      const chunk = this.#callbacks.wrap(main, -1, calling);
      this.#machine.lua.lua_settop(main, -2);
      return chunk;
    });
  }

  /** Calls one of the prelude's functions. */
  ask(name: 'evaluate' | 'namesIn' | 'setGlobal', ...args: unknown[]): unknown {
    return this.#tasks.run({ ref: this.#prelude[name] }, {}, args);
  }

  /** The same function of the script's, called in another way. */
  recast(code: unknown, calling: Calling): unknown {
    if (typeof code !== 'function') return code;
    return this.#tasks.enter(() => {
      const { lua, main } = this.#machine;
      this.#writer.push(main, code);
      const wrapped = this.#callbacks.wrap(main, -1, calling);
      lua.lua_settop(main, -2);
      return wrapped;
    });
  }

  close(): void {
    this.#tasks.close();
    this.#kept.close();
  }

  #refuel(isNested: boolean): void {
    const tick = this.allowance.ctx?.time.tick ?? 0;
    if (tick === this.#fuelledAt || (this.allowance.startup.isUnderWay && this.#fuelledAt !== undefined)) return;
    // The watchdog has cut its last call short, in the middle of Lua's frames.
    if (isNested && this.#fuelledAt !== undefined) this.#machine.stop('a plugin that it had called never returned');
    if (isNested) return;
    this.#fuelledAt = tick;
    this.allowance.beginTick(tick);
    this.#machine.refuel(2 ** 30);
    this.#callbacks.sweep();
    const { fuel } = this.allowance.rights.limits;
    this.#pooledFuel = this.#needs.pool?.grant(tick, fuel) ?? fuel;
    this.#machine.refuel(this.#pooledFuel);
  }

  #load(L: Thread, code: string, file: string): void {
    const machine = this.#machine;
    if (!machine.aside(compileFuelOf(code), () => machine.load(L, code, `@${file}`)))
      throw new ScriptError(explainSyntax(machine.popError(L), code));
  }

  /** A few calls work on the script's own values, of which a copy would not do. */
  #bind(code: HostFunction, name: string, self: Handle | undefined): Native {
    const native = this.#nativeOf(code, name, self);
    if (!native) return this.#calls.bind(code, name, self);
    return (L) => (this.#needs.permit?.(name, self?.value, []), native(L));
  }

  #nativeOf(code: HostFunction, name: string, self: Handle | undefined): Native | undefined {
    const machine = this.#machine;
    const { lua } = machine;
    if (name === 'ctx.keep')
      return (L) => (this.allowance.charge(2000), this.#kept.keep(L, self!.value as PluginContext));
    if (name === 'ctx.random.pick')
      return (L) => {
        const handle = this.#handles.at(L, 1);
        if (handle?.value === self!.value) throw colonError(name);
        const length = handle ? keysOf(handle).length : lua.lua_type(L, 1) === TABLE ? Number(lua.lua_rawlen(L, 1)) : 0;
        this.allowance.charge(200);
        const place = length > 0 ? (self!.value as Random).integer(1, length) : (code([]) as number);
        if (handle) this.#writer.push(L, (handle.value as unknown[])[place - 1]);
        else lua.getAt(L, 1, place);
        return 1;
      };
    if (!name.startsWith('ctx.log.')) return undefined;
    return (L) => {
      const count = lua.lua_gettop(L);
      machine.pushRef(L, this.#prelude.lineOf);
      lua.lua_rotate(L, 1, 1);
      machine.callNow(L, count, 1);
      this.#log(L, code);
      return 0;
    };
  }

  /** Logs the string on top of the stack. */
  #log(L: Thread, write: (line: string) => unknown): void {
    const { allowance } = this;
    allowance.charge(LOG_FUEL + Number(this.#machine.lua.lua_rawlen(L, -1)));
    const warn: Log['warn'] | undefined = allowance.ctx?.log.warn;
    if (!allowance.mayLog()) {
      if (this.#droppedLines++ === 0) warn?.('This script logs too much, so some of its lines are dropped.');
      return;
    }
    write(cut(this.#machine.readString(L, -1), LOG_LENGTH_MAX));
  }

  #hostFunctions(): Record<string, Native> {
    const machine = this.#machine;
    const { modules, print } = this.#needs;
    const { allowance } = this;
    const give = (L: Thread, value: unknown): number => (allowance.charge(200), this.#writer.push(L, value), 1);
    const ofSdk = (code: unknown, name: string): Native =>
      this.#calls.bind(code as HostFunction, `portalspace.${name}`, undefined);
    return {
      distance: ofSdk(distance, 'distance'),
      parseAmounts: ofSdk(parseAmounts, 'parseAmounts'),
      response: ofSdk(response, 'response'),
      keysOf: (L) => give(L, keysOf(this.#handles.at(L, 1) ?? { value: {}, name: '' })),
      seed: (L) => give(L, allowance.ctx?.random.integer(0, 2 ** 31 - 1)),
      print: (L) => (this.#log(L, print ?? allowance.ctx?.log.info ?? ((line) => this.#early.push(line))), 0),
      findModule: (L) => give(L, modules.find(machine.readString(L, 1))),
      loadModule: (L) => {
        const file = machine.readString(L, 1);
        const module = modules.read(file);
        if (typeof module !== 'string') return give(L, module);
        allowance.charge(this.#compiled.has(file) ? compileFuelOf(module) : 0);
        this.#compiled.add(file);
        return (this.#load(L, module, modules.titleOf(file)), 1);
      },
    };
  }

  #runPrelude(listMark: number): void {
    const machine = this.#machine;
    const { lua, main: L } = machine;
    machine.load(L, OPEN_LIBRARIES + PRELUDE, '=sandbox');
    const count = machine.pushLibraries(L);
    lua.lua_createtable(L, 0, 0);
    for (const [name, native] of Object.entries(this.#hostFunctions())) {
      machine.pushString(L, name);
      this.#handles.pushNative(L, native);
      lua.lua_rawset(L, -3);
    }
    this.#handles.pushMetatable(L);
    machine.pushRef(L, listMark);
    lua.lua_pushlightuserdata(L, WAIT);
    lua.lua_pushlightuserdata(L, NONE);
    machine.callNow(L, count + 5, PRELUDE_RESULTS.length);
    for (const name of PRELUDE_RESULTS.toReversed()) this.#prelude[name] = machine.ref(L);
  }
}
