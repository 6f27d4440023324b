import type { Instance } from './instance.ts';
import type { Owner } from './owner.ts';

export interface Registered<Item> {
  name: string;
  owner: Owner;
  item: Item;
}

/** Things that plugins register by name. While a new version of a plugin starts, both versions hold theirs. */
export class Registry<Item> {
  readonly #byName = new Map<string, Registered<Item>[]>();
  readonly #describe: (name: string) => string;
  readonly #onChange: (() => void) | undefined;

  constructor(describe: (name: string) => string, onChange?: () => void) {
    this.#describe = describe;
    this.#onChange = onChange;
  }

  get size(): number {
    return this.#byName.size;
  }

  add(owner: Owner, name: string, item: Item): () => void {
    const others = this.#byName.get(name) ?? [];
    const holder = others.find((other) => !other.owner.plugin.isOtherVersionOf(owner.plugin));
    if (holder) {
      const { name: rival, candidate } = holder.owner.plugin;
      const fix = candidate.replaceable ? ` Choose another name, or set "${rival}: false" under plugin-settings.` : '';
      throw new Error(`${this.#describe(name)} already belongs to ${rival}.${fix}`);
    }
    const entry = { name, owner, item };
    const remove = owner.own(() => {
      const left = this.#byName.get(name)?.filter((other) => other !== entry) ?? [];
      if (left.length > 0) this.#byName.set(name, left);
      else this.#byName.delete(name);
      this.#onChange?.();
    });
    this.#byName.set(name, [...others, entry]);
    this.#onChange?.();
    return remove;
  }

  /** A running plugin's. A plugin that asks gets its own, and never that of its other version. */
  get(name: string, asker?: Instance): Registered<Item> | undefined {
    return this.#byName
      .get(name)
      ?.find(({ owner: { plugin } }) => plugin === asker || (plugin.isRunning && plugin.rank !== asker?.rank));
  }

  /** Those of running plugins, and the asker's own, by name. */
  list(asker?: Instance): Registered<Item>[] {
    return [...this.#byName.keys()].toSorted().flatMap((name) => this.get(name, asker) ?? []);
  }
}
