// The town's goods: what lies in each stock, and what each person carries and needs. All of it is saved.
import type { PluginContext, SpawnedEntity } from 'portalspace';
import type { Resident } from '../town.ts';

/** `loaves` are a whole batch and `catch` is a creel for the inn, where `bread` and `fish` are a meal. */
export type Load = 'nothing' | 'grain' | 'flour' | 'loaves' | 'catch' | 'bread' | 'fish';

/** What each holds in a new world. */
const FIRST_STOCKS = { grain: 2, millFlour: 2, bakeryFlour: 2, bread: 2, fish: 1 };
export type Stock = keyof typeof FIRST_STOCKS;
export const STOCKS = Object.keys(FIRST_STOCKS) as Stock[];
/** As many as fit on a trestle. What is brought beyond that is given away to the neighbours. */
export const STOCK_MAX = 4;

/** The times are those of `ctx.time.seconds`. */
export interface Person {
  load: Load;
  hungryAt: number;
  tiredAt: number;
}

export class Larder {
  readonly #ctx: PluginContext;
  readonly #stocks: Record<Stock, number>;
  readonly #people: Partial<Record<Resident, Person>>;
  #watchers: { entity: SpawnedEntity; subject: Stock | Resident; show(): void }[] = [];

  constructor(ctx: PluginContext) {
    this.#ctx = ctx;
    this.#stocks = { ...FIRST_STOCKS, ...ctx.storage.get<Record<Stock, number>>('life/stocks') };
    this.#people = ctx.storage.get('life/people') ?? {};
  }

  /** Calls back now and on each change, for as long as the entity that shows it exists. */
  watch(entity: SpawnedEntity, subject: Stock | Resident, show: () => void): void {
    this.#watchers = [...this.#watchers.filter((watcher) => watcher.entity.exists), { entity, subject, show }];
    show();
  }

  count(stock: Stock): number {
    return this.#stocks[stock];
  }

  /** A negative amount takes. Returns false, and changes nothing, if there is not that much. */
  add(stock: Stock, amount: number): boolean {
    const before = this.#stocks[stock];
    if (before + amount < 0) return false;
    this.#ctx.onUndo(() => (this.#stocks[stock] = before));
    this.#stocks[stock] = Math.min(STOCK_MAX, before + amount);
    this.#ctx.storage.set('life/stocks', this.#stocks);
    this.#show(stock);
    return true;
  }

  /** Newcomers' needs fall due over some minutes, so that the whole town does not sit down at once. */
  person(key: Resident): Readonly<Person> {
    const { time, random } = this.#ctx;
    const soon = (): number => time.seconds + random.integer(90, 420);
    return (this.#people[key] ??= { load: 'nothing', hungryAt: soon(), tiredAt: soon() });
  }

  change(key: Resident, changes: Partial<Person>): void {
    this.#people[key] = { ...this.person(key), ...changes };
    this.#ctx.storage.set('life/people', this.#people);
    this.#show(key);
  }

  #show(changed: Stock | Resident): void {
    for (const watcher of this.#watchers) if (watcher.subject === changed && watcher.entity.exists) watcher.show();
  }
}
