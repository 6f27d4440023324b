import type { Line } from './line.ts';
import type { SharedSaves } from './shared-saves.ts';

const RETRY_MS = 200;

/** What home does for nodes that have died: it closes their instances, and takes the game's values if they had them. */
export class Stewardship {
  readonly #line: Line;
  readonly #saves: SharedSaves;

  constructor(line: Line, saves: SharedSaves) {
    this.#line = line;
    this.#saves = saves;
  }

  /** Resolves once the node is fenced out. It does not depend on ticks, since a plugin's setup may be waiting for it. */
  async run(): Promise<void> {
    const { watch, peers } = this.#line;
    while (await watch.until(() => this.#line.isHome)) {
      await this.#sweep();
      await peers.wait(RETRY_MS);
    }
  }

  async #sweep(): Promise<void> {
    const [line, { keeper }] = [this.#line, this.#saves];
    const { registry, peers, storage, watch } = line;
    if (line.isHome && keeper.node === undefined) keeper.claim();
    const named = new Set([keeper.node, ...registry.instances.entries().map(([, { node }]) => node)]);
    for (const node of named) {
      if (node === undefined || node === line.self || peers.has(node)) continue;
      if (!(await watch.during(storage.isGone(node)))) continue;
      // Its last commit may have sent a player on, or passed the values on.
      await line.catchUp();
      if (!line.isHome || watch.isOver) return;
      for (const [id, instance] of registry.instances.entries())
        if (instance.node === node) registry.removeInstance(id);
      if (keeper.node === node) keeper.claim();
      void this.#saves.commit();
    }
  }
}
