import type { Socket } from 'node:net';
import type { RateLimit, Source } from '@portalspace/accounts';
import { type ClientMessage, eventMessage, type ServerMessage } from '@portalspace/protocol';
import type { Relay } from '@portalspace/replication';
import type { WebSocket } from 'ws';
import { isLine, LineAllowance, TOO_FAST } from './allowance.ts';
import {
  type ClientLink,
  ClientSocket,
  type ClientSocketParts,
  type Greeter,
  type Seated,
  type SocketListener,
} from './client-socket.ts';
import type { Arrival } from './crossing.ts';

export interface ClientParts extends Omit<ClientSocketParts, 'address'> {
  source: Source;
  /** Shared by every client from the address. */
  chat: RateLimit | undefined;
  greet: Greeter;
  /** It has been sent its welcome, so its socket may go to an edge. */
  onWelcome(): void;
  /** Its socket has closed, wherever that was. */
  onGone(): void;
}

export const HELLO_WAIT_MS = 10_000;
/** Someone whose lines are dropped is told once, and again only after they have kept to the rate for this long. */
const NOTICE_QUIET_MS = 10_000;

/**
 * One client, as the server's main process knows it. Its socket starts here and may move to an edge. The hello, and
 * the limits that it shares with others, stay here.
 */
export class Client implements ClientLink, SocketListener {
  /** Present once the socket is on an edge. */
  relay: Relay | undefined;
  readonly #parts: ClientParts;
  readonly #helloTimer: NodeJS.Timeout;
  readonly #missed = new AbortController();
  readonly #lines: LineAllowance;
  /** Absent once the socket is on an edge. */
  #socket: ClientSocket | undefined;
  #link: ClientLink;
  #connection: Seated | undefined;
  #droppedMs = -Infinity;
  #welcomed = false;
  #ended = false;

  constructor(socket: WebSocket, parts: ClientParts) {
    const { address } = parts.source;
    this.#parts = parts;
    this.#link = this.#socket = new ClientSocket(socket, { ...parts, address }, this);
    this.#lines = new LineAllowance(performance.now(), 1, parts.chat);
    this.#helloTimer = setTimeout(() => this.close('timed_out', 'No hello arrived in time.'), HELLO_WAIT_MS);
    socket.on('close', () => this.#socket && parts.onGone());
  }

  get isWelcomed(): boolean {
    return this.#welcomed;
  }

  get address(): string {
    return this.#parts.source.address;
  }

  /** While the socket is open and in this process. */
  get stream(): Socket | undefined {
    return this.#socket?.isOpen ? this.#parts.stream : undefined;
  }

  /** Goes on over a link to an edge that has the socket's handle, unless this is a bad moment. */
  moveTo(link: ClientLink): boolean {
    if (!this.#socket?.letGo()) return false;
    this.#socket = undefined;
    this.#link = link;
    this.relay = link.relay;
    // The edge takes the socket up when it first has something to send.
    link.send([]);
    return true;
  }

  send(messages: readonly ServerMessage[]): void {
    this.#link.send(messages);
    if (this.#welcomed || !this.#socket?.isOpen) return;
    this.#welcomed = true;
    this.#parts.onWelcome();
  }

  cross(arrival: Arrival): void {
    this.#link.cross(arrival);
  }

  close(code: string, message: string): void {
    this.#link.close(code, message);
  }

  beat(): void {
    this.#socket?.beat();
  }

  receive(message: ClientMessage): void {
    if (message.type === 'hello') return void this.#enter(message);
    if (!this.#connection) return this.close('malformed', `A ${message.type} message came before the welcome.`);
    if (message.type === 'entered') return;
    if (isLine(message) && !this.#lines.take(message, performance.now())) this.#dropLine(this.#connection);
    else this.#connection.receive(message);
  }

  end(how: 'left' | 'dropped'): void {
    clearTimeout(this.#helloTimer);
    this.#ended = true;
    this.#connection?.end(how);
    if (!this.#welcomed) this.#missed.abort();
    if (!this.#socket) this.#parts.onGone();
  }

  #dropLine(connection: Seated): void {
    const nowMs = performance.now();
    this.#parts.traffic.refuse('line_dropped', this.address, TOO_FAST);
    if (nowMs - this.#droppedMs > NOTICE_QUIET_MS) connection.post(eventMessage('chat', { from: '', text: TOO_FAST }));
    this.#droppedMs = nowMs;
  }

  async #enter(hello: ClientMessage<'hello'>): Promise<void> {
    clearTimeout(this.#helloTimer);
    const { greet, source } = this.#parts;
    this.#connection = await greet(hello, { link: this, source, missed: this.#missed.signal });
    if (this.#ended) this.#connection?.end('left');
  }
}
