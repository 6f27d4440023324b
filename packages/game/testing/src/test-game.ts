import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Logger } from '@portalspace/common';
import { DiskFiles, ManualWatcher, nodeScripting } from '@portalspace/loader';
import { startPathfinder } from '@portalspace/nav/node';
import type { Offer } from '@portalspace/plugin-host';
import * as rules from '@portalspace/rules';
import {
  createMemoryGameStorage,
  Game,
  type GameStorage,
  type WorldName,
  type WorldOptions,
} from '@portalspace/runtime';
import { definePlugin, type PluginContext } from '@portalspace/sdk';
import { type Paint, subjectOf } from './pictures.ts';
import type { Plan } from './plan.ts';
import { openStage, type Stage } from './stage.ts';
import type { TestWorldOptions } from './types.ts';

const PROBE = 'test-world';
/** A third of a second in the world's time. */
const WATCH_PERIOD_TICKS = 10;
/** Each `await` in a plugin's chain of them on our own loads and saves takes one round. */
const CATCH_UP_ROUNDS_MAX = 8;

/** A game on a clock that the test turns, which can be stopped and started on what it saved. */
export class TestGame {
  /** Set by `boot`. */
  game!: Game;
  /** By the id in the plan. */
  readonly stages = new Map<string, Stage>();
  readonly #plan: Plan;
  readonly #options: TestWorldOptions;
  readonly #log: Logger;
  readonly #paint: Paint | undefined;
  readonly #storage: GameStorage;
  readonly #watcher = new ManualWatcher();
  readonly #files = new DiskFiles({ watch: this.#watcher.watch });
  readonly #scripting = nodeScripting({ 'portalspace/plugins': rules });
  /** By world: those of a plugin that only looks on. */
  readonly #contexts = new Map<string, PluginContext>();
  /** By source. */
  readonly #offers: Map<string, Offer>;
  #opened = 0;
  #ticks = 0;

  constructor(plan: Plan, options: TestWorldOptions, log: Logger, paint: Paint | undefined) {
    this.#paint = paint;
    this.#plan = plan;
    this.#options = options;
    this.#log = log;
    this.#storage = createMemoryGameStorage([...plan.worlds.keys()]);
    const probe = definePlugin({
      name: PROBE,
      apiVersion: 1,
      setup: (ctx) => {
        this.#contexts.set(ctx.world.id, ctx);
        ctx.onDispose(() => this.#contexts.delete(ctx.world.id));
      },
    });
    this.#offers = new Map([[PROBE, { plugin: probe }], ...plan.offers]);
  }

  contextOf(worldId = this.game.first.id): PluginContext {
    const context = this.#contexts.get(worldId);
    if (context) return context;
    throw new Error(`The world "${worldId}" is not running. These are: ${[...this.#contexts.keys()].join(', ')}.`);
  }

  /** Rejects if a plugin's setup fails. */
  async boot(): Promise<void> {
    const entries = [...this.#plan.worlds];
    for (const [id, entry] of entries)
      if (!this.stages.has(id)) this.stages.set(id, await openStage(entry, (problem) => this.#log.warn({}, problem)));
    // A server's lists leave the built-in plugins alone, and a test passes those among its own.
    const always = [PROBE, ...rules.builtInPlugins.map(({ name }) => name)];
    this.#opened = this.#ticks = 0;
    this.game = new Game({
      worlds: entries.map(([id, entry]) => ({
        id,
        instanced: entry?.instanced,
        plugins: entry?.plugins && [...always, ...entry.plugins],
      })),
      storage: this.#storage,
      log: this.#log,
      needsNoSpawn: entries.length === 1 && entries[0][1]?.spawn === undefined,
      optionsOf: (world) => this.#optionsOf(world),
    });
    await this.game.start();
    const [failure] = await this.game.offer(this.#offers);
    if (failure !== undefined) throw new Error(failure);
    await this.catchUp();
  }

  /** Lets whatever is loading or awaiting go on, without time passing. */
  async catchUp(): Promise<void> {
    const { game } = this;
    const isBusy = (): boolean => game.isBusy || game.all().some(({ runtime }) => runtime.streaming.isBusy);
    for (let round = 0; round === 0 || (isBusy() && round < CATCH_UP_ROUNDS_MAX); round++) {
      await game.idle();
      for (const { runtime } of game.all()) {
        await runtime.streaming.idle();
        await runtime.navigation.idle();
        await runtime.pictures.idle();
      }
      await nextTurn(); // as on a server, what a plugin awaits goes on between ticks
      for (const { runtime } of game.all()) runtime.sync();
    }
  }

  async tick(): Promise<void> {
    if (this.#ticks++ % WATCH_PERIOD_TICKS === 0) this.#watcher.look();
    this.game.tick();
    await this.catchUp();
  }

  /** Replaces the plugin of that name, or with `undefined` removes it. Rejects if the new one fails. */
  async replace(name: string, offer: Offer): Promise<void> {
    const source = this.#sourceOf(name);
    const [failure] = await this.game.offer(new Map([[source, offer]]));
    await this.catchUp();
    if (failure !== undefined) throw new Error(failure);
    if (offer) this.#offers.set(source, offer);
    else this.#offers.delete(source);
  }

  /** What the plugin of this name was last started from. */
  offerOf(name: string): Offer {
    const offer = this.#offers.get(this.#sourceOf(name));
    if (offer) return offer;
    throw new Error(`There is no plugin "${name}". These have loaded: ${this.game.pluginNames.join(', ')}.`);
  }

  async close(): Promise<void> {
    await (this.game as Game | undefined)?.close();
    for (const stage of this.stages.values()) await stage.close?.();
  }

  #sourceOf(name: string): string {
    return this.game.first.runtime.plugins.host.sourceOf(name) ?? name;
  }

  #optionsOf({ listedId }: WorldName): WorldOptions {
    const { seed = 1, terrain, placements } = this.#options;
    const [paint, stage] = [this.#paint, this.stages.get(listedId)!];
    return {
      ...stage,
      drawPicture: paint && ((...asked) => paint(() => subjectOf(stage.opened!, this.#files, this.#log), ...asked)),
      ...(listedId === this.stages.keys().next().value && { terrain, ...(placements && { placements }) }),
      seed: seed + this.#opened++,
      log: this.#log,
      pluginSettings: this.#plan.pluginSettings,
      startPathfinder,
      scripting: this.#scripting,
      files: this.#files,
    };
  }
}
