import type { Plugin } from '@portalspace/sdk';
import { Ended } from './errors.ts';
import { type Candidate, Instance } from './instance.ts';
import { Owner } from './owner.ts';
import { describeError } from './reporter.ts';
import { readRights, RIGHTS_KEY } from './rights.ts';
import type { Runner } from './runner.ts';
import type { Evaluation } from './script-engine.ts';
import { isOverWithin } from './watchdog.ts';
import type { Writes } from './writes.ts';

/** How long a setup may take in all if it awaits. */
const SETUP_WAIT_MS_MAX = 10_000;

/** What the API keeps for one run of a plugin. */
export interface Binding {
  /** What `setup` is called with. Throws if the plugin refuses the operator's settings. */
  createContext(settings: object): unknown;
  /** Runs just before `setup`, under the same time limit. Throws if the plugin cannot read what is stored. */
  rehearse(): void;
  /** Its setup has succeeded. */
  activate(): void;
  /** Its next version is about to be set up, and reads what this one has saved. */
  handOver(): void;
}

export interface RunNeeds {
  runner: Runner;
  writes: Writes;
  /** Gives a run the API. Whatever is made through that belongs to `owner`. */
  bind(owner: Owner): Binding;
}

/** One version of a plugin: set up beside the previous one, then either put in its place or dropped. */
export class Run {
  readonly instance: Instance;
  /** The runs that it was set up on top of. */
  readonly dependencies: readonly Run[];
  readonly binding: Binding;
  readonly #runner: Runner;
  readonly #writes: Writes;
  readonly #owner: Owner;
  #evaluation: Evaluation | undefined;

  constructor({ runner, writes, bind }: RunNeeds, candidate: Candidate, rank: number, dependencies: readonly Run[]) {
    this.instance = new Instance(candidate, rank);
    this.dependencies = dependencies;
    this.#runner = runner;
    this.#writes = writes;
    this.#owner = new Owner(this.instance, runner);
    this.binding = bind(this.#owner);
  }

  /** Rejects with whatever went wrong. */
  async setUp(settings: object): Promise<void> {
    const { instance, binding } = this;
    const runner = this.#runner;
    const plugin = this.#evaluate();
    const context = binding.createContext(this.#confine(settings));
    let failure: { error: unknown } | undefined;
    async function code(): Promise<void> {
      try {
        binding.rehearse();
        await plugin.setup(context as never);
      } catch (error) {
        failure = { error };
      }
    }
    const work = runner.setups.run(instance, () =>
      runner.finish({ owner: this.#owner, what: 'setup', code }, instance.budget.setupMs),
    );
    // While it is enabled, every promise in the process costs more.
    const isOver = await isOverWithin(runner.watchdog, SETUP_WAIT_MS_MAX, work).finally(() => runner.setups.disable());
    if (instance.broken) throw new Error(instance.fault);
    if (failure) throw failure.error;
    if (!isOver)
      throw new Error(`its setup had not ended after ${SETUP_WAIT_MS_MAX / 1000} s. Start long work with ctx.task.`);
  }

  /** What its setup did takes effect. */
  activate(): void {
    this.binding.activate();
    this.instance.state = 'running';
    this.#writes.release(this.instance);
  }

  end(): void {
    const { instance } = this;
    const hasRun = instance.state === 'running';
    if (hasRun) instance.state = 'stopping';
    this.#owner.dispose();
    this.#evaluation?.stop();
    if (!hasRun) this.#writes.discard(instance);
    instance.state = 'stopped';
  }

  /** Returns the settings that are the plugin's own. */
  #confine(settings: object): object {
    if (!this.#evaluation?.confine) return settings;
    const { [RIGHTS_KEY]: rights, ...own } = settings as Record<string, unknown>;
    this.#owner.quota = this.#evaluation.confine(readRights(rights));
    return own;
  }

  #evaluate(): Plugin {
    const { instance } = this;
    const runner = this.#runner;
    this.#evaluation = instance.candidate.evaluate?.();
    if (!this.#evaluation) return instance.candidate.plugin;
    const work = { owner: this.#owner, what: 'asynchronous work' };
    this.#evaluation.attach({
      limitMs: () => (instance.state === 'starting' ? instance.budget.setupMs : instance.budget.handlerMs),
      runTimer: (code) => {
        if (!instance.broken) runner.invoke({ owner: this.#owner, what: 'a timer', code });
      },
      entered: (isFresh) => runner.enter(work, isFresh),
      lapped: () => runner.noteLap(this.#owner),
      spent: (ms) => instance.spend(work.what, ms),
      ranAway(why) {
        const error = new Ended(why);
        const { current } = runner;
        runner.stop(current?.owner.plugin === instance ? current : work, describeError(error, instance.candidate));
        return error;
      },
    });
    return this.#evaluation.plugin;
  }
}
