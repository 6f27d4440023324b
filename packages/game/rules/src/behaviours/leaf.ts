// A behaviour that only says whether it takes the turn.
import type { SpawnedEntity } from 'portalspace';
import type { Blackboard, Status } from './agent.ts';
import type { BehaviourState, CustomBehaviour, Mind } from './api.ts';
import type { Actor, Node } from './node.ts';
import type { Walk, Walker } from './walker.ts';

/** One behaviour's view of the entity. */
export class BehaviourMind implements Mind {
  readonly entity: SpawnedEntity;
  readonly #blackboard: Blackboard;
  readonly #walker: Walker;
  #walk: Walk | undefined;

  constructor({ entity, blackboard, walker }: Actor) {
    this.entity = entity;
    this.#blackboard = blackboard;
    this.#walker = walker;
  }

  get home(): Mind['home'] {
    return this.#blackboard.home;
  }

  set home(home) {
    this.#blackboard.home = home;
  }

  get target(): Mind['target'] {
    return this.#blackboard.target;
  }

  set target(target) {
    this.#blackboard.target = target;
  }

  get walking(): boolean {
    return this.#walk !== undefined && this.#walk === this.#walker.current;
  }

  get outcome(): Mind['outcome'] {
    return this.#walk?.outcome;
  }

  readonly walk: Mind['walk'] = (to, options) => void (this.#walk = this.#walker.walk(to, options));
}

/** It runs while it takes the turn. When it stops doing so it has succeeded, and if it does not begin it has failed. */
export class Leaf implements Node {
  readonly #actor: Actor;
  readonly #name: string;
  readonly #mind: Mind;
  readonly #takesTurn: () => boolean;
  #isRunning = false;

  constructor(actor: Actor, name: string, behaviour: CustomBehaviour) {
    this.#actor = actor;
    this.#name = name;
    this.#mind = new BehaviourMind(actor);
    this.#takesTurn = behaviour(this.#mind);
  }

  step(): Status {
    if (this.#takesTurn()) {
      this.#isRunning = true;
      this.#actor.blackboard.isWalkWanted ||= this.#mind.walking;
      return 'running';
    }
    const hasRun = this.#isRunning;
    this.halt();
    return hasRun ? 'success' : 'failure';
  }

  halt(): void {
    this.#isRunning = false;
    if (this.#mind.walking) this.#actor.walker.stop();
  }

  save(): BehaviourState {
    return { do: this.#name };
  }

  load(): void {}
}
