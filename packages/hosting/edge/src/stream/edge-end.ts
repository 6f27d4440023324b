import type { Logger } from '@portalspace/common';
import { serverFrames, type ServerMessage } from '@portalspace/protocol';
import { applyDelta, type Eye, Replicator, sceneOfKeyframe, type View, Viewer } from '@portalspace/replication';
import type { ClientLink, Seated } from '../client-socket.ts';
import type { Arrival } from '../crossing.ts';
import type { Channel } from './channel.ts';
import type { Edge, Release } from './ends.ts';
import { BatchReader, Down, pack, type StreamFrame, unpack, Up } from './ops.ts';

/** The copy of one scene. */
interface Mirror {
  /** Absent from a lost frame until the next keyframe. */
  replicator: Replicator | undefined;
  readonly seats: Set<Seat>;
}

interface Seat {
  readonly number: number;
  readonly link: ClientLink;
  released(release: Release): void;
  mirror: Mirror | undefined;
  playerId: number | undefined;
  viewer: Viewer | undefined;
}

/** Inputs wait this long for others to go with them, since each batch wakes the owner. Anything else goes at once. */
const INPUT_WAIT_MS = 4;
/** Frames wait for the batch that names them. Beyond this the oldest count as lost. */
const WAITING_BYTES_MAX = 16 * 1024 * 1024;
const NOTHING: readonly ServerMessage[] = [];

const messagesOf = (frame: Uint8Array | null): ServerMessage[] => (frame ? serverFrames.decodeOwn(frame) : []);

export class EdgeEnd implements Edge {
  /** Of all scenes together. */
  ticks = 0;
  readonly #channel: Channel;
  readonly #log: Pick<Logger, 'error'>;
  readonly #inTick: (work: () => void) => void;
  readonly #seats = new Map<number, Seat>();
  readonly #mirrors = new Map<number, Mirror>();
  /** Deltas, by the number of their frame. */
  readonly #waiting = new Map<number, Uint8Array>();
  #waitingBytes = 0;
  #batch: unknown[] = [];
  #timer: NodeJS.Timeout | undefined;
  #immediate: NodeJS.Immediate | undefined;
  #seatsMade = 0;
  #isClosed = false;

  /** `inTick` runs the work of each batch that brings a tick. */
  constructor(channel: Channel, log: Pick<Logger, 'error'>, inTick = (work: () => void): void => work()) {
    this.#channel = channel;
    this.#log = log;
    this.#inTick = inTick;
    channel.listen({
      message: (bytes, lane) => (lane === 'stream' ? this.#keepFrame(bytes) : this.#receive(bytes)),
      closed: () => this.close(),
    });
  }

  get seats(): number {
    return this.#seats.size;
  }

  seat(ticket: unknown, link: ClientLink, released: (release: Release) => void): Seated {
    const number = this.#seatsMade++;
    const seat: Seat = { number, link, released, mirror: undefined, playerId: undefined, viewer: undefined };
    this.#seats.set(number, seat);
    if (this.#isClosed) queueMicrotask(() => this.#release(seat, { why: 'closed' }));
    else this.#tell(Up.seat, number, ticket);
    return {
      post: (message) => link.send([message]),
      receive: (message) => {
        if (message.type !== 'input') return this.#tell(Up.message, number, message);
        const { sequence, forward, strafe, heading, buttons, seenTick, delay } = message;
        this.#batch.push(Up.input, number, sequence, forward, strafe, heading, buttons, seenTick, delay);
        this.#timer ??= setTimeout(this.#flush, INPUT_WAIT_MS);
      },
      end: (how) => {
        if (this.#remove(seat)) this.#tell(Up.end, number, how);
      },
    };
  }

  close(): void {
    this.#flush();
    this.#isClosed = true;
    this.#channel.close();
    this.#mirrors.clear();
    this.#waiting.clear();
    for (const seat of Array.from(this.#seats.values())) this.#release(seat, { why: 'closed' });
  }

  #tell(...op: unknown[]): void {
    this.#batch.push(...op);
    this.#immediate ??= setImmediate(this.#flush);
  }

  readonly #flush = (): void => {
    clearTimeout(this.#timer);
    clearImmediate(this.#immediate);
    this.#timer = this.#immediate = undefined;
    if (this.#batch.length > 0) this.#channel.send(pack(this.#batch), 'reliable');
    this.#batch = [];
  };

  #remove(seat: Seat): boolean {
    seat.mirror?.seats.delete(seat);
    return this.#seats.delete(seat.number);
  }

  #release(seat: Seat, release: Release): void {
    if (this.#remove(seat)) seat.released(release);
  }

  #keepFrame(bytes: Uint8Array): void {
    const [number, delta] = unpack<StreamFrame>(bytes);
    if (this.#isClosed || this.#waiting.has(number)) return;
    this.#waiting.set(number, delta);
    this.#waitingBytes += delta.length;
    this.#dropFrames(-1);
  }

  /** Drops the frames up to this one, and any for which there is no room. */
  #dropFrames(last: number): void {
    for (const [number, delta] of this.#waiting) {
      if (number > last && this.#waitingBytes <= WAITING_BYTES_MAX) return;
      this.#waiting.delete(number);
      this.#waitingBytes -= delta.length;
    }
  }

  #receive(bytes: Uint8Array): void {
    if (this.#isClosed) return;
    try {
      const batch = new BatchReader(bytes);
      const work = (): void => {
        while (!batch.isDone) this.#apply(batch);
      };
      // A tick's frames come just before its batch.
      if (this.#waiting.size > 0) this.#inTick(work);
      else work();
    } catch (error) {
      this.#log.error({ err: error }, "What a world's owner sent could not be handled");
      this.close();
    }
  }

  /** A seat that has ended here may still have ops on their way. */
  #apply(batch: BatchReader): void {
    const op = batch.next();
    const number = batch.next();
    switch (op) {
      case Down.snapshot:
        return this.#show(number, { ack: batch.next(), eye: undefined, before: NOTHING, after: NOTHING });
      case Down.view: {
        const [ack, eye] = [batch.next(), batch.next<Eye | undefined>()];
        return this.#show(number, { ack, eye, before: messagesOf(batch.next()), after: messagesOf(batch.next()) });
      }
      case Down.tick:
        return this.#advance(number, batch.next());
      case Down.keyframe:
        return this.#restart(number, batch.next(), batch.next());
      case Down.forget:
        return void this.#mirrors.delete(number);
      case Down.watch:
        return this.#watch(this.#seats.get(number), this.#mirrors.get(batch.next())!, batch.next());
      default:
        return this.#applyToLink(op, this.#seats.get(number), batch);
    }
  }

  #applyToLink(op: number, seat: Seat | undefined, batch: BatchReader): void {
    const first = batch.next<unknown>();
    const second = op === Down.close ? batch.next<string>() : '';
    if (!seat) return;
    if (op === Down.send) seat.link.send(messagesOf(first as Uint8Array));
    else if (op === Down.release) this.#release(seat, { why: 'released', note: first });
    else if (op === Down.cross) {
      seat.link.cross(messagesOf(first as Uint8Array) as Arrival);
      this.#tell(Up.crossed, seat.number);
    } else {
      this.#remove(seat);
      seat.link.close(first as string, second);
    }
  }

  #restart(scene: number, worldId: string, keyframe: Uint8Array): void {
    const mirror = this.#mirrors.get(scene) ?? { replicator: undefined, seats: new Set() };
    this.#mirrors.set(scene, mirror);
    mirror.replicator = new Replicator(sceneOfKeyframe(worldId, keyframe));
  }

  #advance(scene: number, frame: number): void {
    const mirror = this.#mirrors.get(scene)!;
    const delta = this.#waiting.get(frame);
    this.#dropFrames(frame);
    if (!mirror.replicator) return;
    if (!delta) {
      mirror.replicator = undefined;
      return this.#tell(Up.missed, scene);
    }
    applyDelta(mirror.replicator.scene, delta);
    this.ticks++;
    // Any that are relayed further must be, even if they get no snapshot now.
    for (const seat of mirror.seats) this.#viewerOf(seat)?.skip();
  }

  #watch(seat: Seat | undefined, mirror: Mirror, playerId: number | undefined): void {
    if (!seat) return;
    seat.mirror?.seats.delete(seat);
    mirror.seats.add(seat);
    seat.mirror = mirror;
    seat.playerId = playerId;
    seat.viewer = undefined;
  }

  #viewerOf(seat: Seat): Viewer | undefined {
    const replicator = seat.mirror?.replicator;
    if (seat.viewer?.replicator !== replicator)
      seat.viewer = replicator && new Viewer(replicator, seat.link, seat.playerId);
    return seat.viewer;
  }

  /** While the mirror waits for a keyframe, a client gets all but the snapshot. */
  #show(number: number, view: View): void {
    const seat = this.#seats.get(number);
    const viewer = seat && this.#viewerOf(seat);
    if (viewer) viewer.send(view);
    else if (view.before.length + view.after.length > 0) seat?.link.send([...view.before, ...view.after]);
  }
}
