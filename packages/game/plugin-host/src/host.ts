import type { Plugin } from '@portalspace/sdk';
import { Costs, type HandlerCost, type PluginStatus } from './costs.ts';
import type { Instance } from './instance.ts';
import { Lifecycle, type LifecycleNeeds, type Offers } from './lifecycle.ts';
import type { Reporter } from './reporter.ts';
import { Restarts } from './restarts.ts';
import { Strays } from './strays.ts';
import type { Clock, Timers } from './timers.ts';

export interface HostNeeds extends LifecycleNeeds {
  clock: Clock;
  timers: Timers;
  /** A plugin has started, failed to start, or ended. */
  changed(): void;
  /** Between ticks: makes the world what plugins have written. */
  applyWrites(): void;
}

/** Starts, replaces and stops the plugins of one world. It knows nothing of what their API does. */
export class PluginHost {
  readonly strays: Strays;
  readonly #lifecycle: Lifecycle;
  readonly #costs: Costs;
  readonly #reporter: Reporter;
  readonly #applyWrites: () => void;

  constructor(needs: HostNeeds) {
    const { runner, reporter, clock, timers, changed, applyWrites } = needs;
    this.#reporter = reporter;
    this.#applyWrites = applyWrites;
    this.#lifecycle = new Lifecycle(needs, new Restarts(clock, timers), (ended) => {
      if (ended) this.#costs.take(ended.instance);
      changed();
      // Those that start next must find the world as this one's setup has left it.
      if (!ended) applyWrites();
    });
    this.strays = new Strays(runner, reporter, this.#lifecycle);
    this.#costs = new Costs(this.#lifecycle);
  }

  get status(): PluginStatus[] {
    return this.#costs.list();
  }

  /** The names of all that have loaded, whether or not they run. */
  get names(): string[] {
    return this.#lifecycle.candidates.map(({ plugin }) => plugin.name);
  }

  /** In the order in which they started. */
  get running(): Instance[] {
    return Array.from(this.#lifecycle.running.values(), ({ instance }) => instance);
  }

  /** False while plugins are being started or replaced. */
  get isSettled(): boolean {
    return this.#lifecycle.isSettled;
  }

  /** Why the latest version from this source is not running, if something is wrong with it. */
  problemOf(source: string): string | undefined {
    return this.#lifecycle.problems.get(source)?.text;
  }

  /** The source that the plugin of this name has come from. */
  sourceOf(name: string): string | undefined {
    return this.#lifecycle.candidates.findLast(({ plugin }) => plugin.name === name)?.source;
  }

  runsLatestOf(source: string): boolean {
    return this.problemOf(source) === undefined && this.running.some(({ candidate }) => candidate.source === source);
  }

  /** Adds, replaces and removes plugins. One that fails is reported, and leaves nothing behind. */
  async offer(offers: Offers): Promise<void> {
    await this.#lifecycle.offer(offers);
    this.#applyWrites();
  }

  /** Starts imported plugins, each in place of any of its name. Resolves with the failures. */
  async enable(...plugins: Plugin[]): Promise<string[]> {
    const sources = plugins.map((plugin) => String(plugin?.name));
    await this.offer(new Map(plugins.map((plugin, index) => [sources[index], { plugin }])));
    return sources.flatMap((source) => this.problemOf(source) ?? []);
  }

  /** The handler that has taken the most time since this was last called. */
  takeCostliest(): HandlerCost | undefined {
    return this.#costs.takeCostliest();
  }

  /** Ends the plugins that have run away. Call outside the time limit, before their writes are committed. */
  reap(): void {
    this.#lifecycle.reap();
  }

  /** Call once a tick. */
  update(tick: number): void {
    this.#reporter.update(tick);
    this.#costs.update(tick);
  }

  /** Unloads every plugin, the last loaded first. */
  close(): void {
    this.#lifecycle.close();
    this.#reporter.forgetRepeats();
  }
}
