// Reading, writing and listing the members of a handle.
import { publicFaceOf } from '@portalspace/plugin-api';
import type { EvaluatorOptions } from '@portalspace/plugin-host';
import type { Allowance } from './allowance.ts';
import { setField } from './data.ts';
import { NUMBER, STRING, type Thread } from './exports.ts';
import type { Reader } from './from-lua.ts';
import { checkWrite } from './guards.ts';
import type { Handle, Handles } from './handles.ts';
import type { Machine } from './machine.ts';
import type { Tasks } from './tasks.ts';
import type { Writer } from './to-lua.ts';

interface Needs extends Pick<EvaluatorOptions, 'permit'> {
  machine: Machine;
  handles: Handles;
  reader: Reader;
  writer: Writer;
  tasks: Tasks;
  allowance: Allowance;
}

type Fields = Record<string, unknown>;

const [READ_FUEL, WRITE_FUEL] = [80, 300];

/** An instance has its own class's members, and nothing from further up. */
function holdersOf(value: object): object[] {
  const prototype = Object.getPrototypeOf(value) as object | null;
  return prototype === null || prototype === Object.prototype ? [value] : [value, prototype];
}

const isHidden = (key: string): boolean => key === 'constructor' || key.startsWith('__');

function has({ value, members }: Handle, key: string): boolean {
  if (members) return members.has(key);
  return !Array.isArray(value) && !isHidden(key) && holdersOf(value).some((holder) => Object.hasOwn(holder, key));
}

export function keysOf({ value, members }: Handle): (string | number)[] {
  if (members) return [...members];
  if (Array.isArray(value)) return value.map((_, index) => index + 1);
  return holdersOf(value).flatMap((holder) => Object.getOwnPropertyNames(holder).filter((key) => !isHidden(key)));
}

/** The name of a member that is a part of the API, and so is always the same object. */
function partOf({ name }: Handle, key: string): string | undefined {
  if (name === 'ctx') return key === 'settings' ? undefined : `ctx.${key}`;
  if (name === 'ctx.worlds' && key === 'storage') return 'ctx.worlds.storage';
  return key === 'data' && (name === 'player' || name === 'entity') ? 'data' : undefined;
}

/** Later handlers, and whoever made the event, rely on the kinds of its fields. */
function checkKind(name: string, before: unknown, value: unknown): void {
  if (typeof before === 'function' || (typeof before === 'object' && before !== null && publicFaceOf(before)))
    throw new TypeError(`${name} is read-only.`);
  if (typeof before === 'number' && !Number.isFinite(value)) throw new TypeError(`${name} must be a number.`);
  if (typeof before === 'boolean' && typeof value !== 'boolean') throw new TypeError(`${name} must be true or false.`);
  if (Array.isArray(before) && !Array.isArray(value)) throw new TypeError(`${name} must be a list.`);
}

/** Nothing in a script's source shows that a call waits. Only the handlers of `playerAdmitted` are waited for. */
function checkInTime({ name, isLive }: Handle, missed: string | undefined): void {
  if (isLive && name.split('.')[0] === missed && missed !== 'event:playerAdmitted')
    throw new Error(
      'This event is over, since its handler has waited. Change it before a call that waits, such as teleport.',
    );
}

function writeItem(list: unknown[], place: unknown, value: unknown): void {
  if (typeof place !== 'number' || !Number.isInteger(place) || place < 1 || place > list.length + 1)
    throw new RangeError('This list cannot have gaps, or keys that are not its places.');
  if (value !== undefined) list[place - 1] = value;
  else if (place === list.length) list.pop();
  else if (place < list.length) throw new RangeError('This list cannot have gaps. Use table.remove.');
}

function writeField(handle: Handle, key: string, value: unknown): void {
  const { value: target, name, isLive, members } = handle;
  const hasSetter =
    !members &&
    has(handle, key) &&
    holdersOf(target).some((holder) => Object.getOwnPropertyDescriptor(holder, key)?.set);
  if (hasSetter) return void Reflect.set(target, key, value);
  if (!isLive || isHidden(key) || Object.isFrozen(target)) {
    const advice =
      name === 'player' || name === 'entity' ? ' Use set, teleport or face, ctx.players.set, or its data.' : '';
    throw new TypeError(`"${key}" of ${name} is read-only.${advice}`);
  }
  checkKind(`"${key}"`, has(handle, key) ? (target as Fields)[key] : undefined, value);
  setField(target as Fields, key, value);
}

/** Gives handles their metamethods. */
export function defineMembers({ machine, handles, reader, writer, tasks, allowance, permit }: Needs): void {
  const { lua } = machine;

  function handleIn(L: Thread): Handle {
    const handle = handles.at(L, 1);
    if (handle) return handle;
    throw new TypeError('This handle has been collected.');
  }

  handles.define('__index', (L) => {
    const handle = handleIn(L);
    const { value: target, name, isLive } = handle;
    const keyType = lua.lua_type(L, 2);
    lua.spend(READ_FUEL);
    if (keyType === NUMBER && Array.isArray(target))
      return (writer.pushPart(L, target[lua.lua_tonumberx(L, 2, 0) - 1], name, handle), 1);
    const key = keyType === STRING ? machine.readString(L, 2) : undefined;
    if (key === undefined || !has(handle, key)) return 0;
    if (key === 'count' && name === 'ctx.entities') allowance.charge(allowance.census.entities * 4);
    const value = (target as Fields)[key];
    if (isLive) return (writer.pushPart(L, value, `${name}.${key}`, handle), 1);
    const part = typeof value === 'function' ? `${name}.${key}` : partOf(handle, key);
    writer.push(L, value, part, handle);
    if (part === undefined && name !== 'ctx') return 1;
    // From now on Lua finds it without asking.
    lua.lua_pushvalue(L, 2);
    lua.lua_pushvalue(L, 3);
    lua.lua_rawset(L, 1);
    return 1;
  });

  handles.define('__newindex', (L) => {
    const handle = handleIn(L);
    const reading = { bytes: 0 };
    const key = reader.read(L, 2, reading) as string | number;
    const value = reader.read(L, 3, reading, typeof key === 'string' ? key : '');
    lua.spend(WRITE_FUEL);
    permit?.(`${handle.name}.${String(key)}=`, handle.value, [value]);
    checkWrite(allowance, handle.name, key, value);
    checkInTime(handle, tasks.missedEvent);
    if (handle.isLive) handles.weigh(L, 1, reading.bytes);
    if (Array.isArray(handle.value)) writeItem(handle.value, key, value);
    else if (typeof key === 'string') writeField(handle, key, value);
    else throw new TypeError(`The keys of ${handle.name} are text.`);
    return 0;
  });

  handles.define('__len', (L) => {
    const { value } = handleIn(L);
    lua.spend(READ_FUEL);
    lua.pushInteger(L, Array.isArray(value) ? value.length : 0);
    return 1;
  });

  handles.define('__tostring', (L) => {
    const { value, name } = handleIn(L);
    const { id, name: title, model } = value as Fields as { id: number; name: string; model: string };
    lua.spend(WRITE_FUEL);
    machine.pushString(L, publicFaceOf(value) ? `${name} ${title || model} (id ${id})` : name);
    return 1;
  });
}
