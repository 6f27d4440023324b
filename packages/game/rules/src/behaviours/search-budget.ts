import type { PluginContext } from 'portalspace';
import { debounceToNextTick } from '../common/definitions.ts';
import type { Search } from './search.ts';

/** For all the planners of a world. A step is one action tried in one state. */
export const STEPS_PER_TICK = 8000;
/** Enough for most plans. Every search gets this much before the long ones get more. */
const FIRST_STEPS = 500;
/** Each may hold tens of megabytes, so the others wait. */
const LONG_AT_ONCE = 4;

const isSearching = ({ outcome }: Search): boolean => outcome === 'searching';

/** Shares each tick's steps among the searches, in the order in which they were asked for. */
export class SearchBudget {
  readonly #time: PluginContext['time'];
  readonly #goOnNextTick: () => void;
  #fresh: Search[] = [];
  #long: Search[] = [];
  #tick = -1;
  #spent = 0;

  constructor(ctx: PluginContext) {
    this.#time = ctx.time;
    this.#goOnNextTick = debounceToNextTick(ctx, () => this.#goOn());
  }

  /** If the tick has room, a short search is over by the time that this returns. */
  add(search: Search): void {
    if (this.#fresh.length === 0 && this.#left() > 0) this.#begin(search);
    else this.#fresh.push(search);
    if (isSearching(search)) this.#goOnNextTick();
  }

  #left(): number {
    if (this.#tick !== this.#time.tick) [this.#tick, this.#spent] = [this.#time.tick, 0];
    return STEPS_PER_TICK - this.#spent;
  }

  #begin(search: Search): void {
    this.#spent += search.run(FIRST_STEPS);
    if (isSearching(search)) this.#long.push(search);
  }

  #goOn(): void {
    this.#long = this.#long.filter(isSearching);
    const keptForLong = this.#long.length > 0 ? STEPS_PER_TICK / 2 : 0;
    let begun = 0;
    while (begun < this.#fresh.length && this.#left() > keptForLong) this.#begin(this.#fresh[begun++]);
    this.#fresh = this.#fresh.slice(begun);
    const due = this.#long.slice(0, LONG_AT_ONCE);
    const share = this.#left() / due.length;
    for (const search of due) this.#spent += search.run(share);
    if (this.#fresh.length > 0 || this.#long.some(isSearching)) this.#goOnNextTick();
  }
}
