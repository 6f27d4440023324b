// Lua's values as the host is given them.
import { ownerOf } from '@portalspace/plugin-api';
import { type Callback, type Callbacks, type Calling, PLAINLY } from './callbacks.ts';
import { DEPTH_MAX, isPlain, setField, VALUE_BYTES, VALUE_FUEL } from './data.ts';
import { BOOLEAN, FUNCTION, LIGHT, NIL, NUMBER, STRING, TABLE, type Thread } from './exports.ts';
import type { Handle, Handles } from './handles.ts';
import type { Machine } from './machine.ts';

/** One crossing, such as the arguments of a call. */
export interface Reading {
  /** About how much has been read. */
  bytes: number;
  calling?: Calling;
  /** Takes its functions, if their end will be known. */
  held?: Callback[];
  /** Its strings come back byte for byte. */
  isExact?: boolean;
  /** Whoever took a context apart could hand its parts back, without the checks on their methods. */
  takesContexts?: boolean;
}

/** The members that are lists wherever the API has them. An empty table is a list there, and an object anywhere else. */
export const LIST_MEMBERS: ReadonlySet<string> = new Set(
  `actions behaviours buttons cells choices clips columns dependencies goals headlamps items lines loot migrations notes
  optionalDependencies parts party pins players route rows seats sections steps stops tags tailLamps weapons wheels
  children offers transitions bodies climates inside layers pieces mask palette points storeys`.split(/\s+/),
);
/** Stands for the key of an argument that is a list. */
export const AS_LIST = '[]';
/** The handles that may be given to the host. Any other would reach it without the checks on its methods. */
const PORTABLE = new Set(['player', 'entity', 'object']);
const ENTITY_KINDS = new Set<unknown>(['player', 'spawned', 'building', 'object']);
const NO_CONTEXT = 'This takes no ctx or scope here.';
const HANDLER_NAME = /^(?:on[A-Z]|setup$)/;

/** The host knows an entity by such members, and must not be handed a table that poses as one. */
const posesAsEntity = (fields: Record<string, unknown>): boolean =>
  ENTITY_KINDS.has(fields.kind) &&
  (fields.exists !== undefined || Object.values(fields).some((value) => typeof value === 'function'));

const isEmptyObject = (value: unknown): boolean => isPlain(value) && Object.keys(value).length === 0;

export class Reader {
  readonly #machine: Machine;
  readonly #handles: Handles;
  readonly #callbacks: Callbacks;
  /** The address of the metatable that marks an empty table as a list. */
  readonly #listMark: number;

  constructor(machine: Machine, handles: Handles, callbacks: Callbacks, listMark: number) {
    this.#machine = machine;
    this.#handles = handles;
    this.#callbacks = callbacks;
    this.#listMark = listMark;
  }

  /** Copies the value at a positive index, and runs no metamethod. `key` is the name that it stands under. */
  read(L: Thread, index: number, reading: Reading, key = '', depth = 0): unknown {
    const { lua } = this.#machine;
    reading.bytes += VALUE_BYTES;
    switch (lua.lua_type(L, index)) {
      case NIL:
      case LIGHT:
      case -1:
        return undefined;
      case BOOLEAN:
        return lua.lua_toboolean(L, index) !== 0;
      case NUMBER:
        return this.#readNumber(L, index);
      case STRING:
        return this.#readString(L, index, reading);
      case TABLE: {
        const handle = this.#handles.at(L, index);
        return handle ? this.#handOn(handle, reading) : this.#readTable(L, index, reading, key, depth);
      }
      case FUNCTION:
        return this.#callbacks.wrap(L, index, this.#callingOf(key, reading), reading.held);
      default:
        throw new TypeError('A coroutine cannot leave the script.');
    }
  }

  #callingOf(key: string, { calling }: Reading): Calling {
    if (!calling) return PLAINLY;
    if (key === calling.waitsUnder) return {};
    if (key === 'suggest') return { cannotWait: true };
    return HANDLER_NAME.test(key) ? { ignoresResult: true } : calling;
  }

  #readNumber(L: Thread, index: number): number {
    const { lua } = this.#machine;
    const value = lua.lua_tonumberx(L, index, 0);
    if (Math.abs(value) <= Number.MAX_SAFE_INTEGER || !lua.lua_isinteger(L, index)) return value;
    throw new RangeError('An integer of 2^53 or more cannot leave the script exactly. Pass it as text.');
  }

  #readString(L: Thread, index: number, reading: Reading): string {
    const text = reading.isExact ? this.#machine.readExactly(L, index) : this.#machine.readString(L, index);
    reading.bytes += text.length;
    if (text.length > VALUE_FUEL) this.#machine.lua.spend(text.length >> 1);
    return text;
  }

  #handOn({ value, name, isLive }: Handle, reading: Reading): unknown {
    if (isLive) return this.#copy(value, reading, 0);
    if (PORTABLE.has(name) || (name === 'ctx' && reading.takesContexts)) return value;
    if (name === 'ctx') throw new TypeError(NO_CONTEXT);
    throw new TypeError(`${name} cannot be handed on. Hand on a function of your own that calls it.`);
  }

  /** An event could be changed after it has been checked. */
  #copy(value: unknown, reading: Reading, depth: number): unknown {
    const bytes = VALUE_BYTES + (typeof value === 'string' ? value.length : 0);
    reading.bytes += bytes;
    this.#machine.lua.spend(VALUE_FUEL + (bytes >> 1));
    if (typeof value === 'function' || depth > DEPTH_MAX)
      throw new TypeError('This event cannot be handed on whole. Hand on the fields that are needed.');
    if (Array.isArray(value)) return value.map((item) => this.#copy(item, reading, depth + 1));
    if (!isPlain(value) || typeof value.hasTag === 'function') return value;
    if (ownerOf(value)) throw new TypeError(NO_CONTEXT);
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, this.#copy(item, reading, depth + 1)]));
  }

  #readTable(L: Thread, index: number, reading: Reading, name: string, depth: number): unknown {
    const { lua } = this.#machine;
    if (depth > DEPTH_MAX) throw new RangeError(`A table is nested over ${DEPTH_MAX} deep, or holds itself.`);
    this.#machine.makeRoom(L, 4);
    const [keyAt, valueAt] = [lua.lua_gettop(L) + 1, lua.lua_gettop(L) + 2];
    let fields: Record<string, unknown> | undefined;
    let items: unknown[] | undefined;
    let count = 0;
    lua.lua_pushnil(L);
    while (lua.lua_next(L, index)) {
      lua.spend(2 * VALUE_FUEL);
      const keyType = lua.lua_type(L, keyAt);
      if (keyType === STRING) {
        const key = this.#readString(L, keyAt, reading);
        setField((fields ??= {}), key, this.read(L, valueAt, reading, key, depth + 1));
      } else {
        const place = keyType === NUMBER ? lua.lua_tonumberx(L, keyAt, 0) : 0;
        if (!Number.isInteger(place) || place < 1 || place > 2 ** 30) throw mixedKeys(name);
        (items ??= [])[place - 1] = this.read(L, valueAt, reading, name === 'rows' ? 'cells' : '', depth + 1);
        count++;
      }
      lua.lua_settop(L, keyAt);
    }
    if (items && (fields || items.length !== count)) throw mixedKeys(name);
    if (fields && posesAsEntity(fields)) throw new TypeError('A table cannot stand in for a player or an entity.');
    // The default of a field that is a list.
    if (fields?.type === 'list' && isEmptyObject(fields.default)) fields.default = [];
    return items ?? fields ?? (name === AS_LIST || LIST_MEMBERS.has(name) || this.#isMarkedAsList(L, index) ? [] : {});
  }

  #isMarkedAsList(L: Thread, index: number): boolean {
    const { lua } = this.#machine;
    if (!lua.lua_getmetatable(L, index)) return false;
    const isMarked = lua.lua_topointer(L, -1) === this.#listMark;
    lua.lua_settop(L, -2);
    return isMarked;
  }
}

function mixedKeys(name: string): TypeError {
  return new TypeError(
    `${name && name !== AS_LIST ? `The table under "${name}"` : 'A table'} must be a list without gaps, or have only text as keys, to leave the script. ` +
      'Write an id as tostring(id).',
  );
}
