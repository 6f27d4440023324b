import type { Socket } from 'node:net';
import type { Source } from '@portalspace/accounts';
import {
  CLIENT_FRAME_BYTES_MAX,
  type ClientMessage,
  clientFrames,
  serverFrames,
  type ServerMessage,
} from '@portalspace/protocol';
import type { Connection, Link } from '@portalspace/runtime';
import type { WebSocket } from 'ws';
import { Allowance, TOO_FAST } from './allowance.ts';
import { type Arrival, Crossing } from './crossing.ts';
import type { FrameWriter, WriteScheduler } from './frame-writer.ts';
import type { SocketTraffic } from './traffic.ts';

export interface ClientLink extends Link {
  /** Call between the last frame of one world and the first of the next. */
  cross(arrival: Arrival): void;
}

/** A client's connection to whichever world it is in, here or on another node. */
export type Seated = Pick<Connection, 'post' | 'receive' | 'end'>;

/**
 * Answers a hello: it either brings the client into the world, or closes the link and resolves with nothing.
 * `missed` aborts if the link ends before the welcome has been sent.
 */
export type Greeter = (
  hello: ClientMessage<'hello'>,
  client: { link: ClientLink & { readonly isWelcomed: boolean }; source: Source; missed: AbortSignal },
) => Promise<Seated | undefined>;

/** Hears what a socket lets through. */
export interface SocketListener extends Pick<Connection, 'end'> {
  receive(message: ClientMessage): void;
}

export interface ClientSocketParts {
  /** The stream under the WebSocket, which never holds a frame back, since nothing is compressed. */
  stream: Socket;
  writes: WriteScheduler;
  address: string;
  traffic: SocketTraffic;
}

export const SOCKET_OPTIONS = {
  maxPayload: CLIENT_FRAME_BYTES_MAX,
  // Empty fragments would otherwise cost us work that no limit on bytes sees.
  maxFragments: 64,
  perMessageDeflate: false,
  // A client that does not answer our close frame is cut off after this many milliseconds, so none holds up a shutdown.
  closeTimeout: 1000,
};
/** Well inside the 60 s after which common proxies close an idle link. */
export const HEARTBEAT_MS = 15_000;
const SILENT_BEATS_MAX = 3;
/** A client that claims to keep up, and does not read, is cut off here. */
export const BUFFERED_BYTES_MAX = 4 * 1024 * 1024;
const CloseCode = { normal: 1000, goingAway: 1001, unstated: 1005, policy: 1008 } as const;
const LEAVING = new Set<number>([CloseCode.normal, CloseCode.goingAway, CloseCode.unstated]);
const NOT_REFUSALS = new Set(['shutting_down', 'replaced']);

/** How a link ends that the server closes with this code. */
export const endingOf = (code: string): 'left' | 'dropped' =>
  code === 'too_slow' || code === 'timed_out' ? 'dropped' : 'left';

/** Of a client's frame, with its header and mask. No frame is shorter than this says. */
const wireBytesOf = (payload: number): number => payload + (payload < 126 ? 6 : 8);

/** One client's WebSocket. Nothing it sends reaches the world unchecked, and a fault ends this connection only. */
export class ClientSocket implements ClientLink {
  readonly #socket: WebSocket;
  readonly #stream: Socket;
  readonly #writer: FrameWriter;
  readonly #address: string;
  readonly #traffic: SocketTraffic;
  readonly #listener: SocketListener;
  readonly #allowance = new Allowance(performance.now());
  readonly #crossing = new Crossing();
  /** How many of the stream's bytes have been dealt with. */
  #bytesHandled: number;
  #ended = false;
  #silentBeats = 0;

  constructor(socket: WebSocket, { stream, writes, address, traffic }: ClientSocketParts, listener: SocketListener) {
    this.#socket = socket;
    this.#stream = stream;
    this.#writer = writes.createWriter(stream, () => this.isOpen);
    this.#address = address;
    this.#traffic = traffic;
    this.#listener = listener;
    this.#bytesHandled = stream.bytesRead - stream.readableLength;
    socket.on('message', (data: Buffer, isBinary) => this.#receive(data, isBinary));
    socket.on('ping', (data) => this.#admitFrame(data.length, performance.now()));
    socket.on('pong', (data) => this.#admitFrame(data.length, performance.now()));
    socket.on('close', (code) => this.#end(LEAVING.has(code) ? 'left' : 'dropped'));
    // ws has already sent its own close code, such as 1009 for a frame that is too large.
    socket.on('error', ({ code, message }: NodeJS.ErrnoException) => {
      traffic.refuse(code === 'WS_ERR_UNSUPPORTED_MESSAGE_LENGTH' ? 'frame_too_large' : 'malformed', address, message);
      this.#end('left');
    });
  }

  get isOpen(): boolean {
    return this.#socket.readyState === this.#socket.OPEN;
  }

  send(messages: readonly ServerMessage[]): void {
    if (this.#stream.writableLength > BUFFERED_BYTES_MAX)
      return this.close('too_slow', 'Your connection fell too far behind.');
    const due = this.#crossing.frameFor(messages);
    if (!due?.length) return;
    const frame = serverFrames.encode(due);
    this.#traffic.socketBytesSent += frame.length;
    this.#writer.write(frame);
  }

  cross(arrival: Arrival): void {
    this.#crossing.begin(arrival);
  }

  close(code: string, message: string): void {
    if (this.#ended) return;
    this.#end(endingOf(code));
    if (!NOT_REFUSALS.has(code)) this.#traffic.refuse(code, this.#address, message);
    this.#writer.flush();
    this.#socket.send(serverFrames.encode([{ type: 'goodbye', code, message }]));
    // A close frame has room for 123 bytes of reason.
    const reason = `${code}: ${message}`.replace(/[^ -~]/g, '?').slice(0, 123);
    this.#socket.close(code === 'shutting_down' ? CloseCode.goingAway : CloseCode.policy, reason);
  }

  /** Pings, which keeps proxies from closing an idle link. A client that stays silent is given up. */
  beat(): void {
    if (++this.#silentBeats > SILENT_BEATS_MAX) this.close('timed_out', 'Your connection went silent.');
    else if (!this.#ended) this.#socket.ping();
  }

  /**
   * Lets go of the socket, for another process that has its handle too. That can be done only between frames in both
   * directions, and between journeys. The listener hears nothing more.
   */
  letGo(): boolean {
    const stream = this.#stream;
    if (this.#ended || !this.isOpen || !this.#crossing.isIdle || stream.bytesRead !== this.#bytesHandled) return false;
    this.#writer.flush();
    if (stream.writableLength > 0 || stream.destroyed) return false;
    this.#ended = true;
    stream.destroy();
    return true;
  }

  #end(how: 'left' | 'dropped'): void {
    if (this.#ended) return;
    this.#ended = true;
    this.#listener.end(how);
  }

  #admitFrame(bytes: number, nowMs: number): boolean {
    this.#silentBeats = 0;
    this.#bytesHandled += wireBytesOf(bytes);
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
    if (!this.#crossing.admits(message)) return;
    if (ruling === 'pass') this.#listener.receive(message);
    else this.#traffic.refuse('line_dropped', this.#address, TOO_FAST);
  }
}
