import type { WorldEntry } from '@portalspace/catalog/entry';
import type { Entities, Place, PlacementSource, Plugin, Where } from '@portalspace/sdk';
import type { Terrain } from '@portalspace/space';
import type { TestPlayer } from './player-types.ts';

export interface TestWorldOptions {
  plugins?: Plugin[];
  /** By plugin name, what would stand under `plugin-settings` in `portalspace.yaml`. */
  settings?: Record<string, object | false>;
  /** One entry of `worlds`, such as `{ type: 'flat' }`. With none of `world`, `dats` and `terrain`, the island. */
  world?: WorldEntry;
  /** A folder of dats: short for `world: { type: 'dats', folder }`. */
  dats?: string;
  /** Replaces the ground. On its own it is the whole world, and players start at x 0, y 0. */
  terrain?: Terrain;
  /** Stands in for what has been imported or built. It needs chunks, so not a `terrain` alone. */
  placements?: PlacementSource;
  seed?: number;
}

export interface JoinOptions {
  /** Without it, where a plugin admits them, where they left, or at the spawn point. */
  at?: Where;
  /** Default `player`. */
  role?: 'player' | 'builder' | 'moderator' | 'admin';
}

export interface LogLine {
  level: 'debug' | 'info' | 'warn' | 'error';
  message: string;
  /** The plugin that it is from or about. */
  plugin?: string;
}

/** The real simulation and plugin host, without sockets or a clock. */
export interface TestWorld {
  /** What the server would have logged, oldest first. A handler that throws is an `error` here. */
  readonly logs: readonly LogLine[];
  /** As a plugin has them in `ctx.entities`. */
  readonly entities: Entities;
  /** The named places in `world.json`. */
  readonly places: ReadonlyMap<string, Place>;
  /** A name is one player for good, across restarts too. Rejects if a plugin refuses them. */
  join(name: string, options?: JoinOptions): Promise<TestPlayer>;
  /** Runs that many ticks, 30 to the second. Each waits for pending loads and paths. */
  tick(count?: number): Promise<void>;
  /** Ticks until the condition holds. Rejects after so many of the world's seconds, by default 120. */
  until(condition: () => unknown, options?: { seconds?: number }): Promise<void>;
  /** Calls a plugin's route, such as `/plugins/race/scores`. That takes one tick. */
  fetch(path: string, init?: RequestInit): Promise<Response>;
  /** Starts a plugin in place of any of its name, as saving its file does. If that rejects, the old one runs on. */
  reload(plugin: Plugin): Promise<void>;
  /** As deleting its file does. */
  unload(plugin: Pick<Plugin, 'name'>): Promise<void>;
  /** Stops the world and starts it on what it saved. Players have to join again. */
  restart(): Promise<void>;
  /** The same for the same seed and inputs. */
  hash(): string;
  close(): Promise<void>;
}
