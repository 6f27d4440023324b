// Fennel's compiler, in a machine of its own. Macros are a script's code too, so it runs on fuel, a slice at a time.
import { OK, type Thread, YIELDED } from './exports.ts';
import { Machine, OUT_OF_FUEL } from './machine.ts';
import { OPEN_LIBRARIES } from './prelude.ts';
import { nextTurn } from './startup.ts';

/** The source of `fennel.lua`, or nothing if there is none. */
export type FindFennel = (pluginsFolder: string | undefined) => Promise<string | undefined>;

const MISSING =
  "Fennel's compiler is missing. Download fennel.lua from https://fennel-lang.org/downloads and put it in the plugins folder, " +
  "or install your system's fennel package.";
const MEMORY_BYTES = 48 * 1024 * 1024;
const OUTPUT_LENGTH_MAX = 1024 * 1024;
/** Some 3 ms. Then the event loop gets a turn. */
const SLICE_FUEL = 500_000;
/** For what cannot be paused, such as a callback of `gsub`. */
const UNPAUSED_FUEL = 5_000_000;
/** For all of a plugin's files, and more for each of their characters. */
const [BASE_FUEL, CHARACTER_FUEL] = [40_000_000, 20_000];

/** The compiler sees the plugin's own sources as its only files. It returns what compiles one. */
const DRIVER = String.raw`
local compiler, files = select(7, ...)
local loadAny = load
local compiling
function load(code, name, _, ...)
  name = name or compiling
  local isMacro = name and not name:find("^[=@]") and not name:find("^src/fennel/")
  return loadAny(code, isMacro and "@" .. name or name, "t", ...)
end
function print() end
debug = { traceback = function(message) return message end, getinfo = function() end }
package = { preload = {}, loaded = {}, searchers = {}, config = "/\n;\n?\n!\n-\n", path = "?.lua;?/init.lua" }
function require(name)
  if package.loaded[name] == nil then
    package.loaded[name] = (package.preload[name] or error("there is no module " .. tostring(name), 0))(name)
  end
  return package.loaded[name]
end
io = {
  open = function(path)
    local text = files[path:gsub("^%./", "")]
    return text and { read = function() return text end, close = function() return true end }, path .. " is no file of this plugin"
  end,
}

local fennel, lineScope
local function unlocal(code)
  return (("\n" .. code):gsub("\nlocal ([^\n]*)", function(rest)
    return "\n" .. rest .. ((rest:find("^function ") or rest:find("=")) and "" or " = nil")
  end))
end
return function(code, file, isLine)
  compiling = file
  if not fennel then
    fennel = assert(load(compiler, "=fennel.lua"))()
    if type(fennel) ~= "table" or not fennel.compileString then error("fennel.lua is not Fennel's compiler", 0) end
    package.loaded.fennel, compiler = fennel, nil
  end
  local options = { filename = file, correlate = not isLine, allowedGlobals = false, ["error-pinpoint"] = false, warn = print }
  if not isLine then return fennel.compileString(code, options) end
  -- A console's lines share a scope, and its locals are kept as globals.
  lineScope = lineScope or fennel.scope()
  options.scope = lineScope
  return unlocal(fennel.compileString(code, options))
end
`;

export class FennelCompiler {
  readonly #machine: Machine;
  readonly #driver: number;
  readonly #thread: Thread;
  #fuel = BASE_FUEL;

  /** `files` are those that macros can be imported from, by their paths in the plugin's folder. */
  constructor(wasm: WebAssembly.Module, compiler: string | undefined, files: Readonly<Record<string, string>> = {}) {
    if (compiler === undefined) throw new Error(MISSING);
    const hooks = { call: () => 0, resume: () => 0, pause: (L: Thread) => this.#pause(L) };
    const machine = (this.#machine = new Machine(wasm, MEMORY_BYTES, hooks, UNPAUSED_FUEL));
    const { lua, main: L } = machine;
    machine.load(L, OPEN_LIBRARIES + DRIVER, '=sandbox');
    const count = machine.pushLibraries(L);
    machine.pushString(L, compiler);
    lua.lua_createtable(L, 0, 0);
    for (const entry of Object.entries(files)) {
      for (const text of entry) machine.pushString(L, text);
      lua.lua_rawset(L, -3);
    }
    machine.callNow(L, count + 2, 1);
    this.#driver = machine.ref(L);
    this.#thread = lua.lua_newthread(L);
  }

  /** After a macro has run away, it compiles nothing more. */
  get isStopped(): boolean {
    return this.#machine.fault !== undefined;
  }

  /** Each line of the Lua is that of the Fennel. A console's `isLine` remembers the locals and macros of those before it. */
  async compile(code: string, file: string, isLine = false): Promise<string> {
    const [machine, L] = [this.#machine, this.#thread];
    const { lua } = machine;
    try {
      machine.refuel(UNPAUSED_FUEL);
      machine.pushRef(L, this.#driver);
      for (const text of [code, file]) machine.pushString(L, text);
      lua.lua_pushboolean(L, Number(isLine));
      let status = YIELDED;
      this.#fuel = (isLine ? BASE_FUEL : this.#fuel) + CHARACTER_FUEL * code.length;
      for (let count = 3; status === YIELDED; count = 0) {
        if (this.#fuel < 0) machine.stop(OUT_OF_FUEL, [L]);
        if (count === 0) await nextTurn();
        machine.refuel(SLICE_FUEL);
        status = lua.lua_resume(L, 0, count, machine.out);
        this.#fuel -= SLICE_FUEL + (machine.isSpent ? UNPAUSED_FUEL : 0) - lua.fuel.value;
      }
      machine.refuel(UNPAUSED_FUEL);
      if (status === OK) lua.lua_settop(L, 1);
      const text = machine.popError(L);
      lua.lua_resetthread(L);
      lua.lua_settop(L, 0);
      if (text.length > OUTPUT_LENGTH_MAX)
        throw new SyntaxError(`${file} compiles to over ${OUTPUT_LENGTH_MAX} characters.`);
      if (status === OK) return text;
      throw new SyntaxError(text.trim().split(/\n\n|\nstack traceback/, 1)[0]);
    } catch (error) {
      if (error instanceof SyntaxError) throw error;
      machine.fault ??= error as Error;
      throw new Error(`compiling ${file} was stopped: ${(error as Error).message}`, { cause: error });
    }
  }

  #pause(L: Thread): boolean {
    const { lua } = this.#machine;
    if (L === this.#thread && lua.lua_isyieldable(L)) lua.lua_yieldk(L, 0, 0, 0);
    return true;
  }
}
