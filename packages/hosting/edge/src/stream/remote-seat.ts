import { serverFrames, type ServerMessage } from '@portalspace/protocol';
import type { Relay, Scene, View } from '@portalspace/replication';
import type { Connection } from '@portalspace/runtime';
import { endingOf } from '../client-socket.ts';
import { type Arrival, TIMELESS } from '../crossing.ts';
import type { RemoteLink } from './ends.ts';
import { Down } from './ops.ts';

type Listener = Pick<Connection, 'receive' | 'end'>;
type Message = Parameters<Connection['receive']>[0];

/** What the seats of one channel share. */
export interface SeatHost {
  gaps: number;
  /** To push ops onto. */
  batch(): unknown[];
  /** Returns the scene's number on this channel. */
  watch(scene: Scene): number;
  unwatch(scene: Scene): void;
  /** Sends the scene's present tick, unless that has been done. */
  publish(scene: Scene): void;
  remove(seat: number): void;
}

/** More than a client's rates allow in the seconds that seating takes. One that sends more is disconnected. */
const EARLY_MESSAGES_MAX = 4096;

const frameOf = (messages: readonly ServerMessage[]): Uint8Array | null =>
  messages.length > 0 ? serverFrames.encode(messages) : null;

/** The owner's side of one client of an edge. */
export class RemoteSeat implements RemoteLink, Relay {
  readonly relay: Relay = this;
  readonly #number: number;
  readonly #host: SeatHost;
  readonly #missed = new AbortController();
  #listener: Listener | undefined;
  /** What has come before the listener. */
  #early: Message[] = [];
  #scene: Scene | undefined;
  #playerId: number | undefined;
  /** Crossings that the edge has yet to hear of. Until it has, what it sends is meant for an earlier world. */
  #unheard = 0;
  #state: 'open' | 'released' | 'left' | 'dropped' = 'open';

  constructor(number: number, host: SeatHost) {
    this.#number = number;
    this.#host = host;
  }

  get gaps(): number {
    return this.#host.gaps;
  }

  /** Aborts if the seat ends before it has its listener. */
  get missed(): AbortSignal {
    return this.#missed.signal;
  }

  connect(listener: Listener | undefined): void {
    this.#listener = listener;
    if (this.#state === 'left' || this.#state === 'dropped') listener?.end(this.#state);
    for (const message of this.#early.splice(0)) this.receive(message);
  }

  receive(message: Message): void {
    if (this.#state !== 'open' || (this.#unheard > 0 && !TIMELESS.has(message.type))) return;
    if (this.#listener) this.#listener.receive(message);
    else if (TIMELESS.has(message.type) && this.#early.push(message) > EARLY_MESSAGES_MAX)
      this.close('flooding', 'Too many messages, too fast.');
  }

  crossed(): void {
    this.#unheard--;
  }

  end(how: 'left' | 'dropped' | 'released'): void {
    if (this.#state !== 'open') return;
    this.#state = how;
    this.#host.remove(this.#number);
    if (this.#scene) this.#host.unwatch(this.#scene);
    this.#scene = undefined;
    if (how === 'released') return;
    if (this.#listener) this.#listener.end(how);
    else this.#missed.abort();
  }

  send(messages: readonly ServerMessage[]): void {
    this.#push(Down.send, serverFrames.encode(messages));
  }

  cross(arrival: Arrival): void {
    this.#unheard++;
    this.#push(Down.cross, serverFrames.encode(arrival));
  }

  close(code: string, message: string): void {
    this.#push(Down.close, code, message);
    this.end(endingOf(code));
  }

  release(note: unknown): void {
    this.#push(Down.release, note);
    this.end('released');
  }

  follow(scene: Scene, playerId: number | undefined): void {
    if (this.#state !== 'open') return;
    if (scene === this.#scene && playerId === this.#playerId) return this.#host.publish(scene);
    const number = this.#host.watch(scene);
    this.#host.publish(scene);
    this.#push(Down.watch, number, playerId);
    if (this.#scene) this.#host.unwatch(this.#scene);
    this.#scene = scene;
    this.#playerId = playerId;
  }

  show({ ack, eye, before, after }: View): void {
    if (eye || before.length > 0 || after.length > 0) this.#push(Down.view, ack, eye, frameOf(before), frameOf(after));
    else if (this.#state === 'open') this.#host.batch().push(Down.snapshot, this.#number, ack);
  }

  #push(op: number, ...fields: unknown[]): void {
    if (this.#state === 'open') this.#host.batch().push(op, this.#number, ...fields);
  }
}
