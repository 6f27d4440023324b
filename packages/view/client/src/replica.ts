import { type CollisionSpace, createCollisionSpace } from '@portalspace/mover';
import {
  type ClientMessage,
  DELAY_STEPS_PER_TICK,
  dispatch,
  type Handlers,
  type ServerMessage,
  unpackIntent,
} from '@portalspace/protocol';
import { clamp, type Position, type Terrain } from '@portalspace/space';
import { DeckView } from './deck-view.ts';
import { InputStream } from './input-stream.ts';
import { Mirror } from './mirror.ts';
import { Prediction } from './prediction.ts';
import type { ClientEntity } from './session-types.ts';
import { Solids } from './solids.ts';
import { Vehicles } from './vehicles.ts';
import { TICK_MS, ViewClock } from './view-clock.ts';

/** The messages that say what is where. The session and the socket handle the others. */
type StateMessage = Exclude<ServerMessage, ServerMessage<'event' | 'pong' | 'goodbye' | 'world'>>;

/** A client's picture of the world. It has no socket and no timer: messages and the time are passed in. */
export class Replica {
  readonly space: CollisionSpace;
  readonly solids: Solids;
  readonly inputs = new InputStream();
  readonly prediction: Prediction | undefined;
  readonly vehicles: Vehicles;
  readonly #mirror = new Mirror();
  readonly #clock = new ViewClock();
  readonly #decks: DeckView;
  /** The server's latest word on what the player stands on. */
  #deck = 0;
  #ownId: number | undefined;
  #streaming = false;
  #echoedTick = 0;
  #steppedMs = 0;

  /** `terrain` must be given if the server's simulation has one in place of the dats' ground. */
  constructor({ predict, terrain }: { predict: boolean; terrain?: Terrain }) {
    this.space = createCollisionSpace(terrain);
    this.vehicles = new Vehicles(this.#mirror, this.space, predict);
    this.solids = new Solids(this.space);
    this.#decks = new DeckView(this.space, (id, tick) => this.#mirror.stateOf(id, tick));
    this.prediction = predict ? new Prediction(this.space, this.#decks) : undefined;
  }

  /** Whether a snapshot has come on this connection. */
  get streaming(): boolean {
    return this.#streaming;
  }

  get latestTick(): number {
    return this.#mirror.tick;
  }

  /** As of the last `show`. */
  get entities(): ReadonlyMap<number, ClientEntity> {
    return this.#mirror.entities;
  }

  get me(): ClientEntity | undefined {
    return this.#ownId === undefined ? undefined : this.entities.get(this.#ownId);
  }

  /** The positions whose surroundings prediction needs. */
  get predicted(): Position[] {
    const position = this.prediction && (this.vehicles.position ?? this.prediction.position);
    return position ? [position] : [];
  }

  /** Each is given the time. They throw a `RangeError` for bits that do not fit the stream. */
  readonly handlers: Handlers<StateMessage, number> = {
    welcome: ({ entityId }) => this.restart(entityId),
    keyframe: (message) => {
      this.#clock.restart();
      this.solids.clear();
      this.vehicles.clear();
      this.#mirror.restart(message);
    },
    spawn: (message) => {
      this.solids.spawn(message);
      this.vehicles.spawn(message);
      this.#mirror.spawn(message);
    },
    despawn: ({ entityId }) => {
      this.solids.despawn(entityId);
      this.vehicles.despawn(entityId);
      this.#mirror.despawn(entityId);
    },
    origin: (message) => this.#mirror.moveOrigin(message),
    orientations: (message) => this.#mirror.orient(message),
    snapshot: (message, nowMs) => {
      this.#mirror.applySnapshot(message);
      this.solids.update((id) => this.#mirror.latestStateOf(id));
      this.prediction?.followDeck();
      this.#clock.observe(this.#mirror.tick, nowMs);
      this.#streaming = true;
      this.inputs.confirm(message);
    },
    tree: (message) => this.#mirror.animations.define(message),
    vehicle: (message) => this.vehicles.update(message),
    driving: (message) => this.vehicles.reconcile(message),
    self: (message) => {
      this.inputs.confirm(message);
      this.#deck = message.deck ?? 0;
      this.prediction?.reconcile(message, message.ack, message.placedHeading);
    },
  };

  /** For a new connection, or a new world. A spectator has no entity. */
  restart(ownId: number | undefined): void {
    this.#ownId = ownId;
    this.#streaming = false;
    this.inputs.restart();
    this.vehicles.restart(ownId);
    this.prediction?.restart();
  }

  /** For a client with no session around its replica. It skips the messages that a session would handle. */
  receive(message: ServerMessage, nowMs: number): void {
    if (message.type in this.handlers) dispatch(this.handlers, message as StateMessage, nowMs);
  }

  /** Advances the player by the tick that was due at `dueMs`, and returns what to tell the server, if anything. */
  step(dueMs: number, nowMs = dueMs): ClientMessage | undefined {
    if (!this.#streaming) return undefined;
    const seenTick = this.#mirror.tick;
    this.#turnWithDeck(nowMs);
    const input = this.#ownId === undefined ? undefined : this.inputs.next(seenTick, seenTick - this.viewTickAt(nowMs));
    if (input)
      this.prediction?.step(input.sequence, unpackIntent(input), seenTick - input.delay / DELAY_STEPS_PER_TICK);
    else this.prediction?.hold();
    this.vehicles.step(input && { sequence: input.sequence, move: unpackIntent(input) });
    this.#steppedMs = dueMs;
    const isUnechoed = seenTick !== this.#echoedTick;
    this.#echoedTick = seenTick;
    return input ?? (isUnechoed ? { type: 'seen', seenTick } : undefined);
  }

  /** How long it is until an entity is drawn as it will be so many ticks after the next snapshot. */
  secondsUntil(entityId: number, ticks: number, nowMs: number): number {
    const isPredicted = this.prediction !== undefined && entityId === this.#ownId;
    const late = isPredicted ? 2 - this.inputs.unconfirmed : this.latestTick + 1 - this.viewTickAt(nowMs);
    return (Math.max(0, ticks + late) * TICK_MS) / 1000;
  }

  viewTickAt(nowMs: number): number {
    return this.#clock.tickAt(nowMs);
  }

  /** Moves the entities to where they are to be drawn: others a little in the past, the player a little ahead. */
  show(nowMs: number): void {
    this.#mirror.showTick(this.viewTickAt(nowMs));
    const own = this.prediction?.stateAt(clamp((nowMs - this.#steppedMs) / TICK_MS, 0, 1), this.viewTickAt(nowMs));
    if (own && this.#ownId !== undefined) this.#mirror.show(this.#ownId, own);
    this.vehicles.show(clamp((nowMs - this.#steppedMs) / TICK_MS, 0, 1));
    this.#turnWithDeck(nowMs);
  }

  /** As `show`, with the others where the latest snapshot has them. */
  showLatest(): void {
    this.#mirror.showTick(this.latestTick);
    this.vehicles.show(1);
  }

  #turnWithDeck(nowMs: number): void {
    const deck = this.me?.ride ? 0 : (this.prediction?.deck ?? this.#deck);
    const degrees = this.#decks.watch(deck, this.viewTickAt(nowMs));
    if (degrees === 0 || !this.me) return;
    this.inputs.turn(degrees);
    Object.assign(this.me, { turned: this.#decks.turned });
  }
}
