import type { Animations } from './animation.ts';
import type { Buildings, Materials } from './buildings.ts';
import type { Land } from './land.ts';
import type { Chat } from './chat.ts';
import type { Events } from './events.ts';
import type { Fields, FieldValues, Names } from './fields.ts';
import type { CompiledInk, InkSource } from './ink.ts';
import type { Actions, Commands } from './input.ts';
import type { ServiceKey } from './keys.ts';
import type { Outfits } from './outfits.ts';
import type { Files, Http, Log } from './outside.ts';
import type { Players } from './players.ts';
import type { Archetypes, Entities, Placements } from './spawning.ts';
import type { Migration, PluginStorage } from './storage.ts';
import type { Ui } from './ui.ts';
import type { Random, Time, Triggers, World } from './world.ts';
import type { Worlds } from './worlds.ts';

export const API_VERSION = 1;
/** Holds the stack of the call to `definePlugin`, by which a test world finds the folder of a plugin that was imported. */
export const DEFINED_AT = Symbol.for('portalspace.definedAt');

/** `ctx.services` */
export interface Services {
  /** Throws if another plugin provides it. */
  provide<Service>(key: ServiceKey<Service>, service: NoInfer<Service>): void;
  /** Throws unless it is provided by this plugin or by one of its dependencies. */
  get<Service>(key: ServiceKey<Service>): Service;
  /** The same, but `undefined` if nobody provides it. */
  find<Service>(key: ServiceKey<Service>): Service | undefined;
}

/** A plugin's way into the world. It owns whatever is made through it, and removes all of that when it ends. */
export interface PluginContext<Settings = unknown> {
  readonly log: Log;
  readonly settings: Settings;
  readonly storage: PluginStorage;
  readonly events: Events;
  readonly commands: Commands;
  readonly actions: Actions;
  readonly entities: Entities;
  readonly archetypes: Archetypes<Scope<Settings>>;
  readonly animations: Animations;
  readonly placements: Placements;
  readonly names: Names;
  readonly players: Players<Scope<Settings>>;
  readonly outfits: Outfits;
  readonly triggers: Triggers;
  readonly materials: Materials;
  readonly buildings: Buildings;
  readonly land: Land;
  readonly ui: Ui;
  readonly chat: Chat;
  readonly world: World;
  readonly worlds: Worlds;
  readonly time: Time;
  readonly random: Random;
  readonly services: Services;
  readonly files: Files;
  readonly http: Http;
  /** Compiles an Ink story on another thread, as `Stories.load` does. Rejects with the file and line of an error. */
  compileInk(source: InkSource): Promise<CompiledInk>;
  /** Aborts when this context ends. Whatever it was awaiting then rejects with the signal's reason, which is not logged. */
  readonly signal: AbortSignal;
  /** Starts work that awaits. If it fails, that is logged under the plugin's name. */
  task(work: (signal: AbortSignal) => unknown): void;
  /** Runs `code` inside the next tick, unless this context has ended by then. Use it to change the world after an `await`. */
  inTick<Result>(code: () => Result): Promise<Awaited<Result>>;
  /**
   * Runs `code` now, and returns its result. If it throws, what it changed in storage and in the world is undone, also
   * through other plugins' services and handlers, and the error is thrown on. It cannot await. Variables, and the
   * handlers, timers and scopes that it started or ended, stay as they are.
   */
  transaction<Result>(code: () => Result): Result;
  /**
   * For state that a service keeps in variables. Call it with each change: `callback` runs, last registered first, if
   * the transaction in progress throws or the handler in progress is stopped. It should only put variables back.
   */
  onUndo(callback: () => void): void;
  /**
   * State that outlasts this plugin's reloads, such as a match in progress. Every version gets the same object for a key,
   * with any members of `initial` that it lacks. It may hold maps, sets and players, and lasts until the world stops.
   */
  keep<State extends object>(key: string, initial: State): State;
  /** A child context, for a round or a visit. It ends with this one, or earlier by `dispose`. */
  scope(): Scope<Settings>;
  /** Runs when this context ends, last registered first. */
  onDispose(callback: () => unknown): void;
}

/** A child context, which `dispose` can end before its parent. */
export interface Scope<Settings = unknown> extends PluginContext<Settings> {
  dispose(): void;
}

export interface Plugin<Settings extends Fields = Fields> {
  /** Unique on the server. It labels the plugin's log lines, storage, settings and routes. */
  name: string;
  /** The version of this API that the plugin was written for. */
  apiVersion: 1;
  /** Plugins that must be running first. When one of them reloads, so does this one. */
  dependencies?: readonly string[];
  /** The same, except that this plugin also runs without them. */
  optionalDependencies?: readonly string[];
  /** Where its own files are, for a plugin that is bundled apart from them. Default: beside the file that defines it. */
  folder?: string;
  /** What the operator may set in `portalspace.yaml`. */
  settings?: Settings;
  /** Oldest first. Stored values remember how many they have been through, so only ever add to the end. */
  migrations?: readonly Migration[];
  /** If it throws or rejects, nothing that it did takes effect, and the previous version keeps running. */
  setup(ctx: PluginContext<FieldValues<Settings>>): unknown;
}

/** Gives a plugin its types. Export the result as the file's default. */
export function definePlugin<const Settings extends Fields = Record<never, never>>(plugin: Plugin<Settings>): Plugin {
  return Object.assign({ [DEFINED_AT]: new Error().stack }, plugin as unknown as Plugin);
}
