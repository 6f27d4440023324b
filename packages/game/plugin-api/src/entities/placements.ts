import { check, name, type Owner, Registry } from '@portalspace/plugin-host';
import type { Placement } from '@portalspace/sdk';
import { type ChunkKey, landblockOfCell, type Place } from '@portalspace/space';
import { z } from 'zod';
import type { Core } from '../core.ts';
import { exactPosition, readPlace, roughPosition } from '../world/places.ts';
import type { SpawnedHandle } from './spawned.ts';
import type { KnownArchetype, Spawner } from './spawner.ts';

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
  landblock: ChunkKey;
  /** What it last came alive as. If a plugin removes the entity, it stays away until this changes or is cleared. */
  archetype: KnownArchetype | undefined;
  entity: SpawnedHandle | undefined;
  /** The height at which it last came alive. */
  z?: number;
}

/** Entities that come and go with their landblock and their archetype. */
export class Placements {
  readonly #core: Core;
  readonly #spawner: Spawner;
  readonly #keys = new Registry<undefined>((key) => `The placement ${key}`);
  readonly #byLandblock = new Map<ChunkKey, Set<Placed>>();

  constructor(core: Core, spawner: Spawner) {
    this.#core = core;
    this.#spawner = spawner;
  }

  add(owner: Owner, placement: Placement): () => void {
    const { engine, writes, runner } = this.#core;
    const { key } = check(placementSchema, placement, 'placement');
    const at = readPlace(engine, placement.position);
    const landblock = landblockOfCell(roughPosition(at).cell);
    const placed: Placed = { owner, placement, at, landblock, archetype: undefined, entity: undefined };
    const freeKey = this.#keys.add(owner, `${owner.plugin.name}/${key}`, undefined);
    const neighbours = this.#byLandblock.get(landblock) ?? new Set();
    const remove = owner.own(() => {
      freeKey();
      neighbours.delete(placed);
      if (neighbours.size === 0) this.#byLandblock.delete(landblock);
      placed.entity?.unload();
    });
    this.#byLandblock.set(landblock, neighbours.add(placed));
    writes.push(() => this.#isLoaded(landblock) && runner.later(() => this.#wake(placed)), remove, owner.plugin);
    return remove;
  }

  /** Call from a step. */
  wakeAll(): void {
    const { sim, world } = this.#core.engine;
    for (const landblock of (world.hasLandblocks ? sim.statics : this.#byLandblock).keys()) this.loaded(landblock);
  }

  /** Call from a step. */
  loaded(landblock: ChunkKey): void {
    for (const placed of this.#byLandblock.get(landblock) ?? []) this.#wake(placed);
  }

  /** Where a landblock has only been replaced by its next revision, those stay whose ground is where it was. */
  unloaded(landblock: ChunkKey): void {
    for (const placed of this.#byLandblock.get(landblock) ?? []) {
      if (this.#isLoaded(landblock) && exactPosition(this.#core.engine, placed.at)?.z === placed.z) continue;
      placed.entity?.unload();
      placed.entity = placed.archetype = undefined;
    }
  }

  #isLoaded(landblock: ChunkKey): boolean {
    const { sim, world } = this.#core.engine;
    return !world.hasLandblocks || sim.statics.has(landblock);
  }

  #wake(placed: Placed): void {
    const { owner, at, landblock, placement } = placed;
    const { key, archetype, props, traits } = placement;
    const known = this.#spawner.archetypes.get(archetype)?.item;
    if (!known || known === placed.archetype || !owner.plugin.isRunning || !this.#isLoaded(landblock)) return;
    placed.archetype = known;
    placed.z = exactPosition(this.#core.engine, at)?.z;
    const code = (): void => {
      if (this.#byLandblock.get(landblock)?.has(placed))
        placed.entity = this.#spawner.spawn(owner, { ...traits, at, key, archetype, props });
    };
    this.#core.runner.soon({ owner, what: `a placement of ${archetype}`, code });
  }
}
