import { Instance, messageOf, Owner, type Runner } from '@portalspace/plugin-host';
import type { SpawnOptions, StoredPlacement } from '@portalspace/sdk';
import { type ChunkKey, MARKER_KEY_PREFIX } from '@portalspace/space';
import type { Engine } from '../engine.ts';
import type { SpawnedHandle } from './spawned.ts';
import type { KnownArchetype } from './archetypes.ts';
import type { Spawner } from './spawner.ts';

interface Needs {
  engine: Engine;
  runner: Runner;
}

/** The one archetype whose meaning is known without its plugin. */
export const PLAIN_ARCHETYPE = 'prop';

interface Slot {
  placement: StoredPlacement;
  /** What it last came alive as. If a plugin removes the entity, it stays away until this changes. */
  form: KnownArchetype | 'plain' | undefined;
  entity: SpawnedHandle | undefined;
}

interface ChunkPlacements {
  slots: Map<string, Slot>;
  /** Counts the loads, since only the latest one's answer may be used. */
  loads: number;
}

export function optionsOf(placement: StoredPlacement, isPlain: boolean): SpawnOptions {
  const { key, archetype, position: at, props, traits } = placement;
  if (!isPlain) return { ...traits, at, key, archetype, props };
  const solid = archetype === PLAIN_ARCHETYPE && props?.solid !== false && !traits?.hidden;
  return { solid, plate: false, ...traits, at, key };
}

/** Plain models belong to the world itself, which runs no code. */
function createWorldOwner(runner: Runner): Owner {
  const instance = new Instance({ plugin: { name: 'world', apiVersion: 1, setup: () => undefined } }, 0);
  instance.state = 'running';
  return new Owner(instance, runner);
}

/** Brings the world's stored placements to life while their chunk is loaded. */
export class StoredPlacements {
  readonly world: Owner;
  /** Rises whenever `scripted` changes. */
  revision = 0;
  readonly #scripted = new Set<Slot>();
  readonly #needs: Needs;
  readonly #spawner: Spawner;
  readonly #byChunk = new Map<ChunkKey, ChunkPlacements>();
  /** A level's markers that have found no archetype since the last tick. */
  readonly #unmatched = new Set<Slot>();

  constructor(needs: Needs, spawner: Spawner) {
    this.#needs = needs;
    this.#spawner = spawner;
    this.world = createWorldOwner(needs.runner);
  }

  /** Those that have come alive, and have a script or are part of a prefab that has. */
  get scripted(): { placement: StoredPlacement; entity: SpawnedHandle }[] {
    return Array.from(this.#scripted, ({ placement, entity }) => ({ placement, entity: entity! }));
  }

  /** Call from a step. Those of the `scripted` that have these entities come alive afresh. */
  reset(entities: readonly object[]): void {
    for (const slot of [...this.#scripted].filter(({ entity }) => entities.includes(entity!))) {
      this.#clear(slot);
      this.#wake(slot);
    }
  }

  /** Asks the source afresh, if the chunk is loaded. Placements that have not changed keep their entities. */
  load(chunk: ChunkKey): void {
    const { engine, runner } = this.#needs;
    const source = engine.world.placements;
    if (!source || !engine.sim.statics.has(chunk)) return;
    const placed = this.#byChunk.get(chunk) ?? { slots: new Map(), loads: 0 };
    const load = ++placed.loads;
    this.#byChunk.set(chunk, placed);
    const take = (placements: readonly StoredPlacement[]): void => {
      if (this.#byChunk.get(chunk) === placed && placed.loads === load) this.#update(placed, placements);
    };
    engine.track(source.load(chunk).then((placements) => runner.later(() => take(placements))));
  }

  /** A chunk that has only been replaced by its next revision keeps its entities. */
  unloaded(chunk: ChunkKey): void {
    if (this.#needs.engine.sim.statics.has(chunk)) return;
    for (const slot of this.#byChunk.get(chunk)?.slots.values() ?? []) this.#clear(slot);
    this.#byChunk.delete(chunk);
  }

  /** Call from a step. */
  wakeAll(): void {
    for (const { slots } of this.#byChunk.values()) for (const slot of slots.values()) this.#wake(slot);
  }

  /** Call once a tick, by when the world's plugins have started. */
  reportUnmatched(): void {
    if (this.#unmatched.size === 0) return;
    const nodes = new Map<string, string>();
    for (const { form, placement } of this.#unmatched)
      if (form === 'plain') nodes.set(placement.archetype, placement.key.slice(MARKER_KEY_PREFIX.length));
    for (const [archetype, node] of nodes)
      this.#needs.engine.log.warn(
        {},
        `"${node}" in the level has the archetype "${archetype}", which no plugin of this world adds. Correct the name, or add the plugin.`,
      );
    this.#unmatched.clear();
  }

  #update(placed: ChunkPlacements, placements: readonly StoredPlacement[]): void {
    const old = placed.slots;
    placed.slots = new Map();
    for (const placement of placements) {
      const known = old.get(placement.key);
      const isSame = known && JSON.stringify(known.placement) === JSON.stringify(placement);
      placed.slots.set(placement.key, isSame ? known : { placement, form: undefined, entity: undefined });
    }
    for (const [key, slot] of old) if (placed.slots.get(key) !== slot) this.#clear(slot);
    for (const slot of placed.slots.values()) this.#wake(slot);
  }

  #clear(slot: Slot): void {
    if (this.#scripted.delete(slot)) this.revision++;
    slot.entity?.unload();
    slot.entity = slot.form = undefined;
  }

  #wake(slot: Slot): void {
    const { placement } = slot;
    const known = this.#spawner.archetypes.get(placement.archetype);
    const form = known?.item ?? 'plain';
    if (form === slot.form) return;
    this.#clear(slot);
    slot.form = form;
    if (!known && placement.key.startsWith(MARKER_KEY_PREFIX)) this.#unmatched.add(slot);
    if (!known && placement.traits?.model === undefined) return;
    const owner = known?.owner ?? this.world;
    const code = (): void => {
      try {
        slot.entity = this.#spawner.spawn(owner, optionsOf(placement, !known));
        if (!placement.script && !placement.part) return;
        this.#scripted.add(slot);
        this.revision++;
      } catch (error) {
        // What it lacks, such as the plugin that has its model, may come with the next plugin to start.
        slot.form = undefined;
        throw new Error(`${placement.key}: ${messageOf(error)}`, { cause: error });
      }
    };
    this.#needs.runner.soon({ owner, what: `a stored placement of ${placement.archetype}`, code });
  }
}
