import type { Entity, EntityKind, EntityTraits, Player, SpawnedEntity } from './entities.ts';
import type { Fields, FieldValues } from './fields.ts';
import type { Position, Where } from './space.ts';

/** Needs a `model`, its own or its archetype's. Traits given here win over the archetype's. */
export interface SpawnOptions extends EntityTraits {
  at: Where;
  /** Compass degrees. Default: that of `at`, else north. */
  heading?: number;
  archetype?: string;
  props?: Readonly<Record<string, unknown>>;
  /**
   * Saves the entity under this key of the plugin's, so that its position and `data` outlast reloads and restarts.
   * Spawning with the key again never makes a second one; if `at` has changed, it moves there.
   */
  key?: string;
}

/** Every part that is given must match. */
export interface EntityQuery<Kind extends EntityKind = EntityKind> {
  kind?: Kind;
  tag?: string;
  archetype?: string;
  /** Sorts the result nearest first, and leaves out what is in another dungeon. */
  near?: Position;
  /** Metres from `near`. */
  within?: number;
}

/** `ctx.entities` */
export interface Entities {
  /** Players, spawned entities, buildings and objects. */
  readonly count: number;
  all(): IterableIterator<Entity>;
  get(id: number): Entity | undefined;
  find<Kind extends EntityKind>(query: EntityQuery<Kind>): (Entity & { kind: Kind })[];
  /** The handle works at once. Without a `key`, the entity is removed when this context ends. */
  spawn(options: SpawnOptions): SpawnedEntity;
  /** Runs when a player uses an entity that has a `prompt`, from within reach and sight. Returns a function that undoes this. */
  onUse(entity: Player | SpawnedEntity<unknown>, handler: (player: Player) => unknown): () => void;
}

/** A kind of entity, which any plugin can spawn and any placement can name. */
export interface Archetype<Props extends Fields, Context> {
  props?: Props;
  traits?: EntityTraits | ((props: FieldValues<Props>) => EntityTraits);
  /** Runs for each entity as it is spawned, with a scope that ends when it is removed. */
  setup?(entity: SpawnedEntity<FieldValues<Props>>, scope: Context): unknown;
  /** Lets another plugin add an archetype of the same name, which is then used in its place. */
  fallback?: boolean;
}

/** `ctx.archetypes` */
export interface Archetypes<Context> {
  /** Its entities last no longer than it does. Returns a function that removes it. Throws if the name is taken. */
  add<const Props extends Fields>(name: string, archetype: Archetype<Props, Context>): () => void;
  /** Whether this plugin can spawn it: it is its own, or that of a dependency which is running. */
  has(name: string): boolean;
}

/** An entity that exists while its chunk is loaded and its archetype is known. Otherwise it costs nothing. */
export interface Placement {
  /** Unique among this plugin's placements. */
  key: string;
  archetype: string;
  position: Where;
  props?: Readonly<Record<string, unknown>>;
  /** These win over the archetype's. */
  traits?: EntityTraits;
}

/** `ctx.placements` */
export interface Placements {
  /** Returns a function that removes it. */
  add(placement: Placement): () => void;
}

/** A placement that no plugin made: one that was imported, or that a builder has put down. */
export interface StoredPlacement {
  /** Unique in the world, and the same from one import to the next. */
  key: string;
  /** While no plugin provides it, a placement that has a `model` trait stands there as a plain model. */
  archetype: string;
  position: Position & { readonly heading?: number };
  props?: Readonly<Record<string, unknown>>;
  /** These win over the archetype's. */
  traits?: EntityTraits;
  /** It runs while the placement is alive, if its source has `scripts`. */
  script?: BuilderScript;
  /** Makes it the piece with this index in one copy of a prefab that has a script. */
  part?: { prefab: string; copy: string; piece: number };
}

/** A script that a builder has given to a thing, a prefab or a world. */
export interface BuilderScript {
  language: 'lua' | 'fennel';
  code: string;
  /** The id of the account that last saved it. */
  author?: string;
  /** When that was, in ISO 8601. */
  savedAt?: string;
}

/** All of a world's scripts, loaded or not. */
export interface ScriptList {
  world?: BuilderScript;
  /** The keys of the placements that have one. */
  things: readonly string[];
  /** Each copy has its id, and how many pieces it has. */
  prefabs: readonly { name: string; script: BuilderScript; copies: readonly (readonly [string, number])[] }[];
}

/** Where builders' scripts are kept. */
export interface ScriptSource {
  /** It is asked on each tick, and returns the same object until something changes. */
  list(): ScriptList;
  /** Why a script may not run at present. */
  objectionTo?(script: BuilderScript): string | undefined;
  /** How many may run at once in all the worlds of this process. Default 2,000. */
  runningMax?: number;
  /** Where Fennel's compiler is looked for. */
  pluginsFolder?: string;
}

/** Where stored placements are kept. */
export interface PlacementSource {
  /** Those in the chunk with this key, which is 0xXXYY in a world of dats. It is asked each time the chunk loads. */
  load(chunk: number): Promise<readonly StoredPlacement[]>;
  /** Without it, no builder's script runs. */
  readonly scripts?: ScriptSource;
}
