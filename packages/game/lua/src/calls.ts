// A script's call of the host: its arguments are read, it is held to its rule and charged, and its result is pushed or awaited.
import type { EvaluatorOptions } from '@portalspace/plugin-host';
import type { Allowance } from './allowance.ts';
import { type Call, type Rule, ruleOf } from './api-rules.ts';
import type { Callbacks, Calling } from './callbacks.ts';
import { isPlain, weights } from './data.ts';
import { STRING, TABLE, type Thread } from './exports.ts';
import { AS_LIST, type Reader, type Reading } from './from-lua.ts';
import type { Handle, Handles, Native } from './handles.ts';
import type { Machine } from './machine.ts';
import type { Tasks } from './tasks.ts';
import type { Writer } from './to-lua.ts';

export interface CallNeeds extends Pick<Call, 'orderOf'>, Pick<EvaluatorOptions, 'permit'> {
  machine: Machine;
  handles: Handles;
  callbacks: Callbacks;
  reader: Reader;
  writer: Writer;
  tasks: Tasks;
  allowance: Allowance;
}

export type HostFunction = (...args: unknown[]) => unknown;

const ARGUMENT_BYTES_MAX = 64 * 1024;
const ARGUMENTS_MAX = 32;

export const colonError = (name: string): TypeError =>
  new TypeError(`Call ${name.replace(/^\w+:/, '')} with a dot, and not with a colon.`);

function checkRoom({ most }: Rule, { name, allowance }: Call): void {
  if (!most) return;
  const [limit, things] = most;
  const max = allowance.pool?.limits.most[name] ?? (typeof limit === 'number' ? limit : allowance.rights.limits[limit]);
  if (allowance.countOf(name) >= max)
    throw new RangeError(`A script may have ${max} ${things}. End those that it is done with.`);
}

export class Calls {
  readonly #needs: CallNeeds;

  constructor(needs: CallNeeds) {
    this.#needs = needs;
  }

  bind(code: HostFunction, name: string, self: Handle | undefined): Native {
    const { tasks, allowance } = this.#needs;
    const { startup } = allowance;
    const rule = ruleOf(name);
    const native: Native =
      name === 'ctx.events.emit'
        ? (L) => this.#emit(L, code, rule, self)
        : (L) => this.#call(L, code, rule, name, self);
    return (L) => (startup.needsRest && tasks.canRest(L) ? tasks.wait(startup.rest(), native) : native(L));
  }

  #call(L: Thread, code: HostFunction, rule: Rule, name: string, self: Handle | undefined): number {
    const call = this.#prepare(L, rule, name, self);
    const result = this.#perform(code, rule, call);
    const gives = typeof rule.gives === 'function' ? rule.gives(call.args) : rule.gives;
    if (result instanceof Promise) return this.#await(L, result, rule, name, gives);
    this.#needs.writer.push(L, result, gives);
    return 1;
  }

  #await(L: Thread, promise: Promise<unknown>, rule: Rule, name: string, gives: string | undefined): number {
    const { writer, tasks, allowance } = this.#needs;
    if (tasks.canWait(L)) {
      if (rule.takesTicks && tasks.isInSetup) allowance.startup.leave();
      return tasks.wait(promise, (thread, value) => (writer.push(thread, value, gives), 1));
    }
    promise.catch(() => undefined);
    if (!rule.needsNoWait)
      throw new Error(`${name} waits, and nothing can wait here. Call it inside ctx.task(function() … end).`);
    allowance.ctx!.task(() => promise);
    return 0;
  }

  /** A handler of an event is given it to change. */
  #callingOf(L: Thread, { calling }: Rule, name: string): Calling | undefined {
    if (name !== 'ctx.events.on') return calling;
    const { machine } = this.#needs;
    const event = machine.lua.lua_type(L, 1) === STRING ? machine.readString(L, 1) : 'custom';
    return { ...calling, firstArgument: `event:${event}` };
  }

  #prepare(L: Thread, rule: Rule, name: string, self: Handle | undefined): Call & Reading {
    const { machine, handles, callbacks, reader, allowance, orderOf, permit } = this.#needs;
    const count = machine.lua.lua_gettop(L);
    if (count > ARGUMENTS_MAX) throw new RangeError(`${name} was given over ${ARGUMENTS_MAX} arguments.`);
    if (self && count > (rule.takesSelfAmong ?? 0) && handles.at(L, 1)?.value === self.value) throw colonError(name);
    const calling = this.#callingOf(L, rule, name);
    const call: Call & Reading = {
      name,
      self,
      args: [],
      bytes: 0,
      allowance,
      orderOf,
      calling,
      held: calling && [],
      isExact: false,
      takesContexts: false,
    };
    try {
      for (let index = 0; index < count; index++) {
        call.isExact = index === rule.storesAt;
        call.takesContexts = rule.takesContexts === 'anywhere' || (rule.takesContexts === 'first' && index === 0);
        call.args.push(reader.read(L, index + 1, call, index === rule.listAt ? AS_LIST : ''));
      }
      const { fuel, fuelPerByte = 2, bytesMax = ARGUMENT_BYTES_MAX } = rule;
      if (call.bytes > bytesMax) throw new RangeError(`A script may give ${name} ${bytesMax / 1024} KiB at once.`);
      permit?.(name, self?.value, call.args);
      allowance.charge(fuel + fuelPerByte * call.bytes);
      checkRoom(rule, call);
      if (rule.reachesScripts) allowance.errands.assertAffordable();
      rule.before?.(call);
      return call;
    } catch (error) {
      for (const callback of call.held ?? []) callbacks.release(callback);
      throw error;
    }
  }

  #perform(code: HostFunction, rule: Rule, call: Call & Reading): unknown {
    const { allowance } = this.#needs;
    const outer = allowance.lease;
    const lease = rule.most || call.held ? allowance.open(call.name, call.bytes, call.held ?? []) : undefined;
    allowance.lease = lease;
    try {
      const result = (rule.instead?.(call) ?? code).apply(call.self?.value, call.args);
      if (lease && result instanceof Promise) {
        const letGo = allowance.hold();
        result.then(letGo, letGo);
      }
      return result;
    } finally {
      allowance.lease = outer;
      if (lease) allowance.letGo(lease);
      allowance.checkHoldings();
    }
  }

  /** What the handlers have changed is put into the script's own table, which is returned. */
  #emit(L: Thread, code: HostFunction, rule: Rule, self: Handle | undefined): number {
    const { machine, handles, writer } = this.#needs;
    const { lua } = machine;
    const call = this.#prepare(L, rule, 'ctx.events.emit', self);
    const [, event] = call.args;
    const isOwn = lua.lua_type(L, 2) === TABLE && !handles.at(L, 2) && isPlain(event);
    const keys = isOwn ? Object.keys(event) : [];
    if (isOwn) weights.set(event, call.bytes);
    const result = this.#perform(code, rule, call);
    if (!isOwn) return (writer.push(L, result), 1);
    for (const key of new Set([...keys, ...Object.keys(event)])) {
      machine.pushString(L, key);
      writer.push(L, event[key]);
      lua.lua_rawset(L, 2);
    }
    lua.lua_pushvalue(L, 2);
    return 1;
  }
}
