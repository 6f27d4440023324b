import type { OpenWorld } from '../game/open-world.ts';
import type { Worlds } from '../game/worlds.ts';
import type { Line } from './line.ts';
import type { SharedSaves } from './shared-saves.ts';

/** A world's ground may have to be read, and its plugins started. */
const OPEN_WAIT_MS = 30_000;
/** Under this key the registry counts the instances of all templates. No world has such an id. */
const ALL = '*';

/** The cluster's instances. Home names each, and the node that runs it enters it in the registry. */
export class Instances {
  readonly #line: Line;
  readonly #saves: SharedSaves;
  readonly #worlds: Worlds;

  constructor(line: Line, saves: SharedSaves, worlds: Worlds) {
    this.#line = line;
    this.#saves = saves;
    this.#worlds = worlds;
  }

  /** Those whose nodes live, oldest first. */
  list(): { id: string; template: string }[] {
    const { registry, peers } = this.#line;
    return registry.instances
      .entries()
      .filter(([, { node }]) => peers.has(node))
      .toSorted(([, a], [, b]) => a.number - b.number)
      .map(([id, { template }]) => ({ id, template }));
  }

  /** An id is saved before anyone learns it, so it is never given twice. Resolves with nothing unless this is home. */
  async name(template: string): Promise<{ id: string; number: number } | undefined> {
    const { registry, watch, isHome } = this.#line;
    if (!isHome) return undefined;
    const [count, number] = [template, ALL].map((key) => (registry.opened.get(key) ?? 0) + 1);
    registry.opened.set(template, count);
    registry.opened.set(ALL, number);
    await this.#saves.commit();
    return watch.isOver ? undefined : { id: `${template}#${count}`, number };
  }

  /** Resolves once every node can learn of it. */
  async openHere(template: string, onAdd: () => void): Promise<OpenWorld> {
    const [line, [first]] = [this.#line, this.#saves.lasting];
    const { id, number } = await line.insist(first, async () => {
      const home = line.nodeOf(first);
      return line.isHome || home === undefined ? this.name(template) : line.ask(home, 'name', { template });
    });
    const world = await this.#worlds.open(template, id, () => {
      if (line.watch.isOver) throw new Error('This node has lost its worlds.');
      if (line.isDraining) throw new Error('This node is stopping.');
      line.registry.instances.set(id, { node: line.self, template, number });
      onAdd();
    });
    await this.#saves.commit();
    return world;
  }

  /** Resolves with nothing if it is better opened here. If only the answer was lost, the other closes unvisited. */
  async openElsewhere(template: string): Promise<string | undefined> {
    const line = this.#line;
    const node = line.peers.choose();
    if (node === line.self) return undefined;
    try {
      // Its plugins may read what was written before the call.
      await this.#saves.commit();
      const id = await line.ask(node, 'open', { template }, OPEN_WAIT_MS);
      await line.catchUp();
      return id;
    } catch (error) {
      line.log.warn(
        { template },
        `An instance opens here, since another node could not open it: ${(error as Error).message}`,
      );
      return undefined;
    }
  }

  async closeElsewhere(id: string): Promise<boolean> {
    const line = this.#line;
    const isOpen = (): boolean => line.registry.instances.get(id) !== undefined;
    // Events that were sent before the call arrive before it closes.
    await this.#saves.commit();
    await line.catchUp();
    if (!isOpen()) return false;
    return line.insist(id, async () => {
      const node = line.nodeOf(id);
      if (node !== undefined) await line.ask(node, 'close', { id }, OPEN_WAIT_MS);
      await line.catchUp();
      return !isOpen() || undefined;
    });
  }
}
