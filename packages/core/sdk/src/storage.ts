import type { Player } from './entities.ts';

/**
 * Saved values, by key. What is written is read back at once, and reaches the disk within a second, together with
 * everything else that changed in the same tick.
 */
export interface Values {
  /** A copy, so changing it changes nothing until it is set again. `T` is not checked. */
  get<T = unknown>(key: string): T | undefined;
  /** Takes what JSON can hold, up to 1 MiB of it, and throws on anything else. A key has up to 256 characters. */
  set(key: string, value: unknown): void;
  /** Returns whether there was a value. */
  delete(key: string): boolean;
  /** Sorted. */
  keys(prefix?: string): string[];
  /** Resolves once everything written so far would survive a crash. While the disk is failing, it waits. */
  flush(): Promise<void>;
}

/** A plugin's own values in this world. They outlast reloads and restarts, and no other plugin sees them. */
export interface PluginStorage extends Values {
  /**
   * The plugin's values for one player, which do not count against its own limit. A player's `id` is theirs for good,
   * so `{ id }` reaches one who is away. Their values may first have to be read from the disk, while the tick waits.
   * Every world can read them, and only the one that the player is in or last left can change them.
   */
  forPlayer(player: Pick<Player, 'id'>): Values;
}

/**
 * One change to the shape of what a plugin stores. Each part is given one set of values, and skipped for a set that is
 * empty. It may run more than once, on copies, so it should change nothing else. It cannot await.
 */
export interface Migration {
  /** For `ctx.storage`, in each world. */
  world?(values: Values): void;
  /** For each player's `ctx.storage.forPlayer`, when it is next used. */
  player?(values: Values): void;
  /** For `ctx.worlds.storage`. */
  game?(values: Values): void;
}
