import { createMemoryStorage, type SavedValue } from '@portalspace/runtime';
import type { SharedCommit, SharedStorage } from '@portalspace/runtime/span';
import type { Process, Timeline } from './timeline.ts';

/** What PostgreSQL is to a cluster: fenced commits, and a feed that each node reads a little late. */
export class Database {
  readonly fenced = new Set<string>();
  /** Called after each commit. */
  onCommit = (_node: string, _commit: SharedCommit) => {};
  readonly #time: Timeline;
  readonly #home: string;
  readonly #worlds = new Map<string, ReturnType<typeof createMemoryStorage>>();
  readonly #feed: { node: string; news: string }[] = [];
  readonly #nudges = new Set<() => void>();

  constructor(time: Timeline, home: string) {
    this.#time = time;
    this.#home = home;
  }

  world(id: string) {
    if (!this.#worlds.has(id)) this.#worlds.set(id, createMemoryStorage());
    return this.#worlds.get(id)!;
  }

  /** Those of one player, or of a world. */
  values(owner: number | string): SavedValue[] {
    return typeof owner === 'number' ? this.world(this.#home).readPlayer(owner) : this.world(owner).readPlayer(0);
  }

  get(owner: number | string, plugin: string, key: string) {
    const json = this.values(owner).find((value) => value.plugin === plugin && value.key === key)?.json;
    return json && JSON.parse(json);
  }

  connect(node: string, process: Process): SharedStorage {
    const time = this.#time;
    let [heard, listener] = [this.#feed.length, undefined as ((news: string) => void) | undefined];
    /** It takes effect even if the caller has died since. */
    const query = async <T>(work: () => T) => {
      await time.lag();
      const result = work();
      await time.lag(process);
      return result;
    };
    const catchUp = async () => {
      const length = await query(() => this.#feed.length);
      while (heard < length) {
        const entry = this.#feed[heard++];
        if (entry.node !== node) listener?.(entry.news);
      }
    };
    this.#nudges.add(() => process.isDead || time.after(time.random() < 0.1 ? 250 : 0, () => void catchUp(), process));
    return {
      home: this.#home,
      nameOf: (key) => key,
      load: (world) => query(() => structuredClone(this.world(world).load())),
      fetchPlayer: (id) => query(() => this.values(id)),
      readPlayer: (id) => this.values(id),
      commit: (commit) => query(() => this.#commit(node, structuredClone(commit))),
      follow: (given) => ((listener = given), () => (listener = undefined)),
      catchUp,
      isGone: (other) => query(() => this.fenced.has(other)),
    };
  }

  #commit(node: string, commit: SharedCommit) {
    if (this.fenced.has(node)) return false;
    for (const [id, save] of commit.worlds) {
      const { ageSeconds, crowd } = this.world(id).load();
      void this.world(id).commit({ ageSeconds, crowd, ...save });
    }
    if (commit.news !== undefined) {
      this.#feed.push({ node, news: commit.news });
      for (const nudge of this.#nudges) nudge();
    }
    this.onCommit(node, commit);
    return true;
  }
}
