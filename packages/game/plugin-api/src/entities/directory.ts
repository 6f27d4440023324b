import { check, type EventBus, type Instance, type Owner, type Runner } from '@portalspace/plugin-host';
import { distance, type Entity, type EntityQuery, type StaticEntity } from '@portalspace/sdk';
import type { StaticEntity as SimulatedStatic } from '@portalspace/sim';
import { datModelName, headingOfRotation } from '@portalspace/space';
import { z } from 'zod';
import type { Engine } from '../engine.ts';
import { canMeet } from '../world/places.ts';
import { Tiles } from '../world/tiles.ts';
import { LiveHandle } from './live.ts';
import type { PlayerHandle } from './player.ts';
import { SlotGrid } from './slot-grid.ts';
import { SpawnedHandle } from './spawned.ts';
import { point } from '../schemas.ts';

/** A wider search looks at every entity instead of at every tile. */
const TILED_METERS_MAX = 256;

const querySchema = z
  .strictObject({
    kind: z.enum(['player', 'spawned', 'building', 'object']).optional(),
    tag: z.string().optional(),
    archetype: z.string().optional(),
    near: point.extend({ cell: z.number() }).optional(),
    within: z.number().min(0).optional(),
  })
  .refine(({ near, within }) => near !== undefined || within === undefined, '"within" needs "near"');

const isStatic = ({ kind }: Entity): boolean => kind === 'building' || kind === 'object';

/** Whether plugins have put it where the simulation does not have it yet. */
function isAhead(entity: Entity): boolean {
  const state = entity instanceof LiveHandle && LiveHandle.stateOf(entity);
  return state && (state.slot === undefined || state.isTeleporting);
}

function tilesOf(entities: Iterable<Entity>): Tiles<Entity> {
  const tiles = new Tiles<Entity>();
  for (const entity of entities) {
    const { x, y } = entity.position;
    tiles.add(entity, x, y);
  }
  return tiles;
}

/** A plugin sees nothing of its own other version, nor what another has made in a setup that may yet fail. */
export function isShownTo(plugin: Instance, entity: Entity): boolean {
  if (!(entity instanceof SpawnedHandle) || entity.maker === plugin) return true;
  return entity.maker.state !== 'starting' && !entity.maker.isOtherVersionOf(plugin);
}

interface Needs {
  engine: Pick<Engine, 'sim' | 'inbox'>;
  runner: Runner;
  events: EventBus;
}

/**
 * Every entity that plugins can reach. One is listed as soon as it is made, and announced a little later. The replay
 * covers just the announced ones, so a subscriber gets each either live or in the replay, and never both.
 */
export class Directory {
  readonly players = new Map<number, PlayerHandle>();
  readonly #needs: Needs;
  readonly #listed = new Map<number, Entity>();
  readonly #announced = new Map<number, Entity>();
  /** Made when a search needs them: one until a chunk comes or goes, the other until the simulation changes. */
  #staticTiles: Tiles<Entity> | undefined;
  #liveTiles: { version: number; tiles: Tiles<Entity> } | undefined;
  #grid: SlotGrid | undefined;
  /** Those that the simulation may not yet have where plugins put them. They go in the tiles, and the rest in the grid. */
  readonly #moved = new Set<Entity>();

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  list(entity: Entity, exists: boolean): void {
    if (exists) this.#listed.set(entity.id, entity);
    else this.#listed.delete(entity.id);
    if (exists) this.moved(entity);
    else this.#moved.delete(entity);
  }

  moved(entity: Entity): void {
    this.#moved.add(entity);
    if (this.#liveTiles?.version !== this.#version) this.#liveTiles = undefined;
    this.#liveTiles?.tiles.add(entity, entity.position.x, entity.position.y);
  }

  /** Call from a step. */
  announce(entity: Entity): void {
    this.#announced.set(entity.id, entity);
    this.#needs.events.queue('entitySpawned', entity);
  }

  /** Call from a step. */
  retire(entity: Entity): void {
    if (this.#announced.delete(entity.id)) this.#needs.events.queue('entityRemoved', entity);
  }

  /** Call from a step. Each is a job of its own, so that one that never returns holds up no other. */
  endScopes(entity: LiveHandle): void {
    for (const scope of LiveHandle.stateOf(entity).scopes ?? []) this.#needs.runner.soon(() => scope.dispose());
  }

  /** A child of `owner` that ends when the entity is removed. */
  scopeFor(entity: LiveHandle, owner: Owner): Owner {
    const scopes = (LiveHandle.stateOf(entity).scopes ??= new Set());
    const scope = owner.child();
    scope.own(() => scopes.delete(scope));
    scopes.add(scope);
    return scope;
  }

  addStatics(statics: readonly SimulatedStatic[]): void {
    const listed = this.#listed;
    this.#staticTiles = undefined;
    for (const { id, kind, modelId, position, rotation } of statics) {
      const entity: StaticEntity = Object.freeze({
        id,
        kind,
        name: '',
        model: datModelName(modelId),
        position: Object.freeze({ ...position }),
        rotation: Object.freeze({ ...rotation }),
        heading: headingOfRotation(rotation),
        get exists() {
          return listed.get(id) === entity;
        },
        hasTag: () => false,
      });
      listed.set(id, entity);
      this.announce(entity);
    }
  }

  removeStatics(statics: readonly SimulatedStatic[]): void {
    this.#staticTiles = undefined;
    for (const { id } of statics) {
      const entity = this.#listed.get(id);
      this.#listed.delete(id);
      if (entity) this.retire(entity);
    }
  }

  announced(): Entity[] {
    return [...this.#announced.values()];
  }

  /** Players and spawned entities. */
  live(): LiveHandle[] {
    return [...this.#listed.values()].filter((entity): entity is Entity & LiveHandle => entity instanceof LiveHandle);
  }

  get(id: number): Entity | undefined {
    return this.#listed.get(id);
  }

  /** A copy, so that spawning in a loop over it ends. */
  all(plugin: Instance): Entity[] {
    return [...this.#listed.values()].filter((entity) => isShownTo(plugin, entity));
  }

  find(plugin: Instance, query: EntityQuery): Entity[] {
    const { kind, tag, archetype, near, within = Infinity } = check(querySchema, query, 'find');
    const found: { entity: Entity; meters: number }[] = [];
    for (const entity of this.#candidates(query)) {
      if (!entity.exists || (kind !== undefined && entity.kind !== kind) || !isShownTo(plugin, entity)) continue;
      if (tag !== undefined && !entity.hasTag(tag)) continue;
      if (archetype !== undefined && (entity.kind !== 'spawned' || entity.archetype !== archetype)) continue;
      const position = near && entity.position;
      const meters = position ? distance(near, position) : 0;
      if (meters <= within && (!position || canMeet(this.#needs.engine.sim, near, position)))
        found.push({ entity, meters });
    }
    return found.toSorted((a, b) => a.meters - b.meters).map(({ entity }) => entity);
  }

  #candidates({ kind, tag, archetype, near, within = Infinity }: EntityQuery): Iterable<Entity> {
    if (kind === 'player') return this.players.values();
    if (!near || within > TILED_METERS_MAX) return this.#listed.values();
    const version = this.#version;
    const found = new Set<Entity>();
    if (this.#liveTiles?.version !== version) this.#liveTiles = { version, tiles: this.#locateLive() };
    this.#grid!.visit(near.x, near.y, within, (id) => {
      const entity = this.#listed.get(id);
      if (entity) found.add(entity);
    });
    this.#liveTiles.tiles.collect(near.x, near.y, within, found);
    if (kind !== 'spawned' && tag === undefined && archetype === undefined)
      (this.#staticTiles ??= tilesOf([...this.#listed.values()].filter(isStatic))).collect(
        near.x,
        near.y,
        within,
        found,
      );
    return found;
  }

  /** Grows whenever the simulation may have moved anyone. */
  get #version(): number {
    const { sim, inbox } = this.#needs.engine;
    return sim.tick + inbox.flushes;
  }

  #locateLive(): Tiles<Entity> {
    (this.#grid ??= new SlotGrid(this.#needs.engine.sim)).fill();
    for (const entity of this.#moved) if (!entity.exists || !isAhead(entity)) this.#moved.delete(entity);
    return tilesOf(this.#moved);
  }
}
