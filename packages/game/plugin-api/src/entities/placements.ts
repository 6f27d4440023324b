import { check, type Owner, Registry, type Writes, type Runner } from '@portalspace/plugin-host';
import type { Placement } from '@portalspace/sdk';
import { type ChunkKey, chunkOf, type Place } from '@portalspace/space';
import { z } from 'zod';
import { exactPosition, readPlace } from '../world/places.ts';
import type { SpawnedHandle } from './spawned.ts';
import type { KnownArchetype } from './archetypes.ts';
import type { Spawner } from './spawner.ts';
import type { Engine } from '../engine.ts';
import { name } from '../schemas.ts';

interface Needs {
  engine: Engine;
  writes: Writes;
  runner: Runner;
}

const placementSchema = z.strictObject({
  key: name,
  archetype: name,
  position: z.unknown(),
  props: z.record(z.string(), z.unknown()).optional(),
  traits: z.record(z.string(), z.unknown()).optional(),
});

interface Placed {
  owner: Owner;
  placement: Placement;
  at: Place;
  chunk: ChunkKey;
  /** What it last came alive as. If a plugin removes the entity, it stays away until this changes or is cleared. */
  archetype: KnownArchetype | undefined;
  entity: SpawnedHandle | undefined;
  /** The height at which it last came alive. */
  z?: number;
}

/** Entities that come and go with their chunk and their archetype. */
export class Placements {
  readonly #needs: Needs;
  readonly #spawner: Spawner;
  readonly #keys = new Registry<undefined>((key) => `The placement ${key}`);
  readonly #byChunk = new Map<ChunkKey, Set<Placed>>();

  constructor(needs: Needs, spawner: Spawner) {
    this.#needs = needs;
    this.#spawner = spawner;
  }

  add(owner: Owner, placement: Placement): () => void {
    const { engine, writes, runner } = this.#needs;
    const { key } = check(placementSchema, placement, 'placement');
    const at = readPlace(engine, placement.position);
    const chunk = chunkOf(at);
    const placed: Placed = { owner, placement, at, chunk, archetype: undefined, entity: undefined };
    const freeKey = this.#keys.add(owner, `${owner.plugin.name}/${key}`, undefined);
    const neighbours = this.#byChunk.get(chunk) ?? new Set();
    const remove = owner.own(() => {
      freeKey();
      neighbours.delete(placed);
      if (neighbours.size === 0) this.#byChunk.delete(chunk);
      placed.entity?.unload();
    });
    this.#byChunk.set(chunk, neighbours.add(placed));
    writes.push(() => this.#isLoaded(chunk) && runner.later(() => this.#wake(placed)), remove, owner.plugin);
    return remove;
  }

  /** Call from a step. */
  wakeAll(): void {
    const { sim, world } = this.#needs.engine;
    for (const chunk of (world.hasChunks ? sim.statics : this.#byChunk).keys()) this.loaded(chunk);
  }

  /** Call from a step. */
  loaded(chunk: ChunkKey): void {
    for (const placed of this.#byChunk.get(chunk) ?? []) this.#wake(placed);
  }

  /** Where a chunk has only been replaced by its next revision, those stay whose ground is where it was. */
  unloaded(chunk: ChunkKey): void {
    for (const placed of this.#byChunk.get(chunk) ?? []) {
      if (this.#isLoaded(chunk) && exactPosition(this.#needs.engine, placed.at)?.z === placed.z) continue;
      placed.entity?.unload();
      placed.entity = placed.archetype = undefined;
    }
  }

  #isLoaded(chunk: ChunkKey): boolean {
    const { sim, world } = this.#needs.engine;
    return !world.hasChunks || sim.statics.has(chunk);
  }

  #wake(placed: Placed): void {
    const { owner, at, chunk, placement } = placed;
    const { key, archetype, props, traits } = placement;
    const known = this.#spawner.archetypes.get(archetype, owner.plugin)?.item;
    if (!known || known === placed.archetype || !owner.plugin.isRunning || !this.#isLoaded(chunk)) return;
    placed.entity?.unload();
    placed.archetype = known;
    placed.z = exactPosition(this.#needs.engine, at)?.z;
    const code = (): void => {
      if (this.#byChunk.get(chunk)?.has(placed))
        placed.entity = this.#spawner.spawn(owner, { ...traits, at, key, archetype, props });
    };
    this.#needs.runner.soon({ owner, what: `a placement of ${archetype}`, code });
  }
}
