import type { Entity, Player, SpawnedEntity } from './entities.ts';
import type { EventKey } from './keys.ts';
import type { MapView } from './map.ts';
import type { Place, Point, Where } from './space.ts';
import type { Color } from './values.ts';
import type { Trigger } from './world.ts';

/** A clip has reached one of the events of a figure's tree. */
export interface AnimationEvent {
  readonly entity: Player | SpawnedEntity;
  readonly name: string;
  readonly clip: string;
}

/** Setting `cancelled` stops what was about to happen, and no later handler hears of it. */
export interface Cancellable {
  cancelled: boolean;
}

/** Someone who is about to enter the world. */
export interface Admission {
  readonly name: string;
  /** Whether they have been in this world before. */
  readonly returning: boolean;
  /** Set it to choose where they start. Otherwise they start where they left, or at the spawn point. */
  at: Where | undefined;
  can(permission: string): boolean;
  /** Turns them away, and shows them why. */
  refuse(reason: string): void;
}

/** A rigid body has struck something, at 0.4 m/s or more. */
export interface Contact {
  readonly entity: SpawnedEntity;
  /** Absent for the ground, a building or scenery. Two bodies that meet make one event, and either may be `entity`. */
  readonly other: Player | SpawnedEntity | undefined;
  readonly point: Point;
  /** How fast they were closing, in metres a second. */
  readonly speed: number;
  /** Who threw it, if that was within three seconds and it has struck nobody since. */
  readonly thrower: Player | undefined;
}

/** The engine's events, and what a handler of each is given. */
export interface EventMap {
  /** Every entity that already exists is replayed before `on` returns, so a subscriber sees each exactly once. */
  entitySpawned: Entity;
  entityRemoved: Entity;
  /** The one event whose handlers are awaited, in turn. After 5 seconds in all, the player is let in. */
  playerAdmitted: Admission;
  /** Not replayed: `ctx.players.each` covers those who are already here. */
  playerJoined: Player;
  /** Back on a new connection, in the avatar that waited. Their HUD is restored for them. */
  playerResumed: Player;
  /** The player still exists during this event. */
  playerLeft: Player;
  /** A line that is not a command. `channel` is absent if it is for everyone. A handler may change `text`, `from` and `color`. */
  chat: { readonly player: Player; readonly channel?: string; text: string; from: string; color?: Color } & Cancellable;
  /** Reach and line of sight have been checked. It comes before the entity's `onUse` handlers. */
  use: { readonly player: Player; readonly entity: Player | SpawnedEntity } & Cancellable;
  /** A player is about to be teleported. A handler may change `to`. */
  teleport: { readonly player: Player; to: Place } & Cancellable;
  /** A player fell off the world, and is now back at the spawn point. `from` is where the fall ended. */
  playerFell: { readonly player: Player; readonly from: Place };
  /** A rigid body fell off the world, and is now back where it was last put. */
  bodyFell: SpawnedEntity;
  contact: Contact;
  /** A figure has reached one of the `events` of its animation tree, such as the moment of a hit. */
  animationEvent: AnimationEvent;
  vehicleEntered: { readonly player: Player; readonly vehicle: SpawnedEntity };
  /** Whatever the cause. The vehicle may have been removed. */
  vehicleLeft: { readonly player: Player; readonly vehicle: SpawnedEntity };
  triggerEntered: { readonly player: Player; readonly trigger: Trigger };
  triggerLeft: { readonly player: Player; readonly trigger: Trigger };
  /** Every two seconds, for each world map that is open. */
  mapViewed: MapView;
  /** Thirty times a second, after everything has moved. It is given the tick's number. */
  tick: number;
}

export interface ListenOptions {
  /** Higher runs earlier. Default 0. Equals run in the order in which their plugins first loaded, then subscribed. */
  priority?: number;
}

/** `ctx.events` */
export interface Events {
  /** Returns a function that unsubscribes. A handler that throws is logged, and the others carry on. */
  on<Name extends keyof EventMap>(
    name: Name,
    handler: (event: EventMap[Name]) => unknown,
    options?: ListenOptions,
  ): () => void;
  /** The same, for an event of a plugin's own. */
  on<Event>(key: EventKey<Event>, handler: (event: Event) => unknown, options?: ListenOptions): () => void;
  /** Runs the handlers at once, and returns the event as they left it. One that extends `Cancellable` can be cancelled. */
  emit<Event>(key: EventKey<Event>, event: NoInfer<Event>): Event;
}
