// What the metered WebAssembly exports: Lua's C API, and the additions in scripts/lua-additions.wat.

/** The address of a `lua_State`: the main one, or a coroutine's. */
export type Thread = number;

/** What `lua_type` returns. */
export const [NIL, BOOLEAN, LIGHT, NUMBER, STRING, TABLE, FUNCTION, USERDATA, THREAD] = [0, 1, 2, 3, 4, 5, 6, 7, 8];
/** What `lua_resume` returns. */
export const [OK, YIELDED] = [0, 1];
export const REGISTRY = -1_001_000;
export const FIRST_UPVALUE = REGISTRY - 1;
/** The light userdata that stand for `undefined`, and for a yield that waits for the host. */
export const [NONE, WAIT] = [1, 2];

export const LIBRARIES = ['base', 'coroutine', 'table', 'string', 'math', 'utf8'] as const;

type Global = WebAssembly.Global & { value: number };

export interface LuaExports extends Record<`luaopen_${(typeof LIBRARIES)[number]}`, (L: Thread) => number> {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
  __wasm_call_ctors(): void;
  malloc(bytes: number): number;
  free(address: number): void;
  setThrew(threw: number, value: number): void;
  stackSave(): number;
  stackRestore(address: number): void;

  fuel: Global;
  usedBytes: Global;
  bytesMax: Global;
  isStarved: Global;
  spend(units: number): void;
  allocate: () => number;
  hostCall: () => number;
  hostResume: () => number;
  hostHook: () => void;
  pushInteger(L: Thread, value: number): void;
  getAt(L: Thread, table: number, index: number): number;
  setAt(L: Thread, table: number, index: number): void;

  lua_newstate(allocator: number, data: number): Thread;
  lua_newthread(L: Thread): Thread;
  lua_resetthread(L: Thread): number;
  lua_resume(L: Thread, from: Thread, count: number, resultCount: number): number;
  lua_yieldk(L: Thread, count: number, context: number, continuation: number): number;
  lua_isyieldable(L: Thread): number;
  lua_pcallk(L: Thread, count: number, results: number, handler: number, context: number, then: number): number;
  lua_error(L: Thread): number;
  lua_sethook(L: Thread, hook: number, mask: number, count: number): void;
  lua_getstack(L: Thread, level: number, record: number): number;
  lua_getinfo(L: Thread, what: number, record: number): number;
  lua_checkstack(L: Thread, slots: number): number;
  lua_gettop(L: Thread): number;
  lua_settop(L: Thread, index: number): void;
  lua_pushvalue(L: Thread, index: number): void;
  lua_rotate(L: Thread, index: number, steps: number): void;
  lua_type(L: Thread, index: number): number;
  lua_isinteger(L: Thread, index: number): number;
  lua_toboolean(L: Thread, index: number): number;
  lua_tonumberx(L: Thread, index: number, isNumber: number): number;
  lua_tointegerx(L: Thread, index: number, isNumber: number): bigint;
  lua_tolstring(L: Thread, index: number, length: number): number;
  lua_topointer(L: Thread, index: number): number;
  lua_rawlen(L: Thread, index: number): bigint;
  lua_pushnil(L: Thread): void;
  lua_pushboolean(L: Thread, value: number): void;
  lua_pushnumber(L: Thread, value: number): void;
  lua_pushinteger(L: Thread, value: bigint): void;
  lua_pushlstring(L: Thread, address: number, length: number): number;
  lua_pushlightuserdata(L: Thread, address: number): void;
  lua_pushcclosure(L: Thread, code: number, upvalues: number): void;
  lua_newuserdatauv(L: Thread, bytes: number, values: number): number;
  lua_setiuservalue(L: Thread, index: number, which: number): number;
  lua_createtable(L: Thread, items: number, fields: number): void;
  lua_rawget(L: Thread, table: number): number;
  lua_setfield(L: Thread, table: number, key: number): void;
  lua_rawset(L: Thread, table: number): void;
  lua_next(L: Thread, table: number): number;
  lua_getmetatable(L: Thread, index: number): number;
  lua_setmetatable(L: Thread, index: number): number;
  luaL_ref(L: Thread, table: number): number;
  luaL_unref(L: Thread, table: number, ref: number): void;
  luaL_loadbufferx(L: Thread, code: number, length: number, name: number, mode: number): number;
}
