import { awakeMs } from '@portalspace/loader';
import { TICKS_PER_SECOND } from '@portalspace/protocol';
import type { Game } from '@portalspace/runtime';
import type { Logger } from 'pino';

const PERIOD_MS = 3000;
/** Of the ticks that were due in a period, this share may be lost without a word. */
const LOST_SHARE_MAX = 0.1;
/** A handler that takes less of a period than this is not the cause. */
const CAUSE_SHARE_MIN = 0.1;
/** Nor is one below this worth naming, as when the time went to a plugin that has since been stopped. */
const NAMED_SHARE_MIN = 0.01;
const REPEAT_MS = 60_000;

/** Warns when the world runs slow, and says why. A pause of the process does not count. */
export class Overruns {
  readonly #game: Game;
  readonly #log: Logger;
  #period: { startMs: number; ticks: number; tickMs: number } | undefined;
  #warned = { plugin: '', atMs: -Infinity };

  constructor(game: Game, log: Logger) {
    this.#game = game;
    this.#log = log;
  }

  /** Call after each tick. */
  update(tookMs: number): void {
    const nowMs = awakeMs();
    const period = this.#period;
    if (period) {
      period.ticks++;
      period.tickMs += tookMs;
      if (nowMs - period.startMs < PERIOD_MS) return;
    }
    const costliest = this.#game
      .all()
      .flatMap(({ runtime }) => runtime.plugins.host.takeCostliest() ?? [])
      .toSorted((a, b) => b.ms - a.ms)
      .at(0);
    this.#period = { startMs: nowMs, ticks: 0, tickMs: 0 };
    if (!period) return;
    const lengthMs = nowMs - period.startMs;
    const due = Math.round((lengthMs / 1000) * TICKS_PER_SECOND);
    const named = costliest && costliest.ms > NAMED_SHARE_MIN * lengthMs ? costliest : undefined;
    const { plugin = '', what, ms = 0 } = named ?? {};
    // Otherwise the time has gone to loading, or to the machine's other programs.
    const isOurs = ms > CAUSE_SHARE_MIN * lengthMs || period.tickMs > lengthMs / 2;
    const isNews = plugin !== this.#warned.plugin || nowMs - this.#warned.atMs > REPEAT_MS;
    if (period.ticks >= due * (1 - LOST_SHARE_MAX) || !isOurs || !isNews) return;
    this.#warned = { plugin, atMs: nowMs };
    const cause = named ? ` The costliest handler was ${what} of plugin ${plugin}, at ${Math.round(ms)} ms.` : '';
    this.#log.warn(
      { plugin: named?.plugin },
      `Ticks are overrunning: ${period.ticks} of ${due} ran in ${(lengthMs / 1000).toFixed(1)} s.${cause}`,
    );
  }
}
