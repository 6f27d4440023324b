import { TICKS_PER_SECOND } from '@portalspace/protocol';
import type { Instance } from './instance.ts';
import type { Lifecycle } from './lifecycle.ts';

/** How one plugin is doing. */
export interface PluginStatus {
  name: string;
  running: boolean;
  /** Time in its code for each tick, as a mean over the last second. */
  tickMs: number;
  /** Time in its code since the server started, in all its versions. */
  totalSeconds: number;
  entities: number;
  /** Why its latest version is not running. */
  problem: string | undefined;
  /** Only a built-in plugin is started again after it fails. */
  restarts: number;
  awaitsRestart: boolean;
}

/** The time that one handler, command or timer of a plugin has taken. */
export interface HandlerCost {
  plugin: string;
  what: string;
  ms: number;
}

/** Adds up what plugins cost. */
export class Costs {
  readonly #lifecycle: Lifecycle;
  readonly #byName = new Map<string, { tickMs: number; totalMs: number }>();

  constructor(lifecycle: Lifecycle) {
    this.#lifecycle = lifecycle;
  }

  /** Call once a tick. */
  update(tick: number): void {
    if (tick % TICKS_PER_SECOND === 0) for (const { instance } of this.#lifecycle.running.values()) this.take(instance);
  }

  take(instance: Instance): void {
    const totalMs = (this.#byName.get(instance.name)?.totalMs ?? 0) + instance.spentMs;
    this.#byName.set(instance.name, { tickMs: instance.spentMs / TICKS_PER_SECOND, totalMs });
    instance.spentMs = 0;
  }

  /** Since this was last called. */
  takeCostliest(): HandlerCost | undefined {
    let costliest: HandlerCost | undefined;
    for (const { instance } of this.#lifecycle.running.values()) {
      for (const [what, ms] of instance.spentIn)
        if (ms > (costliest?.ms ?? 0)) costliest = { plugin: instance.name, what, ms };
      instance.spentIn.clear();
    }
    return costliest;
  }

  list(): PluginStatus[] {
    const { running, problems, restarts } = this.#lifecycle;
    const problemOf = new Map(Array.from(problems.values(), (problem) => [problem.name, problem]));
    return Array.from(new Set([...running.keys(), ...problemOf.keys()]), (name) => {
      const instance = running.get(name)?.instance;
      const { tickMs = 0, totalMs = 0 } = this.#byName.get(name) ?? {};
      return {
        name,
        running: instance !== undefined,
        tickMs: instance ? tickMs : 0,
        totalSeconds: (totalMs + (instance?.spentMs ?? 0)) / 1000,
        entities: instance?.entityCount ?? 0,
        problem: problemOf.get(name)?.text,
        restarts: restarts.countOf(name),
        awaitsRestart: !instance && problemOf.get(name)?.awaitsRestart === true,
      };
    });
  }
}
