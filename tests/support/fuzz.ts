import { createRandom } from '@portalspace/space';

/** How many times the usual number of rounds to run. */
export const FUZZ_SCALE = Number(process.env.FUZZ_SCALE ?? (process.env.MODE === 'fuzz' ? 100 : 1));
export const FUZZ_SEED = Number(process.env.FUZZ_SEED ?? 1);
export const FUZZ_TIMEOUT_MS = 120_000 * FUZZ_SCALE;

export function createDice() {
  const random = createRandom(FUZZ_SEED);
  const below = (count: number) => Math.floor(random() * count);
  return { below, pick: <T>(items: readonly T[]) => items[below(items.length)] };
}
