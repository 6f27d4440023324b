import {
  check,
  checkFunction,
  checkMembers,
  type Instance,
  type Journal,
  type Owner,
  type Registered,
} from '@portalspace/plugin-host';
import type { Archetype, Fields, Scope, SpawnOptions } from '@portalspace/sdk';
import type { Home } from '@portalspace/sim';
import type { Place, Quat } from '@portalspace/space';
import { z } from 'zod';
import type { Engine } from '../engine.ts';
import { schemaOfFields } from '../fields/fields.ts';
import type { Names } from '../fields/names.ts';
import { followNames } from '../fields/naming-fields.ts';
import { exactPosition, readPlace, roughPosition, wrapHeading } from '../world/places.ts';
import { ModelShapes } from '../world/shapes.ts';
import { Archetypes, type KnownArchetype } from './archetypes.ts';
import type { Directory } from './directory.ts';
import { LiveHandle } from './live.ts';
import { checkStyle, SpawnedHandle, type SpawnedHooks, type SpawnedNeeds } from './spawned.ts';
import { EntityState, type Move } from './state.ts';
import { NO_STYLE, restyle, type Style } from './style.ts';
import { name as nameSchema } from '../schemas.ts';

/** The rest of the simulation's room is kept for players. */
const spawnedMaxOf = ({ sim: { entitiesMax } }: Engine): number => entitiesMax - Math.min(10_000, entitiesMax / 5);
const PLACING_PERIOD_TICKS = 10;

export interface SpawnerNeeds extends SpawnedNeeds {
  journal: Journal;
  names: Names;
}

/** What a saved entity brings back, and what it needs to hear of. */
export interface Persistence {
  data: Record<string, unknown>;
  pose: Pose | undefined;
  changed(entity: SpawnedHandle): void;
}

/** How a rigid body lay when it was saved, and where it had been put. */
export interface Pose {
  orientation: Quat;
  home: Home;
}

interface Resolved {
  archetype: Registered<KnownArchetype> | undefined;
  props: Readonly<Record<string, unknown>>;
  style: Style;
}

/** Makes entities, and takes them away with whatever they depend on: their context, their archetype, their carrier. */
export class Spawner {
  readonly archetypes: Archetypes;
  readonly #needs: SpawnerNeeds;
  readonly #directory: Directory;
  readonly #entities = new Map<SpawnedHandle, { release(): void; persistence: Persistence | undefined }>();
  readonly #attached = new Set<SpawnedHandle>();
  readonly #unplaced = new Map<SpawnedHandle, Place>();
  readonly #shapes: ModelShapes;
  readonly #makers = new Set<Instance>();

  constructor(needs: SpawnerNeeds, directory: Directory, onArchetypesChanged: () => void) {
    this.#needs = needs;
    this.#directory = directory;
    this.#shapes = new ModelShapes(needs);
    this.archetypes = new Archetypes(onArchetypesChanged);
  }

  addArchetype(
    owner: Owner,
    name: string,
    definition: Archetype<Fields, Scope>,
    contextFor: (owner: Owner) => Scope,
  ): () => void {
    check(nameSchema, name, "An archetype's name");
    checkMembers(definition, ['props', 'traits', 'setup', 'fallback'], `The archetype ${name}`);
    if (definition.setup !== undefined) checkFunction(definition.setup, `The "setup" of ${name}`);
    const schema = schemaOfFields(definition.props ?? {}, (where) => readPlace(this.#needs.engine, where));
    const entities = new Set<SpawnedHandle>();
    const remove = this.archetypes.add(owner, name, { definition, schema, entities, contextFor });
    return owner.own(() => {
      remove();
      for (const entity of entities) this.#unload(entity);
    });
  }

  /** Checks an entity's props, and lays its traits over its archetype's. */
  dress(plugin: Instance, options: SpawnOptions): Resolved {
    const { at: _at, heading: _heading, key: _key, archetype: name, props: givenProps, ...traits } = options;
    const archetype = this.#archetypeFor(plugin, name, givenProps);
    const checked = archetype ? check(archetype.item.schema, givenProps ?? {}, `${name}'s props`) : {};
    const props = Object.freeze(followNames(this.#needs.names, archetype?.item.definition.props ?? {}, checked));
    const inherited = archetype?.item.definition.traits ?? {};
    const base = typeof inherited === 'function' ? inherited(props as never) : inherited;
    const baseStyle = restyle(this.#needs, archetype?.owner.plugin ?? plugin, 'spawned', NO_STYLE, base);
    const style = restyle(this.#needs, plugin, 'spawned', baseStyle, traits);
    checkStyle(style);
    (style.given.attachment?.to as LiveHandle | undefined)?.assertExists();
    return { archetype, props, style };
  }

  spawn(owner: Owner, options: SpawnOptions, persistence?: Persistence): SpawnedHandle {
    const { at, heading, archetype: name, key } = options;
    const { plugin } = owner;
    const { engine, runner } = this.#needs;
    owner.assertOpen();
    this.#assertRoom(plugin);
    const { archetype, props, style } = this.dress(plugin, options);
    const place = readPlace(engine, at);
    const exact = exactPosition(engine, place);
    const facing = wrapHeading(check(z.number(), heading ?? place.heading ?? 0, 'heading'));
    const move: Move = { type: 'teleport', position: exact ?? roughPosition(place), heading: facing };
    const state = new EntityState(engine, engine.inbox.nextId(), move, style);
    if (persistence) state.data = new Map(Object.entries(persistence.data));

    const entity = new SpawnedHandle(this.#needs, state, { plugin, archetype: name, key, props, hooks: this.#hooks });
    const disown = owner.own(() => this.#unload(entity));
    const release = (): void => {
      disown();
      archetype?.item.entities.delete(entity);
    };
    this.#entities.set(entity, { release, persistence });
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
    const { engine } = this.#needs;
    if (engine.sim.tick % PLACING_PERIOD_TICKS !== 0) return;
    this.groundBodies();
    for (const [entity, place] of this.#unplaced) {
      const isReady = entity.exists && entity.maker.isRunning && !SpawnedHandle.isMoving(entity);
      const position = isReady && exactPosition(engine, place);
      if (position && !entity.traits.attachment) entity.teleport(position);
    }
  }

  /** Puts down the rigid bodies whose ground has loaded, before they can move, and leaves them their motion. */
  groundBodies(): void {
    const { engine } = this.#needs;
    for (const [entity, place] of this.#unplaced) {
      const position = engine.sim.physics.bodies.has(entity.id) && exactPosition(engine, place);
      if (!position) continue;
      engine.inbox.push({ type: 'ground', id: entity.id, position });
      this.#unplaced.delete(entity);
    }
  }

  /** Call from a step. A saved entity is put down, and any other goes with its carrier. */
  carrierRemoved(carrier: LiveHandle): void {
    for (const entity of this.#attached) {
      if (!entity.exists || entity.traits.attachment?.to.id !== carrier.id) continue;
      if (this.#entities.get(entity)?.persistence) entity.set({ attachment: undefined });
      else entity.unload();
    }
  }

  playerLeft(id: number): void {
    for (const entity of this.#entities.keys()) entity.forgetViewer(id);
  }

  #unload(entity: SpawnedHandle): void {
    if (entity.exists) this.#entities.get(entity)?.persistence?.changed(entity);
    entity.unload();
  }

  #assertRoom(plugin: Instance): void {
    let count = 0;
    for (const maker of this.#makers) if (!maker.isOtherVersionOf(plugin)) count += maker.entityCount;
    const spawnedMax = spawnedMaxOf(this.#needs.engine);
    if (count >= spawnedMax)
      throw new RangeError(
        `${this.#needs.engine.world.template ? 'An instance' : 'A world'} may have ${spawnedMax} spawned entities, and this one does.`,
      );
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

  #forget(entity: SpawnedHandle): void {
    const { runner } = this.#needs;
    const entry = this.#entities.get(entity);
    if (!entry) return;
    for (const table of [this.#entities, this.#attached, this.#unplaced]) table.delete(entity);
    this.#shapes.release(entity.id);
    entry.release();
    runner.later(() => {
      this.carrierRemoved(entity);
      this.#directory.endScopes(entity);
      this.#directory.retire(entity);
    });
  }

  readonly #hooks: SpawnedHooks = {
    changed: (entity) => this.#entities.get(entity)?.persistence?.changed(entity),
    moved: (entity, unplaced) => {
      const before = this.#unplaced.get(entity);
      this.#needs.journal.record(() => (before ? this.#unplaced.set(entity, before) : this.#unplaced.delete(entity)));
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
    published: (entity, what) => {
      if (what === 'removed') return this.#forget(entity);
      if (what === 'spawned') {
        const pose = this.#entities.get(entity)?.persistence?.pose;
        if (pose) this.#needs.engine.inbox.push({ type: 'restore', id: entity.id, ...pose });
        return this.#needs.runner.later(() => this.#directory.announce(entity));
      }
      const { solid, body, attachment, nodes, motions } = LiveHandle.stateOf(entity).style.checked;
      this.#attached[attachment ? 'add' : 'delete'](entity);
      const model = this.#needs.models.currentName(entity.model, { nodes, motions });
      this.#shapes.require(entity.id, model, solid === true || body?.shape === 'hull');
    },
  };
}
