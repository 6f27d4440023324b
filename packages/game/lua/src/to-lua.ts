// The host's values as a script is given them. Data is copied, and whatever has methods or changes is a handle.
import { ownerOf, publicFaceOf } from '@portalspace/plugin-api';
import type { Owner } from '@portalspace/plugin-host';
import type { Callbacks } from './callbacks.ts';
import { DEPTH_MAX, isPlain, VALUE_FUEL, weights } from './data.ts';
import type { Thread } from './exports.ts';
import type { Handle, Handles, Native } from './handles.ts';
import { requestFor } from './http.ts';
import type { Machine } from './machine.ts';

export interface WriterNeeds {
  machine: Machine;
  handles: Handles;
  callbacks: Callbacks;
  /** The place in the registry of the metatable that marks an empty table as a list. */
  listMark: number;
  /** Makes what Lua calls for one of the host's functions. */
  bind(code: (...args: unknown[]) => unknown, name: string, self?: Handle): Native;
  /** Whether a context is the script's own. */
  owns(owner: Owner): boolean;
}

const NO_MEMBERS: ReadonlySet<string> = new Set();
const SIGNAL_MEMBERS: ReadonlySet<string> = new Set(['aborted']);
const WEIGHED_BYTES_MIN = 256;

function hasMethods(fields: Record<string, unknown>): boolean {
  for (const key in fields) if (typeof fields[key] === 'function') return true;
  return false;
}

/** As a part of an event, a context or an entity would have its members called without their checks. */
const isData = (value: unknown): value is object => isPlain(value) && !publicFaceOf(value) && !ownerOf(value);

export class Writer {
  readonly #needs: WriterNeeds;

  constructor(needs: WriterNeeds) {
    this.#needs = needs;
  }

  /** With a `name`, a plain object becomes a handle of that name, and a function takes that name's rule. */
  push(L: Thread, value: unknown, name?: string, self?: Handle, depth = 0): void {
    const { machine, handles, callbacks } = this.#needs;
    const { lua } = machine;
    switch (typeof value) {
      case 'number':
        return Number.isSafeInteger(value) ? lua.pushInteger(L, value) : lua.lua_pushnumber(L, value);
      case 'string':
        if (value.length > VALUE_FUEL) lua.spend(value.length >> 1);
        return machine.pushString(L, value);
      case 'boolean':
        return lua.lua_pushboolean(L, Number(value));
      case 'bigint':
        return lua.lua_pushinteger(L, value);
      case 'function':
        if (!callbacks.pushOriginal(L, value))
          handles.pushNative(L, this.#needs.bind(value as never, name ?? 'a function', self));
        return;
      case 'object':
        if (value !== null) return this.#pushObject(L, value, name, self, depth);
    }
    lua.lua_pushnil(L);
  }

  /** Pushes a field of an event. A list in it can be changed in place, and so can all of what a script has emitted. */
  pushPart(L: Thread, value: unknown, name: string, event: Handle): void {
    const weight = weights.get(event.value);
    const isLive = Array.isArray(value) || (weight !== undefined && isData(value));
    if (!isLive) return this.push(L, value, typeof value === 'function' ? name : undefined, event);
    if (weight !== undefined) weights.set(value, weight);
    if (!this.#needs.handles.pushKnown(L, value)) this.#pushHandle(L, { value, name, isLive });
  }

  #pushObject(L: Thread, value: object, name: string | undefined, self: Handle | undefined, depth: number): void {
    const { machine, handles } = this.#needs;
    if (depth > DEPTH_MAX)
      throw new RangeError(`A value for the script is nested over ${DEPTH_MAX} deep, or holds itself.`);
    machine.makeRoom(L, 8);
    if (handles.pushKnown(L, value)) return;
    if (Array.isArray(value)) return this.#pushList(L, value, depth);
    const face = publicFaceOf(value);
    if (face) return this.#pushHandle(L, { value, ...face });
    if (!isPlain(value)) return this.#pushInstance(L, value, name, depth);
    const owner = ownerOf(value);
    if (owner)
      return this.#pushHandle(
        L,
        this.#needs.owns(owner) ? { value, name: 'ctx' } : { value, name: "another plugin's ctx", members: NO_MEMBERS },
      );
    if (name !== undefined)
      return this.#pushHandle(L, { value, name, isLive: name.startsWith('event:'), parent: self?.value });
    if (hasMethods(value)) return this.#pushHandle(L, { value, name: 'object' });
    const keys = Object.keys(value);
    machine.lua.spend(2 * VALUE_FUEL * keys.length);
    machine.lua.lua_createtable(L, 0, keys.length);
    for (const key of keys) {
      this.push(L, value[key], undefined, undefined, depth + 1);
      machine.setField(L, key);
    }
  }

  #pushInstance(L: Thread, value: object, name: string | undefined, depth: number): void {
    const { machine } = this.#needs;
    if (value instanceof Uint8Array) return machine.pushBytes(L, value);
    if (value instanceof Error) return machine.pushString(L, value.message);
    if (value instanceof Map) return this.#pushMap(L, value, depth);
    if (Symbol.iterator in value) return this.#pushList(L, [...(value as Iterable<unknown>)], depth);
    if (value instanceof AbortSignal) return this.#pushHandle(L, { value, name: 'signal', members: SIGNAL_MEMBERS });
    if (value instanceof Promise) return this.#pushHandle(L, { value, name: 'a promise', members: NO_MEMBERS });
    if (value instanceof Response) return this.#pushHandle(L, { value, name: 'object', members: NO_MEMBERS });
    if (value instanceof Request) return this.#pushHandle(L, { value: requestFor(value), name: 'request' });
    this.#pushHandle(L, { value, name: name ?? 'object' });
  }

  #pushHandle(L: Thread, handle: Handle): void {
    const { machine, handles } = this.#needs;
    const weight = weights.get(handle.value) ?? 0;
    handles.pushNew(L, handle);
    if (weight >= WEIGHED_BYTES_MIN) handles.weigh(L, machine.lua.lua_gettop(L), weight);
  }

  #pushList(L: Thread, items: readonly unknown[], depth: number): void {
    const { machine, listMark } = this.#needs;
    const { lua } = machine;
    lua.spend(VALUE_FUEL * items.length);
    lua.lua_createtable(L, items.length, 0);
    for (let index = 0; index < items.length; index++) {
      this.push(L, items[index], undefined, undefined, depth + 1);
      lua.setAt(L, -2, index + 1);
    }
    if (items.length > 0) return;
    machine.pushRef(L, listMark);
    lua.lua_setmetatable(L, -2);
  }

  #pushMap(L: Thread, map: ReadonlyMap<unknown, unknown>, depth: number): void {
    const { lua } = this.#needs.machine;
    lua.spend(2 * VALUE_FUEL * map.size);
    lua.lua_createtable(L, 0, map.size);
    for (const [key, value] of map) {
      if (key === undefined || key === null || typeof key === 'symbol' || Number.isNaN(key))
        throw new TypeError('A map for the script has a key that Lua cannot have.');
      this.push(L, key, undefined, undefined, depth + 1);
      this.push(L, value, undefined, undefined, depth + 1);
      lua.lua_rawset(L, -3);
    }
  }
}
