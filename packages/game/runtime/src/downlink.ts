import { walker } from '@portalspace/mover';
import { type ServerMessage, TICKS_PER_SECOND } from '@portalspace/protocol';
import type { Replicator, Viewer } from '@portalspace/replication';
import { controlsOf, type Simulation } from '@portalspace/sim';
import { DRIVING_PERIOD_TICKS, drivingMessage } from './driving.ts';

/** The transport to one client. */
export interface Link {
  /** One frame. The messages must be encoded or copied before this returns. */
  send(messages: readonly ServerMessage[]): void;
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

/** What goes out to one connection, a player's or a spectator's: at most one frame a tick. */
export class Downlink {
  readonly link: Link;
  readonly viewer: Viewer;
  /** The page is hidden: it gets events, and no snapshots. */
  away = false;
  readonly #outbox: ServerMessage[] = [];
  #seenTick = 0;
  #paused = false;
  #sentOverrides = -1;
  #sentWarps: number | undefined;
  /** When the client was told of its latest teleport, or of where it joined. */
  #placedTick = 0;
  #selfTick = 0;

  constructor(link: Link, viewer: Viewer) {
    this.link = link;
    this.viewer = viewer;
  }

  /** Queues a reliable message for the next frame. */
  post(message: ServerMessage): void {
    if (this.#outbox.length <= HELD_EVENTS_MAX || !this.#paused) this.#outbox.push(message);
  }

  /** The client has received the snapshot of this tick. */
  acknowledge(tick: number): void {
    this.#seenTick = Math.min(this.viewer.lastTick, Math.max(this.#seenTick, tick));
  }

  /** How many of the player's teleports a client that has seen this tick knows of, if that is all that were sent. */
  warpsKnownAt(seenTick: number): number | undefined {
    return seenTick >= this.#placedTick ? this.#sentWarps : undefined;
  }

  sendTick(sim: Simulation, replicator: Replicator): void {
    const lag = this.viewer.lastTick - this.#seenTick;
    this.#paused = lag > (this.#paused ? 0 : LAG_TICKS_MAX);
    if (!this.#paused && !this.away) this.#postState(sim, replicator);
    this.sendPosted();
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

  #postState(sim: Simulation, replicator: Replicator): void {
    const { viewer } = this;
    const slot = viewer.playerId === undefined ? undefined : sim.slots.get(viewer.playerId);
    const controls = slot === undefined ? undefined : controlsOf(sim, slot);
    const restarting = viewer.lastTick !== sim.tick - 1;
    if (restarting) this.#seenTick = sim.tick - 1;
    replicator.write(viewer, controls?.ack ?? 0, this.#outbox);
    if (slot === undefined || !controls) return;
    const ride = sim.riders.get(viewer.playerId!);
    if (ride?.seat === 0 && sim.tick % DRIVING_PERIOD_TICKS === 0)
      this.#outbox.push(drivingMessage(sim, slot, ride.vehicle));
    // A rider's own body has nothing to predict.
    if (ride && !restarting && sim.components.Transform.warps[slot] === this.#sentWarps) return;
    if (!restarting && controls.overrides === this.#sentOverrides && sim.tick - this.#selfTick < SELF_PERIOD_TICKS)
      return;

    const { Mover, Transform } = sim.components;
    const heading = this.#sentWarps === undefined ? Transform.heading[slot] : controls.placedHeading;
    const placedHeading = Transform.warps[slot] === this.#sentWarps ? undefined : heading;
    this.#outbox.push({
      type: 'self',
      ack: controls.ack,
      ...walker.save(Mover.body[slot]),
      ...(ride && { frozen: true }),
      placedHeading,
    });
    this.#sentOverrides = controls.overrides;
    if (placedHeading !== undefined) this.#placedTick = sim.tick;
    this.#sentWarps = Transform.warps[slot];
    this.#selfTick = sim.tick;
  }
}
