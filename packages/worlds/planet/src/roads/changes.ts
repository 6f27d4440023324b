import type { Laid } from './laid.ts';

/** What builders have done to the roads. */
export interface Changes {
  built: Laid[];
  /** The ids of generated roads. */
  removed: ReadonlySet<string>;
}
