import { check } from '@portalspace/plugin-host';
import type { Random } from '@portalspace/sdk';
import { createRandom, mixBits } from '@portalspace/space';
import { z } from 'zod';

const whole = z.int();

export function createPluginRandom(seed: number, name: string): Random {
  const next = createRandom(
    new TextEncoder().encode(name).reduce((mixed, byte) => mixBits(mixed ^ byte), mixBits(seed)),
  );
  function integer(min: number, max: number): number {
    if (check(whole, min, 'min') > check(whole, max, 'max')) throw new RangeError('min is more than max.');
    return min + Math.floor(next() * (max - min + 1));
  }
  return {
    next,
    integer,
    pick(items) {
      if (items.length === 0) throw new RangeError('There is nothing to pick from.');
      return items[integer(0, items.length - 1)];
    },
  };
}
