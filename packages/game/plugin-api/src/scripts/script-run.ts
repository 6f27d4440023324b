import { Instance, isEnding, messageOf, Owner, type PoolLimits, type ScriptEngine } from '@portalspace/plugin-host';
import { SCRIPT_FILE, type ScriptLine } from '@portalspace/protocol';
import type { BuilderScript, SpawnedEntity } from '@portalspace/sdk';
import type { defineContext } from '../context.ts';
import { SpawnedHandle } from '../entities/spawned.ts';
import type { Wiring } from '../wiring.ts';
import { createPluginRandom } from '../world/random.ts';
import { permitFor } from './rights.ts';
import { storageFor } from './values.ts';

/** One script, on the things that it has come alive with. */
export interface Task {
  /** Differs between the copies of a prefab. What it stores is kept under this. */
  id: string;
  /** The id of the thing, the prefab or the world that has the script. */
  holder: string;
  /** For people. */
  label: string;
  script: BuilderScript;
  things: SpawnedEntity[];
}

export interface RunNeeds extends Pick<Wiring, 'engine' | 'runner' | 'journal' | 'writes' | 'directory'> {
  sandbox: ScriptEngine;
  pluginsFolder: string | undefined;
  createContext: ReturnType<typeof defineContext>;
  exists(id: string): boolean;
  assertRoomForEntity(): void;
  write(task: Task, kind: ScriptLine['kind'], text: string): void;
  /** It has been ended, or could not start. */
  stopped(task: Task, why: string): void;
}

const LIMITS = { fuel: 500_000, memoryMiB: 1, entities: 100, hudKeys: 8 };
/** Their handlers come after every plugin's. */
let lastRank = 2 ** 30;

/** A script runs as a plugin of its own that no host lists, and so shares nothing with a plugin or another script. */
export class ScriptRun {
  readonly #needs: RunNeeds;
  readonly #task: Task;
  readonly #instance: Instance;
  readonly #owner: Owner;

  constructor(needs: RunNeeds, task: Task) {
    this.#needs = needs;
    this.#task = task;
    const plugin = { name: `script/${++lastRank % 2 ** 30}`, apiVersion: 1, setup: () => undefined } as const;
    // Which services it may use is for its permit to say.
    this.#instance = new Instance({ plugin, engine: needs.sandbox, isConsole: true }, lastRank);
    this.#instance.state = 'running';
    this.#instance.listener = (level, text) => needs.write(task, level === 'error' ? 'error' : 'printed', text);
    this.#owner = new Owner(this.#instance, needs.runner);
  }

  get entityCount(): number {
    return this.#instance.entityCount;
  }

  /** Set if the time limit that holds for all plugins has cut it short. */
  get fault(): string | undefined {
    return this.#instance.fault;
  }

  /** Resolves once its top level has begun. It never rejects. */
  async start(pool: PoolLimits): Promise<void> {
    const [needs, task, instance] = [this.#needs, this.#task, this.#instance];
    const { engine, directory, sandbox, pluginsFolder } = needs;
    const { script, things, holder } = task;
    const owns = (entity: unknown): boolean =>
      entity instanceof SpawnedHandle && (entity.maker === instance || things.includes(entity));
    const storage = storageFor(needs, instance, task.id, needs.exists);
    const ctx = needs.createContext(this.#owner, {
      settings: {},
      random: createPluginRandom(engine.sim.seed, `${task.id} ${engine.sim.tick}`),
      storage,
      // Its permit lets no call reach these two.
      gameValues: storage,
      saved: { spawn: () => undefined as never },
    });
    try {
      const lua =
        script.language === 'lua'
          ? script.code
          : await sandbox.compile!({ ...script, file: SCRIPT_FILE, pluginsFolder });
      const evaluator = await sandbox.openEvaluator!({
        language: 'lua',
        ctx,
        globals: holder === 'world' ? {} : { entity: things[0], entities: things },
        rights: { limits: LIMITS },
        pool,
        permit: permitFor({
          owns,
          isNear: ({ position: near }, within) =>
            directory.find(instance, { kind: 'spawned', near, within }).some(owns),
          assertRoomForEntity: needs.assertRoomForEntity,
          tick: () => engine.sim.tick,
        }),
        onStop: (why) => this.#stop(why),
      });
      // Its top level may wait for as long as it likes.
      evaluator.run(lua, SCRIPT_FILE).catch((error: unknown) => this.#fail(error));
    } catch (error) {
      this.#stop(messageOf(error));
    }
  }

  /** Removes all that it has made. */
  end(): void {
    if (this.#owner.ended) return;
    this.#instance.state = 'stopping';
    this.#owner.dispose();
    this.#instance.state = 'stopped';
  }

  /** The handlers that it had added by then carry on. */
  #fail(error: unknown): void {
    if (!isEnding(error) && !this.#owner.ended) this.#needs.write(this.#task, 'error', messageOf(error));
  }

  #stop(why: string): void {
    if (!this.#owner.ended) this.#needs.stopped(this.#task, why);
  }
}
