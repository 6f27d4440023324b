import type { Instance } from './instance.ts';
import type { Journal } from './journal.ts';
import type { Owner } from './owner.ts';
import { HANDLER_MS_MAX, runWithin, stretchForLoad, tooLong } from './time-limit.ts';

/** Whose code it is. */
export interface Work {
  owner: Owner;
  /** For the log, such as `/home` or `playerJoined`. */
  what: string;
}

/** A piece of a plugin's code. */
export interface Call extends Work {
  code: () => unknown;
  /** After it has thrown, rejected or been stopped, and that has been reported. */
  onFailure?: (error?: unknown) => void;
}

/** A plugin's code, or a step of the host's own. */
type Job = Call | (() => void);

export interface RunnerHooks {
  failed(call: Call, error: unknown): void;
  ranAway(work: Work, why: string): void;
  /** The time limit is off, and with it the risk of being stopped at any instruction. */
  unguarded(): void;
}

/** One limit serves all the calls that start within this long. */
const SHARED_MS = 100;

class Queue {
  #jobs: Job[] = [];
  #next = 0;

  get first(): Job | undefined {
    return this.#jobs[this.#next];
  }

  push(job: Job): void {
    this.#jobs.push(job);
  }

  take(): Job | undefined {
    const job = this.first;
    if (job && ++this.#next === this.#jobs.length) this.#jobs.length = this.#next = 0;
    return job;
  }
}

/** Runs plugins' code: contained, timed, and stopped if it never returns. With nothing to run it costs nothing. */
export class Runner {
  isGuarding = false;
  /** Work that is in a loop outside any call, such as after an `await`. */
  looping: Work | undefined;
  readonly #hooks: RunnerHooks;
  readonly #journal: Journal;
  readonly #soon = new Queue();
  readonly #later = new Queue();
  /** The calls in progress, outermost first. */
  readonly #frames: { call: Call; mark: number; startMs: number; innerMs: number }[] = [];

  constructor(journal: Journal, hooks: RunnerHooks) {
    this.#journal = journal;
    this.#hooks = hooks;
  }

  get isIdle(): boolean {
    return !this.#soon.first && !this.#later.first;
  }

  /** The innermost call in progress. */
  get current(): Call | undefined {
    return this.#frames.at(-1)?.call;
  }

  /** The plugin whose setup led to what is running now. */
  get starting(): Instance | undefined {
    const plugin = this.#frames[0]?.call.owner.plugin;
    return plugin?.state === 'starting' ? plugin : undefined;
  }

  later(job: Job): void {
    this.#later.push(job);
  }

  /** Follows from the job that is running, and so comes before the next of `later`'s. */
  soon(job: Job): void {
    this.#soon.push(job);
  }

  /** Takes what runs from now on as this work's. Its end cannot be seen, but comes before the next microtask. */
  noteLoop(work: Work): void {
    if (!this.looping) {
      queueMicrotask(() => {
        this.looping = undefined;
        this.#hooks.unguarded();
      });
    }
    this.looping = work;
  }

  /** The work that is running has run away, and the caller is about to throw at it. What it has changed is undone. */
  stop(work: Work, why: string): void {
    this.#journal.rollBack(this.#frames.at(-1)?.mark ?? this.#journal.stretchStart);
    this.#hooks.ranAway(work, why);
  }

  /** Runs a call now. */
  invoke(call: Call, limitMs = HANDLER_MS_MAX): void {
    if (this.isGuarding) this.#contain(call);
    else this.#guard(limitMs, () => this.#contain(call));
  }

  /** Runs a call now, and resolves when it and its promise are over, however that went. */
  finish(call: Call, limitMs?: number): Promise<void> {
    return new Promise((resolve) => {
      const code = async (): Promise<void> => {
        await call.code();
        resolve();
      };
      this.invoke({ ...call, code, onFailure: () => resolve() }, limitMs);
    });
  }

  drain(): void {
    for (let job; (job = this.#soon.first ?? this.#later.first);) {
      if (typeof job === 'function') this.#runNext();
      else this.#guard(HANDLER_MS_MAX + SHARED_MS, () => this.#runSome());
    }
  }

  #runSome(): void {
    const endMs = performance.now() + SHARED_MS;
    while (!this.isIdle && performance.now() < endMs) this.#runNext();
  }

  #runNext(): void {
    const job = (this.#soon.take() ?? this.#later.take())!;
    if (typeof job === 'function') job();
    else if (job.owner.ended || job.owner.plugin.broken) job.onFailure?.();
    else this.#contain(job);
  }

  #contain(call: Call): void {
    const frames = this.#frames;
    const depth = frames.length;
    const frame = { call, mark: this.#journal.mark(), startMs: performance.now(), innerMs: 0 };
    try {
      frames.push(frame);
      const result = call.code() as Partial<PromiseLike<unknown>> | null | undefined;
      if (typeof result?.then === 'function') result.then(undefined, (error) => this.#fail(call, error));
    } catch (error) {
      this.#fail(call, error);
    } finally {
      frames.length = depth;
      const elapsedMs = performance.now() - frame.startMs;
      call.owner.plugin.spentMs += elapsedMs - frame.innerMs;
      if (depth > 0) frames[depth - 1].innerMs += elapsedMs;
    }
  }

  #fail(call: Call, error: unknown): void {
    this.#hooks.failed(call, error);
    call.onFailure?.(error);
  }

  #guard(unloadedMs: number, code: () => void): void {
    const limitMs = stretchForLoad(unloadedMs);
    this.isGuarding = true;
    try {
      if (!runWithin(limitMs, code)) this.#blame(limitMs);
    } finally {
      this.isGuarding = false;
      this.#hooks.unguarded();
    }
  }

  /**
   * Every call in progress was cut short, so all are undone. A loop may be calling other plugins' handlers, so the one
   * to blame is the innermost that has run for long.
   */
  #blame(limitMs: number): void {
    const frames = this.#frames.splice(0);
    const nowMs = performance.now();
    const culprit = frames.findLast(({ startMs }) => nowMs - startMs > limitMs / 2);
    if (frames.length > 0) this.#journal.rollBack(frames[0].mark);
    if (culprit) this.#hooks.ranAway(culprit.call, tooLong(limitMs));
    for (const { call } of frames) call.onFailure?.();
  }
}
