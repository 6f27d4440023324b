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

export type Fact = boolean | number | string;
/** Values are compared exactly. A fact that is absent counts as `false`, as 0 and as empty text. */
export type Facts = Readonly<Record<string, Fact | undefined>>;

/** What one run of an action knows and can do. Once it is interrupted, `go` and `wait` throw, which ends it quietly. */
export interface ActionMind extends Mind {
  /** The entity that offers the action, if one does. */
  readonly thing: SpawnedEntity | undefined;
  /** Whether it has had to give way. Check it after awaiting anything but `go` and `wait`. */
  readonly interrupted: boolean;
  /** Walks there, opening doors if the entity may, and says whether it arrived. */
  go(to: Where | Fighter, options?: WalkOptions): Promise<boolean>;
  wait(seconds: number): Promise<void>;
  /** Runs when the action is over, however it ends. */
  onEnd(callback: () => unknown): void;
}

/**
 * It may await. It fails by returning `false` or the outcome of a walk that did not arrive, or by throwing. If it
 * leaves a `mind.walk` under way, it lasts until that ends.
 */
export type ActionRun = (mind: ActionMind) => unknown;

export interface PlanAction {
  readonly name: string;
  /** What must be so before it. */
  readonly needs?: Facts;
  /** What is so after it. */
  readonly gives?: Facts;
  /** 0 or more, default 1. A function is asked before each search, and rules the action out with `Infinity`. */
  readonly cost?: number | ((mind: Mind) => number);
  readonly run?: ActionRun;
}

export interface Goal {
  readonly want: Facts;
  /** For the inspector and the log. Default: what it wants. */
  readonly name?: string;
  /** It counts only while these hold. */
  readonly when?: Facts;
  /** It is expected to be out of reach at times, so that is not reported. */
  readonly optional?: boolean;
}

/** An action that a thing offers. Its user reserves the thing, walks to it, and only then runs it. */
export interface Offer extends PlanAction {
  /** How many can use the thing at once, by any of its offers. A place is one thing if it is one object. Default 1. */
  readonly room?: number;
  /** Where its user stands, and with a heading, how they face. Default: beside the thing, facing it. */
  readonly at?: Where;
  /** Whether it is on offer to this mind now. */
  available?(mind: Mind): boolean;
}

/** How an entity gets to things that offer actions. */
export interface Reach {
  /** Metres, default 50. */
  range?: number;
  /** Multiplies the pace of walking. Default 1. */
  speed?: number;
}

/** Pursues the first goal that is not met and can be reached, by the cheapest series of actions. */
export interface PlanBehaviour extends Reach {
  do: 'plan';
  sense?(mind: Mind): Facts;
  /** The most urgent first. */
  goals: readonly Goal[];
  actions?: readonly PlanAction[];
  /** The names of the offers that it may use too. Each costs 0.1 more for every metre to it. */
  offers?: readonly string[];
}

/** The nodes of a behaviour tree. Each is running, and so has the turn, or else has succeeded or failed. */
export type TreeBehaviour =
  /** Runs each in turn, until one fails. */
  | { do: 'sequence'; children: readonly Behaviour[] }
  /** Runs the first that does not fail, and asks from the top on every turn. */
  | { do: 'selector'; children: readonly Behaviour[] }
  /** Runs all at once, until one fails or all have succeeded. With `race`, the first to end decides. */
  | { do: 'parallel'; children: readonly Behaviour[]; race?: boolean }
  /** Succeeds or fails at once. */
  | { do: 'condition'; check(mind: Mind): unknown }
  /** Runs its child while `check` holds, and otherwise fails. */
  | { do: 'guard'; check(mind: Mind): unknown; child: Behaviour }
  /** Swaps success and failure. */
  | { do: 'invert'; child: Behaviour }
  /** Runs its child so many times, default for ever, or until it fails. */
  | { do: 'repeat'; times?: number; child: Behaviour }
  /** Fails if its child takes longer. */
  | { do: 'timeout'; seconds: number; child: Behaviour }
  /** Fails for so long after its child has ended. */
  | { do: 'cooldown'; seconds: number; child: Behaviour }
  | { do: 'wait'; seconds: number }
  | { do: 'action'; name?: string; run: ActionRun }
  /** Uses the nearest free thing that makes this offer, or fails. */
  | ({ do: 'use'; offer: string } & Reach);

/** It is taken when all that it gives is so. */
export interface Transition {
  readonly to: string;
  when?(mind: Mind): unknown;
  /** Seconds in the state. */
  readonly after?: number;
  /** How the state's behaviours have just ended. */
  readonly on?: 'success' | 'failure';
}

export interface MachineState {
  /** The most urgent first. While none wants the turn, it passes to whatever follows the machine. */
  readonly behaviours?: readonly Behaviour[];
  /** The first that applies is taken. */
  readonly transitions?: readonly Transition[];
  enter?(mind: Mind): unknown;
  exit?(mind: Mind): unknown;
  /** Reaching it makes the machine succeed, and start again on its next turn. */
  readonly final?: boolean;
}

export interface MachineBehaviour {
  do: 'machine';
  initial: string;
  states: Readonly<Record<string, MachineState>>;
}

/** Where one behaviour has got to, with those inside it. Its times are those of `ctx.time.seconds`. */
export interface BehaviourState {
  readonly do: string;
  readonly children?: readonly BehaviourState[];
  readonly [member: string]: unknown;
}

/** All of an entity's behaviours, as data that JSON can hold. */
export interface MindState {
  readonly home: Mind['home'];
  readonly behaviours: readonly BehaviourState[];
}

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
