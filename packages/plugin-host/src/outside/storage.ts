import type { PluginStorage, Values } from '@portalspace/sdk';
import { Gone } from '../core/errors.ts';
import type { Instance } from '../core/instance.ts';

/** A plugin's storage. What it writes while starting is kept aside until `commit`, so that a failed setup writes nothing. */
export class StagedStorage {
  readonly storage: PluginStorage;
  readonly #plugin: Instance;
  /** By player, with 0 for the plugin's own. A staged `undefined` is a deletion. */
  readonly #staged = new Map<number, { real: Values; changes: Map<string, unknown> }>();

  constructor(plugin: Instance, real: PluginStorage) {
    this.#plugin = plugin;
    this.storage = {
      ...this.#wrap(0, real),
      forPlayer: (player) => {
        const values = real.forPlayer(player);
        return this.#wrap(player.id, values);
      },
    };
  }

  commit(): void {
    for (const { real, changes } of this.#staged.values()) {
      for (const [key, value] of changes) {
        if (value === undefined) real.delete(key);
        else real.set(key, value);
      }
    }
    this.#staged.clear();
  }

  #wrap(id: number, real: Values): Values {
    const plugin = this.#plugin;
    const changes = (): Map<string, unknown> | undefined => this.#staged.get(id)?.changes;
    const get = <T>(key: string): T | undefined =>
      changes()?.has(key) ? (structuredClone(changes()!.get(key)) as T) : real.get<T>(key);
    const stage = (key: string, value: unknown): void =>
      void this.#staged.set(id, { real, changes: (changes() ?? new Map<string, unknown>()).set(key, value) });
    const isStaging = (): boolean => {
      if (plugin.state !== 'stopped') return plugin.state === 'starting';
      throw new Gone(`Plugin ${plugin.name} has been unloaded, so it can store nothing more.`);
    };
    return {
      get,
      set: (key, value) => (isStaging() ? stage(key, tryOut(real, key, value)) : real.set(key, value)),
      delete(key) {
        if (!isStaging()) return real.delete(key);
        const existed = get(key) !== undefined;
        stage(key, undefined);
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
        // A setup that asks for its writes to be safe gets that, whatever becomes of it.
        if (plugin.state === 'starting') this.commit();
        return real.flush();
      },
    };
  }
}

/** Throws if the store would refuse the value, and otherwise returns the copy that it would keep. */
function tryOut(real: Values, key: string, value: unknown): unknown {
  const before = real.get(key);
  real.set(key, value);
  const copy = real.get(key);
  if (before === undefined) real.delete(key);
  else real.set(key, before);
  return copy;
}
