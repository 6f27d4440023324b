import { Refusal } from '@portalspace/common';
import type { GamePort } from '@portalspace/plugin-api';
import type { ChunkKey } from '@portalspace/space';
import { Runtime } from '../runtime.ts';
import type { GameSaves } from '../saving/game-saves.ts';
import { ChunkCache } from './chunk-cache.ts';
import { GameOffers } from './offers.ts';
import { OpenWorld } from './open-world.ts';
import { SharedPathfinder } from './shared-pathfinder.ts';
import type { GameSettings, ListedWorld, WorldName } from './types.ts';

/** Nobody can stand at a world's spawn point. */
export class NoSpawn extends Refusal {
  readonly worldId: string;

  constructor(worldId: string) {
    super(`There is nowhere to stand at the spawn point of ${worldId}. Give that world another "spawn".`);
    this.worldId = worldId;
  }
}

/** What the instances of one world share. */
interface Template {
  listed: ListedWorld;
  chunks: ChunkCache;
  paths: SharedPathfinder;
}

interface Parts {
  savesOf(): GameSaves;
  portOf(self: () => OpenWorld): GamePort;
}

/** The worlds that run here: it opens them, gives them the game's plugins, and ends them. */
export class Worlds {
  readonly running = new Map<string, OpenWorld>();
  readonly offers = new GameOffers();
  readonly #settings: GameSettings;
  readonly #parts: Parts;
  readonly #templates = new Map<string, Template>();
  /** By lasting world. */
  readonly #keptChunks = new Map<string, ChunkCache>();
  readonly #cleanups = new Map<OpenWorld, (() => unknown) | void>();
  #isClosed = false;

  constructor(settings: GameSettings, parts: Parts) {
    this.#settings = settings;
    this.#parts = parts;
    for (const listed of settings.worlds.filter(({ instanced }) => instanced))
      this.#templates.set(listed.id, { listed, chunks: new ChunkCache(), paths: new SharedPathfinder() });
  }

  get templates(): string[] {
    return [...this.#templates.keys()];
  }

  async tryTemplates(): Promise<void> {
    for (const id of this.#templates.keys()) {
      // Its end waits for a commit, and a game starts even while nothing can be saved.
      this.end(await this.#create(id, `${id}#0`)).catch((err: unknown) =>
        this.#settings.log.error({ err }, `The trial of ${id} could not be closed`),
      );
    }
  }

  /** Resolves once its plugins run. `onAdd` is called before they start. */
  async open(listedId: string, id: string, onAdd?: (world: OpenWorld) => void): Promise<OpenWorld> {
    const world = await this.#create(listedId, id);
    this.running.set(id, world);
    try {
      onAdd?.(world);
      this.#cleanups.set(world, this.#settings.onOpen?.(world));
    } catch (error) {
      this.running.delete(id);
      await this.end(world);
      throw error;
    }
    await this.offers.add(world.runtime.plugins.host);
    return world;
  }

  /** Resolves once its last commit is written. It stays among the `running` unless the caller takes it out. */
  async end(world: OpenWorld): Promise<void> {
    if (world.hasEnded) return;
    const cleanup = this.#cleanups.get(world);
    world.hasEnded = true;
    world.closing ??= Promise.resolve();
    this.#cleanups.delete(world);
    this.offers.remove(world.runtime.plugins.host);
    const closed = world.runtime.close();
    if (world.isInstance) this.#parts.savesOf().detach(world.id);
    await closed;
    await cleanup?.();
  }

  /** Ends them all, the newest first. */
  async close(): Promise<void> {
    this.#isClosed = true;
    for (const world of this.running.values()) world.closing ??= Promise.resolve();
    await Promise.all([...this.running.values()].toReversed().map((world) => this.end(world)));
  }

  /** What is loaded through this need not be loaded again when that lasting world opens here. */
  keepChunks(id: string): ChunkCache {
    const chunks = this.#keptChunks.get(id) ?? new ChunkCache();
    this.#keptChunks.set(id, chunks);
    return chunks;
  }

  /** These chunks of a world of the settings have changed, or without `keys` all have. */
  forgetChunks(listedId: string, keys?: readonly ChunkKey[]): void {
    this.#templates.get(listedId)?.chunks.forget(keys);
    this.#keptChunks.get(listedId)?.forget(keys);
  }

  async #create(listedId: string, id: string): Promise<OpenWorld> {
    const name: WorldName = { id, listedId, isInstance: id !== listedId };
    const options = await this.#settings.optionsOf(name);
    const template = name.isInstance ? this.#templates.get(listedId) : undefined;
    const { startPathfinder } = options;
    const runtime = new Runtime({
      ...options,
      id,
      chunks: template?.chunks ?? this.#keptChunks.get(listedId),
      startPathfinder: startPathfinder && (template?.paths.share(startPathfinder) ?? startPathfinder),
      membership: {
        saves: this.#parts.savesOf(),
        port: this.#parts.portOf(() => world),
        template: template?.listed.id,
        plugins: this.#settings.worlds.find((listed) => listed.id === listedId)!.plugins,
      },
    });
    const world = new OpenWorld(name, runtime);
    try {
      if (!(await runtime.start()) && !this.#settings.needsNoSpawn) throw new NoSpawn(listedId);
      if (this.#isClosed) throw new Error('The game has stopped.');
      return world;
    } catch (error) {
      await this.end(world);
      throw error;
    }
  }
}
