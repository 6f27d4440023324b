import type { Line } from './line.ts';
import type { SharedSaves } from './shared-saves.ts';

const RETRY_MS = 200;

/** What is done for nodes that are gone: home closes their instances, and their successor takes the game's values. */
export class Stewardship {
  readonly #line: Line;
  readonly #saves: SharedSaves;

  constructor(line: Line, saves: SharedSaves) {
    this.#line = line;
    this.#saves = saves;
  }

  /** Resolves once the node is fenced out. It does not depend on ticks, since a plugin's setup may be waiting for it. */
  async run(): Promise<void> {
    const line = this.#line;
    while (await line.watch.until(() => line.isHome || this.#isHeir)) {
      await this.#recoverValues();
      await this.#closeInstances();
      await line.peers.wait(RETRY_MS);
    }
  }

  get #isHeir(): boolean {
    return this.#saves.keeper.succession.indexOf(this.#line.self) > 0;
  }

  /** It also hears their last commits, which may have sent a player on, or passed the values on. */
  async #areGone(nodes: readonly string[]): Promise<boolean> {
    const line = this.#line;
    if (nodes.some((node) => line.peers.has(node))) return false;
    for (const node of nodes) if (!(await line.watch.during(line.storage.isGone(node)))) return false;
    if (nodes.length > 0) await line.catchUp();
    return !line.watch.isOver;
  }

  async #recoverValues(): Promise<void> {
    const [line, { keeper }] = [this.#line, this.#saves];
    const { succession } = keeper;
    const place = succession.indexOf(line.self);
    if (place === 0 || !(await this.#areGone(place < 0 ? succession : succession.slice(0, place)))) return;
    if (keeper.succession.join() === succession.join() && (place > 0 || line.isHome)) keeper.claim();
  }

  async #closeInstances(): Promise<void> {
    const line = this.#line;
    const { registry } = line;
    for (const node of new Set(registry.instances.entries().map(([, instance]) => instance.node))) {
      if (!line.isHome || !(await this.#areGone([node])) || !line.isHome) continue;
      for (const [id, instance] of registry.instances.entries())
        if (instance.node === node) registry.removeInstance(id);
      void this.#saves.commit();
    }
  }
}
