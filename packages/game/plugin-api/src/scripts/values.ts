// What builders' scripts store. A world's scripts share one store, in which each sees only the keys under its own id.
import { check, type Instance, type Journal, type Writes } from '@portalspace/plugin-host';
import type { PluginStorage, Values } from '@portalspace/sdk';
import { z } from 'zod';
import type { Engine } from '../engine.ts';
import { PlayerHandle } from '../entities/player.ts';
import { StagedStorage } from '../storage.ts';

interface Needs {
  engine: Engine;
  journal: Journal;
  writes: Writes;
}

/** For the world, and again for each player. */
const LIMITS = { keys: 64, bytes: 8 * 1024, worldBytes: 8 * 2 ** 20, playerBytes: 256 * 1024 };
const keySchema = z.string().min(1).max(64);

/** No id's JSON starts with another's. */
const prefixOf = (id: string): string => JSON.stringify(id);
const idIn = (key: string): string => JSON.parse(/^"(?:[^"\\]|\\.)*"/.exec(key)![0]) as string;

/** `exists` says whether the world still has the script with an id. What the others stored goes when room is needed. */
export function storageFor(needs: Needs, plugin: Instance, id: string, exists: (id: string) => boolean): PluginStorage {
  const { engine } = needs;
  // No plugin's name has a slash. Saved worlds depend on this one.
  const name = `/scripts/${engine.world.template ?? engine.world.id}`;
  const { storage } = new StagedStorage(needs, plugin, name);
  const prefix = prefixOf(id);
  /** By player, with 0 for the world. */
  const swept = new Set<number>();

  function narrow(values: Values, playerId: number): Values {
    // The size of each value is kept under the bare prefix, so that no call need search the whole store.
    const sizes = (): Map<string, number> => new Map(values.get<[string, number][]>(prefix));
    const at = (key: string): string => `${prefix} ${check(keySchema, key, 'key')}`;
    const sharedMax = playerId === 0 ? LIMITS.worldBytes : LIMITS.playerBytes;
    const isFull = (): boolean => engine.records.bytesOf(name, playerId) >= sharedMax;

    function assertSharedRoom(key: string): void {
      if (isFull() && !swept.has(playerId)) {
        swept.add(playerId);
        for (const stored of values.keys()) if (!exists(idIn(stored))) values.delete(stored);
      }
      if (isFull())
        throw new RangeError(`"${key}" cannot be stored: this world's scripts have ${sharedMax / 1024} KiB there.`);
    }

    function set(key: string, value: unknown): void {
      const [known, size] = [sizes(), at(key).length - prefix.length + engine.encodeValue(key, value).length];
      const before = known.get(key) ?? 0;
      known.set(key, size);
      if (known.size > LIMITS.keys || [...known.values()].reduce((sum, each) => sum + each) > LIMITS.bytes)
        throw new RangeError(
          `"${key}" cannot be stored: a builder's script may keep ${LIMITS.keys} keys and ${LIMITS.bytes / 1024} KiB there.`,
        );
      if (size > before) assertSharedRoom(key);
      values.set(at(key), value);
      if (size !== before) values.set(prefix, [...known]);
    }

    function remove(key: string): boolean {
      const known = sizes();
      if (!known.delete(key)) return false;
      if (known.size > 0) values.set(prefix, [...known]);
      else values.delete(prefix);
      return values.delete(at(key));
    }

    return {
      get: (key) => values.get(at(key)),
      set,
      delete: remove,
      keys: (start = '') => [...sizes().keys()].filter((key) => key.startsWith(start)).toSorted(),
      flush: () => values.flush(),
    };
  }

  return {
    ...narrow(storage, 0),
    forPlayer(player) {
      if (!(player instanceof PlayerHandle)) throw new TypeError('forPlayer needs a player who is here.');
      return narrow(storage.forPlayer(player), player.id);
    },
  };
}
