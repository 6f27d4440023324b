import type { PluginContext } from 'portalspace';
import { Definitions } from '../common/definitions.ts';
import type { Functions } from './functions.ts';
import type { Interpreter } from './interpreter.ts';
import { readLarge, writeLarge } from './large-values.ts';
import type { Baseline } from './memory.ts';
import { type Reader, readSources, type Source } from './sources.ts';

/** A setup may take ten seconds. A story that takes longer than this to compile is waited for by those who ask for it. */
const LOAD_WAIT_MS = 5000;

const baselineKey = (story: string): string => `baseline/${story}`;

/** A story, and the plugin whose it is. */
export interface LoadedStory {
  name: string;
  interpreter: Interpreter;
  starts: string[];
  /** The faults that have been reported. Each player would otherwise report them again. */
  faults: Set<string>;
  owner: PluginContext;
}

/** To the log and to the admins in the game, as a plugin's own failures are. */
export function report({ log, players }: PluginContext, text: string): void {
  log.error(text);
  for (const player of players.all()) if (player.can('admin')) player.tell(text);
}

/** Calls `changed` when anything changes in a folder that it has read from. */
function watchingReader(owner: PluginContext, changed: () => unknown): Reader {
  const watched = new Set<string>();
  return {
    text: (path) => owner.files.text(path),
    list(folder = '.') {
      if (!watched.has(folder)) owner.files.watch(folder, changed);
      watched.add(folder);
      return owner.files.list(folder);
    },
    report: (error) => report(owner, `A story cannot be used: ${error.message}`),
  };
}

/** The stories that plugins have loaded, in step with their files. */
export class Library {
  readonly stories = new Definitions<LoadedStory>();
  readonly #ctx: PluginContext;
  readonly #loading = new Set<Promise<unknown>>();

  constructor(ctx: PluginContext) {
    this.#ctx = ctx;
  }

  /** Resolves when the folders that are being loaded for the first time are, and is nothing if there are none. */
  get loading(): Promise<unknown> | undefined {
    return this.#loading.size > 0 ? Promise.allSettled(this.#loading) : undefined;
  }

  /** Of the first version of the story that this world has seen. */
  baselineOf(name: string): Baseline | undefined {
    return readLarge<Baseline>(this.#ctx.storage, baselineKey(name));
  }

  async load(owner: PluginContext, folder: string, functions: Functions): Promise<void> {
    const shelf = new Map<string, { digest: string; withdraw?: () => void }>();
    const { signal } = owner;

    const compile = async (source: Source): Promise<void> => {
      const { file, digest } = source;
      const before = shelf.get(file);
      if (before?.digest === digest) return;
      const entry = { digest, withdraw: before?.withdraw };
      const isWanted = (): boolean => !signal.aborted && shelf.get(file) === entry;
      shelf.set(file, entry);
      try {
        const loaded = await this.#compile(owner, source, functions);
        if (!isWanted()) return;
        const scope = owner.scope();
        this.#register(scope, loaded);
        entry.withdraw?.();
        entry.withdraw = () => scope.dispose();
        if (before) owner.log.info(`The story ${file} was reloaded`);
      } catch (error) {
        const note = entry.withdraw ? '\nIts previous version is still told.' : '';
        if (isWanted()) report(owner, `The story ${file} did not compile: ${(error as Error).message}${note}`);
      }
    };

    function refresh(): Promise<unknown> {
      const sources = readSources(reader, folder);
      for (const [file, { withdraw }] of shelf) {
        if (sources.some((source) => source.file === file)) continue;
        withdraw?.();
        shelf.delete(file);
      }
      return Promise.all(sources.map(compile));
    }

    const reader = watchingReader(owner, refresh);
    const first = refresh().finally(() => this.#loading.delete(first));
    this.#loading.add(first);
    let timer: ReturnType<typeof setTimeout> | undefined;
    await Promise.race([first, new Promise((resolve) => (timer = setTimeout(resolve, LOAD_WAIT_MS)))]);
    clearTimeout(timer);
  }

  async #compile(owner: PluginContext, { file, texts, digest }: Source, functions: Functions): Promise<LoadedStory> {
    // Ink's runtime is loaded only in a world that has stories.
    const [compiled, { Interpreter }] = await Promise.all([
      owner.compileInk({ file, texts, functions }),
      import('./interpreter.ts'),
    ]);
    const name = file.slice(0, -'.ink'.length).toLowerCase();
    return {
      name,
      interpreter: new Interpreter(file, digest, compiled, functions),
      starts: compiled.starts,
      faults: new Set(),
      owner,
    };
  }

  #register(scope: PluginContext, loaded: LoadedStory): void {
    const { storage, transaction } = this.#ctx;
    const key = baselineKey(loaded.name);
    if (!storage.keys(key).includes(key)) transaction(() => writeLarge(storage, key, loaded.interpreter.baseline()));
    this.stories.add(scope, loaded.name, loaded);
    scope.names.add('story', loaded.name, `${loaded.name}.ink`);
    for (const start of loaded.starts) scope.names.add('story', `${loaded.name}.${start}`);
  }
}
