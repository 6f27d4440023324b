import type { Outcome, WalkOptions } from '@portalspace/sdk';
import type { Place } from '@portalspace/space';
import type { Engine } from '../engine.ts';

/** The walks that plugins are waiting on. */
export class Walks {
  readonly #inbox: Engine['inbox'];
  readonly #waiting = new Map<number, (outcome: Outcome) => void>();
  #started = 0;

  constructor(inbox: Engine['inbox']) {
    this.#inbox = inbox;
  }

  /** `to` is a place, or an entity's id. Returns a function that ends the walk, after which `done` is not called. */
  start(id: number, to: Place | number, options: Required<WalkOptions>, done: (outcome: Outcome) => void): () => void {
    const walk = ++this.#started;
    this.#waiting.set(walk, done);
    this.#inbox.push({ type: 'walk', id, walk, to, ...options });
    return () => {
      this.#waiting.delete(walk);
      this.#inbox.push({ type: 'endWalk', id, walk, outcome: 'interrupted' });
    };
  }

  ended(walk: number, outcome: Outcome): void {
    const done = this.#waiting.get(walk);
    this.#waiting.delete(walk);
    done?.(outcome);
  }
}
