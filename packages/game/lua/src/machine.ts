// One Lua state in a WebAssembly instance of its own. It imports no clock, file or program, and runs on fuel.
import { LIBRARIES, type LuaExports, OK, REGISTRY, STRING, type Thread } from './exports.ts';
import { escapeBytes, unescapeBytes } from './raw-text.ts';

/** What ends a machine. It passes through `pcall`, since Lua catches nothing but its own jumps. */
export class Stopped extends Error {}

/** What Lua's `longjmp` throws. */
export const JUMP = Symbol('jump');

export interface MachineHooks {
  /** Runs the host's function that Lua is calling, and returns how many results it has pushed. */
  call(L: Thread): number;
  /** Goes on with one that has yielded. */
  resume(L: Thread): number;
  /** Is asked between instructions once the fuel is spent. It may yield, or return true to go on for now. */
  pause?(L: Thread): boolean;
}

const PAGE_BYTES = 65_536;
/** The heap has gaps, and Lua's data and C stack lie before it. */
const heapMaxOf = (bytesMax: number): number => 2 * bytesMax + 2 * 1024 * 1024;
/** Enough to reach the next Lua instruction, where the line is known. */
const GRACE_FUEL = 20_000;
/** What a protected call and a jump cost in JavaScript. */
const [PROTECT_FUEL, JUMP_FUEL] = [80, 1200];
const SCRATCH_BYTES = 1024;
/** Strings up to this length are tried as ASCII, which is quicker than a call of the codec. */
const SHORT_BYTES = 48;
/** So many names of fields are kept in Lua's memory, where it finds them by their address. */
const FIELD_NAMES_MAX = 512;
const FIELD_NAME = /^[a-z]\w{0,23}$/;
const LEVELS_MAX = 24;
/** A script that runs out of fuel this far down has done so by recursion. */
const RECURSION_LEVELS = 5000;
const COUNT_HOOK = 8;
/** Offsets in `lua_State`, and in `lua_Debug`. */
const [ALLOWS_HOOK, SOURCE, SOURCE_LENGTH, LINE, DEFINED_LINE, RECORD_BYTES] = [7, 16, 20, 24, 28, 128];
const OVERFLOW = /stack overflow(?: \([^)]*\))?$/;

export const OUT_OF_FUEL = 'it ran out of fuel, as an endless loop does';
export const TOO_DEEP = 'its calls were nested too deeply, as in endless recursion';

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export class Machine {
  readonly lua: LuaExports;
  readonly main: Thread;
  /** Where Lua can write one integer. */
  readonly out: number;
  /** The places in the function table of the host's call and of its continuation. */
  readonly slots: { call: number; resume: number };
  /** Once it is set, no more Lua runs. */
  fault: Stopped | undefined;
  readonly #hooks: MachineHooks;
  readonly #graceFuel: number;
  readonly #hookSlot: number;
  readonly #scratch: number;
  readonly #record: number;
  readonly #texts: { where: number; textOnly: number };
  /** Those that are running or have resumed another, the innermost last. */
  readonly #threads: Thread[] = [];
  readonly #fieldNames = new Map<string, number>();
  #bytes: Uint8Array;
  #words: Int32Array;
  #isSpent = false;
  /** The script's, while work is being done aside. */
  #ownFuel: number | undefined;
  /** Whether the next protected call is Lua's parser. */
  #isLoading = false;

  constructor(module: WebAssembly.Module, bytesMax: number, hooks: MachineHooks, graceFuel = GRACE_FUEL) {
    this.#hooks = hooks;
    this.#graceFuel = graceFuel;
    const lua = (this.lua = new WebAssembly.Instance(module, this.#importsOf(module)).exports as unknown as LuaExports);
    this.#bytes = new Uint8Array(lua.memory.buffer);
    this.#words = new Int32Array(lua.memory.buffer);
    lua.bytesMax.value = bytesMax;
    this.refuel(2 ** 30);
    lua.__wasm_call_ctors();
    const slotOf = (code: () => unknown): number => lua.__indirect_function_table.grow(1, code);
    this.slots = { call: slotOf(lua.hostCall), resume: slotOf(lua.hostResume) };
    this.#hookSlot = slotOf(lua.hostHook);
    this.out = lua.malloc(4);
    this.#scratch = lua.malloc(SCRATCH_BYTES);
    this.#record = lua.malloc(RECORD_BYTES);
    this.#texts = { where: this.#allocate(encoder.encode('Sl')), textOnly: this.#allocate(encoder.encode('t')) };
    this.main = lua.lua_newstate(slotOf(lua.allocate), 0);
  }

  /** The thread whose code is running, or 0. */
  get current(): Thread {
    return this.#threads.at(-1) ?? 0;
  }

  /** Whether it is running on its grace. */
  get isSpent(): boolean {
    return this.#isSpent;
  }

  /** What Lua last wrote to `out`. */
  get written(): number {
    return this.#words[this.out >> 2];
  }

  /** Pushes the tables of the libraries that touch nothing outside. The base library fills the globals. */
  pushLibraries(L: Thread): number {
    for (const name of LIBRARIES) this.lua[`luaopen_${name}`](L);
    return LIBRARIES.length;
  }

  refuel(fuel: number): void {
    this.lua.fuel.value = fuel;
    this.#isSpent = false;
  }

  /** Stops it now if it has only been running on to find its line. */
  assertRunning(): void {
    if (this.fault) throw this.fault;
    if (this.#isSpent) this.stop(OUT_OF_FUEL);
  }

  /** Runs work whose size the host has bounded, on fuel of its own. */
  aside<Result>(fuel: number, work: () => Result): Result {
    const { fuel: tank } = this.lua;
    this.#ownFuel = tank.value;
    tank.value = fuel;
    try {
      return work();
    } finally {
      tank.value = this.#ownFuel;
      this.#ownFuel = undefined;
    }
  }

  /** The line that is given is the innermost of these threads'. */
  stop(why: string, threads?: readonly Thread[]): never {
    if (!this.fault) {
      this.refuel(2 ** 30);
      const place = this.place(threads);
      this.fault = new Stopped(place ? `${why} (${place})` : why);
    }
    throw this.fault;
  }

  /** The innermost line of the script's own files, as `guide.lua:12`. */
  place(threads: readonly Thread[] = this.#threads): string | undefined {
    const { lua } = this;
    const field = (offset: number): number => this.#words[(this.#record + offset) >> 2];
    for (const L of threads.toReversed()) {
      for (let level = 0; level < LEVELS_MAX && lua.lua_getstack(L, level, this.#record); level++) {
        lua.lua_getinfo(L, this.#texts.where, this.#record);
        const source = this.#decode(field(SOURCE), field(SOURCE_LENGTH));
        if (source.startsWith('@')) return `${source.slice(1)}:${Math.max(field(LINE), field(DEFINED_LINE))}`;
      }
    }
    return undefined;
  }

  /** Pushes the code as a function, or else the error. Bytecode is refused. A name that starts with `@` is a script's file. */
  load(L: Thread, code: string, name: string): boolean {
    const bytes = encoder.encode(code);
    const [text, title] = [this.#allocate(bytes), this.#allocate(encoder.encode(name))];
    this.#isLoading = true;
    const status = this.lua.luaL_loadbufferx(L, text, bytes.length, title, this.#texts.textOnly);
    this.lua.free(text);
    this.lua.free(title);
    return status === OK;
  }

  /** Calls the function under `count` arguments, which cannot wait. Throws its error. */
  callNow(L: Thread, count: number, results: number): void {
    if (this.lua.lua_pcallk(L, count, results, 0, 0, 0) !== OK) throw new Error(this.popError(L));
  }

  popError(L: Thread): string {
    const text = this.lua.lua_type(L, -1) === STRING ? this.readString(L, -1) : 'an error that is no text';
    this.lua.lua_settop(L, -2);
    return text;
  }

  /** Pops a value into the registry. */
  ref(L: Thread): number {
    return this.lua.luaL_ref(L, REGISTRY);
  }

  pushRef(L: Thread, ref: number): void {
    this.lua.getAt(L, REGISTRY, ref);
  }

  makeRoom(L: Thread, slots: number): void {
    if (!this.lua.lua_checkstack(L, slots)) this.stop(TOO_DEEP);
  }

  pushString(L: Thread, text: string): void {
    const { length } = text;
    const [bytes, scratch] = [this.#bytes, this.#scratch];
    let at = 0;
    if (length <= SHORT_BYTES)
      for (let code; at < length && (code = text.charCodeAt(at)) < 128;) bytes[scratch + at++] = code;
    if (at === length) this.lua.lua_pushlstring(L, scratch, length);
    else this.pushBytes(L, unescapeBytes(text) ?? encoder.encode(text));
  }

  /** Pops a value into the table beneath it, which has no metatable. */
  setField(L: Thread, key: string): void {
    const [lua, names] = [this.lua, this.#fieldNames];
    let address = names.get(key);
    if (address === undefined && names.size < FIELD_NAMES_MAX && FIELD_NAME.test(key))
      names.set(key, (address = this.#allocate(encoder.encode(key))));
    if (address !== undefined) return lua.lua_setfield(L, -2, address);
    this.pushString(L, key);
    lua.lua_rotate(L, -2, 1);
    lua.lua_rawset(L, -3);
  }

  pushBytes(L: Thread, bytes: Uint8Array): void {
    const address = this.#allocate(bytes);
    this.lua.lua_pushlstring(L, address, bytes.length);
    this.lua.free(address);
  }

  /** Of a string or a number. Bytes that are not UTF-8 become U+FFFD. */
  readString(L: Thread, index: number): string {
    return this.#decode(this.lua.lua_tolstring(L, index, this.out), this.written);
  }

  /** The same, except that `pushString` gives such bytes back. */
  readExactly(L: Thread, index: number): string {
    const text = this.readString(L, index);
    if (!text.includes('\ufffd')) return text;
    this.lua.spend(16 * this.written);
    return escapeBytes(this.readBytes(L, index));
  }

  readBytes(L: Thread, index: number): Uint8Array {
    const address = this.lua.lua_tolstring(L, index, this.out);
    return this.#bytes.slice(address, address + this.written);
  }

  #decode(address: number, length: number): string {
    const bytes = this.#bytes;
    let text = '';
    if (length <= SHORT_BYTES)
      for (let at = address; text.length < length && bytes[at] < 128; at++) text += String.fromCharCode(bytes[at]);
    return text.length === length ? text : decoder.decode(bytes.subarray(address, address + length));
  }

  /** With a zero at the end. */
  #allocate(bytes: Uint8Array): number {
    const address = this.lua.malloc(bytes.length + 1) || this.#stopForMemory();
    this.#bytes.set(bytes, address);
    this.#bytes[address + bytes.length] = 0;
    return address;
  }

  #stopForFuel(): never {
    const L = this.current;
    this.refuel(2 ** 30);
    return this.stop(L !== 0 && this.lua.lua_getstack(L, RECURSION_LEVELS, this.#record) ? TOO_DEEP : OUT_OF_FUEL);
  }

  #stopForMemory(): never {
    return this.stop(`it needed over ${this.lua.bytesMax.value / 2 ** 20} MiB of memory`);
  }

  #importsOf(module: WebAssembly.Module): WebAssembly.Imports {
    const imports: Record<string, Record<string, (...parts: number[]) => unknown>> = {
      sandbox: {
        exhausted: () => this.#exhausted(),
        call: (L) => this.#hooks.call(L),
        resume: (L) => this.#hooks.resume(L),
        hook: (L) => this.#hooked(L),
      },
      env: {
        invoke_vii: (slot, L, data) => this.#invoke(slot, L, data),
        _emscripten_throw_longjmp: () => this.#jump(),
        emscripten_resize_heap: (bytes) => Number(this.#grow(bytes >>> 0)),
        // Lua seeds its hashes and its sort from the clock.
        emscripten_date_now: () => 0,
      },
      wasi_snapshot_preview1: { environ_sizes_get: () => 1 },
    };
    for (const { module: group, name } of WebAssembly.Module.imports(module))
      imports[group][name] ??= () => this.stop(`it reached ${name}, which the sandbox does not have`);
    return imports;
  }

  #exhausted(): void {
    const L = this.current;
    if (this.#isSpent || L === 0) this.#stopForFuel();
    this.#isSpent = true;
    this.lua.fuel.value = this.#graceFuel;
    this.lua.lua_sethook(L, this.#hookSlot, COUNT_HOOK, 1);
    // Lua turns hooks off in a finaliser.
    if (!this.#hooks.pause) this.#bytes[L + ALLOWS_HOOK] = 1;
  }

  #hooked(L: Thread): void {
    this.lua.spend(PROTECT_FUEL);
    if (!this.#isSpent) this.lua.lua_sethook(L, 0, 0, 0);
    else if (!this.#hooks.pause?.(L)) this.#stopForFuel();
  }

  /** A finaliser that falls due during work that is done aside runs on the script's own fuel. */
  #invoke(slot: number, L: Thread, data: number): void {
    const ownFuel = this.#isLoading ? undefined : this.#ownFuel;
    this.#isLoading = false;
    if (ownFuel === undefined) return this.#protect(slot, L, data);
    const { fuel: tank } = this.lua;
    const left = tank.value;
    tank.value = ownFuel;
    this.#ownFuel = undefined;
    try {
      this.#protect(slot, L, data);
    } finally {
      this.#ownFuel = tank.value;
      tank.value = left;
    }
  }

  /** Lua's `setjmp`: every `pcall`, finaliser and resumed coroutine runs inside this. */
  #protect(slot: number, L: Thread, data: number): void {
    const { lua } = this;
    const stack = lua.stackSave();
    this.#threads.push(L);
    try {
      lua.spend(PROTECT_FUEL);
      (lua.__indirect_function_table.get(slot) as (L: Thread, data: number) => void)(L, data);
    } catch (error) {
      if (error !== JUMP) throw error;
      lua.stackRestore(stack);
      lua.setThrew(1, 0);
    } finally {
      this.#threads.pop();
    }
  }

  /** A script must not catch its lack of memory or of stack, and carry on. */
  #jump(): never {
    const { lua, current: L } = this;
    if (lua.isStarved.value) this.#stopForMemory();
    lua.spend(JUMP_FUEL);
    if (lua.lua_gettop(L) > 0 && lua.lua_type(L, -1) === STRING) {
      const end = lua.lua_tolstring(L, -1, this.out) + this.written;
      const length = Math.min(this.written, SHORT_BYTES);
      if (OVERFLOW.test(this.#decode(end - length, length))) this.stop(TOO_DEEP);
    }
    throw JUMP;
  }

  #grow(bytes: number): boolean {
    const { memory } = this.lua;
    if (bytes > heapMaxOf(this.lua.bytesMax.value)) return false;
    const { byteLength } = memory.buffer;
    memory.grow(Math.ceil(Math.max(bytes - byteLength, byteLength / 4) / PAGE_BYTES));
    this.#bytes = new Uint8Array(memory.buffer);
    this.#words = new Int32Array(memory.buffer);
    return true;
  }
}
