import type { GameRecords } from '@portalspace/plugin-api';
import type { PluginStorage, Values } from '@portalspace/sdk';
import type { Simulation } from '@portalspace/sim';
import type { Place, Position } from '@portalspace/space';
import type { GameSaves } from './game-saves.ts';
import type { Shelf } from './shelf.ts';

/** A game's saves as one of its worlds has them: its own values, and those of the players whom it holds. */
export class Saves {
  /** How long the world had run before tick 0. */
  readonly startAgeSeconds: number;
  readonly records: GameRecords;
  readonly #game: GameSaves;
  readonly #world: string;
  readonly #shelf: Shelf;

  constructor(game: GameSaves, world: string, sim: Simulation) {
    this.#game = game;
    this.#world = world;
    this.#shelf = game.attach(world, sim);
    this.startAgeSeconds = this.#shelf.startAgeSeconds;
    this.records = {
      // No plugin's name has a slash. Saved games depend on this one.
      valuesOf: (plugin) => this.#valuesOf(game.home, `${plugin}/game`, 0),
      bytesOf: (plugin, whose) =>
        whose === 'game'
          ? game.home.values.bytesOf(`${plugin}/game`, 0)
          : (whose === 0 ? this.#shelf : game.home).values.bytesOf(plugin, whose),
      keepsValues: () => game.keepsValues,
      withValues: (purpose, work) => game.withValues(purpose, work),
      players: () => game.home.players.ids().flatMap((id) => game.describe(id) ?? []),
      player: (id) => game.describe(id),
      holds: (id) => game.holderOf(id) === world,
    };
  }

  /** What `ctx.storage` is for the plugin of this name. */
  storageOf(plugin: string): PluginStorage {
    return {
      ...this.#valuesOf(this.#shelf, plugin, 0),
      forPlayer: (player) => {
        if (Number.isSafeInteger(player?.id) && player.id > 0)
          return this.#valuesOf(this.#game.home, plugin, player.id);
        throw new TypeError('forPlayer needs a player, or { id } of one.');
      },
    };
  }

  /** Resolves once the values of the player with this key are in memory. */
  async prepare(key: string): Promise<void> {
    const { players, values } = this.#game.home;
    const id = players.idOf(key);
    if (id !== undefined) await values.prepare(id);
  }

  /** Where the player last left this world. */
  placeOf(key: string): Place | undefined {
    return this.#shelf.players.placeOf(key);
  }

  /** The player is here, or has been until now. Returns their id. */
  record(key: string, position: Position, heading: number): number {
    const id = this.#game.handTo(this.#world, key);
    this.#shelf.players.enrol(key, id);
    this.#shelf.players.record(key, position, heading);
    return id;
  }

  /** Resolves once the game as it now stands would survive a crash. */
  commit(): Promise<void> {
    return this.#game.commit();
  }

  #assertHeld(playerId: number): void {
    if (playerId === 0 || this.records.holds(playerId)) return;
    const { name = `Player ${playerId}` } = this.#game.describe(playerId) ?? {};
    throw new Error(
      `${name}'s values are held by the world ${this.#game.holderOf(playerId)}, so ${this.#world} can only read them. ` +
        'Have the copy there change them, with ctx.worlds.send, or use ctx.worlds.storage.',
    );
  }

  #valuesOf({ values }: Shelf, plugin: string, playerId: number): Values {
    return {
      get: <T>(key: string) => values.get({ plugin, playerId, key }) as T | undefined,
      set: (key, value) => {
        this.#assertHeld(playerId);
        values.set({ plugin, playerId, key }, value);
      },
      delete: (key) => {
        this.#assertHeld(playerId);
        return values.delete({ plugin, playerId, key });
      },
      keys: (prefix = '') =>
        values
          .keys(plugin, playerId)
          .filter((key) => key.startsWith(prefix))
          .toSorted(),
      flush: () => this.#game.flush(),
    };
  }
}
