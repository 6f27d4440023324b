import {
  defineService,
  type Outcome,
  type PluginContext,
  type Position,
  type SpawnedEntity,
  type WalkOptions,
  type Where,
} from 'portalspace';
import type { Fighter } from '../combat/api.ts';
import type { MachineBehaviour, MindState, Offer, PlanBehaviour, TreeBehaviour } from './minds.ts';

/** What one behaviour knows and can do. `home` and `target` are shared by all of the entity's behaviours. */
export interface Mind {
  readonly entity: SpawnedEntity;
  /** At first, where it was spawned. */
  home: Position;
  /** Whom it is fighting or fleeing. Being hurt sets it, and it is forgotten when they die or are 60 m away. */
  target: Fighter | undefined;
  /** Whether this behaviour's own walk is under way. It ends when another behaviour takes a turn. */
  readonly walking: boolean;
  /** How this behaviour's last walk ended. */
  readonly outcome: Outcome | undefined;
  walk(to: Where | Fighter, options?: WalkOptions): void;
}

/** Runs once for each entity. What it returns is asked five times a second, and says whether it takes the turn. */
export type CustomBehaviour = (mind: Mind) => () => boolean;

/** Where to be from an hour of the day, 0 to 24, until the next stop's. */
export interface Stop {
  readonly hour: number;
  readonly at: Where;
}

/** Each `speed` multiplies a player's pace: that of walking for `wander`, `patrol` and `routine`, else of running. */
export type Behaviour =
  /** Stands, and turns to a player who comes within `notice` metres, default 0. */
  | { do: 'idle'; notice?: number }
  /** Strolls within `radius` metres of home, default 5. In its pauses, of about 4 s, the next behaviour has the turn. */
  | { do: 'wander'; radius?: number; pauseSeconds?: number; speed?: number }
  /** Walks a route, round and round. */
  | { do: 'patrol'; route: readonly Where[]; pauseSeconds?: number; speed?: number }
  /** Runs after its target. With none, it takes the nearest player whom it sees within `sight` metres, default 10. */
  | { do: 'chase'; sight?: number; speed?: number }
  /** Strikes its target while that is in range. */
  | { do: 'attack' }
  /** Runs from its target while it has no more than the share `below` of its health, default 1. */
  | { do: 'flee'; below?: number; speed?: number }
  /** Once it is `beyond` so many metres from home, default 25, it gives up its target, runs back and is healed. */
  | { do: 'returnHome'; beyond?: number; speed?: number }
  /**
   * Starts at the stop for this time of day, and walks to each later one, which becomes its home. With `leash`, it walks
   * to the first too, and goes back whenever it is more than so many metres away.
   */
  | { do: 'routine'; stops: readonly Stop[]; speed?: number; leash?: number }
  | PlanBehaviour
  | TreeBehaviour
  | MachineBehaviour
  | CustomBehaviour;

export interface Behaviours {
  /**
   * Moves an entity until `owner` ends. On each turn the first behaviour in the list that wants it gets it. None does
   * while the entity is dead, or no player is within 150 m. With `opensDoors` it lets itself in and out of houses.
   */
  start(
    owner: PluginContext,
    entity: SpawnedEntity,
    behaviours: readonly Behaviour[],
    options?: { opensDoors?: boolean },
  ): void;
  /** Makes an entity or a place offer an action, until `owner` ends or the entity is removed. */
  offer(owner: PluginContext, thing: SpawnedEntity | Where, offer: Offer): void;
  /** Those who have reserved an entity by one of its offers. */
  usersOf(thing: SpawnedEntity): SpawnedEntity[];
  /** A copy of where its plans, trees and machines have got to. Nothing if it has no behaviours. */
  stateOf(entity: SpawnedEntity): MindState | undefined;
  /**
   * Puts an entity's behaviours back in a state from `stateOf`. An action that was under way starts again, and so does
   * any part that the state no longer fits.
   */
  restore(entity: SpawnedEntity, state: MindState): void;
}
export const Behaviours = defineService<Behaviours>('behaviours');
