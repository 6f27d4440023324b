import type { Link } from '@portalspace/runtime';
import type { Failure } from './decision.ts';

export interface Spectator {
  /** Counts up from 1 at each start. */
  number: number;
  since: number;
  /** The code that they came in by, in an invite-only world. */
  invite: string | undefined;
}

interface Watch extends Spectator {
  link: Link;
  /** Why they may no longer watch, if so. */
  check(): Failure | undefined;
}

/** An invite expires without anybody's doing. */
const REVIEW_PERIOD_MS = 1000;

/** Those who watch with no name. Having no account, they stay only for as long as they could come in. */
export class Spectators {
  readonly #watches = new Map<number, Watch>();
  #lastNumber = 0;
  #timer: NodeJS.Timeout | undefined;

  /** From the one who came first. */
  list(): Spectator[] {
    return [...this.#watches.values()];
  }

  /** Returns a function to call when they have left. */
  add(watch: Omit<Watch, 'number' | 'since'>): () => void {
    const number = ++this.#lastNumber;
    this.#watches.set(number, { ...watch, number, since: Date.now() });
    this.#timer ??= setInterval(() => this.review(), REVIEW_PERIOD_MS).unref();
    return () => {
      this.#watches.delete(number);
      if (this.#watches.size > 0) return;
      clearInterval(this.#timer);
      this.#timer = undefined;
    };
  }

  dismiss(number: number, code: string, message: string): void {
    this.#watches.get(number)?.link.close(code, message);
  }

  /** Drops those who would now be refused. */
  review(): void {
    for (const watch of this.#watches.values()) {
      const refusal = watch.check();
      if (refusal) watch.link.close(refusal.code, refusal.message);
    }
  }
}
