import { check, checkFunction, Gone, type Instance } from '@portalspace/plugin-host';
import type { GameValues, Values } from '@portalspace/sdk';
import { z } from 'zod';

const TOP_DEFAULT = 10;
const topSchema = z.strictObject({
  prefix: z.string(),
  count: z.int().min(0),
  options: z.strictObject({ lowest: z.boolean().optional() }),
});

/** `ctx.worlds.storage`. A game's worlds share a thread, so each call is done, whole, by the time that it returns. */
export function createGameValues(values: Values, plugin: Instance): GameValues {
  function writable(): Values {
    if (plugin.state !== 'stopped') return values;
    throw new Gone(`Plugin ${plugin.name} has been unloaded, so it can store nothing more.`);
  }

  async function update<T>(key: string, change: (value: T | undefined) => T): Promise<T> {
    const value = checkFunction(change, 'The change')(values.get<T>(key));
    if (value instanceof Promise) throw new TypeError('update: the change cannot await. Await first, and then update.');
    if (value === undefined) writable().delete(key);
    else writable().set(key, value);
    return value;
  }

  return {
    get: async (key) => values.get(key),
    set: async (key, value) => writable().set(key, value),
    delete: async (key) => writable().delete(key),
    keys: async (prefix) => values.keys(prefix),
    flush: () => values.flush(),
    update,
    increment: (key, by = 1) =>
      update<number>(key, (value = 0) => {
        if (typeof value !== 'number') throw new TypeError(`increment: "${key}" holds something other than a number.`);
        return value + check(z.number(), by, 'increment');
      }),
    async top(prefix, count = TOP_DEFAULT, options = {}) {
      check(topSchema, { prefix, count, options }, 'top');
      const sign = options.lowest ? 1 : -1;
      return values
        .keys(prefix)
        .map((key) => ({ key: key.slice(prefix.length), value: values.get<number>(key)! }))
        .filter(({ value }) => typeof value === 'number')
        .toSorted((a, b) => sign * (a.value - b.value))
        .slice(0, count);
    },
  };
}
