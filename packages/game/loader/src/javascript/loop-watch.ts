import { type ScriptHooks, tooLong } from '@portalspace/plugin-host';
import { isDebugged, isLimited, runningMs, runWithin } from '../time-limit.ts';

/** One long call of a library is no endless loop, so only this much of a gap between two laps counts. */
const GAP_MS_MAX = 400;
/** Before the first lap of a stretch, the time may have been anyone's. */
const FIRST_GAP_MS_MAX = 50;
/** Matching can take for ever only with a group that repeats, or with several repeats in a row. */
const RISKY_PATTERN = /\)[*+{]|(?:[*+}][^*+}]*){3}/;

type LoopHooks = Omit<ScriptHooks, 'runTimer'>;

/** The watch of the plugin whose code began what is running now. It answers for the services that it calls. */
let leader: LoopWatch | undefined;

/**
 * Stops the endless work of one evaluation of a plugin where the time limit does not reach: after an `await`, and in a
 * promise's or a socket's callback. The plugin's own files are marked to call it.
 *
 * It adds up the time spent until Node's event loop next turns, so it also stops a loop or a recursion whose every
 * `await` is over at once. From then on every lap throws, so that a `catch` in an outer loop cannot keep it going.
 */
export class LoopWatch {
  hooks: LoopHooks;
  #turn: { spentMs: number; readMs: number } | undefined;
  #fault: string | undefined;

  /** `limitMs` holds until the host's hooks take the place of these. */
  constructor(limitMs: number) {
    this.hooks = { limitMs: () => limitMs, entered() {}, lapped() {}, spent() {}, ranAway: (why) => new Error(why) };
  }

  /** At the start of each lap of a loop, and of each function. */
  readonly lap = (): void => {
    if (isLimited()) this.hooks.lapped();
    else if (leader) leader.#count(GAP_MS_MAX);
    else this.#lead(this.#fault !== undefined);
  };

  /** Takes what an `await` has given. */
  readonly resumed = <Value>(value: Value): Value => {
    if (!isLimited()) this.#lead(true);
    return value;
  };

  /** Takes what is passed to `then` and its kind. */
  readonly callback = (code: unknown): unknown => {
    if (typeof code !== 'function') return code;
    return (...args: unknown[]): unknown => Reflect.apply(code, undefined, this.resumed(args));
  };

  /** A match has no laps, so each gets a time limit of its own. The methods of strings go through `exec` too. */
  readonly pattern = <Value>(pattern: Value): Value => {
    if (!(pattern instanceof RegExp) || !RISKY_PATTERN.test(pattern.source)) return pattern;
    const value = (text: string): RegExpExecArray | null => this.#match(pattern, text);
    return Object.defineProperty(pattern, 'exec', { value, writable: true, configurable: true });
  };

  #match(pattern: RegExp, text: string): RegExpExecArray | null {
    this.lap();
    const watch = leader ?? this;
    const limitMs = watch.hooks.limitMs();
    let found: RegExpExecArray | null = null;
    if (runWithin(limitMs, () => (found = RegExp.prototype.exec.call(pattern, text)))) return found;
    watch.#fault = `it matched ${String(pattern)} for over ${limitMs / 1000} s`;
    throw watch.hooks.ranAway(watch.#fault);
  }

  #lead(isFresh: boolean): void {
    if (!leader) queueMicrotask(() => (leader = undefined));
    // oxlint-disable-next-line typescript/no-this-alias
    leader = this;
    this.hooks.entered(isFresh);
    this.#count(FIRST_GAP_MS_MAX);
  }

  #count(gapMsMax: number): void {
    const nowMs = runningMs();
    if (!this.#turn) setImmediate(() => (this.#turn = undefined));
    const turn = (this.#turn ??= { spentMs: 0, readMs: nowMs });
    if (nowMs > turn.readMs) {
      const gapMs = Math.min(gapMsMax, nowMs - turn.readMs);
      turn.readMs = nowMs;
      turn.spentMs += gapMs;
      this.hooks.spent(gapMs);
      if (turn.spentMs > this.hooks.limitMs() && !isDebugged()) this.#fault ??= tooLong(this.hooks.limitMs());
    }
    if (this.#fault !== undefined) throw this.hooks.ranAway(this.#fault);
  }
}
