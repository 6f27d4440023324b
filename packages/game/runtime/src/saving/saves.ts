import { TICKS_PER_SECOND } from '@portalspace/protocol';
import type { PluginStorage, Values } from '@portalspace/sdk';
import { playerSlots, type Simulation } from '@portalspace/sim';
import { packCrowd, SavedPlayers } from './players.ts';
import type { WorldStorage } from './storage.ts';
import { SavedValues } from './values.ts';

/** A third of the second that a crash may lose. The rest is for the disk, and for ticks that run late. */
const COMMIT_PERIOD_TICKS = TICKS_PER_SECOND / 3;
/** An empty world changes only its clock, which is not worth keeping a disk busy for. */
const IDLE_PERIOD_TICKS = 60 * TICKS_PER_SECOND;
/** Each waiting `flush` holds on to its caller, so beyond this many they are rejected. */
export const WAITING_FLUSHES_MAX = 50_000;
/** No plugin's name has a slash. */
const LAST_PLAYER_ID = { plugin: '/saves', playerId: 0, key: 'lastPlayerId' };

/**
 * What a world keeps. A commit is gathered between ticks and takes every change so far, so it never holds part of a
 * tick. One is written at a time, and what changes meanwhile goes into the next.
 */
export class Saves {
  readonly players: SavedPlayers;
  /** How long the world had run before tick 0. */
  readonly startAgeSeconds: number;
  readonly #sim: Simulation;
  readonly #storage: WorldStorage;
  readonly #values: SavedValues;
  #latest = Promise.resolve();
  #latestIsGathered = true;
  #waitingFlushes = 0;

  constructor(sim: Simulation, storage: WorldStorage) {
    const saved = storage.load();
    this.#sim = sim;
    this.#storage = storage;
    this.#values = new SavedValues(saved, storage, (playerId) => sim.slots.has(playerId));
    this.players = new SavedPlayers(saved, this.#values.get(LAST_PLAYER_ID) as number | undefined);
    this.startAgeSeconds = saved.ageSeconds;
  }

  /** What `ctx.storage` is for the plugin of this name. */
  storageOf(plugin: string): PluginStorage {
    return {
      ...this.#valuesOf(plugin, 0),
      forPlayer: (player) => {
        if (Number.isSafeInteger(player?.id) && player.id > 0) return this.#valuesOf(plugin, player.id);
        throw new TypeError('forPlayer needs a player, or { id } of one.');
      },
    };
  }

  /** Resolves once the values of the player with this key are in memory. */
  async prepare(key: string): Promise<void> {
    const id = this.players.idOf(key);
    if (id !== undefined) await this.#values.prepare(id);
  }

  /** For a player who is away, and whose rows the store is deleting: no later commit brings any back. */
  forget(key: string): void {
    const id = this.players.idOf(key);
    if (id === undefined) return;
    this.players.forget(key);
    this.#values.forget(id);
    this.#values.set(LAST_PLAYER_ID, this.players.lastId);
  }

  /** Call once a tick. */
  update(): void {
    const { tick } = this.#sim;
    if (tick % COMMIT_PERIOD_TICKS !== 0) return;
    const isActive = this.#values.hasChanges || this.players.hasChanges || playerSlots(this.#sim).length > 0;
    if (isActive || tick % IDLE_PERIOD_TICKS === 0) void this.commit();
  }

  /** Resolves once the world as it now stands would survive a crash. */
  commit(): Promise<void> {
    if (!this.#latestIsGathered) return this.#latest;
    this.#latestIsGathered = false;
    // A promise's callback never runs inside a tick, even when this was called from one.
    return (this.#latest = this.#latest.then(() => {
      this.#latestIsGathered = true;
      return this.#storage.commit({
        ageSeconds: this.startAgeSeconds + this.#sim.tick / TICKS_PER_SECOND,
        players: this.players.takeChanges(),
        crowd: packCrowd(this.#sim),
        values: this.#values.takeChanges(),
      });
    }));
  }

  async #flush(): Promise<void> {
    if (this.#waitingFlushes >= WAITING_FLUSHES_MAX)
      throw new RangeError(`${WAITING_FLUSHES_MAX} calls of flush are already waiting for the disk.`);
    this.#waitingFlushes++;
    await this.commit();
    this.#waitingFlushes--;
  }

  #valuesOf(plugin: string, playerId: number): Values {
    const values = this.#values;
    return {
      get: <T>(key: string) => values.get({ plugin, playerId, key }) as T | undefined,
      set: (key, value) => values.set({ plugin, playerId, key }, value),
      delete: (key) => values.delete({ plugin, playerId, key }),
      keys: (prefix = '') =>
        values
          .keys(plugin, playerId)
          .filter((key) => key.startsWith(prefix))
          .toSorted(),
      flush: () => this.#flush(),
    };
  }
}
