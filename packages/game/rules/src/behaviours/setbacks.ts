import { isRecord, savedNumber } from './checks.ts';

/** The pause after a first failure, which doubles with each further one. */
const [PAUSE_SECONDS, PAUSE_SECONDS_MAX] = [2, 30];
/** Added to the cost of what has failed on the way to this goal, so that it is tried again only if no other way is left. */
const LAST_RESORT = 1e6;
/** Things come and go, and each of their offers has a key. The oldest is forgotten. */
const REMEMBERED_MAX = 256;

interface Setback {
  /** In a row. */
  failures: number;
  until: number;
  shunned: boolean;
}

/** The actions that have failed for one entity, by a key. */
export class Setbacks {
  readonly #byKey = new Map<string, Setback>();

  failed(key: string, seconds: number): void {
    const failures = (this.#byKey.get(key)?.failures ?? 0) + 1;
    const pause = Math.min(PAUSE_SECONDS_MAX, PAUSE_SECONDS * 2 ** (failures - 1));
    this.#byKey.delete(key);
    this.#byKey.set(key, { failures, until: seconds + pause, shunned: true });
    if (this.#byKey.size > REMEMBERED_MAX) this.#byKey.delete(this.#byKey.keys().next().value!);
  }

  succeeded(key: string): void {
    this.#byKey.delete(key);
  }

  /** A goal has been reached, so the next may be sought by the cheapest way again. */
  forgive(): void {
    for (const setback of this.#byKey.values()) setback.shunned = false;
  }

  /** It is infinite during the pause. */
  penaltyOf(key: string, seconds: number): number {
    const setback = this.#byKey.get(key);
    if (!setback) return 0;
    return seconds < setback.until ? Infinity : Number(setback.shunned) * LAST_RESORT;
  }

  save(): Record<string, Setback> {
    return Object.fromEntries(Array.from(this.#byKey, ([key, setback]) => [key, { ...setback }]));
  }

  load(saved: unknown): void {
    this.#byKey.clear();
    for (const [key, setback] of Object.entries(isRecord(saved) ? saved : {}).slice(-REMEMBERED_MAX)) {
      if (!isRecord(setback)) continue;
      const [failures = 1, until = 0] = [setback.failures, setback.until].map(savedNumber);
      this.#byKey.set(key, { failures, until, shunned: setback.shunned === true });
    }
  }
}
