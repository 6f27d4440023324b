import type { Community } from '@portalspace/accounts';
import type { Traffic } from '@portalspace/edge';
import { SAMPLES_MAX, type VitalsSample } from '@portalspace/protocol';
import type { Game } from '@portalspace/runtime';
import type { Logger } from 'pino';
import type { Census } from './census.ts';
import { Overruns } from './overruns.ts';

const SAMPLE_PERIOD_MS = 1000;

export interface VitalsParts {
  game: Game;
  census: Census;
  community: Community;
  traffic: Traffic;
}

/** Times the ticks, and keeps the recent past for the admin page. */
export class Vitals {
  /** Hears how long each tick took. */
  onTick: ((tookMs: number) => void) | undefined;
  readonly samples: VitalsSample[] = [];
  readonly #parts: VitalsParts;
  readonly #overruns: Overruns;
  #ticks = { count: 0, totalMs: 0, worstMs: 0 };
  #storeLagSeconds = 0;
  #before = { nowMs: performance.now(), sent: 0, received: 0, refusals: 0 };

  constructor(parts: VitalsParts, log: Logger) {
    this.#parts = parts;
    this.#overruns = new Overruns(parts.game, log);
  }

  timeTick(tick: () => void): void {
    const startMs = performance.now();
    tick();
    const nowMs = performance.now();
    const tookMs = nowMs - startMs;
    this.onTick?.(tookMs);
    this.#overruns.update(tookMs);
    this.#ticks.count++;
    this.#ticks.totalMs += tookMs;
    this.#ticks.worstMs = Math.max(this.#ticks.worstMs, tookMs);
    this.#storeLagSeconds = Math.max(this.#storeLagSeconds, this.#parts.community.store.health.lagSeconds);
    if (nowMs - this.#before.nowMs >= SAMPLE_PERIOD_MS) this.#sample(nowMs);
  }

  #sample(nowMs: number): void {
    const { census, traffic } = this.#parts;
    const { players, entities } = census.totals;
    const before = this.#before;
    const now = {
      nowMs,
      sent: traffic.socketBytesSent + traffic.httpBytesSent,
      received: traffic.socketBytesReceived,
      refusals: [...traffic.refusals.values()].reduce((sum, count) => sum + count, 0),
    };
    const perSecond = (amount: number): number => Math.round((amount * 1000) / (nowMs - before.nowMs));
    this.samples.push({
      atMs: Date.now(),
      tickMs: this.#ticks.totalMs / this.#ticks.count,
      tickMsMax: this.#ticks.worstMs,
      players,
      entities,
      bytesSent: perSecond(now.sent - before.sent),
      bytesReceived: perSecond(now.received - before.received),
      storeLagMs: 1000 * this.#storeLagSeconds,
      refusals: now.refusals - before.refusals,
    });
    if (this.samples.length > SAMPLES_MAX) this.samples.shift();
    this.#before = now;
    this.#storeLagSeconds = 0;
    this.#ticks = { count: 0, totalMs: 0, worstMs: 0 };
  }
}
