// A script may store less than a trusted plugin. Undoing a change goes beneath this, so it is never refused.
import type { Limits, Owner } from '@portalspace/plugin-host';
import type { PluginStorage, Values } from '@portalspace/sdk';
import type { Engine } from './engine.ts';
import type { SavedEntities } from './entities/saved.ts';

export interface Stores {
  storage: PluginStorage;
  gameValues: Values;
  saved: Pick<SavedEntities, 'spawn'>;
}

/** About what the store counts for a value beyond its key and its JSON. */
const VALUE_OVERHEAD_BYTES = 100;
const encoder = new TextEncoder();

const refusal = (what: string, limit: keyof Limits, limits: Limits): RangeError =>
  new RangeError(
    `${what}: a script may keep ${limits[limit]} KiB there. Delete something, or ask for a higher "${limit}" limit.`,
  );

export function limitStores(
  engine: Pick<Engine, 'records' | 'encodeValue'>,
  { plugin, quota }: Owner,
  stores: Stores,
): Stores {
  if (!quota) return stores;
  const { limits } = quota.rights;
  const { storage, gameValues, saved } = stores;
  /** What a setup writes is not in the store yet. */
  const staged = new Map<number | 'game', number>();
  const sizeOf = (key: string, value: unknown): number =>
    value === undefined ? 0 : VALUE_OVERHEAD_BYTES + encoder.encode(key + engine.encodeValue(key, value)).length;

  function limited(values: Values, whose: number | 'game'): Values {
    const limit = whose === 0 || whose === 'game' ? 'storageKiB' : 'playerStorageKiB';
    function set(key: string, value: unknown): void {
      const isStaged = plugin.state === 'starting' && whose !== 'game';
      const used = engine.records.bytesOf(plugin.name, whose) + (isStaged ? (staged.get(whose) ?? 0) : 0);
      const [size, room] = [sizeOf(key, value), limits[limit] * 1024 - used];
      const growth = isStaged || size > room ? size - sizeOf(key, values.get(key)) : size;
      if (growth > 0 && growth > room) throw refusal(`"${key}" cannot be stored`, limit, limits);
      values.set(key, value);
      if (isStaged) staged.set(whose, (staged.get(whose) ?? 0) + Math.max(0, growth));
    }
    return { ...values, set };
  }

  return {
    storage: { ...limited(storage, 0), forPlayer: (player) => limited(storage.forPlayer(player), player.id) },
    gameValues: limited(gameValues, 'game'),
    saved: {
      spawn(options) {
        if (engine.records.bytesOf(`${plugin.name}/entities`, 0) <= limits.storageKiB * 1024)
          return saved.spawn(options);
        throw refusal('No more entities can be saved', 'storageKiB', limits);
      },
    },
  };
}
