import { inspect } from 'node:util';
import { check, checkKey, Gone, type Instance, name as nameSchema, type Owner } from '@portalspace/plugin-host';
import { eventMessage } from '@portalspace/protocol';
import type { DataKey, EntityData, Player, Position, Rotation } from '@portalspace/sdk';
import { type Appearance, positionOf } from '@portalspace/sim';
import { combineRotations, NO_ROTATION, rotationOfHeading } from '@portalspace/space';
import type { Core } from '../core.ts';
import { canMeet } from '../world/places.ts';
import { appearanceOf, type Style, warnOfUnknownNames } from './style.ts';

/** A little beyond where a client loses sight of an entity. */
export const NOTICE_METERS = 205;

export interface Pose {
  position: Position;
  heading: number;
}

/** What handles need of the host. */
export interface HandleParts extends Core {
  players: ReadonlyMap<number, LiveHandle>;
}

/** The parts of a handle that are the host's business. */
export class LiveState {
  exists = true;
  /** What the plugin has set and the simulation has yet to hear of. */
  ahead: Partial<Pose> | undefined;
  /** Stands in while the simulation has no such entity. */
  last: Pose;
  style: Style;
  data = new Map<string, unknown>();
  /** By player, in place of the `hidden` trait. */
  visibility: Map<number, boolean> | undefined;
  /** Scopes that end when it is removed. */
  scopes: Set<Owner> | undefined;
  /** As JSON, what the simulation has been told. */
  sentAppearance = '';
  sentHiding = '[false,[]]';

  constructor(pose: Pose, style: Style) {
    this.last = pose;
    this.style = style;
  }
}

/** What is common to the handles of players and of spawned entities. A change is read back at once, and applied later. */
export abstract class LiveHandle {
  readonly id: number;
  readonly #parts: HandleParts;
  readonly #state: LiveState;

  constructor(parts: HandleParts, id: number, state: LiveState) {
    this.id = id;
    this.#parts = parts;
    this.#state = state;
  }

  static stateOf(handle: LiveHandle): LiveState {
    return handle.#state;
  }

  abstract readonly kind: 'player' | 'spawned';
  /** What it is called, and looks like, when no trait says otherwise. */
  protected abstract get fallback(): { name: string; model: string };
  /** Tells the simulation whatever it has yet to hear. */
  protected abstract sync(): void;

  protected get parts(): HandleParts {
    return this.#parts;
  }

  protected get state(): LiveState {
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
    return this.#state.style.checked.name ?? this.fallback.name;
  }

  get model(): string {
    return this.#state.style.checked.model ?? this.fallback.model;
  }

  get traits(): Style['given'] {
    return this.#state.style.given;
  }

  get position(): Position {
    const { ahead, last } = this.#state;
    const slot = this.#slot;
    return ahead?.position || slot === undefined
      ? { ...(ahead?.position ?? last.position) }
      : positionOf(this.#parts.engine.sim, slot);
  }

  get heading(): number {
    const { ahead, last } = this.#state;
    const slot = this.#slot;
    const { Transform } = this.#parts.engine.sim.components;
    return ahead?.heading ?? (slot === undefined ? last.heading : Transform.heading[slot]);
  }

  get rotation(): Rotation {
    return combineRotations(rotationOfHeading(this.heading), this.#state.style.checked.rotation ?? NO_ROTATION);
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

  animate(animation: string): void {
    this.assertExists();
    const message = eventMessage('animate', {
      entityId: this.id,
      animation: check(nameSchema, animation, 'animation'),
    });
    const { engine, players, writes, models } = this.#parts;
    const send = (): void => {
      models.warnIfLacking(this.model, 'motion', animation);
      for (const player of players.values()) if (this.isNoticedBy(player)) engine.send(player.id, message);
    };
    writes.push(send, undefined, this.maker);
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
    return this.isVisibleTo(player) && isWithinNotice(this.#parts, player, this.position);
  }

  /** The player has left. */
  forgetViewer(id: number): void {
    if (this.#state.visibility?.delete(id)) this.refresh();
  }

  /** The host has changed something that it shows. */
  refresh(): void {
    this.#parts.writes.always(() => this.sync());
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

  [inspect.custom](): object {
    return this.toJSON();
  }

  protected change<Key extends keyof LiveState>(key: Key, value: LiveState[Key]): void {
    this.assertExists();
    const before = this.#state[key];
    this.write(() => (this.#state[key] = before));
    this.#state[key] = value;
  }

  protected write(undo: () => unknown): void {
    const { writes } = this.#parts;
    const sync = (): void => this.sync();
    const takeBack = (): void => {
      undo();
      writes.always(sync);
    };
    writes.push(sync, takeBack, this.maker);
  }

  /** Nothing if the simulation already has it. Going through JSON also drops the keys that are undefined. */
  protected takeAppearance(): Appearance | undefined {
    const model = this.#parts.models.currentName(this.model, this.#state.style.checked);
    const json = JSON.stringify({ ...appearanceOf(this.#state.style, this.fallback), model });
    if (json === this.#state.sentAppearance) return undefined;
    warnOfUnknownNames(this.#parts, this.model, this.#state.style);
    return JSON.parse((this.#state.sentAppearance = json)) as Appearance;
  }

  protected syncLooks(): void {
    const { id } = this;
    const { inbox } = this.#parts.engine;
    const appearance = this.takeAppearance();
    if (appearance) inbox.push({ type: 'restyle', id, appearance });
    const inverted = this.#state.style.checked.hidden === true;
    const from = [...(this.#state.visibility ?? [])].flatMap(([player, visible]) =>
      visible === inverted ? player : [],
    );
    const hiding = JSON.stringify([inverted, from]);
    if (hiding !== this.#state.sentHiding) inbox.push({ type: 'hide', id, from, inverted });
    this.#state.sentHiding = hiding;
  }

  get #slot(): number | undefined {
    return this.#state.exists ? this.#parts.engine.sim.slots.get(this.id) : undefined;
  }
}

export function isWithinNotice({ engine }: Core, player: LiveHandle, at: Position, meters = NOTICE_METERS): boolean {
  const { position } = player;
  return Math.hypot(position.x - at.x, position.y - at.y) <= meters && canMeet(engine.sim, position, at);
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
