import type { ClientMessage, ServerMessage } from '@portalspace/protocol';
import { ConnectError, type Greeting, openSocket, type SocketHandlers, type WorldSocket } from './socket.ts';
import type { Transport } from './transport.ts';

export interface UplinkHandlers {
  onFrame(messages: ServerMessage[], bytes: number): void;
  onReconnecting(): void;
  onClosed(reason: ConnectError): void;
}

/** The endings that another try may cure. */
const PASSING = new Set([
  'unreachable',
  'dropped',
  'shutting_down',
  'world_closed',
  'too_slow',
  'timed_out',
  'server_full',
  'address_full',
  'joining_too_fast',
]);
const RETRY_MS = { first: 250, longest: 4000 };
/** A link on which nothing arrives for this long is dead. A client that can reconnect loses little by giving up early. */
const SILENCE_SECONDS_MAX = { reconnecting: 8, otherwise: 60 };

/** One connection after another to the same server, as the same player. */
export class Uplink {
  readonly #base: URL;
  readonly #transport: Transport;
  readonly #handlers: UplinkHandlers;
  readonly #reconnects: boolean;
  #greeting: Greeting;
  #socket: WorldSocket | undefined;
  #everWelcomed = false;
  #failures = 0;
  #retry: ReturnType<typeof setTimeout> | undefined;
  #silentSeconds = 0;
  #closed = false;

  constructor(base: URL, transport: Transport, greeting: Greeting, reconnects: boolean, handlers: UplinkHandlers) {
    this.#base = base;
    this.#transport = transport;
    this.#greeting = greeting;
    this.#reconnects = reconnects;
    this.#handlers = handlers;
  }

  async open(): Promise<void> {
    this.#silentSeconds = 0;
    const handlers: SocketHandlers = {
      onFrame: (messages, bytes) => this.#receive(messages, bytes),
      onEnd: (reason) => this.#lose(reason),
    };
    const socket = await openSocket(this.#base, this.#greeting, handlers, this.#transport);
    if (this.#closed) socket.abandon();
    else this.#socket = socket;
  }

  send(messages: readonly ClientMessage[]): void {
    if (messages.length > 0) this.#socket?.send(messages);
  }

  /** Call for each second of the caller's own ticks in which the server should have spoken. A frozen page counts none. */
  countSecond(): void {
    const patient = !this.#reconnects || !this.#everWelcomed;
    if (!this.#socket || ++this.#silentSeconds <= SILENCE_SECONDS_MAX[patient ? 'otherwise' : 'reconnecting']) return;
    this.#socket.abandon();
    this.#lose(new ConnectError('timed_out', 'The server has stopped answering.'));
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearTimeout(this.#retry);
    await this.#socket?.close();
  }

  #receive(messages: ServerMessage[], bytes: number): void {
    this.#silentSeconds = 0;
    if (messages[0]?.type === 'welcome') {
      this.#greeting = { ...this.#greeting, token: messages[0].token || undefined };
      this.#everWelcomed = true;
      this.#failures = 0;
    }
    if (messages[0]?.type === 'world') this.#greeting = { ...this.#greeting, world: messages[0].world.id };
    this.#handlers.onFrame(messages, bytes);
  }

  #lose(reason: ConnectError): void {
    this.#socket = undefined;
    // The instance that a spectator was watching has closed meanwhile.
    if (reason.code === 'unknown_world' && this.#everWelcomed && this.#greeting.world !== undefined) {
      this.#greeting = { ...this.#greeting, world: undefined };
      return void this.open();
    }
    if (!this.#reconnects || !this.#everWelcomed || !PASSING.has(reason.code)) return this.#handlers.onClosed(reason);
    // Spread out, so that a restarted server does not get every page at once.
    const delayMs = Math.min(RETRY_MS.longest, RETRY_MS.first * 2 ** this.#failures) * (0.5 + Math.random() / 2);
    this.#retry = setTimeout(() => void this.open(), delayMs);
    if (this.#failures++ === 0) this.#handlers.onReconnecting();
  }
}
