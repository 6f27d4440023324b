import { walker } from '@portalspace/mover';
import { type ServerMessage, TICKS_PER_SECOND } from '@portalspace/protocol';
import { type Eye, type Replicator, type View, Viewer, type ViewLink } from '@portalspace/replication';
import { controlsOf, positionOf, type Simulation, spaceOf } from '@portalspace/sim';
import type { Position } from '@portalspace/space';
import { DRIVING_PERIOD_TICKS, drivingMessage } from './driving.ts';

/** The transport to one client. */
export interface Link extends ViewLink {
  /** Ends the connection, and tells the client why. */
  close(code: string, message: string): void;
}

/**
 * A client that has not seen a snapshot from three seconds ago gets no more until it has caught up. The socket's own
 * buffer is no guide, since the kernel absorbs minutes of them.
 */
export const LAG_TICKS_MAX = 3 * TICKS_PER_SECOND;
/** Events wait for a paused client. One that falls this far behind is disconnected, since none may be skipped. */
export const HELD_EVENTS_MAX = 4096;
const SELF_PERIOD_TICKS = TICKS_PER_SECOND / 2;
const NOTHING: readonly ServerMessage[] = [];

/** What goes out to one connection, a player's or a spectator's: at most one frame a tick. */
export class Downlink {
  readonly link: Link;
  /** Absent for a spectator. */
  readonly playerId: number | undefined;
  /** Where the client sees from, while `looksElsewhere`. */
  eye: Position;
  /** A place, or an entity's id, that the eye keeps to. The player's own avatar stays in sight. */
  focus: Position | number | undefined;
  /** The page is hidden: it gets events, and no snapshots. */
  away = false;
  readonly #viewer: Viewer;
  #outbox: ServerMessage[] = [];
  /** The tick of the last snapshot. */
  #lastTick = -1;
  #gaps = 0;
  #slot: number | undefined;
  #seenTick = 0;
  #paused = false;
  #sentOverrides = -1;
  #sentWarps: number | undefined;
  /** When the client was told of its latest teleport, or of where it joined. */
  #placedTick = 0;
  #selfTick = 0;

  constructor(link: Link, replicator: Replicator, playerId: number | undefined, eye: Position) {
    this.link = link;
    this.playerId = playerId;
    this.eye = eye;
    this.#viewer = new Viewer(replicator, link, playerId);
  }

  /** Whether it sees from somewhere other than an avatar of its own. */
  get looksElsewhere(): boolean {
    return this.playerId === undefined || this.focus !== undefined;
  }

  /** Queues a reliable message for the next frame. */
  post(message: ServerMessage): void {
    if (this.#outbox.length <= HELD_EVENTS_MAX || !this.#paused) this.#outbox.push(message);
  }

  /** The client has received the snapshot of this tick. */
  acknowledge(tick: number): void {
    this.#seenTick = Math.min(this.#lastTick, Math.max(this.#seenTick, tick));
  }

  /** How many of the player's teleports a client that has seen this tick knows of, if that is all that were sent. */
  warpsKnownAt(seenTick: number): number | undefined {
    return seenTick >= this.#placedTick ? this.#sentWarps : undefined;
  }

  sendTick(sim: Simulation): void {
    const gaps = this.link.relay?.gaps ?? 0;
    if (gaps !== this.#gaps) this.#lastTick = this.#seenTick = -1;
    this.#gaps = gaps;
    this.#paused = this.#lastTick - this.#seenTick > (this.#paused ? 0 : LAG_TICKS_MAX);
    const slot = this.#findSlot();
    const eye = this.looksElsewhere || slot === undefined ? this.#moveEye(sim, slot) : undefined;
    if (this.#paused || this.away) {
      this.#viewer.skip();
      return this.sendPosted();
    }
    const restarting = this.#lastTick !== sim.tick - 1;
    if (restarting) this.#seenTick = sim.tick - 1;
    this.#lastTick = sim.tick;
    const hasPosted = this.#outbox.length > 0;
    const view: View = { ack: 0, eye, before: hasPosted ? this.#outbox : NOTHING, after: NOTHING };
    if (hasPosted) this.#outbox = [];
    if (slot !== undefined) this.#addOwnState(sim, slot, restarting, view);
    this.#viewer.send(view);
  }

  sendPosted(): void {
    if (this.#outbox.length === 0) return;
    if (!this.#paused) {
      this.link.send(this.#outbox);
      this.#outbox.length = 0;
    } else if (this.#outbox.length > HELD_EVENTS_MAX) {
      this.link.close('too_slow', 'Your connection fell too far behind.');
    }
  }

  /** The link goes on in another world, so what waits for a paused client cannot wait any longer. */
  sendAll(): void {
    this.#paused = false;
    this.sendPosted();
  }

  #findSlot(): number | undefined {
    if (this.playerId === undefined) return undefined;
    const { id, isLive, slots } = this.#viewer.replicator.scene;
    const slot = this.#slot;
    return slot !== undefined && id[slot] === this.playerId && isLive[slot]
      ? slot
      : (this.#slot = slots.get(this.playerId));
  }

  #moveEye(sim: Simulation, own: number | undefined): Eye {
    const { focus } = this;
    const followed = (typeof focus === 'number' ? sim.slots.get(focus) : undefined) ?? own;
    if (typeof focus === 'object') this.eye = focus;
    else if (followed !== undefined) this.eye = positionOf(sim, followed);
    const { x, y, z } = this.eye;
    return { x, y, z, space: spaceOf(sim, this.eye) };
  }

  #addOwnState(sim: Simulation, slot: number, restarting: boolean, view: View): void {
    const controls = controlsOf(sim, slot);
    if (!controls) return;
    view.ack = controls.ack;
    const ride = sim.riders.size > 0 ? sim.riders.get(this.playerId!) : undefined;
    if (ride?.seat === 0 && sim.tick % DRIVING_PERIOD_TICKS === 0)
      view.after = [drivingMessage(sim, slot, ride.vehicle)];
    // A rider's own body has nothing to predict.
    if (ride && !restarting && sim.components.Transform.warps[slot] === this.#sentWarps) return;
    if (!restarting && controls.overrides === this.#sentOverrides && sim.tick - this.#selfTick < SELF_PERIOD_TICKS)
      return;

    const { Mover, Transform } = sim.components;
    const heading = this.#sentWarps === undefined ? Transform.heading[slot] : controls.placedHeading;
    const placedHeading = Transform.warps[slot] === this.#sentWarps ? undefined : heading;
    // Adding to the copy is many times quicker than spreading its fields into another object.
    const self = Object.assign(walker.save(Mover.body[slot]), {
      type: 'self' as const,
      ack: controls.ack,
      placedHeading,
    });
    if (ride) self.frozen = true;
    view.after = view.after.concat(self);
    this.#sentOverrides = controls.overrides;
    if (placedHeading !== undefined) this.#placedTick = sim.tick;
    this.#sentWarps = Transform.warps[slot];
    this.#selfTick = sim.tick;
  }
}
