import {
  type ClientMessage,
  clientFrames,
  clientMessages,
  serverFrames,
  type ServerMessage,
} from '@portalspace/protocol';
import type { Connection, Link } from '@portalspace/runtime';
import type { WebSocket } from 'ws';
import { RateLimit } from './rate-limit.ts';

/** Answers a hello: it either brings the client into the world, or closes the link and resolves with nothing. */
export type Greeter = (hello: ClientMessage<'hello'>, link: Link) => Promise<Connection | undefined>;

const HELLO_WAIT_MS = 10_000;
/** A client that claims to keep up, and does not read, is cut off here. */
const BUFFERED_BYTES_MAX = 4 * 1024 * 1024;
/** How long a closing handshake may take before the socket is destroyed. */
const CLOSE_WAIT_MS = 2000;
const CloseCode = { normal: 1000, goingAway: 1001, unstated: 1005, policy: 1008 } as const;
const LEAVING = new Set<number>([CloseCode.normal, CloseCode.goingAway, CloseCode.unstated]);

/** One client's WebSocket. Nothing it sends reaches the world unchecked, and a fault ends this connection only. */
export class ClientSocket implements Link {
  readonly #socket: WebSocket;
  readonly #greet: Greeter;
  readonly #limits: Record<string, RateLimit>;
  #connection: Connection | undefined;
  #timer: NodeJS.Timeout;
  #ended = false;
  #silentBeats = 0;

  constructor(socket: WebSocket, greet: Greeter) {
    this.#socket = socket;
    this.#greet = greet;
    this.#limits = Object.fromEntries(
      Object.entries(clientMessages).map(([type, { rate }]) => [type, new RateLimit(rate, performance.now())]),
    );
    this.#timer = setTimeout(() => this.close('timed_out', 'No hello arrived in time.'), HELLO_WAIT_MS);
    socket.on('message', (data: Buffer, isBinary) => this.#receive(data, isBinary));
    socket.on('pong', () => (this.#silentBeats = 0));
    socket.on('close', (code) => this.#end(LEAVING.has(code) ? 'left' : 'dropped'));
    // ws has already sent its own close code, such as 1009 for a frame that is too large.
    socket.on('error', () => this.#end('left'));
  }

  send(messages: readonly ServerMessage[]): void {
    if (this.#socket.bufferedAmount > BUFFERED_BYTES_MAX)
      this.close('too_slow', 'Your connection fell too far behind.');
    else this.#socket.send(serverFrames.encode(messages));
  }

  close(code: string, message: string): void {
    if (this.#ended) return;
    this.#end(code === 'too_slow' || code === 'timed_out' ? 'dropped' : 'left');
    this.#socket.send(serverFrames.encode([{ type: 'goodbye', code, message }]));
    // A close frame has room for 123 bytes of reason.
    const reason = `${code}: ${message}`.replace(/[^ -~]/g, '?').slice(0, 123);
    this.#socket.close(code === 'shutting_down' ? CloseCode.goingAway : CloseCode.policy, reason);
    this.#timer = setTimeout(() => this.#socket.terminate(), CLOSE_WAIT_MS).unref();
  }

  /** Pings, which keeps proxies from closing an idle link. A client that has been silent for `beatsMax` is given up. */
  beat(beatsMax: number): void {
    if (++this.#silentBeats > beatsMax) this.close('timed_out', 'Your connection went silent.');
    else this.#socket.ping();
  }

  #end(how: 'left' | 'dropped'): void {
    clearTimeout(this.#timer);
    if (!this.#ended) this.#connection?.end(how);
    this.#ended = true;
  }

  #receive(data: Buffer, isBinary: boolean): void {
    if (this.#ended) return;
    this.#silentBeats = 0;
    if (!isBinary) return this.close('malformed', 'Frames must be binary.');
    const decoded = clientFrames.decode(data);
    if (!decoded.ok) return this.close(decoded.code, decoded.message);
    const nowMs = performance.now();
    for (const message of decoded.messages) {
      if (!this.#limits[message.type].take(nowMs)) return this.close('flooding', `Too many ${message.type} messages.`);
      if (message.type === 'hello') void this.#enter(message);
      else if (this.#connection) this.#connection.receive(message);
      else return this.close('malformed', `A ${message.type} message came before the welcome.`);
    }
  }

  async #enter(hello: ClientMessage<'hello'>): Promise<void> {
    clearTimeout(this.#timer);
    this.#connection = await this.#greet(hello, this);
    if (this.#ended) this.#connection?.end('left');
  }
}
