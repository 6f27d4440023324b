import { check, checkKey, Gone, type Instance, type Writes } from '@portalspace/plugin-host';
import { eventMessage } from '@portalspace/protocol';
import type {
  AnimateOptions,
  AnimationValues,
  DataKey,
  EntityData,
  Player,
  Point,
  Position,
  Rotation,
} from '@portalspace/sdk';
import { combineRotations, NO_ROTATION } from '@portalspace/space';
import { z } from 'zod';
import type { Figures } from '../animation/figures.ts';
import type { Models } from '../assets/models.ts';
import type { Engine } from '../engine.ts';
import { canMeet } from '../world/places.ts';
import type { EntityState } from './state.ts';
import type { Defaults, Style } from './style.ts';
import { name as nameSchema, velocity as velocitySchema } from '../schemas.ts';

/** A little beyond where a client loses sight of an entity. */
export const NOTICE_METERS = 205;

const animateSchema = z.strictObject({ rootMotion: z.boolean().optional() });

export interface LiveNeeds {
  figures: Figures;
  engine: Pick<Engine, 'sim' | 'send' | 'sendToOnlookers' | 'inbox'>;
  writes: Writes;
  models: Pick<Models, 'warnIfLacking'>;
  players: ReadonlyMap<number, LiveHandle>;
}

/**
 * What is common to the handles of players and of spawned entities. A write changes the entity's state at once, in a way
 * that can be undone. When the writes are committed, the state is published to the simulation as commands.
 */
export abstract class LiveHandle {
  readonly id: number;
  readonly #needs: LiveNeeds;
  readonly #state: EntityState;

  constructor(needs: LiveNeeds, state: EntityState) {
    this.id = state.id;
    this.#needs = needs;
    this.#state = state;
  }

  static stateOf(handle: LiveHandle): EntityState {
    return handle.#state;
  }

  abstract readonly kind: 'player' | 'spawned';
  protected abstract get defaults(): Defaults;
  /** Pushes the commands that bring the simulation up to date with its state. */
  protected abstract publish(): void;

  protected get state(): EntityState {
    return this.#state;
  }

  /** The plugin that made it. */
  protected get maker(): Instance | undefined {
    return undefined;
  }

  get exists(): boolean {
    return this.#state.exists;
  }

  get name(): string {
    return this.#state.style.checked.name ?? this.defaults.name;
  }

  get model(): string {
    return this.#state.bodyTraits?.model ?? this.usualModel;
  }

  /** Its model, but for any outfit. */
  get usualModel(): string {
    return this.#state.style.checked.model ?? this.defaults.model;
  }

  get traits(): Style['given'] {
    return this.#state.style.given;
  }

  get position(): Position {
    return this.#state.position;
  }

  get heading(): number {
    return this.#state.heading;
  }

  get rotation(): Rotation {
    return combineRotations(this.#state.orientation, this.#state.style.checked.rotation ?? NO_ROTATION);
  }

  get velocity(): Point {
    return this.#state.velocity;
  }

  get data(): EntityData {
    const nameOf = (key: DataKey<unknown>): string => checkKey(key, 'data', 'defineData');
    return {
      get: <Value>(key: DataKey<Value>) => this.#state.data.get(nameOf(key)) as Value | undefined,
      set: (key, value) => {
        const data = new Map(this.#state.data);
        if (value === undefined) data.delete(nameOf(key));
        else data.set(nameOf(key), value);
        this.change('data', data);
      },
    };
  }

  hasTag(tag: string): boolean {
    return this.#state.style.checked.tags?.includes(tag) ?? false;
  }

  animate(animation: string, options?: AnimateOptions): void {
    this.assertExists();
    check(nameSchema, animation, 'animation');
    const { engine, players, writes, models, figures } = this.#needs;
    const send = (rootTicks?: number): void => {
      models.warnIfLacking(this.model, 'motion', animation, this.#state.dressedStyle.checked.clips);
      const message = eventMessage('animate', {
        entityId: this.id,
        animation,
        ...(rootTicks !== undefined && { rootTicks }),
      });
      for (const player of players.values()) if (this.isNoticedBy(player)) engine.send(player.id, message);
      engine.sendToOnlookers(message, (eye, playerId) => {
        const player = playerId === undefined ? undefined : players.get(playerId);
        if (player && this.isNoticedBy(player)) return false;
        return this.isVisibleTo(player) && isWithinNotice(this.#needs, { position: eye }, this.position);
      });
    };
    if (options !== undefined && check(animateSchema, options, 'options').rootMotion)
      this.onFoot(() => figures.moveByRoot(this.#state, this, animation, send));
    else writes.push(() => figures.animate(this.#state, animation, send), undefined, this.maker);
  }

  /** Writes a move that needs the ground under it. */
  protected onFoot(start: () => void): void {
    this.#needs.writes.push(start);
  }

  get parameters(): AnimationValues {
    return this.#needs.figures.parametersOf(this.#state);
  }

  setParameters(values: AnimationValues): void {
    this.assertExists();
    const { writes, figures } = this.#needs;
    writes.push(() => figures.publish(this.#state), figures.set(this.#state, values), this.maker);
  }

  push(given: Partial<Point>, options?: { thrower?: Player }): void {
    this.assertExists();
    const velocity = check(velocitySchema, given, 'push');
    const { engine, writes } = this.#needs;
    if (options?.thrower !== undefined && options.thrower?.kind !== 'player')
      throw new TypeError("push's thrower must be a player.");
    const thrower = options?.thrower?.id;
    writes.push(() => engine.inbox.push({ type: 'push', id: this.id, velocity, thrower }), undefined, this.maker);
  }

  setVisible(player: Player, visible: boolean): void {
    if (player?.kind !== 'player') throw new TypeError('setVisible needs a player.');
    if (this.#state.style.checked.solid) throw new Error('A solid entity must be visible to everyone.');
    this.assertExists();
    const visibility = (this.#state.visibility ??= new Map());
    const before = visibility.get(player.id);
    if (!player.exists || before === visible) return;
    this.write(() => (before === undefined ? visibility.delete(player.id) : visibility.set(player.id, before)));
    visibility.set(player.id, Boolean(visible));
  }

  /** Anyone can spectate, so without a player it must be hidden from nobody. */
  isVisibleTo(player: { id: number } | undefined): boolean {
    if (!player)
      return !this.#state.style.checked.hidden && ![...(this.#state.visibility?.values() ?? [])].includes(false);
    const { id } = player;
    return id === this.id || (this.#state.visibility?.get(id) ?? !this.#state.style.checked.hidden);
  }

  isNoticedBy(player: LiveHandle): boolean {
    return this.isVisibleTo(player) && isWithinNotice(this.#needs, player, this.position);
  }

  /** The player has left. */
  forgetViewer(id: number): void {
    if (this.#state.visibility?.delete(id)) this.refresh();
  }

  /** Has it published at the next commit, whatever becomes of the plugin that is running. */
  refresh(): void {
    this.#state.hasOnlyMoved = false;
    this.#state.isDirty = true;
    this.#needs.writes.always(() => this.#publishOnce());
  }

  assertExists(): void {
    if (this.exists) return;
    const what = `${this.kind === 'player' ? 'Player' : 'Entity'} ${this.name || this.model} (id ${this.id})`;
    throw new Gone(`${what} has ${this.kind === 'player' ? 'left' : 'been removed'}. Check "exists" before using it.`);
  }

  toJSON(): object {
    const { id, kind, name, model, position, rotation } = this;
    return { id, kind, name, model, position, rotation };
  }

  [Symbol.for('nodejs.util.inspect.custom')](): object {
    return this.toJSON();
  }

  protected change<Key extends 'style' | 'data' | 'move'>(key: Key, value: EntityState[Key]): void {
    this.assertExists();
    const before = this.#state[key];
    const hasOnlyMoved = key === 'move' && (this.#state.hasOnlyMoved || !this.#state.isDirty);
    this.write(() => (this.#state[key] = before));
    this.#state[key] = value;
    this.#state.hasOnlyMoved = hasOnlyMoved;
  }

  /** Call before changing its state. `through` is the plugin whose setup, if it fails, undoes the change. */
  protected write(undo: () => unknown, through = this.maker): void {
    const takeBack = (): void => {
      undo();
      this.refresh();
    };
    this.#needs.writes.push(() => this.#publishOnce(), takeBack, through);
    this.#state.hasOnlyMoved = false;
    this.#state.isDirty = true;
  }

  /** However many writes a commit holds for it, the first publishes them all. */
  #publishOnce(): void {
    if (!this.#state.isDirty || (this.exists && this.maker?.state === 'starting')) return;
    this.#state.isDirty = false;
    this.publish();
    if (!this.#state.hasOnlyMoved) this.#needs.figures.follow(this.#state, this);
  }
}

export function isWithinNotice(
  { engine }: { engine: Pick<Engine, 'sim'> },
  player: { position: Position },
  at: Position,
  meters = NOTICE_METERS,
): boolean {
  const { position } = player;
  return (position.x - at.x) ** 2 + (position.y - at.y) ** 2 <= meters * meters && canMeet(engine.sim, position, at);
}

/** As own properties these survive `{ ...entity }`, and assigning to one says what to do instead. */
export const PUBLIC_FIELDS: PropertyDescriptorMap = Object.fromEntries(
  ['name', 'model', 'position', 'rotation', 'heading'].map((key) => [
    key,
    {
      enumerable: true,
      get: Object.getOwnPropertyDescriptor(LiveHandle.prototype, key)!.get,
      set() {
        throw new TypeError(`"${key}" is read-only. Use set, teleport or face, or ctx.players.set.`);
      },
    },
  ]),
);
