import type { Entities, Entity, Player } from './entities.ts';
import type { PluginStorage } from './storage.ts';

export const API_VERSION = 1;

/** Writes to the server's log, under the plugin's name. */
export interface Log {
  debug(message: string): void;
  info(message: string): void;
  warn(message: string): void;
  error(message: string): void;
}

export interface EventMap {
  /** Every entity that already exists is replayed before `on` returns, so a subscriber sees each exactly once. */
  entitySpawned: Entity;
  entityRemoved: Entity;
  playerJoined: Player;
  playerLeft: Player;
}

export interface Events {
  /** Returns a function that unsubscribes. A handler that throws is logged, and the others carry on. */
  on<Name extends keyof EventMap>(name: Name, handler: (event: EventMap[Name]) => unknown): () => void;
}

export interface CommandCall {
  player: Player;
  /** Everything after the command's name. */
  text: string;
}

export interface CommandDefinition {
  /** One line, shown by `/help`. */
  help: string;
  run(call: CommandCall): unknown;
}

export interface Commands {
  /** Adds `/name`, in any letter case. Returns a function that removes it. Throws if the name is taken. */
  add(name: string, definition: CommandDefinition): () => void;
}

/** A plugin's way into the world. Whatever is registered through it is removed when the plugin is unloaded. */
export interface PluginContext {
  readonly log: Log;
  readonly entities: Entities;
  readonly events: Events;
  readonly commands: Commands;
  readonly storage: PluginStorage;
  /** Runs when the plugin is unloaded, last registered first. */
  onDispose(callback: () => unknown): void;
}

export interface Plugin {
  /** Unique on the server. It labels the plugin's log lines and errors. */
  name: string;
  apiVersion: typeof API_VERSION;
  setup(ctx: PluginContext): unknown;
}

/** Gives a plugin its types. Export the result as the file's default. */
export function definePlugin(plugin: Plugin): Plugin {
  return plugin;
}
