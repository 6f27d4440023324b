import type { Source } from '@portalspace/accounts';
import {
  type ClientMessage,
  clientFrames,
  eventMessage,
  serverFrames,
  type ServerMessage,
} from '@portalspace/protocol';
import type { Connection, Link } from '@portalspace/runtime';
import type { WebSocket } from 'ws';
import type { Allowance } from './allowance.ts';
import { type Arrival, Crossing } from './crossing.ts';
import type { FrameWriter } from './frame-writer.ts';
import type { Traffic } from './traffic.ts';

export interface ClientLink extends Link {
  /** Call between the last frame of one world and the first of the next. */
  cross(arrival: Arrival): void;
}

/**
 * Answers a hello: it either brings the client into the world, or closes the link and resolves with nothing.
 * `missed` aborts if the link ends before the welcome has been sent.
 */
export type Greeter = (
  hello: ClientMessage<'hello'>,
  client: { link: ClientLink; source: Source; missed: AbortSignal },
) => Promise<Connection | undefined>;

export interface ClientSocketParts {
  /** Writes to the stream under the WebSocket, which never holds a frame back, since nothing is compressed. */
  writer: FrameWriter;
  source: Source;
  allowance: Allowance;
  traffic: Traffic;
  greet: Greeter;
}

export const HELLO_WAIT_MS = 10_000;
/** A client that claims to keep up, and does not read, is cut off here. */
export const BUFFERED_BYTES_MAX = 4 * 1024 * 1024;
const CloseCode = { normal: 1000, goingAway: 1001, unstated: 1005, policy: 1008 } as const;
const LEAVING = new Set<number>([CloseCode.normal, CloseCode.goingAway, CloseCode.unstated]);
const NOT_REFUSALS = new Set(['shutting_down', 'replaced']);
const TOO_FAST = 'You are sending lines too fast, so some were dropped. Wait a moment.';

/** One client's WebSocket. Nothing it sends reaches the world unchecked, and a fault ends this connection only. */
export class ClientSocket implements ClientLink {
  readonly #socket: WebSocket;
  readonly #writer: FrameWriter;
  readonly #source: Source;
  readonly #allowance: Allowance;
  readonly #traffic: Traffic;
  readonly #greet: Greeter;
  readonly #helloTimer: NodeJS.Timeout;
  readonly #missed = new AbortController();
  readonly #crossing = new Crossing();
  #connection: Connection | undefined;
  #welcomed = false;
  #ended = false;
  #silentBeats = 0;

  constructor(socket: WebSocket, { writer, source, allowance, traffic, greet }: ClientSocketParts) {
    this.#socket = socket;
    this.#writer = writer;
    this.#source = source;
    this.#allowance = allowance;
    this.#traffic = traffic;
    this.#greet = greet;
    this.#helloTimer = setTimeout(() => this.close('timed_out', 'No hello arrived in time.'), HELLO_WAIT_MS);
    socket.on('message', (data: Buffer, isBinary) => this.#receive(data, isBinary));
    socket.on('ping', (data) => this.#admitFrame(data.length, performance.now()));
    socket.on('pong', (data) => this.#admitFrame(data.length, performance.now()));
    socket.on('close', (code) => this.#end(LEAVING.has(code) ? 'left' : 'dropped'));
    // ws has already sent its own close code, such as 1009 for a frame that is too large.
    socket.on('error', ({ code, message }: NodeJS.ErrnoException) => {
      traffic.refuse(
        code === 'WS_ERR_UNSUPPORTED_MESSAGE_LENGTH' ? 'frame_too_large' : 'malformed',
        source.address,
        message,
      );
      this.#end('left');
    });
  }

  send(messages: readonly ServerMessage[]): void {
    if (this.#socket.bufferedAmount > BUFFERED_BYTES_MAX)
      return this.close('too_slow', 'Your connection fell too far behind.');
    const due = this.#crossing.frameFor(messages);
    if (!due) return;
    const frame = serverFrames.encode(due);
    this.#traffic.socketBytesSent += frame.length;
    this.#writer.write(frame);
    this.#welcomed ||= this.#socket.readyState === this.#socket.OPEN;
  }

  cross(arrival: Arrival): void {
    this.#crossing.begin(arrival);
  }

  close(code: string, message: string): void {
    if (this.#ended) return;
    this.#end(code === 'too_slow' || code === 'timed_out' ? 'dropped' : 'left');
    if (!NOT_REFUSALS.has(code)) this.#traffic.refuse(code, this.#source.address, message);
    this.#writer.flush();
    this.#socket.send(serverFrames.encode([{ type: 'goodbye', code, message }]));
    // A close frame has room for 123 bytes of reason.
    const reason = `${code}: ${message}`.replace(/[^ -~]/g, '?').slice(0, 123);
    this.#socket.close(code === 'shutting_down' ? CloseCode.goingAway : CloseCode.policy, reason);
  }

  /** Pings, which keeps proxies from closing an idle link. A client that has been silent for `beatsMax` is given up. */
  beat(beatsMax: number): void {
    if (++this.#silentBeats > beatsMax) this.close('timed_out', 'Your connection went silent.');
    else if (!this.#ended) this.#socket.ping();
  }

  #end(how: 'left' | 'dropped'): void {
    clearTimeout(this.#helloTimer);
    if (!this.#ended) this.#connection?.end(how);
    this.#ended = true;
    if (!this.#welcomed) this.#missed.abort();
  }

  #admitFrame(bytes: number, nowMs: number): boolean {
    this.#silentBeats = 0;
    if (!this.#allowance.takeFrame(bytes, nowMs)) this.close('flooding', 'Too much data, too fast.');
    return !this.#ended;
  }

  #receive(data: Buffer, isBinary: boolean): void {
    const nowMs = performance.now();
    this.#traffic.socketBytesReceived += data.length;
    if (!this.#admitFrame(data.length, nowMs)) return;
    if (!isBinary) return this.close('malformed', 'Frames must be binary.');
    const decoded = clientFrames.decode(data);
    if (!decoded.ok) return this.close(decoded.code, decoded.message);
    for (const message of decoded.messages) if (!this.#ended) this.#handle(message, nowMs);
  }

  #handle(message: ClientMessage, nowMs: number): void {
    const ruling = this.#allowance.takeMessage(message, nowMs);
    if (ruling === 'disconnect') return this.close('flooding', `Too many ${message.type} messages.`);
    if (message.type === 'hello') return void this.#enter(message);
    if (!this.#connection) return this.close('malformed', `A ${message.type} message came before the welcome.`);
    if (!this.#crossing.admits(message) || message.type === 'entered') return;
    if (ruling === 'pass') return this.#connection.receive(message);
    this.#traffic.refuse('line_dropped', this.#source.address, TOO_FAST);
    if (ruling === 'warn') this.#connection.post(eventMessage('chat', { from: '', text: TOO_FAST }));
  }

  async #enter(hello: ClientMessage<'hello'>): Promise<void> {
    clearTimeout(this.#helloTimer);
    this.#connection = await this.#greet(hello, { link: this, source: this.#source, missed: this.#missed.signal });
    if (this.#ended) this.#connection?.end('left');
  }
}
