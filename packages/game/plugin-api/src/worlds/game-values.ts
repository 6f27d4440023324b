import { check, checkFunction, Gone, type Instance } from '@portalspace/plugin-host';
import type { GameValues, Values } from '@portalspace/sdk';
import { z } from 'zod';
import type { Engine } from '../engine.ts';

const TOP_DEFAULT = 10;
const topSchema = z.strictObject({
  prefix: z.string(),
  count: z.int().min(0),
  options: z.strictObject({ lowest: z.boolean().optional() }),
});

/** `ctx.worlds.storage`. Each call is done whole, in one turn of the thread that then has the values. */
export function createGameValues(
  engine: Pick<Engine, 'records' | 'encodeValue'>,
  values: Values,
  plugin: Instance,
): GameValues {
  const { records } = engine;

  /** A call that has to wait for the values is still made if the plugin stops meanwhile. */
  function write<Result>(work: () => Result): Promise<Result> {
    if (plugin.state !== 'stopped') return records.withValues('write', work);
    return Promise.reject(new Gone(`Plugin ${plugin.name} has been unloaded, so it can store nothing more.`));
  }

  const update = <T>(key: string, change: (value: T | undefined) => T): Promise<T> =>
    write(() => {
      const value = checkFunction(change, 'The change')(values.get<T>(key));
      if (value instanceof Promise)
        throw new TypeError('update: the change cannot await. Await first, and then update.');
      if (value === undefined) values.delete(key);
      else values.set(key, value);
      return value;
    });

  return {
    get: (key) => records.withValues('read', () => values.get(key)),
    async set(key, value) {
      // The caller may change its object while the call waits.
      const kept: unknown = records.keepsValues() ? value : JSON.parse(engine.encodeValue(key, value));
      await write(() => values.set(key, kept));
    },
    delete: (key) => write(() => values.delete(key)),
    keys: (prefix) => records.withValues('read', () => values.keys(prefix)),
    flush: () => values.flush(),
    update,
    increment: (key, by = 1) =>
      update<number>(key, (value = 0) => {
        if (typeof value !== 'number') throw new TypeError(`increment: "${key}" holds something other than a number.`);
        return value + check(z.number(), by, 'increment');
      }),
    top: (prefix, count = TOP_DEFAULT, options = {}) =>
      records.withValues('read', () => {
        check(topSchema, { prefix, count, options }, 'top');
        const sign = options.lowest ? 1 : -1;
        return values
          .keys(prefix)
          .map((key) => ({ key: key.slice(prefix.length), value: values.get<number>(key)! }))
          .filter(({ value }) => typeof value === 'number')
          .toSorted((a, b) => sign * (a.value - b.value))
          .slice(0, count);
      }),
  };
}
