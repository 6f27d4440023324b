import { applyCommand, type Command, type Simulation } from '@portalspace/sim';

/** Sees everything that enters a simulation, in order; enough to replay it. */
export interface Journal {
  command(command: Command): void;
  /** The systems have just run. */
  stepped(sim: Simulation): void;
}

/** The one way into the simulation. Commands wait here, in order, until the runtime flushes them. */
export class Inbox {
  /** How often it has been flushed. A command has been applied once this has grown. */
  flushes = 0;
  readonly #sim: Simulation;
  readonly #journal: Journal | undefined;
  readonly #waiting: Command[] = [];
  readonly #flushSoon: () => Promise<void>;
  #lastId = 0;

  constructor(sim: Simulation, journal: Journal | undefined, flushSoon: () => Promise<void>) {
    this.#sim = sim;
    this.#journal = journal;
    this.#flushSoon = flushSoon;
  }

  get isEmpty(): boolean {
    return this.#waiting.length === 0;
  }

  /** An id for a new entity, usable before its spawn is applied. The odd ones are for players, who keep theirs. */
  nextId(): number {
    return (this.#lastId += 2);
  }

  push(command: Command): void {
    this.#waiting.push(command);
  }

  /** Resolves once what has been pushed is applied, which takes no tick. It is for work that ends between ticks, such as a load. */
  applied(): Promise<void> {
    return this.#flushSoon();
  }

  /** Only the runtime calls this. */
  flush(): void {
    for (const command of this.#waiting) {
      this.#journal?.command(command);
      applyCommand(this.#sim, command);
    }
    this.#waiting.length = 0;
    this.flushes++;
  }
}
