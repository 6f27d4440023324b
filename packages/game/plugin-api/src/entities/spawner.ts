import {
  check,
  checkFunction,
  checkMembers,
  type Instance,
  name as nameSchema,
  type Owner,
  type Registered,
  Registry,
} from '@portalspace/plugin-host';
import type { Archetype, Fields, Scope, SpawnOptions } from '@portalspace/sdk';
import { ENTITIES_MAX } from '@portalspace/sim';
import type { Place } from '@portalspace/space';
import { z } from 'zod';
import { schemaOfFields } from '../fields/fields.ts';
import { followNames } from '../fields/naming-fields.ts';
import { exactPosition, readPlace, roughPosition, wrapHeading } from '../world/places.ts';
import { ModelShapes } from '../world/shapes.ts';
import type { Directory } from './directory.ts';
import { type HandleParts, LiveHandle, LiveState } from './live.ts';
import { checkStyle, SpawnedHandle, type SpawnedHooks } from './spawned.ts';
import { NO_STYLE, restyle, type Style } from './style.ts';

/** The rest of the simulation's room is kept for players. */
export const SPAWNED_MAX = ENTITIES_MAX - 2000;
const PLACING_PERIOD_TICKS = 10;

export interface KnownArchetype {
  definition: Archetype<Fields, Scope>;
  schema: z.ZodType<Record<string, unknown>>;
  entities: Set<SpawnedHandle>;
  contextFor(owner: Owner): Scope;
}

/** What a saved entity brings back, and what it needs to hear of. */
export interface Keeping {
  data: Record<string, unknown>;
  changed(entity: SpawnedHandle): void;
}

interface Dressed {
  archetype: Registered<KnownArchetype> | undefined;
  props: Readonly<Record<string, unknown>>;
  style: Style;
}

/** Makes entities, and takes them away with whatever they depend on: their context, their archetype, their carrier. */
export class Spawner {
  readonly archetypes: Registry<KnownArchetype>;
  readonly #parts: HandleParts;
  readonly #directory: Directory;
  readonly #bonds = new Map<SpawnedHandle, { release(): void; keeping: Keeping | undefined }>();
  readonly #attached = new Set<SpawnedHandle>();
  readonly #unplaced = new Map<SpawnedHandle, Place>();
  readonly #shapes: ModelShapes;
  readonly #makers = new Set<Instance>();

  constructor(parts: HandleParts, directory: Directory, onArchetypesChanged: () => void) {
    this.#parts = parts;
    this.#directory = directory;
    this.#shapes = new ModelShapes(parts);
    this.archetypes = new Registry((name) => `The archetype ${name}`, onArchetypesChanged);
  }

  addArchetype(
    owner: Owner,
    name: string,
    definition: Archetype<Fields, Scope>,
    contextFor: (owner: Owner) => Scope,
  ): () => void {
    check(nameSchema, name, "An archetype's name");
    checkMembers(definition, ['props', 'traits', 'setup'], `The archetype ${name}`);
    if (definition.setup !== undefined) checkFunction(definition.setup, `The "setup" of ${name}`);
    const schema = schemaOfFields(definition.props ?? {}, (where) => readPlace(this.#parts.engine, where));
    const entities = new Set<SpawnedHandle>();
    const remove = this.archetypes.add(owner, name, { definition, schema, entities, contextFor });
    return owner.own(() => {
      remove();
      for (const entity of entities) this.#unload(entity);
    });
  }

  /** Checks an entity's props, and lays its traits over its archetype's. */
  dress(plugin: Instance, options: SpawnOptions): Dressed {
    const { at: _at, heading: _heading, key: _key, archetype: name, props: givenProps, ...traits } = options;
    const archetype = this.#archetypeFor(plugin, name, givenProps);
    const checked = archetype ? check(archetype.item.schema, givenProps ?? {}, `${name}'s props`) : {};
    const props = Object.freeze(followNames(this.#parts.names, archetype?.item.definition.props ?? {}, checked));
    const inherited = archetype?.item.definition.traits ?? {};
    const base = typeof inherited === 'function' ? inherited(props as never) : inherited;
    const baseStyle = restyle(this.#parts, archetype?.owner.plugin ?? plugin, 'spawned', NO_STYLE, base);
    const style = restyle(this.#parts, plugin, 'spawned', baseStyle, traits);
    checkStyle(style);
    (style.given.attachment?.to as LiveHandle | undefined)?.assertExists();
    return { archetype, props, style };
  }

  spawn(owner: Owner, options: SpawnOptions, keeping?: Keeping): SpawnedHandle {
    const { at, heading, archetype: name, key } = options;
    const { plugin } = owner;
    const { engine, runner } = this.#parts;
    owner.assertOpen();
    this.#assertRoom(plugin);
    const { archetype, props, style } = this.dress(plugin, options);
    const place = readPlace(engine, at);
    const exact = exactPosition(engine, place);
    const facing = wrapHeading(check(z.number(), heading ?? place.heading ?? 0, 'heading'));
    const state = new LiveState({ position: exact ?? roughPosition(place), heading: facing }, style);
    if (keeping) state.data = new Map(Object.entries(keeping.data));

    const entity = new SpawnedHandle(this.#parts, state, { plugin, archetype: name, key, props, hooks: this.#hooks });
    const disown = owner.own(() => this.#unload(entity));
    const release = (): void => {
      disown();
      archetype?.item.entities.delete(entity);
    };
    this.#bonds.set(entity, { release, keeping });
    archetype?.item.entities.add(entity);
    entity.enter();
    if (!exact) this.#unplaced.set(entity, place);
    if (archetype?.item.definition.setup) {
      const { definition, contextFor } = archetype.item;
      const scope = this.#directory.scopeFor(entity, archetype.owner);
      const code = (): unknown => definition.setup!(entity as never, contextFor(scope));
      runner.invoke({ owner: scope, what: `the setup of a ${name}`, code });
    }
    return entity;
  }

  /** Where it was asked to be, while that place is not loaded. */
  unplacedAt(entity: SpawnedHandle): Place | undefined {
    return this.#unplaced.get(entity);
  }

  /** Call once a tick. It puts down the entities whose ground has loaded. */
  update(): void {
    const { engine } = this.#parts;
    if (engine.sim.tick % PLACING_PERIOD_TICKS !== 0) return;
    for (const [entity, place] of this.#unplaced) {
      const isReady = entity.exists && entity.maker.isRunning && !SpawnedHandle.isMoving(entity);
      const position = isReady && exactPosition(engine, place);
      if (position && !entity.traits.attachment) entity.teleport(position);
    }
  }

  /** Call from a step. A saved entity is put down, and any other goes with its carrier. */
  carrierRemoved(carrier: LiveHandle): void {
    for (const entity of this.#attached) {
      if (!entity.exists || entity.traits.attachment?.to.id !== carrier.id) continue;
      if (this.#bonds.get(entity)?.keeping) entity.set({ attachment: undefined });
      else entity.unload();
    }
  }

  playerLeft(id: number): void {
    for (const entity of this.#bonds.keys()) entity.forgetViewer(id);
  }

  #unload(entity: SpawnedHandle): void {
    if (entity.exists) this.#bonds.get(entity)?.keeping?.changed(entity);
    entity.unload();
  }

  #assertRoom(plugin: Instance): void {
    let count = 0;
    for (const maker of this.#makers) if (!maker.isOtherVersionOf(plugin)) count += maker.entityCount;
    if (count >= SPAWNED_MAX)
      throw new RangeError(`A world may have ${SPAWNED_MAX} spawned entities, and this one does.`);
  }

  #archetypeFor(plugin: Instance, name: string | undefined, props: unknown): Registered<KnownArchetype> | undefined {
    if (name === undefined) {
      if (props === undefined) return undefined;
      throw new TypeError('Only an entity with an archetype has props. Use entity.data for other values.');
    }
    const archetype = this.archetypes.get(name, plugin);
    if (archetype) return archetype;
    throw new Error(`There is no archetype "${name}". Add it first, or name its plugin in "dependencies".`);
  }

  #bury(entity: SpawnedHandle): void {
    const { runner } = this.#parts;
    const bond = this.#bonds.get(entity);
    if (!bond) return;
    for (const table of [this.#bonds, this.#attached, this.#unplaced]) table.delete(entity);
    this.#shapes.release(entity.id);
    bond.release();
    runner.later(() => {
      this.carrierRemoved(entity);
      this.#directory.endScopes(entity);
      this.#directory.retire(entity);
    });
  }

  readonly #hooks: SpawnedHooks = {
    changed: (entity) => this.#bonds.get(entity)?.keeping?.changed(entity),
    moved: (entity, unplaced) => {
      const before = this.#unplaced.get(entity);
      this.#parts.journal.record(() => (before ? this.#unplaced.set(entity, before) : this.#unplaced.delete(entity)));
      this.#directory.moved(entity);
      if (unplaced) this.#unplaced.set(entity, unplaced);
      else if (this.#unplaced.delete(entity)) this.#hooks.changed(entity);
    },
    unplacedAt: (entity) => this.unplacedAt(entity),
    listed: (entity, exists) => {
      const { maker } = entity;
      this.#directory.list(entity, exists);
      maker.entityCount += exists ? 1 : -1;
      this.#makers[maker.entityCount > 0 ? 'add' : 'delete'](maker);
    },
    synced: (entity, what) => {
      if (what === 'removed') return this.#bury(entity);
      if (what === 'spawned') return this.#parts.runner.later(() => this.#directory.announce(entity));
      const { solid, attachment, nodes, motions } = LiveHandle.stateOf(entity).style.checked;
      this.#attached[attachment ? 'add' : 'delete'](entity);
      this.#shapes.require(entity.id, this.#parts.models.currentName(entity.model, { nodes, motions }), solid === true);
    },
  };
}
