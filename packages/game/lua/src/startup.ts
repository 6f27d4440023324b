// A script's setup. It may ask much of the server, so it is let rest between calls, and the world ticks meanwhile.
import type { PluginContext } from '@portalspace/sdk';

/** The host's work costs a setup this much less. */
const DISCOUNT = 20;

export const nextTurn = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

export class Startup {
  /** Its fuel then lasts for all of it, however many ticks pass. */
  isUnderWay = false;
  /** The host's work since it last rested, at its full price. */
  #workFuel = 0;
  #leave: (() => void) | undefined;
  readonly #tankOf: () => number;

  constructor(tankOf: () => number) {
    this.#tankOf = tankOf;
  }

  get needsRest(): boolean {
    return this.isUnderWay && this.#workFuel > this.#tankOf() / 2;
  }

  /** Where it cannot rest, as in a callback, the discount soon ends. */
  priceOf(fuel: number): number {
    if (!this.isUnderWay) return fuel;
    return (this.#workFuel += fuel) > this.#tankOf() ? fuel : fuel / DISCOUNT;
  }

  async rest(): Promise<void> {
    await nextTurn();
    this.#workFuel = 0;
  }

  /** It is about to wait for something that happens only once it has started, so the rest of it becomes a task. */
  leave(): void {
    if (this.isUnderWay) this.#leave!();
  }

  async run(ctx: PluginContext, setup: (ctx: PluginContext) => unknown, onEnd: () => void): Promise<void> {
    const left = new Promise<'left'>((resolve) => (this.#leave = () => resolve('left')));
    this.isUnderWay = true;
    try {
      const ending = setup(ctx);
      if (ending instanceof Promise && (await Promise.race([ending, left])) === 'left') ctx.task(() => ending);
    } finally {
      this.isUnderWay = false;
      onEnd();
    }
  }
}
