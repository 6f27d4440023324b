import { FAR_PERIOD_TICKS, TICKS_PER_SECOND } from '@portalspace/protocol';
import { clamp } from '@portalspace/space';

export const TICK_MS = 1000 / TICKS_PER_SECOND;
/** Two seconds of snapshots. */
const ARRIVALS = 60;
/** The delay covers this share of recent arrivals, up to a limit: a stall is not worth waiting for. */
const COVERED = 0.95;
const JITTER_MS_MAX = 400;
/** The view's time runs at most this much fast or slow to adapt, which nobody notices. */
const SLEW = 0.1;
const SNAP_MS = 500;

/** Decides which moment of the server's past to show, behind a delay that follows the link's jitter. */
export class ViewClock {
  /** For each recent snapshot: its arrival time less its tick's time. */
  #offsets: number[] = [];
  /** The latest tick at which every entity, near or far, has been sampled. */
  #completeTick = 0;
  #wantedOffset = 0;
  #offset = 0;
  #updatedMs = 0;

  restart(): void {
    this.#offsets = [];
  }

  observe(tick: number, nowMs: number): void {
    this.#adapt(nowMs);
    this.#completeTick = tick - (tick % FAR_PERIOD_TICKS);
    if (this.#offsets.push(nowMs - tick * TICK_MS) > ARRIVALS) this.#offsets.shift();
    const sorted = this.#offsets.toSorted((a, b) => a - b);
    const late = Math.min(sorted[Math.floor(sorted.length * COVERED)], sorted[0] + JITTER_MS_MAX);
    // Far entities are sampled every third tick, and their next sample must have arrived too.
    this.#wantedOffset = late + FAR_PERIOD_TICKS * TICK_MS;
    if (sorted.length === 1 || Math.abs(this.#wantedOffset - this.#offset) > SNAP_MS) this.#offset = this.#wantedOffset;
  }

  /** With a fraction, and never beyond what the snapshots cover. */
  tickAt(nowMs: number): number {
    this.#adapt(nowMs);
    return Math.min(this.#completeTick, (nowMs - this.#offset) / TICK_MS);
  }

  #adapt(nowMs: number): void {
    const most = SLEW * Math.max(0, nowMs - this.#updatedMs);
    this.#offset += clamp(this.#wantedOffset - this.#offset, -most, most);
    this.#updatedMs = nowMs;
  }
}
