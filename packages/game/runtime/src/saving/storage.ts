import type { Place } from '@portalspace/space';

export interface SavedPlayer {
  /** Their `Identity.key`. */
  key: string;
  /** Their entity's id, in every world of the game. */
  id: number;
  /** Absent for one who has been only in the game's other worlds. */
  place: Place | undefined;
  /** In a game's home world: the other world that they are in or last left, not counting instances. */
  lastWorld?: string;
}

export interface SavedValue {
  plugin: string;
  /** 0 for a value that belongs to no player. */
  playerId: number;
  key: string;
  /** Absent for a value that has been deleted. */
  json: string | undefined;
}

/** A world as it stood between two ticks. A commit holds what has changed since the last. */
export interface Save {
  /** How long the world has run in all. */
  ageSeconds: number;
  /** Written when they first arrive, and whenever they leave. */
  players: SavedPlayer[];
  /** Where everyone in the world is, packed, so that a thousand moving players cost one row. It replaces the last. */
  crowd: Float64Array;
  values: SavedValue[];
}

/** All of a world but its players' values. */
export interface LoadedWorld extends Save {
  /** The highest player id that has a value, or 0. */
  lastOwnerId: number;
}

/** Where one world is kept. */
export interface WorldStorage {
  load(): LoadedWorld;
  /** Every plugin's values for one player, as of the last commit that resolved or a later one. */
  fetchPlayer(playerId: number): Promise<SavedValue[]>;
  /** The same, while the caller's thread waits. */
  readPlayer(playerId: number): SavedValue[];
  /** Writes all of it or none. Resolves once it would survive a crash, however many tries that takes. */
  commit(changes: Save): Promise<void>;
}

/** Where a game's worlds are kept. Commits that are made to them in one go, with no `await` between, are written all or none. */
export interface GameStorage {
  /** The world under which the players' ids and values are saved, and the game's own values. It need not be running. */
  readonly home: string;
  /** By id, the home world among them. */
  readonly worlds: ReadonlyMap<string, WorldStorage>;
  /** The name of the player with this key, unless their account is gone. */
  nameOf(key: string): string | undefined;
}

/** Keeps a game for as long as the object lives. A player's key is their name. */
export const createMemoryGameStorage = (ids: readonly string[]): GameStorage => ({
  home: ids[0],
  worlds: new Map(ids.map((id) => [id, createMemoryStorage()])),
  nameOf: (key) => key,
});

/** Keeps a world for as long as the object lives. Give it to a second runtime to restart that world. */
export function createMemoryStorage(): WorldStorage {
  const players = new Map<string, SavedPlayer>();
  const values = new Map<number, Map<string, SavedValue>>();
  let last: Pick<Save, 'ageSeconds' | 'crowd'> = { ageSeconds: 0, crowd: new Float64Array() };
  const readPlayer = (playerId: number): SavedValue[] => [...(values.get(playerId)?.values() ?? [])];
  return {
    load: () => ({
      ...last,
      players: [...players.values()],
      values: readPlayer(0),
      lastOwnerId: [...values.keys()].reduce((a, b) => Math.max(a, b), 0),
    }),
    fetchPlayer: (playerId) => Promise.resolve(readPlayer(playerId)),
    readPlayer,
    commit(changes) {
      last = changes;
      for (const player of changes.players) players.set(player.key, player);
      for (const value of changes.values) {
        const owned = values.get(value.playerId) ?? new Map<string, SavedValue>();
        const address = JSON.stringify([value.plugin, value.key]);
        if (value.json === undefined) owned.delete(address);
        else owned.set(address, value);
        values.set(value.playerId, owned);
      }
      return Promise.resolve();
    },
  };
}
