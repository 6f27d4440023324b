import type { Letter } from '@portalspace/plugin-api';

/** About what an event costs beyond its JSON. */
const LETTER_OVERHEAD = 100;

export const lengthOf = ({ json }: Letter): number => LETTER_OVERHEAD + (json?.length ?? 0);

interface Amount {
  count: number;
  length: number;
}

/** How much is waiting for each lasting world. */
export class Backlog {
  readonly #amounts = new Map<string, Amount>();

  of(world: string): Amount {
    return this.#amounts.get(world) ?? { count: 0, length: 0 };
  }

  add(world: string, letters: readonly Letter[], sign: 1 | -1 = 1): void {
    const { count, length } = this.of(world);
    const added = letters.reduce((sum, letter) => sum + lengthOf(letter), 0);
    this.#amounts.set(world, { count: count + sign * letters.length, length: length + sign * added });
  }
}
