import { between, check, type Instance, point, ticksIn } from '@portalspace/plugin-host';
import type { EntityTraits, Outcome, Player, Point, SpawnedEntity, WalkOptions, Where } from '@portalspace/sdk';
import { headingOf, type Place } from '@portalspace/space';
import { z } from 'zod';
import { bestPosition, exactPosition, readPlace, roughPosition, wrapHeading } from '../world/places.ts';
import { type HandleParts, LiveHandle, type LiveState, PUBLIC_FIELDS } from './live.ts';
import { restyle, type Style } from './style.ts';

const CARRIERS_MAX = 8;

const walkSchema = z.strictObject({
  run: z.boolean().default(false),
  speed: between(0.01, 10).default(1),
  within: between(0, 1000).default(0.5),
});

/** What a spawned entity tells the host about. */
export interface SpawnedHooks {
  /** Something that a saved entity keeps has changed. It may throw. */
  changed(entity: SpawnedHandle): void;
  /** A plugin has put it somewhere. `unplaced` is given if that place is not loaded, and so is known only roughly. */
  moved(entity: SpawnedHandle, unplaced: Place | undefined): void;
  unplacedAt(entity: SpawnedHandle): Place | undefined;
  /** It has begun or ceased to exist for plugins. */
  listed(entity: SpawnedHandle, exists: boolean): void;
  /** The simulation has been told of its spawn, of its traits or of its removal. */
  synced(entity: SpawnedHandle, what: 'spawned' | 'styled' | 'removed'): void;
}

export interface Birth {
  plugin: Instance;
  archetype: string | undefined;
  key: string | undefined;
  props: Readonly<Record<string, unknown>>;
  hooks: SpawnedHooks;
}

export function checkStyle({ given, checked }: Style, state?: LiveState, self?: LiveHandle): void {
  if (checked.model === undefined) throw new TypeError('An entity needs a model, such as bundled:villager.');
  if (checked.solid && (checked.hidden || checked.attachment || state?.visibility?.size))
    throw new Error('A solid entity cannot be hidden from anyone, or attached.');
  let depth = 0;
  for (let to = given.attachment?.to; to; to = to.kind === 'spawned' ? to.traits.attachment?.to : undefined) {
    if (!(to instanceof LiveHandle)) throw new TypeError('attachment.to must be a player or a spawned entity.');
    if (to === self || ++depth > CARRIERS_MAX)
      throw new Error(`Attachments cannot form a loop, or a chain of over ${CARRIERS_MAX}.`);
  }
}

export class SpawnedHandle extends LiveHandle implements SpawnedEntity {
  readonly kind = 'spawned';
  readonly #birth: Birth;
  #isInSimulation = false;
  #isUnloaded = false;
  /** Ends the glide or the walk that is under way. */
  #interrupt: (() => void) | undefined;

  constructor(parts: HandleParts, state: LiveState, birth: Birth) {
    super(parts, parts.engine.inbox.nextId(), state);
    this.#birth = birth;
    Object.defineProperties(this, PUBLIC_FIELDS);
  }

  protected get fallback(): { name: string; model: string } {
    return { name: '', model: '' };
  }

  override get maker(): Instance {
    return this.#birth.plugin;
  }

  get archetype(): string | undefined {
    return this.#birth.archetype;
  }

  get key(): string | undefined {
    return this.#birth.key;
  }

  get props(): Birth['props'] {
    return this.#birth.props;
  }

  /** Whether a glide or a walk is under way. */
  static isMoving(entity: SpawnedHandle): boolean {
    return entity.#interrupt !== undefined;
  }

  set(traits: EntityTraits): void {
    this.assertExists();
    const style = restyle(this.parts, this.maker, 'spawned', this.state.style, traits);
    checkStyle(style, this.state, this);
    (traits.attachment?.to as LiveHandle | undefined)?.assertExists();
    this.change('style', style);
    if (traits.attachment) this.stop();
  }

  teleport(where: Where): void {
    const place = readPlace(this.parts.engine, where);
    const exact = exactPosition(this.parts.engine, place);
    this.#assertFree();
    this.stop();
    const heading = wrapHeading(place.heading ?? this.heading);
    this.change('ahead', { position: exact ?? roughPosition(place), heading });
    this.#birth.hooks.moved(this, exact ? undefined : place);
  }

  face(towards: number | Point): void {
    const { x, y } = this.position;
    const to = typeof towards === 'number' ? check(z.number(), towards, 'heading') : check(point, towards, 'point');
    const heading = wrapHeading(typeof to === 'number' ? to : headingOf(to.x - x, to.y - y));
    this.change('ahead', { ...this.state.ahead, heading });
  }

  moveTo(where: Where, options: { seconds: number }): Promise<Outcome> {
    const { engine, timers } = this.parts;
    const ticks = ticksIn(options?.seconds);
    const { hooks } = this.#birth;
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
    const checked = check(walkSchema, options, 'walkTo');
    const { engine, walks } = this.parts;
    const to = where instanceof LiveHandle ? where.id : readPlace(engine, where);
    return this.#move((done) => this.#whenPlaced(() => walks.start(this.id, to, checked, done)));
  }

  stop(): void {
    this.assertExists();
    this.parts.writes.push(() => this.#interrupt?.(), undefined, this.maker);
  }

  remove(): void {
    if (!this.exists) return;
    this.write(() => this.#setExists(!this.#isUnloaded));
    this.#setExists(false);
    this.#birth.hooks.changed(this);
  }

  /** Enters the world with the writes that are waiting now. */
  enter(): void {
    this.write(() => this.#setExists(false));
    this.#birth.hooks.listed(this, true);
  }

  /** Leaves the world whatever becomes of those writes. A saved entity stays saved. */
  unload(): void {
    this.#isUnloaded = true;
    if (!this.exists) return;
    this.#setExists(false);
    this.parts.writes.always(() => this.sync());
  }

  protected override change<Key extends keyof LiveState>(key: Key, value: LiveState[Key]): void {
    const before = this.state[key];
    super.change(key, value);
    try {
      this.#birth.hooks.changed(this);
    } catch (error) {
      this.state[key] = before;
      throw error;
    }
  }

  protected sync(): void {
    const { id, state, position, heading } = this;
    const { inbox } = this.parts.engine;
    const { hooks, plugin } = this.#birth;
    if (!state.exists) return this.#syncRemoval();
    if (plugin.state === 'starting') return;
    if (!this.#isInSimulation) {
      inbox.push({ type: 'spawn', id, kind: 'spawned', appearance: this.takeAppearance()!, position, heading });
      hooks.synced(this, 'spawned');
    } else if (state.ahead?.position) inbox.push({ type: 'teleport', id, position, heading });
    else if (state.ahead) inbox.push({ type: 'face', id, heading });
    this.#isInSimulation = true;
    this.syncLooks();
    inbox.flush();
    state.ahead = undefined;
    hooks.synced(this, 'styled');
  }

  #syncRemoval(): void {
    if (!this.#isInSimulation) return this.#birth.hooks.synced(this, 'removed');
    this.#isInSimulation = false;
    this.#interrupt?.();
    this.parts.engine.inbox.push({ type: 'despawn', id: this.id });
    this.#birth.hooks.synced(this, 'removed');
  }

  #setExists(exists: boolean): void {
    if (exists === this.exists) return;
    this.state.last = { position: this.position, heading: this.heading };
    this.state.exists = exists;
    this.#birth.hooks.listed(this, exists);
  }

  #assertFree(): void {
    this.assertExists();
    if (this.traits.attachment) throw new Error('An attached entity goes where its carrier does. Detach it first.');
  }

  /** Where no ground is loaded, its position is only rough. So that is loaded, and it is put down, before `start`. */
  #whenPlaced(start: () => () => void): () => void {
    const { engine, runner, writes } = this.parts;
    const { hooks } = this.#birth;
    const place = hooks.unplacedAt(this);
    if (!place) return start();
    let isWanted = true;
    let cancel = (): void => void (isWanted = false);
    const putDown = (): void => {
      const position = isWanted && this.exists && exactPosition(engine, place);
      if (position) {
        this.change('ahead', { position, heading: this.heading });
        hooks.moved(this, undefined);
      }
      writes.always(() => isWanted && (cancel = start()));
    };
    engine.track(engine.reach(place).finally(() => runner.later(putDown)));
    return () => cancel();
  }

  #move(start: (done: (outcome: Outcome) => void) => () => void): Promise<Outcome> {
    const { writes } = this.parts;
    this.#assertFree();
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
