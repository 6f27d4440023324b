import {
  type Candidate,
  check,
  describeError,
  Ended,
  type Evaluation,
  HANDLER_MS_MAX,
  Instance,
  isOverWithin,
  Owner,
} from '@portalspace/plugin-host';
import type { Plugin } from '@portalspace/sdk';
import { createContext } from '../context.ts';
import { SavedEntities } from '../entities/saved.ts';
import { schemaOfFields, secretsIn } from '../fields/fields.ts';
import type { Parts } from '../parts.ts';
import { StagedStorage } from '../storage.ts';
import { readPlace } from '../world/places.ts';
import { createPluginRandom } from '../world/random.ts';

/** How long a setup may hold up the world, and how long it may take in all if it awaits. */
export const SETUP_MS_MAX = 2000;
const SETUP_WAIT_MS_MAX = 10_000;

/** One version of a plugin: set up beside the previous one, then either put in its place or dropped. */
export class Run {
  readonly instance: Instance;
  /** The runs that it was set up on top of. */
  readonly dependencies: readonly Run[];
  readonly saved: SavedEntities;
  readonly #parts: Parts;
  readonly #owner: Owner;
  readonly #values: StagedStorage;
  readonly #entities: StagedStorage;
  #evaluation: Evaluation | undefined;

  constructor(parts: Parts, candidate: Candidate, rank: number, dependencies: readonly Run[]) {
    const { core } = parts;
    const instance = (this.instance = new Instance(candidate, rank));
    core.models.addPlugin(instance);
    this.dependencies = dependencies;
    this.#parts = parts;
    this.#owner = new Owner(instance, core.runner);
    this.#values = new StagedStorage(core, instance, instance.name);
    // No plugin's name has a slash. Saved worlds depend on this one.
    this.#entities = new StagedStorage(core, instance, `${instance.name}/entities`);
    this.saved = new SavedEntities(core, parts.spawner, this.#owner, this.#entities.storage);
  }

  /** Rejects with whatever went wrong. */
  async setUp(givenSettings: object): Promise<void> {
    const { instance, saved } = this;
    const { runner, writes, engine } = this.#parts.core;
    const plugin = this.#evaluate();
    const context = createContext(this.#parts, this.#owner, {
      settings: this.#readSettings(givenSettings),
      storage: this.#values.storage,
      random: createPluginRandom(engine.sim.seed, instance.name),
      saved,
    });
    let failure: { error: unknown } | undefined;
    async function code(): Promise<void> {
      try {
        await plugin.setup(context as never);
      } catch (error) {
        failure = { error };
      }
    }
    const work = writes.setups.run(instance, () =>
      runner.finish({ owner: this.#owner, what: 'setup', code }, SETUP_MS_MAX),
    );
    // While it is enabled, every promise in the process costs more.
    const isOver = await isOverWithin(SETUP_WAIT_MS_MAX, work).finally(() => writes.setups.disable());
    if (instance.broken) throw new Error(instance.fault);
    if (failure) throw failure.error;
    if (!isOver)
      throw new Error(`its setup had not ended after ${SETUP_WAIT_MS_MAX / 1000} s. Start long work with ctx.task.`);
  }

  /** What its setup did takes effect. */
  activate(): void {
    this.#values.commit();
    this.#entities.commit();
    this.instance.state = 'running';
    this.#parts.core.writes.release(this.instance);
  }

  end(): void {
    const { instance } = this;
    const hasRun = instance.state === 'running';
    if (hasRun) instance.state = 'stopping';
    this.#owner.dispose();
    this.#evaluation?.timers.stop();
    if (!hasRun) this.#parts.core.writes.discard(instance);
    instance.state = 'stopped';
  }

  #evaluate(): Plugin {
    const { instance } = this;
    const { runner } = this.#parts.core;
    this.#evaluation = instance.candidate.evaluate?.();
    if (!this.#evaluation) return instance.candidate.plugin;
    this.#evaluation.timers.contain = (code) => {
      if (!instance.broken) runner.invoke({ owner: this.#owner, what: 'a timer', code });
    };
    const work = { owner: this.#owner, what: 'asynchronous work' };
    this.#evaluation.loops.hooks = {
      limitMs: () => (instance.state === 'starting' ? SETUP_MS_MAX : HANDLER_MS_MAX),
      entered: (isFresh) => runner.enter(work, isFresh),
      lapped: () => runner.noteLap(this.#owner),
      spent: (ms) => instance.spend(work.what, ms),
      ranAway(why) {
        const error = new Ended(why);
        runner.stop(work, describeError(error, instance.candidate));
        return error;
      },
    };
    return this.#evaluation.plugin;
  }

  #readSettings(given: object): unknown {
    const { engine, reporter } = this.#parts.core;
    const fields = this.instance.candidate.plugin.settings ?? {};
    const settings = check(
      schemaOfFields(fields, (where) => readPlace(engine, where)),
      given,
      'settings',
    );
    for (const secret of secretsIn({ type: 'group', of: fields }, settings)) reporter.addSecret(secret);
    return Object.freeze(settings);
  }
}
