import { type Instance, type Runner, ticksIn, type Timers, type Writes } from '@portalspace/plugin-host';
import type {
  EntityTraits,
  Outcome,
  Player,
  Point,
  SpawnedEntity,
  Steering,
  WalkOptions,
  Where,
} from '@portalspace/sdk';
import { headingOf, type Place } from '@portalspace/space';
import type { Figures } from '../animation/figures.ts';
import type { Models } from '../assets/models.ts';
import type { Sounds } from '../assets/sounds.ts';
import type { Engine } from '../engine.ts';
import type { Wardrobe } from '../outfits/wardrobe.ts';
import { readPoint } from '../schemas.ts';
import { bestPosition, exactPosition, readPlace, roughPosition, wrapHeading } from '../world/places.ts';
import type { Walks } from '../world/walks.ts';
import { checkBody } from './bodies.ts';
import { LiveHandle, PUBLIC_FIELDS } from './live.ts';
import { readHeading, readSteering, readWalkOptions } from './movements.ts';
import { publishAppearance, publishMove, publishSpawn, publishVisibility } from './publish.ts';
import type { EntityState } from './state.ts';
import { type Defaults, restyle, type Style } from './style.ts';
import { checkVehicle } from './vehicles.ts';

const CARRIERS_MAX = 8;
const NO_DEFAULTS: Defaults = { name: '', model: '' };

export interface SpawnedNeeds {
  engine: Engine;
  writes: Writes;
  runner: Runner;
  timers: Timers;
  walks: Walks;
  figures: Figures;
  models: Models;
  sounds: Sounds;
  wardrobe: Wardrobe;
  players: ReadonlyMap<number, LiveHandle>;
}

/** What a spawned entity tells its spawner about. */
export interface SpawnedHooks {
  /** Something that a saved entity keeps has changed. It may throw. */
  changed(entity: SpawnedHandle): void;
  /** A plugin has put it somewhere. `unplaced` is given if that place is not loaded, and so is known only roughly. */
  moved(entity: SpawnedHandle, unplaced: Place | undefined): void;
  unplacedAt(entity: SpawnedHandle): Place | undefined;
  /** It has begun or ceased to exist for plugins. */
  listed(entity: SpawnedHandle, exists: boolean): void;
  /** The commands for its spawn, for its traits or for its removal are in the inbox. */
  published(entity: SpawnedHandle, what: 'spawned' | 'styled' | 'removed'): void;
}

export interface Origin {
  plugin: Instance;
  archetype: string | undefined;
  key: string | undefined;
  props: Readonly<Record<string, unknown>>;
  hooks: SpawnedHooks;
}

export function checkStyle({ given, checked }: Style, state?: EntityState, self?: LiveHandle): void {
  if (checked.model === undefined) throw new TypeError('An entity needs a model, such as bundled:villager.');
  if (checked.solid && (checked.hidden || checked.attachment || state?.visibility?.size))
    throw new Error('A solid entity cannot be hidden from anyone, or attached.');
  if (checked.attachment?.bone !== undefined && checked.attachment.part !== undefined)
    throw new TypeError('An attachment follows a part or a bone, and not both.');
  checkBody({ given, checked }, self);
  checkVehicle(checked);
  let depth = 0;
  for (let to = given.attachment?.to; to; to = to.kind === 'spawned' ? to.traits.attachment?.to : undefined) {
    if (!(to instanceof LiveHandle)) throw new TypeError('attachment.to must be a player or a spawned entity.');
    if (to === self || ++depth > CARRIERS_MAX)
      throw new Error(`Attachments cannot form a loop, or a chain of over ${CARRIERS_MAX}.`);
  }
}

export class SpawnedHandle extends LiveHandle implements SpawnedEntity {
  readonly kind = 'spawned';
  readonly #origin: Origin;
  readonly #needs: SpawnedNeeds;
  /** Its spawn has been published, and its removal has not. */
  #isSpawned = false;
  #isUnloaded = false;
  /** Ends the glide or the walk that is under way. */
  #interrupt: (() => void) | undefined;

  constructor(needs: SpawnedNeeds, state: EntityState, origin: Origin) {
    super(needs, state);
    this.#needs = needs;
    this.#origin = origin;
    Object.defineProperties(this, PUBLIC_FIELDS);
  }

  protected get defaults(): Defaults {
    return NO_DEFAULTS;
  }

  override get maker(): Instance {
    return this.#origin.plugin;
  }

  get archetype(): string | undefined {
    return this.#origin.archetype;
  }

  get key(): string | undefined {
    return this.#origin.key;
  }

  get props(): Origin['props'] {
    return this.#origin.props;
  }

  /** Whether a glide or a walk is under way. */
  static isMoving(entity: SpawnedHandle): boolean {
    return entity.#interrupt !== undefined;
  }

  set(traits: EntityTraits): void {
    this.assertExists();
    const style = restyle(this.#needs, this.maker, 'spawned', this.state.style, traits);
    checkStyle(style, this.state, this);
    (traits.attachment?.to as LiveHandle | undefined)?.assertExists();
    this.change('style', style);
    if (traits.attachment || traits.body) this.stop();
  }

  teleport(where: Where): void {
    const place = readPlace(this.#needs.engine, where);
    const exact = exactPosition(this.#needs.engine, place);
    this.#assertFree();
    this.stop();
    const heading = wrapHeading(place.heading ?? this.heading);
    this.change('move', { type: 'teleport', position: exact ?? roughPosition(place), heading });
    this.#origin.hooks.moved(this, exact ? undefined : place);
  }

  face(towards: number | Point): void {
    const { position } = this;
    const to = typeof towards === 'number' ? readHeading(towards) : readPoint(towards, 'point');
    const heading = wrapHeading(typeof to === 'number' ? to : headingOf(to.x - position.x, to.y - position.y));
    this.change('move', { type: this.state.isTeleporting ? 'teleport' : 'face', position, heading });
  }

  moveTo(where: Where, options: { seconds: number }): Promise<Outcome> {
    const { engine, timers } = this.#needs;
    const ticks = ticksIn(options?.seconds);
    const { hooks } = this.#origin;
    const place = readPlace(engine, where);
    const to = bestPosition(engine, place);
    return this.#move((done) => {
      engine.inbox.push({ type: 'glide', id: this.id, to, ticks });
      const cancel = timers.set(ticks, () => {
        if (hooks.unplacedAt(this)) hooks.moved(this, place);
        done('arrived');
      });
      return () => {
        cancel();
        engine.inbox.push({ type: 'halt', id: this.id });
      };
    });
  }

  walkTo(where: Where | Player | SpawnedEntity<unknown>, options: WalkOptions = {}): Promise<Outcome> {
    const checked = readWalkOptions(options);
    const { engine, walks } = this.#needs;
    const to = where instanceof LiveHandle ? where.id : readPlace(engine, where);
    return this.#move((done) => this.#whenPlaced(() => walks.start(this.id, to, checked, done)));
  }

  steer(steering: Steering): void {
    const hold = ({ forward, strafe, heading = this.heading, run, jump }: ReturnType<typeof readSteering>): void =>
      this.#needs.engine.inbox.push({ type: 'steer', id: this.id, move: { forward, strafe, heading, run, jump } });
    const checked = readSteering(steering);
    void this.#move(() =>
      this.#whenPlaced(() => {
        hold(checked);
        return () => hold(readSteering({}));
      }),
    );
  }

  stop(): void {
    this.assertExists();
    const halt = (): void => {
      this.#interrupt?.();
      this.#needs.figures.stopRoot(this.state);
    };
    this.#needs.writes.push(halt, undefined, this.maker);
  }

  protected override onFoot(start: () => void): void {
    this.#assertWalks();
    this.#needs.writes.push(() => this.#whenPlaced(() => (start(), () => {})), undefined, this.maker);
  }

  remove(): void {
    if (!this.exists) return;
    this.write(() => this.#setExists(!this.#isUnloaded));
    this.#setExists(false);
    this.#origin.hooks.changed(this);
  }

  /** Enters the world with the writes that are waiting now. */
  enter(): void {
    this.write(() => this.#setExists(false));
    this.#origin.hooks.listed(this, true);
  }

  /** Leaves the world whatever becomes of those writes. A saved entity stays saved. */
  unload(): void {
    this.#isUnloaded = true;
    if (!this.exists) return;
    this.#setExists(false);
    this.refresh();
  }

  protected override change<Key extends 'style' | 'data' | 'move'>(key: Key, value: EntityState[Key]): void {
    const before = this.state[key];
    super.change(key, value);
    try {
      this.#origin.hooks.changed(this);
    } catch (error) {
      this.state[key] = before;
      throw error;
    }
  }

  protected publish(): void {
    const { state } = this;
    const { hooks } = this.#origin;
    if (!state.exists) return this.#publishRemoval();
    if (this.#isSpawned) {
      publishMove(this.#needs, state);
      if (state.hasOnlyMoved) return;
      publishAppearance(this.#needs, state, NO_DEFAULTS);
    } else {
      publishSpawn(this.#needs, state, NO_DEFAULTS);
      this.#isSpawned = true;
      hooks.published(this, 'spawned');
    }
    publishVisibility(this.#needs, state);
    hooks.published(this, 'styled');
  }

  #publishRemoval(): void {
    if (this.#isSpawned) {
      this.#isSpawned = false;
      this.#interrupt?.();
      this.#needs.engine.inbox.push({ type: 'despawn', id: this.id });
    }
    this.#origin.hooks.published(this, 'removed');
  }

  #setExists(exists: boolean): void {
    if (exists === this.exists) return;
    this.state.rememberPlace(this.position, this.heading);
    this.state.exists = exists;
    this.#origin.hooks.listed(this, exists);
  }

  #assertFree(): void {
    this.assertExists();
    if (this.traits.attachment) throw new Error('An attached entity goes where its carrier does. Detach it first.');
  }

  #assertWalks(): void {
    this.#assertFree();
    if (this.traits.body) throw new Error('A rigid body moves by push and teleport. Take its body away first.');
  }

  /** Where no ground is loaded, its position is only rough. So that is loaded, and it is put down, before `start`. */
  #whenPlaced(start: () => () => void): () => void {
    const { engine, runner, writes } = this.#needs;
    const { hooks } = this.#origin;
    const place = hooks.unplacedAt(this);
    if (!place) return start();
    let isWanted = true;
    let cancel = (): void => void (isWanted = false);
    const putDown = (): void => {
      const position = isWanted && this.exists && exactPosition(engine, place);
      if (position) {
        this.change('move', { type: 'teleport', position, heading: this.heading });
        hooks.moved(this, undefined);
      }
      writes.always(() => isWanted && (cancel = start()));
    };
    engine.track(engine.reach(place).finally(() => runner.later(putDown)));
    return () => cancel();
  }

  #move(start: (done: (outcome: Outcome) => void) => () => void): Promise<Outcome> {
    const { writes } = this.#needs;
    this.#assertWalks();
    let resolve!: (outcome: Outcome) => void;
    const moved = new Promise<Outcome>((settle) => (resolve = settle));
    const finish = (outcome: Outcome): void => {
      this.#interrupt = undefined;
      resolve(outcome);
    };
    const begin = (): void => {
      this.#interrupt?.();
      if (!this.exists) return resolve('interrupted');
      const cancel = start(finish);
      this.#interrupt = () => {
        cancel();
        finish('interrupted');
      };
    };
    writes.push(begin, () => resolve('interrupted'), this.maker);
    return moved;
  }
}
