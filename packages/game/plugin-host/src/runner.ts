import type { Probe } from '@portalspace/common';
import { listenForCuts } from './cuts.ts';
import type { Instance } from './instance.ts';
import type { Journal } from './journal.ts';
import type { Call, Owner, Work } from './owner.ts';
import { tooLong } from './script-engine.ts';
import type { Scripting } from './scripting.ts';
import type { AsyncContext, Watchdog } from './watchdog.ts';

/** A plugin's code, or a step of the host's own. */
type Job = Call | (() => void);

export interface RunnerHooks {
  failed(call: Call, error: unknown): void;
  ranAway(work: Work, why: string): void;
  /** Without `work` if it is not known whose code was running. */
  warned(work: Work | undefined, warning: string): void;
  /** The time limit is off, and with it the risk of being stopped at any instruction. */
  unguarded(): void;
}

/** One limit serves all the calls that start within this long. */
const SHARED_MS = 100;

const limitOf = ({ owner }: Work): number => owner.plugin.budget.handlerMs;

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
  /** Work that is running outside any call, such as after an `await`. */
  looping: Work | undefined;
  probe: Probe | undefined;
  readonly watchdog: Watchdog;
  /** A handle does not know who uses it, so the code after an `await` in a setup is told apart by this. */
  readonly setups: AsyncContext<Instance>;
  readonly #hooks: RunnerHooks;
  readonly #journal: Journal;
  readonly #soon = new Queue();
  readonly #later = new Queue();
  /** The calls in progress, outermost first. */
  readonly #frames: { call: Call; mark: number; sinceMs: number; innerMs: number }[] = [];
  /** Whose marked code last ran inside a call, and when. */
  #lapper: Owner | undefined;
  #lapMs = 0;

  constructor(scripting: Scripting, journal: Journal, hooks: RunnerHooks) {
    this.watchdog = scripting.watchdog;
    this.setups = scripting.createAsyncContext();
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
  enter(work: Work, isFresh: boolean): void {
    if (isFresh) this.#journal.beginStretch();
    this.watchdog.noteSuspect(work.owner.plugin.name);
    listenForCuts(this.warn);
    if (!this.looping) {
      queueMicrotask(() => {
        this.looping = undefined;
        this.#hooks.unguarded();
      });
    }
    this.looping = work;
  }

  /** Tells the author of the code that is running of something that is not worth failing for. */
  readonly warn = (warning: string): void => this.#hooks.warned(this.current ?? this.looping, warning);

  noteLap(owner: Owner): void {
    this.#lapper = owner;
    this.#lapMs = this.watchdog.runningMs();
  }

  /** The work that is running has run away, and the caller is about to throw at it. What it has changed is undone. */
  stop(work: Work, why: string): void {
    this.#journal.rollBack(this.#frames.at(-1)?.mark ?? this.#journal.stretchStart);
    this.#hooks.ranAway(work, why);
  }

  /** Runs a call now. */
  invoke(call: Call, limitMs = limitOf(call)): void {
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
      else this.#runSome(limitOf(job));
    }
  }

  /** Runs jobs under one time limit, until the next is a call with another budget. */
  #runSome(limitMs: number): void {
    this.#guard(limitMs + SHARED_MS, () => {
      const endMs = performance.now() + SHARED_MS;
      for (let job; (job = this.#soon.first ?? this.#later.first) && performance.now() < endMs; this.#runNext())
        if (typeof job !== 'function' && limitOf(job) !== limitMs) return;
    });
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
    const { plugin } = call.owner;
    const frame = { call, mark: this.#journal.mark(), sinceMs: this.watchdog.runningMs(), innerMs: 0 };
    const startMs = performance.now();
    this.watchdog.noteSuspect(plugin.name);
    listenForCuts(this.warn);
    try {
      frames.push(frame);
      const result = call.code() as Partial<PromiseLike<unknown>> | null | undefined;
      if (typeof result?.then === 'function') result.then(undefined, (error) => this.#fail(call, error));
    } catch (error) {
      this.#fail(call, error);
    } finally {
      frames.length = depth;
      const elapsedMs = performance.now() - startMs;
      plugin.spend(call.what, elapsedMs - frame.innerMs);
      this.probe?.handler(plugin.name, call.what, startMs, elapsedMs, frame.innerMs);
      if (depth > 0) frames[depth - 1].innerMs += elapsedMs;
    }
  }

  #fail(call: Call, error: unknown): void {
    this.#hooks.failed(call, error);
    call.onFailure?.(error);
  }

  #guard(limitMs: number, code: () => void): void {
    this.isGuarding = true;
    try {
      if (!this.watchdog.runWithin(limitMs, code)) this.#blame(limitMs);
    } finally {
      this.isGuarding = false;
      this.#hooks.unguarded();
    }
  }

  /**
   * Every call in progress was cut short, so all are undone. A loop may be calling other plugins' handlers, so the one
   * to blame is the innermost that has run for long. If that is a built-in one, a function given to it may be at fault.
   */
  #blame(limitMs: number): void {
    const frames = this.#frames.splice(0);
    const halfwayMs = this.watchdog.runningMs() - limitMs / 2;
    const culprit = frames.findLast(({ sinceMs }) => sinceMs < halfwayMs)?.call;
    if (frames.length > 0) this.#journal.rollBack(frames[0].mark);
    if (culprit) {
      const isCallback = culprit.owner.plugin.candidate.replaceable && this.#lapMs > halfwayMs;
      const owner = (isCallback && this.#lapper) || culprit.owner;
      this.#hooks.ranAway({ owner, what: culprit.what }, tooLong(limitMs));
    }
    this.#lapper = undefined;
    for (const { call } of frames) call.onFailure?.();
  }
}
