/** Keeps time on the thread that plugins run on, and stops their code when it does not return. */
export interface Watchdog {
  /** Wall time, without the time for which the process was paused. */
  awakeMs(): number;
  /** The time that limits on code count. */
  runningMs(): number;
  /** Returns false if `code` had to be stopped, in which case none of its `finally` blocks ran. */
  runWithin(limitMs: number, code: () => void): boolean;
  /** Whether the caller is inside `runWithin`. */
  isLimited(): boolean;
  /** A `setTimeout` in awake time. Returns a function that cancels it. */
  afterAwake(delayMs: number, callback: () => void): () => void;
  /** This plugin is named if the thread is then stuck for good. */
  noteSuspect(name: string): void;
}

/** A value that follows code across its awaits, as in Node's `AsyncLocalStorage`. */
export interface AsyncContext<Value> {
  run<Result>(value: Value, code: () => Result): Result;
  getStore(): Value | undefined;
  disable(): void;
}

/** Resolves with false if `work` takes longer than this. */
export async function isOverWithin(watchdog: Watchdog, limitMs: number, work: Promise<unknown>): Promise<boolean> {
  let cancel!: () => void;
  const late = new Promise<boolean>((resolve) => (cancel = watchdog.afterAwake(limitMs, () => resolve(false))));
  return Promise.race([work.then(() => true), late]).finally(cancel);
}
