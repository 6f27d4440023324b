import { setImmediate as nextTurn } from 'node:timers/promises';
import { createRandom } from '@portalspace/space';

/** Whatever runs in a process that can be paused or killed. */
export interface Process {
  pausedUntil: number;
  isDead: boolean;
}

/** A clock that only the test turns. One thing happens at a time, with all that it leads to, so a seed replays exactly. */
export class Timeline {
  now = 0;
  readonly random: () => number;
  /** Called after each thing that happens. */
  afterStep = () => {};
  readonly #due: { at: number; step: () => void; process?: Process }[] = [];

  constructor(seed: number) {
    this.random = createRandom(seed);
  }

  pick<T>(list: readonly T[]): T {
    return list[Math.floor(this.random() * list.length)];
  }

  after(ms: number, step: () => void, process?: Process) {
    const at = this.now + ms;
    this.#due.splice(this.#due.findLastIndex((other) => other.at <= at) + 1, 0, { at, step, process });
  }

  wait(ms: number, process?: Process) {
    return new Promise<void>((resolve) => this.after(ms, resolve, process));
  }

  /** Mostly a few milliseconds, and now and then long enough for much to overtake it. */
  lag(process?: Process) {
    return this.wait(this.random() < 0.03 ? this.random() * 150 : this.random() * 6, process);
  }

  async until(isDone: () => unknown, limitMs = 30_000) {
    const end = this.now + limitMs;
    await nextTurn();
    while (!isDone()) {
      if (this.now > end) throw new Error(`It did not come to pass in ${limitMs} ms: ${isDone.toString()}`);
      const { at, step, process } = this.#due.shift() ?? { at: Infinity, step() {} };
      this.now = at;
      if (process?.isDead) continue;
      if (process && process.pausedUntil > at) this.after(process.pausedUntil - at, step, process);
      else {
        step();
        await nextTurn();
        this.afterStep();
      }
    }
  }

  async run(ms: number) {
    await this.finish(this.wait(ms), ms + 1);
  }

  async finish<T>(work: Promise<T>, limitMs?: number): Promise<T> {
    let isDone = false;
    void Promise.allSettled([work]).then(() => (isDone = true));
    await this.until(() => isDone, limitMs);
    return work;
  }
}
