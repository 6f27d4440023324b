import type { WorldEntry } from '@portalspace/catalog/entry';
import type {
  Entities,
  Outcome,
  PictureOptions,
  Place,
  PlacementSource,
  Plugin,
  Where,
  Worlds,
} from '@portalspace/sdk';
import type { Terrain } from '@portalspace/space';
import type { TestPlayer } from './player-types.ts';

export interface TestWorldOptions {
  /** Each is a plugin that was imported, or the path of a Lua or Fennel one: its file, or its folder. */
  plugins?: (Plugin | string | URL)[];
  /** By plugin name, what would stand under `plugin-settings` in `portalspace.yaml`. */
  settings?: Record<string, object | false>;
  /** One entry of `worlds`, such as `{ type: 'flat' }`. If no option gives a world, it is the island. */
  world?: WorldEntry;
  /** A whole game's `worlds`, by id. Players start in the first, and `plugins` run in each. */
  worlds?: Record<string, WorldEntry>;
  /**
   * A game's folder, to run as a server would: the worlds and the plugin settings in its `portalspace.yaml`, its own
   * plugins and the built-in ones. `plugins` and `settings` are added to those.
   */
  game?: string | URL;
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

/** What `world.render` gives. Colours are red, green and blue, from 0 to 255. */
export interface TestPicture {
  /** As a file would hold it. */
  readonly png: Uint8Array<ArrayBuffer>;
  readonly width: number;
  readonly height: number;
  /** Four bytes a pixel, top row first. */
  readonly rgba: Uint8Array;
  /** The colour at these shares of the width and the height, from the top left. The middle is `at(0.5, 0.5)`. */
  at(across: number, down: number): [number, number, number];
  /** The share of the pixels that are within `tolerance` of a colour in each channel. Default 24. */
  shareOf(color: readonly [number, number, number], tolerance?: number): number;
}

/** The real simulation and plugin host, without sockets or a clock. */
export interface TestWorld {
  /** What the server would have logged, oldest first. A handler that throws is an `error` here. */
  readonly logs: readonly LogLine[];
  /** As a plugin of the first world has them in `ctx.entities`. */
  readonly entities: Entities;
  /** As a plugin has them in `ctx.worlds`. */
  readonly worlds: Pick<Worlds, 'list' | 'open'>;
  /** Those of any world that is running. */
  entitiesOf(worldId: string): Entities;
  /** As `player.travel` in a plugin. It ticks for as long as that takes. */
  travel(player: TestPlayer, worldId: string, at?: Where): Promise<Outcome>;
  /** The first world's named places. */
  readonly places: ReadonlyMap<string, Place>;
  /** A name is one player for good, across restarts too. Rejects if a plugin refuses them. */
  join(name: string, options?: JoinOptions): Promise<TestPlayer>;
  /** Runs that many ticks, 30 to the second. Each waits for pending loads and paths. */
  tick(count?: number): Promise<void>;
  /** Ticks until the condition holds. Rejects after so many of the world's seconds, by default 120. */
  until(condition: () => unknown, options?: { seconds?: number }): Promise<void>;
  /** Calls a plugin's route, such as `/plugins/race/scores`. That takes one tick. */
  fetch(path: string, init?: RequestInit): Promise<Response>;
  /** As `ctx.world.render` in the first world, or in the one with the id `world`. No time passes. */
  render(options: PictureOptions & { world?: string }): Promise<TestPicture>;
  /** Starts a plugin in every world in place of any of its name, as saving its file does. If that rejects, the old one runs on. A name restarts that plugin as it is, and a script's path reads it again. */
  reload(plugin: Plugin | string): Promise<void>;
  /** As deleting its file does. */
  unload(plugin: Pick<Plugin, 'name'>): Promise<void>;
  /** Stops the world and starts it on what it saved. Players have to join again. */
  restart(): Promise<void>;
  /** The same for the same seed and inputs. */
  hash(): string;
  close(): Promise<void>;
}
