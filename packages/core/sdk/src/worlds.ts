import type { EventKey } from './keys.ts';

/** A world of the game that is running. */
export interface RunningWorld {
  readonly id: string;
  /** For an instance, the id of the world that it was opened from. */
  readonly template: string | undefined;
  /** How many are in it. */
  readonly players: number;
}

/** Someone who has played this game, wherever they are now. `ctx.storage.forPlayer` takes one. */
export interface KnownPlayer {
  /** The same in every world, and theirs for good. */
  readonly id: number;
  readonly name: string;
  /** The world that they are in or last left, which is the only one that may change their values. */
  readonly world: string;
  /** Whether they are in it now. */
  readonly online: boolean;
}

/**
 * `ctx.worlds.storage`: a plugin's values for the whole game, which its copies in every world share. Each call is atomic,
 * and `ctx.transaction` does not undo it. Keys and values are as in `ctx.storage`, and a bad one rejects.
 */
export interface GameValues {
  get<T = unknown>(key: string): Promise<T | undefined>;
  set(key: string, value: unknown): Promise<void>;
  /** Resolves with whether there was a value. */
  delete(key: string): Promise<boolean>;
  /** Stores what `change` makes of the value, and resolves with that. `undefined` deletes it. `change` cannot await. */
  update<T>(key: string, change: (value: T | undefined) => T): Promise<T>;
  /** Adds to a number, which starts at 0, and resolves with the sum. By default it adds 1. */
  increment(key: string, by?: number): Promise<number>;
  /** Sorted. */
  keys(prefix?: string): Promise<string[]>;
  /** The highest numbers under keys with this prefix, by default 10 of them. The keys are given without the prefix. */
  top(prefix: string, count?: number, options?: { lowest?: boolean }): Promise<{ key: string; value: number }[]>;
  /** Resolves once everything written so far would survive a crash. */
  flush(): Promise<void>;
}

/** `ctx.worlds`: the game's other worlds. Each runs its own copy of each plugin. */
export interface Worlds {
  /** The ids of the worlds that are `instanced`. */
  readonly templates: readonly string[];
  readonly storage: GameValues;
  /** The settings' worlds in their order, and then the instances, oldest first. */
  list(): RunningWorld[];
  /**
   * Opens a new instance of a template, and resolves once its plugins run. It closes 20 seconds after it empties, or
   * after a minute if nobody comes. Rejects for a world that is no template, and when 500 instances are open.
   */
  open(template: string): Promise<{ id: string }>;
  /** Sends an instance's players back to the worlds that they came from, and closes it. Resolves with whether it was open. */
  close(id: string): Promise<boolean>;
  /** Sends an event, as JSON, to this plugin's copy in the world `to`, or in every other world. It arrives by the next tick, or on another node of a cluster after the next commit. */
  send<Event>(key: EventKey<Event>, event: NoInfer<Event>, to?: string): void;
  /** Hears what this plugin's copies `send`, even while nobody is in this world. Returns a function that unsubscribes. */
  on<Event>(key: EventKey<Event>, handler: (event: Event, from: string) => unknown): () => void;
}
