import { TICKS_PER_SECOND } from '@portalspace/protocol';
import type { Position } from '@portalspace/space';
import type { Runtime } from '../runtime.ts';
import type { GameWorld, WorldName } from './types.ts';

/** Long enough to reload a page and be back in the match. */
export const EMPTIED_TICKS_MAX = 20 * TICKS_PER_SECOND;
/** Long enough for a countdown between opening an instance and sending its players. */
export const UNVISITED_TICKS_MAX = 60 * TICKS_PER_SECOND;
/** Only a tick clears the simulation's changes, so a sleeping world whose plugins go on making them is given one. */
const SLEEPING_CHANGES_MAX = 1000;

/** A world as its game runs it: it sleeps while nobody is in it. */
export class OpenWorld implements GameWorld {
  readonly id: string;
  readonly listedId: string;
  readonly isInstance: boolean;
  readonly runtime: Runtime;
  /** Set once it takes no more players. */
  closing: Promise<void> | undefined;
  /** Whether players may come. A node of a cluster opens worlds while others run, and lets nobody in before the plugins. */
  isReady = true;
  hasEnded = false;
  #expected = 0;
  #isWoken = false;
  #ticksLeft = UNVISITED_TICKS_MAX;

  constructor({ id, listedId, isInstance }: WorldName, runtime: Runtime) {
    this.id = id;
    this.listedId = listedId;
    this.isInstance = isInstance;
    this.runtime = runtime;
  }

  get spawn(): Position {
    return this.runtime.spawn;
  }

  get isAbandoned(): boolean {
    return this.isInstance && this.#ticksLeft <= 0 && this.#expected === 0 && this.runtime.roster.size === 0;
  }

  /** It runs the next tick, whoever is in it. */
  wake(): void {
    this.#isWoken = true;
  }

  /** It stays awake and open while someone is on their way in. */
  async expecting<Result>(arrival: () => Promise<Result>): Promise<Result> {
    this.#expected++;
    try {
      return await arrival();
    } finally {
      this.#expected--;
    }
  }

  tick(): void {
    const { runtime } = this;
    const hasPlayers = runtime.roster.size > 0;
    const isWanted = this.#isWoken || this.#expected > 0 || runtime.isWatched;
    this.#isWoken = false;
    this.#ticksLeft = hasPlayers ? EMPTIED_TICKS_MAX : this.#ticksLeft - 1;
    if (hasPlayers || isWanted || runtime.sim.changes.length > SLEEPING_CHANGES_MAX) runtime.tick();
    else if (runtime.hasWork) runtime.sync();
  }
}
