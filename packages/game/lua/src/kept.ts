// `ctx.keep`. Each version of a script has a machine of its own, so it is given a copy of the last one's table.
import { publicFaceOf } from '@portalspace/plugin-api';
import type { PluginContext } from '@portalspace/sdk';
import { BOOLEAN, NUMBER, STRING, TABLE, type Thread } from './exports.ts';
import type { Handles } from './handles.ts';
import type { Machine } from './machine.ts';
import type { Writer } from './to-lua.ts';

/** A table's keys and values in turn. Unlike other data, it keeps keys of any kind, cycles, integers and bytes as they are. */
class TableCopy {
  readonly parts: unknown[] = [];
}

/** What the host keeps under a key, for every version. */
interface Shelf {
  /** The versions that have the table now, oldest first. */
  keepers?: Kept[];
  /** As it was when it last changed hands. */
  copy?: TableCopy;
}

/** It is bounded by the script's memory. */
const COPY_FUEL = 2 ** 30;

export class Kept {
  readonly #machine: Machine;
  readonly #handles: Handles;
  readonly #writer: Writer;
  readonly #tables = new Map<string, { ref: number; shelf: Shelf }>();

  constructor(machine: Machine, handles: Handles, writer: Writer) {
    this.#machine = machine;
    this.#handles = handles;
    this.#writer = writer;
  }

  /** Takes the key and the first state from Lua's stack. */
  keep(L: Thread, ctx: PluginContext): number {
    const machine = this.#machine;
    const { lua } = machine;
    if (lua.lua_type(L, 1) !== STRING || lua.lua_type(L, 2) !== TABLE || this.#handles.at(L, 2))
      throw new TypeError('keep takes a key and a table, such as ctx.keep("match", { score = 0 }).');
    const key = machine.readString(L, 1);
    lua.lua_settop(L, 2);
    const known = this.#tables.get(key);
    if (known) machine.pushRef(L, known.ref);
    else this.#takeOver(L, key, ctx.keep<Shelf>(key, {}));
    for (lua.lua_pushnil(L); lua.lua_next(L, 2); lua.lua_settop(L, 4)) {
      lua.lua_pushvalue(L, 4);
      if (lua.lua_rawget(L, 3)) continue;
      lua.lua_pushvalue(L, 4);
      lua.lua_pushvalue(L, 5);
      lua.lua_rawset(L, 3);
    }
    return 1;
  }

  /** One that has run away leaves its tables as it was given them. */
  close(): void {
    const seen = new Map<number, unknown>();
    for (const [key, { shelf }] of this.#tables) {
      if (shelf.keepers!.length === 1) shelf.copy = this.#copy(key, seen) ?? shelf.copy;
      shelf.keepers = shelf.keepers!.filter((keeper) => keeper !== this);
    }
    this.#tables.clear();
  }

  #takeOver(L: Thread, key: string, shelf: Shelf): void {
    const machine = this.#machine;
    const previous = shelf.keepers?.at(-1);
    const copy = (shelf.copy = (previous && previous.#copy(key, new Map())) ?? shelf.copy);
    machine.aside(COPY_FUEL, () => this.#paste(L, copy ?? new TableCopy()));
    machine.lua.lua_pushvalue(L, -1);
    this.#tables.set(key, { ref: machine.ref(L), shelf });
    shelf.keepers = [...(shelf.keepers ?? []), this];
  }

  /** Nothing if its machine has been stopped, as it can be even now by a finaliser, or was cut short by the watchdog. */
  #copy(key: string, seen: Map<number, unknown>): TableCopy | undefined {
    try {
      return this.#machine.fault ? undefined : this.#read(key, seen);
    } catch {
      return undefined;
    }
  }

  /** Functions, coroutines, metatables and handles other than entities end with their version. */
  #read(key: string, seen: Map<number, unknown>): TableCopy {
    const machine = this.#machine;
    const { lua, main: L } = machine;
    const base = lua.lua_gettop(L);
    const [queueAt, tableAt] = [base + 1, base + 2];
    const queue: TableCopy[] = [];
    const read = (index: number): unknown => {
      const type = lua.lua_type(L, index);
      if (type === BOOLEAN) return lua.lua_toboolean(L, index) !== 0;
      if (type === NUMBER)
        return lua.lua_isinteger(L, index) ? lua.lua_tointegerx(L, index, 0) : lua.lua_tonumberx(L, index, 0);
      if (type !== STRING && type !== TABLE) return undefined;
      const handle = this.#handles.at(L, index);
      if (handle) return publicFaceOf(handle.value) && handle.value;
      const address = lua.lua_topointer(L, index);
      if (seen.has(address)) return seen.get(address);
      const copy = type === STRING ? machine.readBytes(L, index) : new TableCopy();
      seen.set(address, copy);
      if (!(copy instanceof TableCopy)) return copy;
      lua.lua_pushvalue(L, index);
      lua.setAt(L, queueAt, queue.push(copy));
      return copy;
    };
    // A full machine must have room for the queue.
    lua.bytesMax.value *= 2;
    return machine.aside(COPY_FUEL, () => {
      lua.lua_createtable(L, 0, 0);
      machine.pushRef(L, this.#tables.get(key)!.ref);
      const root = read(tableAt) as TableCopy;
      for (let next = 0; next < queue.length; next++) {
        lua.lua_settop(L, queueAt);
        lua.getAt(L, queueAt, next + 1);
        for (lua.lua_pushnil(L); lua.lua_next(L, tableAt); lua.lua_settop(L, -2)) {
          const pair = [read(tableAt + 1), read(tableAt + 2)];
          if (!pair.includes(undefined)) queue[next].parts.push(...pair);
        }
      }
      lua.lua_settop(L, base);
      lua.bytesMax.value /= 2;
      return root;
    });
  }

  #paste(L: Thread, root: TableCopy): void {
    const machine = this.#machine;
    const { lua } = machine;
    const madeAt = lua.lua_gettop(L) + 1;
    /** The places, in the table at `madeAt`, of the tables and strings that have been made. */
    const places = new Map<TableCopy | Uint8Array, number>();
    const push = (part: unknown): void => {
      if (typeof part === 'number') return lua.lua_pushnumber(L, part);
      if (!(part instanceof TableCopy || part instanceof Uint8Array)) return this.#writer.push(L, part);
      if (!places.has(part)) {
        if (part instanceof TableCopy) lua.lua_createtable(L, 0, 0);
        else machine.pushBytes(L, part);
        lua.setAt(L, madeAt, places.set(part, places.size + 1).size);
      }
      lua.getAt(L, madeAt, places.get(part)!);
    };
    lua.lua_createtable(L, 0, 0);
    push(root);
    for (const made of places.keys()) {
      if (!(made instanceof TableCopy)) continue;
      push(made);
      for (let index = 0; index < made.parts.length; index += 2) {
        push(made.parts[index]);
        push(made.parts[index + 1]);
        lua.lua_rawset(L, -3);
      }
      lua.lua_settop(L, -2);
    }
    lua.lua_rotate(L, -2, 1);
    lua.lua_settop(L, -2);
  }
}
