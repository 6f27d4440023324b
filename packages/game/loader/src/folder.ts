import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { type Offers, signatureOf } from '@portalspace/plugin-api';
import type { Candidate } from '@portalspace/plugin-host';
import { ChangeHints } from './change-hints.ts';
import type { Entry, Inputs } from './compile.ts';
import { findEntries } from './entries.ts';
import { loadPlugin, type Modules } from './load.ts';

/**
 * Files are polled, since change events are lost on container mounts and network shares. An event only brings the next
 * look forward. A change counts once it has stood for a moment, so that a file is not loaded while it is being written.
 */
const POLL_MS = 700;
const QUIET_MS = 40;

/** The plugins in a folder, which need not exist yet. */
export class PluginFolder {
  readonly #root: string;
  readonly #modules: Modules | undefined;
  /** By source, as of its last build. */
  readonly #built = new Map<string, Inputs>();

  /** `root` is absolute. */
  constructor(root: string, modules?: Modules) {
    this.#root = root;
    this.#modules = modules;
  }

  /** Loads what is new or has changed since the last call. Rejects if the folder cannot be listed. */
  async load(): Promise<Offers> {
    const { changed, removed } = this.#survey();
    const offers = new Map<string, Candidate | Error | undefined>(removed.map((source) => [source, undefined]));
    for (const source of removed) this.#built.delete(source);
    for (const entry of changed) {
      const inputs: Inputs = new Map();
      this.#built.set(entry.source, inputs);
      offers.set(
        entry.source,
        await loadPlugin(entry, this.#root, inputs, this.#modules).catch((error: Error) => error),
      );
    }
    return offers;
  }

  /** Returns a function that stops watching. `onError` hears once of each spell in which the folder cannot be listed. */
  watch(onChange: (offers: Offers) => Promise<void>, onError: (error: unknown) => void): () => void {
    let timer: NodeJS.Timeout | undefined;
    let seen = '';
    let isFailing = false;
    let isResting = true;
    const lookIn = (delayMs: number): void => {
      clearTimeout(timer);
      isResting = delayMs === POLL_MS;
      timer &&= setTimeout(() => void look(), delayMs);
    };
    const hints = new ChangeHints(() => isResting && lookIn(QUIET_MS));
    const look = async (): Promise<void> => {
      isResting = false;
      try {
        const before = seen;
        seen = this.#survey().fingerprint;
        if (seen !== '' && seen === before) {
          seen = '';
          await onChange(await this.load());
          if (timer) hints.follow(this.#folders());
        }
        isFailing = false;
      } catch (error) {
        if (!isFailing) onError(error);
        isFailing = true;
        seen = '';
      }
      lookIn(seen === '' ? POLL_MS : QUIET_MS);
    };
    hints.follow(this.#folders());
    timer = setTimeout(() => void look(), POLL_MS);
    return () => {
      clearTimeout(timer);
      timer = undefined;
      hints.follow([]);
    };
  }

  #folders(): Set<string> {
    const inputs = [...this.#built.values()].flatMap((built) => [...built.keys()]);
    return new Set([this.#root, ...inputs.map((path) => dirname(path))]);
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
