import type { Runtime } from '@portalspace/runtime';
import { mean, median, quantile, round } from './statistics.ts';

const ignore = (): void => undefined;
export const quietLog = { debug: ignore, info: ignore, warn: ignore, error: console.error };

/** Of all threads. */
export function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Runs ticks one after another. The paths that each asks for are found before the next, and counted apart. */
export async function timeTicks(
  runtime: Runtime,
  ticks: number,
  beforeTick: () => void,
): Promise<Record<'tickMs' | 'tickMsMean' | 'tickMsP99' | 'pathsMsPerTick', number>> {
  const tickMs: number[] = [];
  const beforeAll = cpuMs();
  while (tickMs.length < ticks) {
    beforeTick();
    const before = cpuMs();
    runtime.tick();
    tickMs.push(cpuMs() - before);
    await runtime.navigation.idle();
  }
  return {
    tickMs: round(median(tickMs)),
    tickMsMean: round(mean(tickMs)),
    tickMsP99: round(quantile(tickMs, 0.99)),
    pathsMsPerTick: round((cpuMs() - beforeAll) / ticks - mean(tickMs)),
  };
}
