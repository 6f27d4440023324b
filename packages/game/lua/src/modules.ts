// What a script's `require` can find: the files of its own folder, and the keys of the rules.
import { isPlain } from './data.ts';
import { ScriptError } from './tasks.ts';

/** A script's files as Lua, by their paths in its folder. A Fennel file that did not compile has its error instead. */
export type Sources = Readonly<Record<string, string | { error: string }>>;

/** By name, what TypeScript can import besides the SDK. */
export type Imports = Readonly<Record<string, unknown>>;

const KEY_KINDS = new Set<unknown>(['event', 'service', 'data']);
const NAME_LENGTH_MAX = 200;

export class Modules {
  readonly #sources: Sources;
  readonly #prefix: string;
  readonly #imports: Imports;

  /** `prefix` comes before a file's path in errors. */
  constructor(sources: Sources, prefix: string, imports: Imports) {
    this.#sources = sources;
    this.#prefix = prefix;
    this.#imports = imports;
  }

  /** The file that `lib.maps`, `lib/maps` or `./lib/maps` stands for. */
  find(name: string): string {
    const path = name.slice(0, NAME_LENGTH_MAX).replace(/^\.\//, '').replaceAll('.', '/');
    if (Object.hasOwn(this.#imports, path)) return path;
    const files = ['.lua', '.fnl', '/init.lua', '/init.fnl'].map((ending) => path + ending);
    const found = files.find((file) => Object.hasOwn(this.#sources, file));
    if (found !== undefined) return found;
    const own = this.#prefix
      ? "the files in its plugin's folder"
      : 'no files unless it is a folder with a main.lua or main.fnl';
    throw new Error(
      `There is no module "${name.slice(0, NAME_LENGTH_MAX)}". A script can require "portalspace", "portalspace/plugins", and ${own}.`,
    );
  }

  titleOf(file: string): string {
    return this.#prefix + file;
  }

  /** A file's code, or the keys that an import has. Its functions and plugins are not for scripts. */
  read(file: string): string | object {
    if (Object.hasOwn(this.#imports, file))
      return Object.fromEntries(
        Object.entries(this.#imports[file] as object).filter(([, key]) => isPlain(key) && KEY_KINDS.has(key.kind)),
      );
    const source = this.#sources[file];
    if (typeof source === 'string') return source;
    throw new ScriptError(source.error);
  }
}
