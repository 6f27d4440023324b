import { type CollisionSpace, createCollisionSpace } from '@portalspace/mover';
import { type ClientMessage, type ServerMessage, unpackIntent } from '@portalspace/protocol';
import { clamp, type Position, type Terrain } from '@portalspace/space';
import { InputStream } from './input-stream.ts';
import { Mirror } from './mirror.ts';
import { Prediction } from './prediction.ts';
import type { ClientEntity } from './session-types.ts';
import { Solids } from './solids.ts';
import { TICK_MS, ViewClock } from './view-clock.ts';

/** A client's picture of the world. It has no socket and no timer: messages and the time are passed in. */
export class Replica {
  readonly space: CollisionSpace;
  readonly solids: Solids;
  readonly inputs = new InputStream();
  readonly prediction: Prediction | undefined;
  readonly #mirror = new Mirror();
  readonly #clock = new ViewClock();
  #ownId: number | undefined;
  #streaming = false;
  #echoedTick = 0;
  #steppedMs = 0;

  /** `terrain` must be given if the server's simulation has one in place of the dats' ground. */
  constructor({ predict, terrain }: { predict: boolean; terrain?: Terrain }) {
    this.space = createCollisionSpace(terrain);
    this.solids = new Solids(this.space);
    this.prediction = predict ? new Prediction(this.space) : undefined;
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
    const position = this.prediction?.position;
    return position ? [position] : [];
  }

  /** Throws a `RangeError` for a snapshot that does not fit the stream. */
  receive(message: ServerMessage, nowMs: number): void {
    switch (message.type) {
      case 'welcome':
        this.#ownId = message.entityId;
        this.#streaming = false;
        this.inputs.restart();
        this.prediction?.restart();
        return;
      case 'keyframe':
        this.#clock.restart();
        this.solids.clear();
        return this.#mirror.restart(message);
      case 'spawn':
        this.solids.spawn(message);
        return this.#mirror.spawn(message);
      case 'despawn':
        this.solids.despawn(message.entityId);
        return this.#mirror.despawn(message.entityId);
      case 'origin':
        return this.#mirror.moveOrigin(message);
      case 'orientations':
        return this.#mirror.orient(message);
      case 'snapshot':
        this.#mirror.applySnapshot(message);
        this.solids.update((id) => this.#mirror.latestStateOf(id));
        this.#clock.observe(this.#mirror.tick, nowMs);
        this.#streaming = true;
        return this.inputs.confirm(message);
      case 'self':
        this.inputs.confirm(message);
        return this.prediction?.reconcile(message);
    }
  }

  /** Advances the player by the tick that was due at `dueMs`, and returns what to tell the server, if anything. */
  step(dueMs: number, nowMs = dueMs): ClientMessage | undefined {
    if (!this.#streaming) return undefined;
    const seenTick = this.#mirror.tick;
    const input = this.#ownId === undefined ? undefined : this.inputs.next(seenTick, seenTick - this.viewTickAt(nowMs));
    if (input) this.prediction?.step(input.sequence, unpackIntent(input));
    else this.prediction?.hold();
    this.#steppedMs = dueMs;
    const isNews = seenTick !== this.#echoedTick;
    this.#echoedTick = seenTick;
    return input ?? (isNews ? { type: 'seen', seenTick } : undefined);
  }

  viewTickAt(nowMs: number): number {
    return this.#clock.tickAt(nowMs);
  }

  /** Moves the entities to where they are to be drawn: others a little in the past, the player a little ahead. */
  show(nowMs: number): void {
    this.#mirror.showTick(this.viewTickAt(nowMs));
    const own = this.prediction?.stateAt(clamp((nowMs - this.#steppedMs) / TICK_MS, 0, 1));
    if (own && this.#ownId !== undefined) this.#mirror.show(this.#ownId, own);
  }
}
