import { applyCommand, type Command, type Simulation } from '@portalspace/sim';

/** Sees everything that enters a simulation, in order; enough to replay it. */
export interface Journal {
  command(command: Command): void;
  /** The systems have just run. */
  stepped(sim: Simulation): void;
}

/** The one way into the simulation. Commands wait here, in order, until a phase of the tick ends. */
export class Inbox {
  readonly #sim: Simulation;
  readonly #journal: Journal | undefined;
  readonly #waiting: Command[] = [];
  #lastId = 0;

  constructor(sim: Simulation, journal: Journal | undefined) {
    this.#sim = sim;
    this.#journal = journal;
  }

  /** An id for a new entity, usable before its spawn is applied. The odd ones are for players, who keep theirs. */
  nextId(): number {
    return (this.#lastId += 2);
  }

  push(command: Command): void {
    this.#waiting.push(command);
  }

  flush(): void {
    for (const command of this.#waiting) {
      this.#journal?.command(command);
      applyCommand(this.#sim, command);
    }
    this.#waiting.length = 0;
  }
}
