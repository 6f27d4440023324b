// ACE's events are named switches for the whole world, which quests and festivals turn on and off.
import type { TableReader } from '@portalspace/ace';

const State = { disabled: 2, on: 4 } as const;
/** An import outlasts a festival, so what ends sooner than this is taken to be over. */
const LASTING_SECONDS = 365 * 24 * 60 * 60;

/** Whatever follows an @ is a comment, in the name of an event or a quest. */
export const bareName = (name: string): string => name.split('@')[0].toLowerCase();

/** The events as they are when an ACE server has just started. Times are Unix seconds, and 0 or less is none. */
export class Events {
  readonly #states = new Map<string, boolean>();
  readonly #now: number;

  readonly table: TableReader = {
    insert: (row) => {
      const [state, start = -1, end = -1] = ['state', 'start_time', 'end_time'].map((column) => row.optional(column));
      const isDue = state === State.on ? this.lasts(-1, end) : start > -1 && this.lasts(start, end);
      this.#states.set(row.text('name').toLowerCase(), state !== State.disabled && isDue);
    },
    delete: (condition) => {
      if (!condition) this.#states.clear();
      else if (condition.column !== 'name') return false;
      for (const name of condition?.values ?? []) this.#states.delete(String(name).toLowerCase());
      return true;
    },
  };

  constructor(now: number) {
    this.#now = now;
  }

  /** Whether this span of time has begun, and goes on for a long while. */
  lasts(start: number, end: number): boolean {
    return start <= this.#now && (end <= 0 || end > this.#now + LASTING_SECONDS);
  }

  isOn(name: string): boolean {
    return this.#states.get(bareName(name)) === true;
  }

  /** ACE holds no generator back for an event that it does not know. If no event was given, any may be a festival. */
  holdsBack(name: string): boolean {
    return this.#states.size === 0 || this.#states.get(bareName(name)) === false;
  }
}
