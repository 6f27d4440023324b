// Runs of actions, which may await. A promise cannot be cancelled, so one that is interrupted is left to run out.
import type { Outcome, PluginContext, SpawnedEntity } from 'portalspace';
import type { Agent, Status } from './agent.ts';
import type { ActionMind, ActionRun, Mind } from './api.ts';
import type { Walk } from './walker.ts';

/** For so long, an interrupted run that has not ended is kept from moving the entity, and its action does not start again. */
const STRAY_SECONDS = 5;
const FAILURES: readonly unknown[] = [false, 'unreachable', 'interrupted'] satisfies (false | Outcome)[];

class Interruption extends Error {}

/** A script's error has the host's as its cause. */
const isInterruption = (error: unknown): boolean =>
  error instanceof Interruption || (error instanceof Error && error.cause instanceof Interruption);

const isThenable = (value: unknown): value is PromiseLike<unknown> =>
  typeof (value as Partial<PromiseLike<unknown>> | null | undefined)?.then === 'function';

export interface Task {
  name: string;
  run: ActionRun;
  /** Whose code it is. Default: the entity's behaviours' owner. */
  owner?: PluginContext;
  thing?: SpawnedEntity;
  /** It fails as soon as this does. */
  isPossible?(): boolean;
}

/** A script sees the members of an object's own class only, so this cannot extend `BehaviourMind`. */
class ErrandMind implements ActionMind {
  readonly entity: SpawnedEntity;
  readonly thing: SpawnedEntity | undefined;
  readonly #errand: Errand;
  readonly #agent: Agent;

  constructor(errand: Errand, agent: Agent) {
    this.entity = agent.entity;
    this.thing = errand.task.thing;
    this.#errand = errand;
    this.#agent = agent;
  }

  get home(): Mind['home'] {
    return this.#agent.blackboard.home;
  }

  set home(home) {
    this.#agent.blackboard.home = home;
  }

  get target(): Mind['target'] {
    return this.#agent.blackboard.target;
  }

  set target(target) {
    this.#agent.blackboard.target = target;
  }

  get walking(): boolean {
    return this.#errand.isWalking;
  }

  get outcome(): Mind['outcome'] {
    return this.#errand.walk?.outcome;
  }

  get interrupted(): boolean {
    return this.#errand.wasCutShort;
  }

  readonly walk: Mind['walk'] = (to, options) => {
    if (this.#errand.status === 'running') this.#errand.walk = this.#agent.walker.walk(to, options);
  };

  readonly go: ActionMind['go'] = (to, options) =>
    this.#errand.until(
      (done) => void (this.#errand.walk = this.#agent.walker.walk(to, options, done)),
      () => this.outcome === 'arrived',
    );

  readonly wait: ActionMind['wait'] = (seconds) =>
    this.#errand.until(
      (done) => this.#agent.owner.time.after(seconds, done),
      () => undefined,
    );

  readonly onEnd: ActionMind['onEnd'] = (callback) => this.#errand.onEnd(callback);
}

/** One run of one action. */
export class Errand {
  readonly task: Task;
  status: Status = 'running';
  wasCutShort = false;
  walk: Walk | undefined;
  /** What its `run` came to, once that has returned. */
  result: 'success' | 'failure' | 'walking' | undefined;
  readonly #agent: Agent;
  readonly #onEnded: (errand: Errand) => void;
  readonly #endings = new Set<() => unknown>();

  constructor(agent: Agent, task: Task, onEnded: (errand: Errand) => void) {
    this.#onEnded = onEnded;
    this.#agent = agent;
    this.task = task;
  }

  get isWalking(): boolean {
    return this.walk !== undefined && this.walk === this.#agent.walker.current;
  }

  begin(): void {
    const settle = (value: unknown): void => {
      this.result = FAILURES.includes(value) ? 'failure' : this.isWalking ? 'walking' : 'success';
      this.#agent.blackboard.isStirred = true;
    };
    const fail = (error: unknown): void => (this.#report(error), settle(false));
    try {
      const value = this.task.run(new ErrandMind(this, this.#agent));
      if (isThenable(value)) value.then(settle, fail);
      else settle(value);
    } catch (error) {
      fail(error);
    }
  }

  /** It ends here and not when its promise does, so that what follows happens within a tick. */
  poll(): Status {
    if (this.status !== 'running') return this.status;
    if (this.result === 'walking' && !this.isWalking)
      this.result = this.walk?.outcome === 'arrived' ? 'success' : 'failure';
    if (this.result === 'success' || this.result === 'failure') this.#end(this.result);
    else if (this.task.isPossible?.() === false) this.cutShort();
    else this.#agent.blackboard.isWalkWanted ||= this.isWalking;
    return this.status;
  }

  /** One whose `run` is already over keeps its result. */
  cutShort(): void {
    if (this.status !== 'running') return;
    this.wasCutShort = this.result === undefined || this.result === 'walking';
    this.#end(this.result === 'success' ? 'success' : 'failure');
  }

  onEnd(callback: () => unknown): void {
    if (this.status === 'running') this.#endings.add(callback);
    else this.#attempt(callback);
  }

  /** Resolves when `start` is done, or rejects if this ends first. `start` may return what cancels it. */
  until<Value>(start: (done: () => void) => (() => void) | undefined, valueOf: () => Value): Promise<Value> {
    const waited = new Promise<void>((resolve) => {
      if (this.status !== 'running') return resolve();
      const giveUp = (): void => (cancel?.(), resolve());
      const cancel = start(() => (this.#endings.delete(giveUp), resolve()));
      this.#endings.add(giveUp);
    }).then(() => {
      if (this.status === 'running') return valueOf();
      throw new Interruption(`The action "${this.task.name}" has been interrupted.`);
    });
    // It may be that nobody awaits it.
    waited.catch((error) => this.#report(error));
    return waited;
  }

  #end(status: Status): void {
    this.status = status;
    if (this.isWalking) this.#agent.walker.stop();
    this.#onEnded(this);
    for (const callback of [...this.#endings].toReversed()) this.#attempt(callback);
    this.#endings.clear();
  }

  #attempt(callback: () => unknown): void {
    try {
      const value = callback();
      if (isThenable(value)) value.then(undefined, (error) => this.#report(error));
    } catch (error) {
      this.#report(error);
    }
  }

  /** An action cannot help failing once its entity, its thing or its owner is gone. */
  #report(error: unknown): void {
    const { entity, owner, services } = this.#agent;
    if (isInterruption(error) || !entity.exists || this.task.thing?.exists === false || owner.signal.aborted) return;
    services.faults.threw(this.task.owner ?? owner, `The action "${this.task.name}"`, error);
  }
}

/** All of one entity's errands. */
export class Errands {
  /** The nodes that are running, and are less urgent than the one that is being asked. An action that starts halts them. */
  readonly outranked: { halt(forget: boolean): void }[] = [];
  running = 0;
  /** Interrupted, but still awaiting something, which may be a move of the entity's own. */
  #strays: { errand: Errand; until?: number }[] = [];

  get hasStrays(): boolean {
    return this.#strays.length > 0;
  }

  /** Whether an interrupted run of this action has yet to end. */
  isStraying({ run }: Task): boolean {
    return this.#strays.some(({ errand }) => errand.task.run === run && !errand.result);
  }

  start(agent: Agent, task: Task): Errand {
    for (const node of this.outranked) node.halt(false);
    this.restrainStrays(agent);
    const errand = new Errand(agent, task, (ended) => this.#ended(ended));
    this.running++;
    errand.begin();
    return errand;
  }

  #ended(errand: Errand): void {
    this.running--;
    if (!errand.result) this.#strays.push({ errand });
  }

  /**
   * Stops a move that an interrupted run may have begun by itself. That waits for the next turn, since whatever took
   * over may have begun its own, in which case the run has usually ended by then.
   */
  restrainStrays({ entity, walker, services }: Agent): void {
    if (!this.hasStrays) return;
    const { seconds } = services.ctx.time;
    for (const stray of this.#strays) stray.until ??= seconds + STRAY_SECONDS;
    this.#strays = this.#strays.filter(({ errand, until }) => !errand.result && seconds < until!);
    if (this.hasStrays && this.running === 0 && !walker.current && entity.exists) entity.stop();
  }
}
