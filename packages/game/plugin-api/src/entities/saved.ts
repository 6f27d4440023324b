import { check, type Journal, type Owner, type Reporter, type Runner } from '@portalspace/plugin-host';
import type { Place, SpawnOptions, Values } from '@portalspace/sdk';
import type { Engine } from '../engine.ts';
import { readPlace } from '../world/places.ts';
import { LiveHandle } from './live.ts';
import type { SpawnedHandle } from './spawned.ts';
import type { Pose, Spawner } from './spawner.ts';
import { name } from '../schemas.ts';

/** What is stored of a saved entity. Saved worlds depend on this. */
interface Saved {
  /** Its plugin's setup spawns it, so it lies dormant while a setup does not. */
  declared: boolean;
  /** As JSON, where it was last asked to be. */
  asked: string;
  /** All that `spawn` needs to bring it back as it is now. */
  options: SpawnOptions;
  data: Record<string, unknown>;
  /** Of a rigid body. */
  pose?: Pose;
}

type Origin = Pick<Saved, 'declared' | 'asked'>;

interface Alive {
  entity: SpawnedHandle;
  origin: Origin;
}

interface Needs {
  engine: Engine;
  journal: Journal;
  runner: Runner;
  reporter: Reporter;
}

/** The saved entities of one plugin. A reload brings them back just as a restart does: from its storage. */
export class SavedEntities {
  readonly #needs: Needs;
  readonly #spawner: Spawner;
  readonly #root: Owner;
  readonly #values: Values;
  readonly #alive = new Map<string, Alive>();
  /** The saved poses of bodies, for until they are in the simulation. */
  readonly #posesToCome = new WeakMap<SpawnedHandle, Pose>();

  constructor(needs: Needs, spawner: Spawner, root: Owner, values: Values) {
    this.#needs = needs;
    this.#spawner = spawner;
    this.#root = root;
    this.#values = values;
  }

  spawn(options: SpawnOptions): SpawnedHandle {
    const { key: given, at, heading, archetype, props, ...traits } = options;
    const key = check(name, given, 'key');
    const place = readPlace(this.#needs.engine, at);
    const wanted: Place = { ...place, heading: heading ?? place.heading };
    const origin = { declared: this.#root.plugin.state === 'starting', asked: JSON.stringify(wanted) };
    const alive = this.#alive.get(key);
    if (alive?.entity.exists) {
      const { asked } = alive.origin;
      if (asked !== origin.asked) alive.entity.teleport(wanted);
      this.#needs.journal.record(() => (alive.origin.asked = asked));
      alive.origin.asked = origin.asked;
      alive.entity.set(traits);
      return alive.entity;
    }
    const saved = this.#values.get<Saved>(key);
    const left = saved?.asked === origin.asked ? saved : undefined;
    const now = { ...traits, key, archetype, props, at: left?.options.at ?? wanted };
    return this.#bring(key, now, origin, saved?.data ?? {}, left?.pose);
  }

  /** Call from a step. It brings back those that are not in the world, unless they lie dormant or their archetype is unknown. */
  restore(): void {
    for (const key of this.#values.keys()) {
      if (this.#alive.get(key)?.entity.exists) continue;
      const { options, data, pose, declared, asked } = this.#values.get<Saved>(key)!;
      if (declared && !this.#alive.has(key)) continue;
      if (options.archetype !== undefined && !this.#spawner.archetypes.get(options.archetype)) continue;
      const code = (): unknown =>
        this.#alive.get(key)?.entity.exists || this.#bring(key, options, { declared, asked }, data, pose);
      this.#needs.runner.soon({ owner: this.#root, what: `bringing back "${key}"`, code });
    }
  }

  /** Stores where those that move have got to. */
  storePlaces(): void {
    for (const [key, { entity, origin }] of this.#alive) {
      if (!entity.exists) continue;
      const { x, y, z, heading } = (this.#values.get<Saved>(key)?.options.at ?? {}) as Partial<Place>;
      const { position } = entity;
      if (x !== position.x || y !== position.y || z !== position.z || heading !== entity.heading)
        this.#storeQuietly(key, entity, origin);
    }
  }

  #bring(key: string, options: SpawnOptions, origin: Origin, data: Saved['data'], pose?: Pose): SpawnedHandle {
    const changed = (entity: SpawnedHandle): void => {
      if (this.#root.ended) this.#storeQuietly(key, entity, origin);
      else this.#store(key, entity, origin);
    };
    const entity = this.#spawner.spawn(this.#root, options, { data, pose, changed });
    if (pose) this.#posesToCome.set(entity, pose);
    this.#setAlive(key, { entity, origin });
    changed(entity);
    return entity;
  }

  #setAlive(key: string, alive: Alive | undefined): void {
    const before = this.#alive.get(key);
    const put = (value: Alive | undefined): unknown => (value ? this.#alive.set(key, value) : this.#alive.delete(key));
    this.#needs.journal.record(() => put(before));
    put(alive);
  }

  #store(key: string, entity: SpawnedHandle, origin: Origin): void {
    if (!entity.exists) {
      this.#setAlive(key, undefined);
      this.#values.delete(key);
      return;
    }
    const { archetype, props, heading } = entity;
    const at = { ...(this.#spawner.unplacedAt(entity) ?? entity.position), heading };
    const options = {
      ...entity.traits,
      attachment: undefined,
      lookAt: entity.traits.lookAt && 'id' in entity.traits.lookAt ? undefined : entity.traits.lookAt,
      joint: entity.traits.joint?.to ? undefined : entity.traits.joint,
      key,
      at,
      archetype,
      props: archetype ? props : undefined,
    };
    const data = Object.fromEntries(LiveHandle.stateOf(entity).data);
    this.#values.set(key, { ...origin, options, data, pose: this.#poseOf(entity) } satisfies Saved);
  }

  #poseOf(entity: SpawnedHandle): Pose | undefined {
    const { slot, isTeleporting, orientation } = LiveHandle.stateOf(entity);
    if (slot === undefined) return this.#posesToCome.get(entity);
    const home = this.#needs.engine.sim.rigids.get(entity.id)?.home;
    return home && !isTeleporting && !this.#spawner.unplacedAt(entity) ? { orientation, home } : undefined;
  }

  /** For where there is no plugin's code to throw at. */
  #storeQuietly(key: string, entity: SpawnedHandle, origin: Origin): void {
    try {
      this.#store(key, entity, origin);
    } catch (error) {
      this.#needs.reporter.failure(this.#root.plugin, `saving "${key}"`, error);
    }
  }
}
