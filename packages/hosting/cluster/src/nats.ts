// The only file that loads the NATS client, so a server that is no node never reads it.
import { setTimeout as delay } from 'node:timers/promises';
import { connect, type NatsConnection, type NodeConnectionOptions } from '@nats-io/transport-node';
import { type Logger, Refusal } from '@portalspace/common';
import type { Broker } from './bus/broker.ts';
import type { NodeId } from './types.ts';

export interface NatsOptions {
  /** `nats://` or `tls://`, with `user:password@` or `token@`. Several are the servers of one NATS cluster. */
  urls: readonly string[];
  /** Keeps apart two games that share a broker. */
  prefix: string;
  node: NodeId;
  log: Logger;
}

const RETRY_MS = 250;
const REMINDER_MS = 60_000;
/** A broker that leaves two pings unanswered counts as lost, so little piles up for one that has stalled. */
const PING_MS = 1000;
const CONNECT_WAIT_MS = 3000;
const CLOSE_WAIT_MS = 300;
/** NATS's default. */
const PAYLOAD_BYTES = 1024 * 1024;

function decode(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/** The client ignores credentials in a URL, so they are taken out here. It never sees them in what it may quote. */
function readUrls(given: readonly string[]): NodeConnectionOptions & { servers: string[] } {
  const urls = given.map((url) => new URL(url));
  const { username, password } = urls.find((one) => one.username !== '') ?? urls[0];
  const secrets = password ? { user: decode(username), pass: decode(password) } : { token: decode(username) };
  return {
    servers: urls.map(({ hostname, port }) => `${hostname}:${port || 4222}`),
    ...(username !== '' && secrets),
    ...(urls.some(({ protocol }) => protocol === 'tls:') && { tls: {} }),
  };
}

const isDenial = (error: unknown): boolean => error instanceof Error && /authori[sz]ation/i.test(error.message);

/** Stays connected to NATS, and says in the log when it is not. */
export class NatsBroker implements Broker {
  readonly #options: NatsOptions;
  readonly #settings: ReturnType<typeof readUrls>;
  #connection: NatsConnection | undefined;
  #listener: (packet: Uint8Array) => void = () => {};
  #reportedMs: number | undefined;
  #delayReportedMs = -Infinity;
  #isClosed = false;

  constructor(options: NatsOptions) {
    this.#options = options;
    this.#settings = readUrls(options.urls);
  }

  /** Where the broker is, with no credentials. */
  get address(): string {
    return this.#settings.servers.join(', ');
  }

  get isConnected(): boolean {
    return this.#connection?.isClosed() === false;
  }

  get packetBytesMax(): number {
    return this.#connection?.info?.max_payload ?? PAYLOAD_BYTES;
  }

  /** Resolves at the first connection, however long that takes. Wrong credentials are a `Refusal` only until then. */
  async open(): Promise<void> {
    await this.#insist(true);
    void this.#stayConnected();
  }

  post(packet: Uint8Array, to: NodeId = 'all'): void {
    if (!this.isConnected) return;
    try {
      this.#connection!.publish(`${this.#options.prefix}.${to}`, packet);
    } catch (error) {
      this.#report(error);
    }
  }

  onPacket(listener: (packet: Uint8Array) => void): void {
    this.#listener = listener;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    const connection = this.#connection;
    if (!connection || connection.isClosed()) return;
    const closed = connection.flush().finally(() => connection.close());
    await Promise.race([closed.catch(() => {}), delay(CLOSE_WAIT_MS)]);
  }

  /** The client's own reconnecting says nothing of why it fails, and gives up after two refused passwords. */
  async #stayConnected(): Promise<void> {
    while (!this.#isClosed) {
      const connection = this.#connection!;
      const error = await Promise.race([connection.closed(), this.#stalled(connection)]);
      this.#connection = undefined;
      connection.close().catch(() => {});
      if (this.#isClosed) return;
      this.#report(error ?? 'the connection was closed');
      await this.#insist(false);
    }
  }

  /** A stalled connection closes only once it has written all that waits, which may be never. */
  async #stalled(connection: NatsConnection): Promise<string | undefined> {
    for await (const status of connection.status()) {
      if (status.type === 'staleConnection') return 'it has stopped answering';
      if (status.type === 'ping' && status.pendingPings > 1) this.#reportDelay();
      if (status.type === 'error') this.#report(status.error);
    }
    return undefined;
  }

  async #insist(isFirst: boolean): Promise<void> {
    for (; !this.#isClosed; await delay(RETRY_MS)) {
      try {
        return await this.#connect();
      } catch (error) {
        if (isFirst && isDenial(error))
          throw new Refusal(
            `NATS at ${this.address} does not accept this node's credentials. ` +
              'Give them in --nats, as nats://USER:PASSWORD@HOST or nats://TOKEN@HOST.',
          );
        this.#report(error);
      }
    }
  }

  async #connect(): Promise<void> {
    const { prefix, node, log } = this.#options;
    const connection = await connect({
      ...this.#settings,
      name: node,
      noEcho: true,
      reconnect: false,
      timeout: CONNECT_WAIT_MS,
      pingInterval: PING_MS,
      maxPingOut: 2,
    });
    if (this.#isClosed) return connection.close();
    for (const to of ['all', node])
      connection.subscribe(`${prefix}.${to}`, {
        callback: (error, message) => (error ? this.#report(error) : this.#listener(message.data)),
      });
    this.#connection = connection;
    if (this.#reportedMs !== undefined) log.info({ broker: this.address }, 'NATS can be reached again');
    this.#reportedMs = undefined;
  }

  #reportDelay(): void {
    if (performance.now() - this.#delayReportedMs < REMINDER_MS) return;
    this.#delayReportedMs = performance.now();
    this.#options.log.warn(
      { broker: this.address },
      `NATS at ${this.address} is slow: it takes over a second to answer`,
    );
  }

  #report(error: unknown): void {
    const nowMs = performance.now();
    if (nowMs - (this.#reportedMs ?? -Infinity) < REMINDER_MS) return;
    this.#reportedMs = nowMs;
    const reason = error instanceof Error ? error.message : typeof error === 'string' ? error : 'no answer';
    this.#options.log.error(
      { broker: this.address },
      `NATS at ${this.address} cannot be reached: ${reason}. This node keeps trying. Check the broker, and --nats.`,
    );
  }
}
