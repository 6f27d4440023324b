import type { PluginContext } from 'portalspace';

const TICKS_PER_SECOND = 30;
const TIMERS_PER_TICK = 50;

/** Starts a timer of the owner's, and returns a function that stops it. */
export type StaggeredTimer = (owner: PluginContext, handler: () => unknown) => () => void;

/**
 * For many timers of one period. Entering plugins' code at all has a price on each tick, so a few share one beat. Many
 * are spread over the whole period, so that no tick has them all. Periods that are multiples of 0.2 s share the first beat.
 */
export function createStaggeredTimer(seconds: number): StaggeredTimer {
  const period = Math.round(seconds * TICKS_PER_SECOND);
  const counts = Array<number>(period).fill(0);
  return (owner, handler) => {
    const loads = counts.map((count) => Math.floor(count / TIMERS_PER_TICK));
    const beat = loads.indexOf(Math.min(...loads));
    const scope = owner.scope();
    const ticksToBeat = period - ((owner.time.tick - beat + period) % period);
    counts[beat]++;
    scope.onDispose(() => counts[beat]--);
    scope.time.after(ticksToBeat / TICKS_PER_SECOND, () => {
      scope.time.every(seconds, handler);
      return handler();
    });
    return () => scope.dispose();
  };
}
