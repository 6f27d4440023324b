import { Gone, type Instance, type Journal, type Writes } from '@portalspace/plugin-host';
import type { PluginStorage, Values } from '@portalspace/sdk';
import type { Engine } from './engine.ts';

interface Needs {
  engine: Pick<Engine, 'storageOf'>;
  journal: Journal;
  writes: Writes;
}

/** Where `undefined` is a deletion. */
function put(values: Values, key: string, value: unknown): void {
  if (value === undefined) values.delete(key);
  else values.set(key, value);
}

/** Throws if the store would refuse the value, and otherwise returns the copy that it would keep. */
function tryOut(real: Values, key: string, value: unknown): unknown {
  const before = real.get(key);
  real.set(key, value);
  const copy = real.get(key);
  put(real, key, before);
  return copy;
}

/** Makes a change that is taken back if `starting` fails in its setup, unless something else has built on it by then. */
function changeForNow(starting: Instance, real: Values, key: string, change: () => void): void {
  const before = real.get(key);
  change();
  const after = JSON.stringify(real.get(key));
  starting.draft.push({ undo: () => JSON.stringify(real.get(key)) === after && put(real, key, before) });
}

/**
 * A plugin's storage, with every change in the journal. What the plugin writes while starting is kept aside until
 * `commit`, so that its previous version does not see it.
 */
export class StagedStorage {
  readonly storage: PluginStorage;
  readonly #needs: Needs;
  readonly #plugin: Instance;
  readonly #name: string;
  /** By player, with 0 for the plugin's own. A staged `undefined` is a deletion. */
  readonly #staged = new Map<number, { real: Values; changes: Map<string, unknown> }>();

  /** `migrated` gives a player's stored values, or with 0 the plugin's own, as this version knows them. */
  constructor(
    needs: Needs,
    plugin: Instance,
    name: string,
    migrated = (stored: Values, _id: number): Values => stored,
  ) {
    const real = needs.engine.storageOf(name);
    this.#needs = needs;
    this.#plugin = plugin;
    this.#name = name;
    this.storage = {
      ...this.#wrap(0, migrated(real, 0), real),
      forPlayer: (player) => {
        const values = real.forPlayer(player);
        return this.#wrap(player.id, migrated(values, player.id), values);
      },
    };
  }

  /** If the setup fails after this, as it may after a `flush`, the old values are put back. */
  commit(): void {
    for (const [id, { real, changes }] of this.#staged) {
      for (const [key, value] of changes) {
        this.#record(id, real, key);
        changeForNow(this.#plugin, real, key, () => put(real, key, value));
      }
    }
    const staged = [...this.#staged];
    this.#needs.journal.record(() => staged.forEach(([id, entry]) => this.#staged.set(id, entry)));
    this.#staged.clear();
  }

  #record(id: number, real: Values, key: string): void {
    this.#needs.journal.recordOnce(`${this.#name}\0${id}\0${key}`, () => {
      const before = real.get(key);
      return () => put(real, key, before);
    });
  }

  #stage(id: number, real: Values, key: string, value: unknown): void {
    const changes = this.#staged.get(id)?.changes ?? new Map<string, unknown>();
    const [had, before] = [changes.has(key), changes.get(key)];
    this.#needs.journal.record(() => (had ? changes.set(key, before) : changes.delete(key)));
    this.#staged.set(id, { real, changes: changes.set(key, value) });
  }

  #change(id: number, real: Values, key: string, change: () => void): void {
    if (this.#plugin.state === 'stopped')
      throw new Gone(`Plugin ${this.#plugin.name} has been unloaded, so it can store nothing more.`);
    this.#record(id, real, key);
    const starting = this.#needs.writes.drafter();
    if (starting) changeForNow(starting, real, key, change);
    else change();
  }

  #wrap(id: number, real: Values, stored: Values): Values {
    const isStaging = (): boolean => this.#plugin.state === 'starting';
    const changes = (): Map<string, unknown> | undefined => this.#staged.get(id)?.changes;
    const get = <T>(key: string): T | undefined =>
      changes()?.has(key) ? (structuredClone(changes()!.get(key)) as T) : real.get<T>(key);
    return {
      get,
      set: (key, value) => {
        if (isStaging()) this.#stage(id, real, key, tryOut(stored, key, value));
        else this.#change(id, real, key, () => real.set(key, value));
      },
      delete: (key) => {
        const existed = get(key) !== undefined;
        if (isStaging()) this.#stage(id, real, key, undefined);
        else this.#change(id, real, key, () => real.delete(key));
        return existed;
      },
      keys(prefix = '') {
        const staged = changes();
        if (!staged) return real.keys(prefix);
        return [...new Set([...real.keys(prefix), ...staged.keys()])]
          .filter((key) => key.startsWith(prefix) && (!staged.has(key) || staged.get(key) !== undefined))
          .toSorted();
      },
      flush: () => {
        if (isStaging()) this.commit();
        return real.flush();
      },
    };
  }
}
