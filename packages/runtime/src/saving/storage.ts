import type { Place } from '@portalspace/world';

export interface SavedPlayer {
  /** Their `Identity.key`. */
  key: string;
  /** Their entity's id in this world. */
  id: number;
  place: Place;
}

export interface SavedValue {
  plugin: string;
  /** 0 for a value that belongs to no player. */
  playerId: number;
  key: string;
  /** Absent for a value that has been deleted. */
  json: string | undefined;
}

/** A world as it stood between two ticks: all of it when loaded, and in a commit what has changed since the last. */
export interface Save {
  /** How long the world has run in all. */
  ageSeconds: number;
  /** Written when they first arrive, and whenever they leave. */
  players: SavedPlayer[];
  /** Where everyone in the world is, packed, so that a thousand moving players cost one row. It replaces the last. */
  crowd: Float64Array;
  values: SavedValue[];
}

/** Where one world is kept. */
export interface WorldStorage {
  load(): Save;
  /** Writes all of it or none. Resolves once it would survive a crash, however many tries that takes. */
  commit(changes: Save): Promise<void>;
}

/** Keeps a world for as long as the object lives. Give it to a second runtime to restart that world. */
export function createMemoryStorage(): WorldStorage {
  const players = new Map<string, SavedPlayer>();
  const values = new Map<string, SavedValue>();
  let last: Pick<Save, 'ageSeconds' | 'crowd'> = { ageSeconds: 0, crowd: new Float64Array() };
  return {
    load: () => ({ ...last, players: [...players.values()], values: [...values.values()] }),
    commit(changes) {
      last = changes;
      for (const player of changes.players) players.set(player.key, player);
      for (const value of changes.values) {
        const address = JSON.stringify([value.plugin, value.playerId, value.key]);
        if (value.json === undefined) values.delete(address);
        else values.set(address, value);
      }
      return Promise.resolve();
    },
  };
}
