import { type Tree, TreeFault } from '@portalspace/animation';
import { check, messageOf, type Owner, Registry, type Reporter, type Writes } from '@portalspace/plugin-host';
import type { ListedTree } from '@portalspace/protocol';
import type { Animations, AnimationTree, Files } from '@portalspace/sdk';
import type { Sounds } from '../assets/sounds.ts';
import type { Engine } from '../engine.ts';
import { name as nameSchema } from '../schemas.ts';
import { readSound } from '../ui/senses.ts';
import { type ReadTree, readSavedTree, readTree, TREES_MAX } from './read-tree.ts';

const TOO_MANY = `A world may have ${TREES_MAX} animation trees.`;
/** With its comments. It is parsed within a tick. */
const FILE_LENGTH_MAX = 256 * 1024;

interface Needs {
  engine: Pick<Engine, 'inbox' | 'track' | 'log'>;
  writes: Writes;
  reporter: Reporter;
  sounds: Sounds;
}

/** Its tree is absent until its file has been read without a fault. */
interface Entry {
  tree: ReadTree | undefined;
}

const faultOf = (name: string, error: unknown): string =>
  `The animation tree ${name} cannot be used: ${messageOf(error).replace(/\.?$/, '.')}`;

/** A world's animation trees, by name. */
export class Trees {
  /** Is told the name of each tree that has been added, changed or removed. */
  onChange: (name: string) => void = () => {};
  readonly #needs: Needs;
  readonly #registry = new Registry<Entry>((name) => `The animation tree ${name}`);
  /** Those that builders have saved. Each takes the place of a plugin's of the same name. */
  #stored = new Map<string, { given: object; tree: ReadTree }>();
  /** As the simulation has them. */
  readonly #published = new Map<string, ReadTree>();

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  get(name: string | undefined): Tree | undefined {
    return name === undefined ? undefined : this.#published.get(name);
  }

  /** Also if its file has a fault. */
  has(name: string): boolean {
    return this.#stored.has(name) || this.#registry.get(name) !== undefined;
  }

  /** Takes all those that builders have saved, in place of the earlier ones. One with a fault is logged and left out. */
  store(saved: Iterable<[name: string, tree: object]>): void {
    const before = this.#stored;
    this.#stored = new Map();
    for (const [name, given] of saved) {
      const known = before.get(name);
      try {
        this.#stored.set(name, known?.given === given ? known : { given, tree: readSavedTree(given) });
      } catch (error) {
        this.#needs.engine.log.warn({}, faultOf(name, error));
      }
    }
    for (const name of new Set([...before.keys(), ...this.#stored.keys()]))
      if (before.get(name) !== this.#stored.get(name)) this.#needs.writes.always(() => this.#publish(name));
  }

  /** Plugins' and builders', in order of name. */
  list(): ListedTree[] {
    const names = new Set([...this.#registry.list().map(({ name }) => name), ...this.#stored.keys()]);
    return [...names].toSorted().map((name) => ({ name, plugin: this.ownerOf(name), isSaved: this.#stored.has(name) }));
  }

  /** A plugin's tree as it was written, also while a builder's takes its place. */
  originalOf(name: string): AnimationTree | undefined {
    return this.#registry.get(name)?.item.tree?.written;
  }

  /** The plugin that a tree belongs to. */
  ownerOf(name: string): string | undefined {
    return this.#registry.get(name)?.owner.plugin.name;
  }

  /** `ctx.animations` */
  apiFor(owner: Owner, files: Files): Animations {
    return {
      add: (name, given) => {
        try {
          return this.#add(owner, name, { tree: this.#read(owner, given) });
        } catch (error) {
          throw error instanceof TreeFault ? new TypeError(faultOf(name, error), { cause: error }) : error;
        }
      },
      load: (name, path) => this.#load(owner, files, name, path),
    };
  }

  #read({ plugin }: Owner, given: unknown): ReadTree {
    return readTree(given, (sound) => readSound(sound, this.#needs.sounds, plugin));
  }

  #add(owner: Owner, name: string, entry: Entry): () => void {
    const { writes } = this.#needs;
    check(nameSchema, name, 'name');
    if (this.#registry.size >= TREES_MAX && !this.has(name)) throw new RangeError(TOO_MANY);
    const unregister = this.#registry.add(owner, name, entry);
    const remove = owner.own(() => {
      unregister();
      writes.always(() => this.#publish(name));
    });
    writes.push(() => this.#publish(name), remove, owner.plugin);
    return remove;
  }

  #load(owner: Owner, files: Files, name: string, path: string): Promise<void> {
    const { engine, writes, reporter } = this.#needs;
    const first = files.text(path);
    // If this is a new version of its plugin, the old one's tree is the last good one.
    const entry: Entry = { tree: this.#stored.has(name) ? undefined : this.#published.get(name) };
    this.#add(owner, name, entry);
    const parser = import('./parse-yaml.ts');
    const read = async (text: () => string): Promise<void> => {
      const { parseYaml } = await parser;
      if (owner.ended) return;
      try {
        const source = text();
        if (source.length > FILE_LENGTH_MAX) throw new TreeFault(`its file has over ${FILE_LENGTH_MAX} characters`);
        entry.tree = this.#read(owner, parseYaml(source));
        writes.always(() => this.#publish(name));
      } catch (error) {
        const cause = messageOf(error).split(/:?\n/)[0]; // the parser goes on to quote the line
        reporter.announce(owner.plugin.name, faultOf(`${name} (${path})`, cause));
      }
    };
    files.watch(path, () => engine.track(read(() => files.text(path))));
    const loaded = read(() => first);
    engine.track(loaded);
    return loaded;
  }

  #publish(name: string): void {
    const tree = this.#stored.get(name)?.tree ?? this.#registry.get(name)?.item.tree;
    if (tree === this.#published.get(name)) return;
    if (tree) this.#published.set(name, tree);
    else this.#published.delete(name);
    this.#needs.engine.inbox.push({ type: 'tree', name, tree: tree?.data });
    this.onChange(name);
  }
}
