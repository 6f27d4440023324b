import type { Player, PluginStorage } from 'portalspace';
import type { Slot } from './api.ts';

/** A panel shows them all at once. */
const KINDS_MAX = 200;
const COUNT_MAX = 1_000_000_000;

type Holder = Pick<Player, 'id'>;

/** What is stored for each player. Saved worlds depend on this. */
interface StoredPack {
  version: 1;
  items: [item: string, count: number][];
  equipped: Partial<Record<Slot, string>>;
}

export function checkCount(count: number): void {
  if (!Number.isSafeInteger(count) || count < 1)
    throw new RangeError(`A count must be a whole number from 1, and this is ${count}.`);
}

/** Storage is the only copy, so there is nothing that a reload or a crash could leave out of step with it. */
export class Packs {
  readonly #storage: PluginStorage;

  constructor(storage: PluginStorage) {
    this.#storage = storage;
  }

  read(holder: Holder): { items: Map<string, number>; equipped: StoredPack['equipped'] } {
    const { items = [], equipped = {} } = this.#storage.forPlayer(holder).get<StoredPack>('pack') ?? {};
    return { items: new Map(items), equipped };
  }

  count(holder: Holder, item: string): number {
    return this.read(holder).items.get(item) ?? 0;
  }

  hasRoom(holder: Holder, item: string, count: number): boolean {
    const { items } = this.read(holder);
    return (items.has(item) || items.size < KINDS_MAX) && (items.get(item) ?? 0) + count <= COUNT_MAX;
  }

  /** Check first. What is new goes into `slot` if that is free, and what runs out is taken off. */
  change(holder: Holder, item: string, by: number, slot?: Slot): void {
    const { items, equipped } = this.read(holder);
    const count = (items.get(item) ?? 0) + by;
    if (slot && !items.has(item)) equipped[slot] ??= item;
    if (count > 0) items.set(item, count);
    else items.delete(item);
    this.#write(holder, items, equipped);
  }

  equip(holder: Holder, slot: Slot, item: string | undefined): void {
    const { items, equipped } = this.read(holder);
    this.#write(holder, items, { ...equipped, [slot]: item });
  }

  #write(holder: Holder, items: Map<string, number>, worn: StoredPack['equipped']): void {
    const equipped = Object.fromEntries(Object.entries(worn).filter(([, item]) => items.has(item)));
    this.#storage.forPlayer(holder).set('pack', { version: 1, items: [...items], equipped } satisfies StoredPack);
  }
}
