// What every kind of behaviour is made into, so that any can hold any other.
import type { Agent, Status } from './agent.ts';
import type { Behaviour, BehaviourState } from './api.ts';
import { isRecord } from './checks.ts';
import type { Errands } from './errands.ts';
import type { Offers } from './offers.ts';
import type { SearchBudget } from './search-budget.ts';
import type { BehaviourServices } from './services.ts';

/** One behaviour of one entity. */
export interface Node {
  /** Takes a turn. Once it has succeeded or failed, its next starts afresh. */
  step(): Status;
  /** Stops what it is doing. It goes on from there at its next turn, unless it is to `forget`. */
  halt(forget: boolean): void;
  save(): BehaviourState;
  /** It has been halted. The state has its `do`, and nothing else in it can be relied on. */
  load(state: BehaviourState): void;
}

export interface MindServices extends BehaviourServices {
  offers: Offers;
  budget: SearchBudget;
}

/** What all of an entity's nodes share. */
export interface Actor extends Agent {
  services: MindServices;
  errands: Errands;
}

/** A behaviour that has been checked. */
export type Design = (actor: Actor) => Node;
/** Checks one that is inside another. */
export type Designer = (behaviour: Behaviour) => Design;

export function loadEach(nodes: readonly Node[], states: unknown): void {
  nodes.forEach((node, i) => {
    const state: unknown = Array.isArray(states) ? states[i] : undefined;
    if (isRecord(state) && state.do === node.save().do) node.load(state as BehaviourState);
  });
}

/** Nodes in order of urgency, of which one runs at a time. */
export class Ranking {
  readonly nodes: readonly Node[];
  /** Which of them ran in the last turn, or −1. */
  running = -1;
  readonly #errands: Errands;
  readonly #stopsAtSuccess: boolean;

  constructor(actor: Actor, designs: readonly Design[], { stopsAtSuccess = false } = {}) {
    this.nodes = designs.map((design) => design(actor));
    this.#errands = actor.errands;
    this.#stopsAtSuccess = stopsAtSuccess;
  }

  /** It has succeeded if none is running, and any has succeeded. */
  step(): Status {
    const { nodes, running: before } = this;
    const { outranked } = this.#errands;
    const depth = outranked.length;
    let result: Status = 'failure';
    let at = 0;
    if (before > 0) outranked.push(nodes[before]);
    for (; at < nodes.length; at++) {
      if (at === before && before > 0) outranked.length = depth;
      const status = nodes[at].step();
      if (status !== 'failure') result = status;
      if (status === 'running' || (status === 'success' && this.#stopsAtSuccess)) break;
    }
    if (at < before) {
      outranked.length = depth;
      nodes[before].halt(false);
    }
    this.running = result === 'running' ? at : -1;
    return result;
  }

  halt(forget: boolean): void {
    this.running = -1;
    for (const node of this.nodes) node.halt(forget);
  }

  save(): BehaviourState[] {
    return this.nodes.map((node) => node.save());
  }
}
