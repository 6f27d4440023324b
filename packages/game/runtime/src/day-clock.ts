import { type EventData, TICKS_PER_SECOND } from '@portalspace/protocol';
import type { Values } from '@portalspace/sdk';
import { type Calendar, dayAt } from '@portalspace/space';

type Setting = EventData['clock'];

/** A new world starts at about nine in the morning. */
const STARTING_DAY_FRACTION = 0.38;
const KEY = 'clock-v1';

interface Parts {
  calendar: Calendar;
  sim: { readonly tick: number };
  /** How long the world had run before tick 0. */
  startAgeSeconds: number;
  values: Values;
  announce(setting: Setting): void;
}

/** The time of day, which everyone's sky follows. It runs with the ticks, and is saved whenever it is set. */
export class DayClock {
  readonly #parts: Parts;
  /** While it runs, how far it is ahead of the world's age. While it is stopped, what it shows. */
  #state: { seconds: number; stopped: boolean };

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#state = parts.values.get(KEY) ?? { seconds: this.#secondsFrom(0, STARTING_DAY_FRACTION), stopped: false };
  }

  get hour(): number {
    // Rounding keeps an hour that was just set from reading as a hair less.
    return (Math.round(24e9 * dayAt(this.#parts.calendar, this.seconds).fraction) / 1e9) % 24;
  }

  /** As clients are told of it. */
  get setting(): Setting {
    const { seconds, stopped } = this.#state;
    return { epochSeconds: seconds + (stopped ? 0 : this.#parts.startAgeSeconds), stopped };
  }

  /** Returns a function that takes that back. Clients hear of it at `publish`. */
  set(hour: number, stopped: boolean): () => void {
    const before = this.#state;
    const seconds = this.seconds + this.#secondsFrom(this.seconds, hour / 24);
    this.#state = { seconds: seconds - (stopped ? 0 : this.#age), stopped };
    return () => void (this.#state = before);
  }

  publish(): void {
    this.#parts.values.set(KEY, this.#state);
    this.#parts.announce(this.setting);
  }

  get #age(): number {
    return this.#parts.startAgeSeconds + this.#parts.sim.tick / TICKS_PER_SECOND;
  }

  /** What it shows, as the world's calendar counts. */
  get seconds(): number {
    return this.#state.seconds + (this.#state.stopped ? 0 : this.#age);
  }

  /** Within the same day, so that the weather stays. */
  #secondsFrom(seconds: number, fraction: number): number {
    const shift = (fraction - dayAt(this.#parts.calendar, seconds).fraction) * this.#parts.calendar.daySeconds;
    return Math.abs(shift) < 1e9 ? shift : 0;
  }
}
