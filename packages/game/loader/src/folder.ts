import { existsSync } from 'node:fs';
import { signatureOf } from '@portalspace/common/node';
import type { Offer, Offers, Script } from '@portalspace/plugin-host';
import { compile, type Entry, type Inputs } from './javascript/compile.ts';
import { findEntries } from './javascript/entries.ts';
import { isSandboxed, readScript } from './lua/sources.ts';
import { watchFiles } from './watch.ts';

/** How long a save must stand before it is loaded. */
const REST_MS = 40;
/** Changes to further files are found by polling alone. */
const EVENT_PATHS_MAX = 1024;
const UNLISTABLE = 'unlistable';

/** Makes a plugin ready for the engine of its language. Fills `inputs` even if it rejects. */
export const readPlugin = (entry: Entry, root: string, inputs: Inputs = new Map()): Promise<Script> =>
  isSandboxed(entry.source) ? readScript(entry, root, inputs) : compile(entry, root, inputs);

/** The plugins in a folder, which need not exist yet. */
export class PluginFolder {
  readonly #root: string;
  /** By source, as of its last build. */
  readonly #built = new Map<string, Inputs>();

  /** `root` is absolute. */
  constructor(root: string) {
    this.#root = root;
  }

  /** Compiles what is new or has changed since the last call. Rejects if the folder cannot be listed. */
  async load(): Promise<Offers> {
    const { changed, removed } = this.#survey();
    const offers = new Map<string, Offer>(removed.map((source) => [source, undefined]));
    for (const source of removed) this.#built.delete(source);
    for (const entry of changed) {
      const inputs: Inputs = new Map();
      this.#built.set(entry.source, inputs);
      offers.set(entry.source, await readPlugin(entry, this.#root, inputs).catch((error: Error) => error));
    }
    return offers;
  }

  /** Returns a function that stops watching. `onError` hears once of each spell in which the folder cannot be listed. */
  watch(onChange: (offers: Offers) => Promise<void>, onError: (error: unknown) => void): () => void {
    let stop: (() => void) | undefined;
    const follow = (known: string): void => {
      const inputs = [...this.#built.values()].flatMap((built) => [...built.keys()]);
      stop = watchFiles({
        paths: [this.#root, ...new Set(inputs)].slice(0, EVENT_PATHS_MAX),
        signature: () => this.#signature(),
        known,
        restMs: REST_MS,
        onChange: () => void reload(),
      });
    };
    const reload = async (): Promise<void> => {
      stop?.();
      let known = '';
      try {
        const offers = await this.load();
        if (stop && offers.size > 0) await onChange(offers);
      } catch (error) {
        onError(error);
        known = this.#signature();
      }
      if (stop) follow(known);
    };
    follow('');
    return () => {
      stop?.();
      stop = undefined;
    };
  }

  #signature(): string {
    try {
      return this.#survey().fingerprint;
    } catch {
      return UNLISTABLE;
    }
  }

  /** `fingerprint` is empty if nothing differs from the last load, and otherwise changes with each further write. */
  #survey(): { changed: Entry[]; removed: string[]; fingerprint: string } {
    const entries = existsSync(this.#root) ? findEntries(this.#root) : [];
    const removed = [...this.#built.keys()].filter((source) => !entries.some((entry) => entry.source === source));
    let fingerprint = removed.join();
    const changed = entries.filter(({ source }) => {
      const { length } = fingerprint;
      for (const [path, known] of this.#built.get(source) ?? [[source, undefined] as const]) {
        const signature = signatureOf(path);
        if (signature !== known) fingerprint += path + signature;
      }
      return fingerprint.length > length;
    });
    return { changed, removed, fingerprint };
  }
}
