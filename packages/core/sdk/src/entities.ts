import type { AnimateOptions, AnimationValues } from './animation.ts';
import type { DataKey } from './keys.ts';
import type { Outcome, Point, Position, Rotation, Where } from './space.ts';
import type { GivenTraits, PLAYER_TRAITS, SHARED_TRAITS, SPAWNED_TRAITS } from './traits.ts';
import type { Color } from './values.ts';

/** `building` and `object` are the read-only contents of loaded chunks. */
export type EntityKind = 'player' | 'spawned' | 'building' | 'object';

/** Something in the world. Testing its `kind` narrows the type. */
export type Entity = Player | SpawnedEntity | StaticEntity;

/** What every entity has. These are always current, and keep their last values once it is removed. */
export interface EntityBase {
  /** Never used for anything else. A building, an object or a player that comes back has the same id again. */
  readonly id: number;
  readonly kind: EntityKind;
  /** Empty for buildings and objects. */
  readonly name: string;
  readonly model: string;
  /** Of its feet. */
  readonly position: Position;
  readonly rotation: Rotation;
  /** Compass degrees. */
  readonly heading: number;
  /** False once it is removed. Changing it then throws an error that names it. */
  readonly exists: boolean;
  hasTag(tag: string): boolean;
}

/** A building or an object that is part of the map. */
export interface StaticEntity extends EntityBase {
  readonly kind: 'building' | 'object';
}

/** Typed values that any plugin can keep on an entity. Clients never see them. A saved entity's must fit in JSON. */
export interface EntityData {
  get<Value>(key: DataKey<Value>): Value | undefined;
  /** `undefined` removes it. */
  set<Value>(key: DataKey<Value>, value: Value | undefined): void;
}

/** What players and spawned entities share. */
export interface LiveEntity extends EntityBase {
  readonly data: EntityData;
  /** In metres a second, as of the last tick. Someone in a seat has their vehicle's. On a platform it leaves out the platform's. */
  readonly velocity: Point;
  /** Plays a motion once: `attack`, `shoot`, `hurt`, `wave`, a clip of a `.glb`, or a command of its motion table. If its tree has a trigger of that name, it fires that. */
  animate(animation: string, options?: AnimateOptions): void;
  /** The parameters of its `animationTree` that have been set. */
  readonly parameters: AnimationValues;
  /** Changes those that are given. `true` fires a trigger, and a number is held to its range. */
  setParameters(values: AnimationValues): void;
  /** Adds a velocity of up to 100 m/s. A part that is left out is 0. Walls stop it, and the ground slows it. */
  push(velocity: Partial<Point>): void;
  /** For one player, overrides the `hidden` trait until they leave. */
  setVisible(player: Player, visible: boolean): void;
  isVisibleTo(player: Player): boolean;
}

/** Someone in the world. To change how they look or move, see `ctx.players.set`. */
export interface Player extends LiveEntity {
  readonly kind: 'player';
  /** What all plugins together have set. */
  readonly traits: Readonly<PlayerTraits>;
  /** False while their link is down. The avatar waits 15 seconds for them. */
  readonly connected: boolean;
  /**
   * False while their page is loading, after a join, a reconnect or a teleport. Moving or acting makes it true, and so
   * do two minutes. Bots and test players are always ready.
   */
  readonly ready: boolean;
  /** Whether they are in water that is too deep to stand in. */
  readonly swimming: boolean;
  /** Whether their role grants this: `chat`, `build`, `invite`, `moderate`, or a role's name. Any other permission is for admins. */
  can(permission: string): boolean;
  /** Shows a line of plain text in their chat. Does nothing once they have left. */
  tell(text: string, options?: TellOptions): void;
  /** The one that they are in. */
  readonly vehicle: SpawnedEntity | undefined;
  /** Their seat in it. The driver's is 0. */
  readonly seat: number | undefined;
  /** Seats them from any distance, in that seat or the first that is free. False if there is no room. */
  enter(vehicle: SpawnedEntity<unknown>, seat?: number): boolean;
  /** Puts them on a safe spot beside their vehicle, if they are in one. */
  exit(): void;
  /** Loads the destination, then puts them on the nearest spot where they fit. */
  teleport(to: Where): Promise<Outcome>;
  /**
   * Takes them to another world, with their pack and their values: to `at`, or else its spawn point. They leave this one,
   * so this handle no longer `exists`. It is `unreachable` if there is no such world or place, and `interrupted` if they
   * leave, are sent elsewhere first, or are refused there.
   */
  travel(worldId: string, at?: Where): Promise<Outcome>;
}

/** How a line of chat shows. */
export interface TellOptions {
  /** The sender. A line from a player who is muted is not sent. */
  from?: string | Player;
  /** Of the sender's name, or without a sender, of the text. */
  color?: Color;
}

/** The keys that a player would hold. A field that is left out is 0 or false, except `heading`, which stays as it is. */
export interface Steering {
  /** −1 to 1. */
  forward?: number;
  /** −1 to 1; positive is to the right. */
  strafe?: number;
  /** Compass degrees. */
  heading?: number;
  run?: boolean;
  jump?: boolean;
}

export interface WalkOptions {
  /** Default false. */
  run?: boolean;
  /** Multiplies the pace. Default 1. */
  speed?: number;
  /** How near to the target is near enough, in metres. Default 0.5. */
  within?: number;
}

/** An entity that a plugin has spawned. It stays exactly where it is put, even in the air, until it is moved or given a `body`. */
export interface SpawnedEntity<Props = Readonly<Record<string, unknown>>> extends LiveEntity {
  readonly kind: 'spawned';
  readonly archetype: string | undefined;
  /** Of a saved entity, or of the placement that it came from. */
  readonly key: string | undefined;
  /** Checked against its archetype's fields. */
  readonly props: Props;
  readonly traits: Readonly<EntityTraits>;
  /** Changes the traits that are given, for everyone who sees it now or later. */
  set(traits: EntityTraits): void;
  /** A rigid body that has a `thrower` leaves them untouched, and strikes other people where the thrower saw them. */
  push(velocity: Partial<Point>, options?: { thrower?: Player }): void;
  /** Puts it there at once. A rigid body is then upright and still. */
  teleport(to: Where): void;
  /** Glides there in a straight line, through whatever is in the way. */
  moveTo(to: Where, options: { seconds: number }): Promise<Outcome>;
  /** Finds a way there on foot. If it is given an entity, it follows until it has caught up. */
  walkTo(to: Where | Player | SpawnedEntity<unknown>, options?: WalkOptions): Promise<Outcome>;
  /**
   * Moves as a player who holds these keys would, with no path, until another move or `stop`. It pauses while no player
   * is within some hundreds of metres.
   */
  steer(steering: Steering): void;
  /** Ends a glide, a walk, steering or a root motion. */
  stop(): void;
  /** Turns to a compass heading, or towards a point. */
  face(towards: number | Point): void;
  /** A saved entity is forgotten too. Removing it again does nothing. */
  remove(): void;
}

/** What players and spawned entities can both be given. Setting one to `undefined` takes it away. */
export interface Traits extends GivenTraits<typeof SHARED_TRAITS, Player | SpawnedEntity> {}

/** What a spawned entity can be given. */
export interface EntityTraits extends Traits, GivenTraits<typeof SPAWNED_TRAITS, Player | SpawnedEntity> {}

/** What a player can be given. Their client's prediction follows all of it. */
export interface PlayerTraits extends Traits, GivenTraits<typeof PLAYER_TRAITS, Player | SpawnedEntity> {}
