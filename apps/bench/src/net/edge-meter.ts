import type { ChildProcess } from 'node:child_process';
import { subscribe } from 'node:diagnostics_channel';
import type { EdgeReport } from '@portalspace/edge';

/** Adds up the CPU time that a server's edge processes report. Make it before the server starts. */
export class EdgeMeter {
  readonly #totals = new Map<ChildProcess, { cpuSeconds: number; ticks: number }>();

  constructor() {
    subscribe('child_process', (event) => {
      const child = (event as { process: ChildProcess }).process;
      child.on('message', ({ cpuSeconds, ticks }: EdgeReport) => {
        const total = this.#totals.get(child);
        // An edge's first report of a window began before that window.
        if (total) this.#totals.set(child, { cpuSeconds: total.cpuSeconds + cpuSeconds, ticks: total.ticks + ticks });
        else if (ticks > 0) this.#totals.set(child, { cpuSeconds: 0, ticks: 0 });
      });
    });
  }

  get cpuMsPerTick(): number {
    return [...this.#totals.values()].reduce((sum, { cpuSeconds, ticks }) => sum + (1000 * cpuSeconds) / ticks, 0);
  }

  restart(): void {
    this.#totals.clear();
  }
}
