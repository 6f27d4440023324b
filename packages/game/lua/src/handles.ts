// The host's objects and functions as Lua holds them. Lua sees only an empty table or a closure; what each stands for stays here.
import { FIRST_UPVALUE, NIL, type Thread } from './exports.ts';
import type { Machine } from './machine.ts';

/** A function of the host's that works on Lua's stack. It returns how many results it has pushed. */
export type Native = (L: Thread) => number;

export interface Handle {
  value: object;
  /** Such as `ctx.ui` or `player`. Its methods' rules are found under this. */
  name: string;
  /** All that may be read. Without it, whatever the object or its class has. */
  members?: ReadonlySet<string>;
  /** It is an event, or a part of one, so its fields can be changed. */
  isLive?: boolean;
  /** What it was read from. */
  parent?: object;
}

/** About what the host keeps for each, which counts against the script's memory. */
const ENTRY_BYTES = 160;
const ENTRY_FUEL = 150;

export class Handles {
  readonly #machine: Machine;
  /** Both by address. */
  readonly #handles = new Map<number, Handle & { id: number }>();
  readonly #natives = new Map<number, Native>();
  readonly #ids = new Map<object, number>();
  /** In the registry: each handle by its id, for as long as Lua has it; what each is charged; and two metatables. */
  readonly #refs: { byId: number; weights: number; ofHandles: number; ofNatives: number };
  #lastId = 0;

  constructor(machine: Machine) {
    const { lua, main: L } = machine;
    this.#machine = machine;
    const create = (mode?: string): number => {
      lua.lua_createtable(L, 0, 0);
      if (mode === undefined) return machine.ref(L);
      lua.lua_createtable(L, 0, 1);
      machine.pushString(L, '__mode');
      machine.pushString(L, mode);
      lua.lua_rawset(L, -3);
      lua.lua_setmetatable(L, -2);
      return machine.ref(L);
    };
    this.#refs = { byId: create('v'), weights: create('k'), ofHandles: create(), ofNatives: create() };
    this.#define(this.#refs.ofNatives, '__gc', (thread) => (this.#natives.delete(lua.lua_topointer(thread, 1)), 0));
    this.define('__gc', (thread) => (this.#forget(lua.lua_topointer(thread, 1)), 0));
  }

  /** Gives every handle a metamethod. */
  define(name: string, native: Native): void {
    this.#define(this.#refs.ofHandles, name, native);
  }

  pushMetatable(L: Thread): void {
    this.#machine.pushRef(L, this.#refs.ofHandles);
  }

  /** The one that Lua is calling. */
  called(L: Thread): Native | undefined {
    return this.#natives.get(this.#machine.lua.lua_topointer(L, FIRST_UPVALUE));
  }

  at(L: Thread, index: number): Handle | undefined {
    return this.#handles.get(this.#machine.lua.lua_topointer(L, index));
  }

  pushNative(L: Thread, native: Native): void {
    const { lua, slots } = this.#machine;
    lua.spend(ENTRY_FUEL);
    this.#natives.set(lua.lua_newuserdatauv(L, ENTRY_BYTES, 0), native);
    this.#machine.pushRef(L, this.#refs.ofNatives);
    lua.lua_setmetatable(L, -2);
    lua.lua_pushcclosure(L, slots.call, 1);
  }

  /** Pushes the object's handle if Lua has one, so that it keeps its identity. */
  pushKnown(L: Thread, value: object): boolean {
    const id = this.#ids.get(value);
    if (id === undefined) return false;
    const { lua } = this.#machine;
    this.#machine.pushRef(L, this.#refs.byId);
    const isThere = lua.getAt(L, -1, id) !== NIL;
    lua.lua_rotate(L, -2, 1);
    lua.lua_settop(L, isThere ? -2 : -3);
    return isThere;
  }

  pushNew(L: Thread, handle: Handle): void {
    const { lua } = this.#machine;
    const id = (this.#lastId = (this.#lastId + 1) | 0);
    lua.spend(ENTRY_FUEL);
    lua.lua_createtable(L, 0, 4);
    this.pushMetatable(L);
    lua.lua_setmetatable(L, -2);
    this.#handles.set(lua.lua_topointer(L, -1), { ...handle, id });
    this.#ids.set(handle.value, id);
    this.#machine.pushRef(L, this.#refs.byId);
    lua.lua_pushvalue(L, -2);
    lua.setAt(L, -2, id);
    lua.lua_settop(L, -2);
  }

  /** Takes that much more of the script's memory for as long as it has the handle at this positive index. */
  weigh(L: Thread, index: number, bytes: number): void {
    const { lua } = this.#machine;
    this.#machine.pushRef(L, this.#refs.weights);
    lua.lua_pushvalue(L, index);
    lua.lua_newuserdatauv(L, bytes, 1);
    lua.lua_pushvalue(L, index);
    lua.lua_rawget(L, -4);
    lua.lua_setiuservalue(L, -2, 1);
    lua.lua_rawset(L, -3);
    lua.lua_settop(L, -2);
  }

  #define(metatable: number, name: string, native: Native): void {
    const { lua, main: L } = this.#machine;
    this.#machine.pushRef(L, metatable);
    this.#machine.pushString(L, name);
    this.pushNative(L, native);
    lua.lua_rawset(L, -3);
    lua.lua_settop(L, -2);
  }

  /** The object may have been given a new handle while this one waited to be finalised. */
  #forget(address: number): void {
    const handle = this.#handles.get(address);
    this.#handles.delete(address);
    if (handle && this.#ids.get(handle.value) === handle.id) this.#ids.delete(handle.value);
  }
}
