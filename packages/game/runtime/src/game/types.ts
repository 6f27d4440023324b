import type { Logger } from '@portalspace/common';
import type { Position } from '@portalspace/space';
import type { Runtime, RuntimeOptions } from '../runtime.ts';
import type { GameStorage } from '../saving/storage.ts';

/** One entry of the settings' `worlds`, as far as it concerns the runtime. */
export interface ListedWorld {
  id: string;
  /** It is a template. Only the first world also runs as itself. */
  instanced?: boolean;
  /** The game's own plugins that run in it. Without a list, all do. */
  plugins?: readonly string[];
}

export interface WorldName {
  /** `lobby`, or `arena#3`. */
  readonly id: string;
  /** `lobby`, or `arena`. */
  readonly listedId: string;
  readonly isInstance: boolean;
}

/** A world that is running. */
export interface GameWorld extends WorldName {
  readonly runtime: Runtime;
  readonly spawn: Position;
  /** It stays awake and open until the work is over. */
  expecting<Result>(work: () => Promise<Result>): Promise<Result>;
}

export type WorldOptions = Omit<RuntimeOptions, 'id' | 'storage' | 'membership'>;

export interface GameSettings {
  /** Newcomers start in the first. */
  worlds: readonly ListedWorld[];
  log: Logger;
  /** For a test whose players are each given a place: the game starts even if nobody can stand at a spawn point. */
  needsNoSpawn?: boolean;
  /**
   * The instances of one template share chunks, so they must be given one source. At the start, each template is tried
   * as the instance `#0`, which runs no plugins and is closed at once.
   */
  optionsOf(world: WorldName): WorldOptions | Promise<WorldOptions>;
  /** It has started, and has no plugins yet. What this returns is called once the world has closed. */
  onOpen?(world: GameWorld): (() => unknown) | void;
}

export interface GameOptions extends GameSettings {
  storage: GameStorage;
}
