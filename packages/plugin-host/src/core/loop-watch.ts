import { HANDLER_MS_MAX, isDebugged, isLimited, stretchForLoad, tooLong } from './time-limit.ts';

/** Reading the clock costs more than a quick lap. */
const LAPS_PER_READING = 16;
/** A longer gap between two readings may have been another plugin's time, so only this much of it counts. */
const GAP_MS_MAX = 100;

/** Whoever runs the plugin that is watched. */
export interface LoopHooks {
  limitMs(): number;
  /** On every lap that no time limit covers. */
  looping(): void;
  /** Returns what the lap throws. */
  ranAway(why: string): Error;
}

/**
 * Stops the endless loops of one evaluation of a plugin where the time limit does not reach: after an `await`, and in a
 * promise's or a socket's callback. A limit around each of those would start a thread for every `await`.
 *
 * It adds up the time spent looping until Node's event loop next turns, so it also stops a loop whose every `await` is
 * over at once. From then on every lap throws, so that a `catch` in an outer loop cannot keep it going.
 */
export class LoopWatch {
  hooks: LoopHooks = { limitMs: () => HANDLER_MS_MAX, looping() {}, ranAway: (why) => new Error(why) };
  #laps = 0;
  #turn: { spentMs: number; readMs: number } | undefined;
  #fault: string | undefined;

  readonly lap = (): void => {
    if (isLimited()) return;
    this.hooks.looping();
    if (++this.#laps === LAPS_PER_READING) this.#readClock();
    if (this.#fault !== undefined) throw this.hooks.ranAway(this.#fault);
  };

  #readClock(): void {
    const nowMs = performance.now();
    this.#laps = 0;
    if (!this.#turn) setImmediate(() => (this.#turn = undefined));
    const turn = (this.#turn ??= { spentMs: 0, readMs: nowMs });
    turn.spentMs += Math.min(GAP_MS_MAX, nowMs - turn.readMs);
    turn.readMs = nowMs;
    if (turn.spentMs < this.hooks.limitMs() || isDebugged()) return;
    const limitMs = stretchForLoad(this.hooks.limitMs());
    if (turn.spentMs >= limitMs) this.#fault = tooLong(limitMs);
  }
}
