import { type FSWatcher, watch } from 'node:fs';

/** Beyond these, a change is found by polling alone. */
const FOLDERS_MAX = 256;

/** Calls back when something in one of some folders may have changed. It may miss a change, and never fails. */
export class ChangeHints {
  readonly #onHint: () => void;
  #watchers: FSWatcher[] = [];

  constructor(onHint: () => void) {
    this.#onHint = onHint;
  }

  /** In place of the folders before, of which any may have been replaced by another of its name. */
  follow(folders: Iterable<string>): void {
    for (const watcher of this.#watchers) watcher.close();
    this.#watchers = [...folders].slice(0, FOLDERS_MAX).flatMap((folder) => {
      try {
        return watch(folder, { persistent: false }, this.#onHint).on('error', () => {});
      } catch {
        return []; // it is not there yet, or the system has no watches left
      }
    });
  }
}
