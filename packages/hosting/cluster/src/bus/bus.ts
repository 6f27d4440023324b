import { deserialize, serialize } from 'node:v8';
import { type Logger, Refusal } from '@portalspace/common';
import { Listeners } from '../listeners.ts';
import { type Bus, type NodeId, type Stop, Unanswered } from '../types.ts';
import type { Broker } from './broker.ts';
import { Lane, type LanePacket } from './lane.ts';
import { Assembly, type Piece, split } from './pieces.ts';

/** Above the largest upload, which is the largest thing that a node is asked to pass on. */
export const MESSAGE_BYTES_MAX = 200 * 1024 * 1024;
/** Small enough that a tick's stream never waits long behind a piece. */
const PIECE_BYTES_MAX = 256 * 1024;
const HEADER_BYTES_MAX = 512;
const REQUEST_WAIT_MS = 5000;

type Packet = { from: NodeId } & (LanePacket | { type: 'loose'; message: number; at: number; piece: Piece });

type Message =
  | { type: 'note'; topic: string; value: unknown }
  | { type: 'request'; topic: string; value: unknown; call: number }
  | { type: 'reply'; call: number; value: unknown }
  | { type: 'failure'; call: number; name: string; message: string };

interface Call {
  to: NodeId;
  resolve(value: unknown): void;
  reject(error: Error): void;
}

type Handler = (value: never, from: NodeId) => unknown;

function encode(message: Message): Uint8Array {
  const bytes = serialize(message);
  if (bytes.length <= MESSAGE_BYTES_MAX) return bytes;
  throw new RangeError(`A message between nodes may have ${MESSAGE_BYTES_MAX} bytes, and this has ${bytes.length}.`);
}

/** The bus over any broker. */
export class BrokerBus implements Bus {
  readonly node: NodeId;
  readonly #broker: Broker;
  readonly #log: Logger;
  readonly #lanes = new Map<NodeId, Lane>();
  /** The published message that each node is in the middle of. */
  readonly #loose = new Map<NodeId, { message: number; assembly: Assembly }>();
  readonly #gone = new Set<NodeId>();
  readonly #topics = new Map<string, Listeners<[never, NodeId]>>();
  readonly #handlers = new Map<string, Handler>();
  readonly #calls = new Map<number, Call>();
  readonly #breaks: Listeners<[NodeId]>;
  #serial = 0;

  constructor(node: NodeId, broker: Broker, log: Logger) {
    this.node = node;
    this.#broker = broker;
    this.#log = log;
    this.#breaks = new Listeners(log);
    broker.onPacket((bytes) => {
      try {
        this.#receive(deserialize(bytes) as Packet);
      } catch (error) {
        log.error({ err: error }, 'A packet from the broker could not be read');
      }
    });
  }

  get isConnected(): boolean {
    return this.#broker.isConnected;
  }

  publish(topic: string, value: unknown, to?: NodeId): void {
    const bytes = encode({ type: 'note', topic, value });
    if (to === this.node) return queueMicrotask(() => this.#deliver(bytes, to));
    const message = this.#serial++;
    for (const [at, piece] of this.#split(bytes).entries())
      this.#post({ from: this.node, type: 'loose', message, at, piece }, to);
  }

  async send(to: NodeId, topic: string, value: unknown): Promise<boolean> {
    try {
      return await this.#send(to, { type: 'note', topic, value });
    } catch (error) {
      this.#log.error({ err: error, topic }, 'A message for another node could not be sent');
      return false;
    }
  }

  listen<Value>(topic: string, listener: (value: Value, from: NodeId) => void): Stop {
    const listeners = this.#topics.get(topic) ?? new Listeners(this.#log);
    this.#topics.set(topic, listeners);
    return listeners.add(listener);
  }

  async request<Reply>(to: NodeId, topic: string, value: unknown, waitMs = REQUEST_WAIT_MS): Promise<Reply> {
    if (this.#gone.has(to)) throw new Unanswered(`The node ${to} has left the cluster.`);
    const call = this.#serial++;
    let timer: NodeJS.Timeout | undefined;
    try {
      return (await new Promise((resolve, reject) => {
        void this.#send(to, { type: 'request', topic, value, call });
        this.#calls.set(call, { to, resolve, reject });
        timer = setTimeout(() => reject(new Unanswered(`The node ${to} did not answer in time.`)), waitMs);
      })) as Reply;
    } finally {
      clearTimeout(timer);
      this.#calls.delete(call);
    }
  }

  answer<Value>(topic: string, handler: (value: Value, from: NodeId) => unknown): Stop {
    if (this.#handlers.has(topic)) throw new Error(`The topic ${topic} already has a handler.`);
    this.#handlers.set(topic, handler);
    return () => {
      if (this.#handlers.get(topic) === handler) this.#handlers.delete(topic);
    };
  }

  onBreak(listener: (node: NodeId) => void): Stop {
    return this.#breaks.add(listener);
  }

  /** For a node that has left for good. What waits for it is dropped, and if it only slept, nothing it says is heard. */
  giveUp(node: NodeId, reason: string): void {
    const lane = this.#laneOf(node);
    this.#gone.add(node);
    this.#loose.delete(node);
    this.#lanes.delete(node);
    lane.break(reason);
  }

  /** Call now and then for each living node, so that it learns of a break even if nothing is sent. */
  remind(node: NodeId): void {
    this.#lanes.get(node)?.remind();
  }

  #split(bytes: Uint8Array): Piece[] {
    return split(bytes, Math.min(PIECE_BYTES_MAX, this.#broker.packetBytesMax - HEADER_BYTES_MAX));
  }

  #post(packet: Packet, to: NodeId | undefined): void {
    if (this.#broker.isConnected) this.#broker.post(serialize(packet), to);
  }

  #send(to: NodeId, message: Message): Promise<boolean> {
    const bytes = encode(message);
    if (this.#gone.has(to)) return Promise.resolve(false);
    if (to !== this.node) return this.#laneOf(to).send(this.#split(bytes));
    return Promise.resolve().then(() => (this.#deliver(bytes, to), true));
  }

  #laneOf(node: NodeId): Lane {
    const lane =
      this.#lanes.get(node) ??
      new Lane({
        post: (packet) => this.#post({ from: this.node, ...packet }, node),
        deliver: (message) => this.#deliver(message, node),
        onBreak: (reason) => {
          const error = new Unanswered(`The link to the node ${node} broke, since ${reason}.`);
          this.#log.debug({ peer: node }, error.message);
          for (const { to, reject } of this.#calls.values()) if (to === node) reject(error);
          this.#breaks.call(node);
        },
      });
    this.#lanes.set(node, lane);
    return lane;
  }

  #receive(packet: Packet): void {
    const { from } = packet;
    if (this.#gone.has(from)) return;
    if (packet.type !== 'loose') return this.#laneOf(from).receive(packet);
    const { message, at, piece } = packet;
    if (at === 0) this.#loose.set(from, { message, assembly: new Assembly() });
    const current = this.#loose.get(from);
    if (current?.message !== message || current.assembly.size !== at) return;
    const whole = current.assembly.add(piece);
    if (whole) this.#deliver(whole, from);
  }

  #deliver(bytes: Uint8Array, from: NodeId): void {
    const message = deserialize(bytes) as Message;
    if (message.type === 'note') return this.#topics.get(message.topic)?.call(message.value as never, from);
    if (message.type === 'request') return void this.#handle(message, from);
    const call = this.#calls.get(message.call);
    if (message.type === 'reply') return call?.resolve(message.value);
    const Kind = { Refusal, Unanswered, RangeError, TypeError }[message.name] ?? Error;
    call?.reject(new Kind(message.message));
  }

  async #handle({ topic, value, call }: Message & { type: 'request' }, from: NodeId): Promise<void> {
    try {
      const handler = this.#handlers.get(topic);
      if (!handler) throw new Unanswered(`The node ${this.node} does not answer ${topic} now.`);
      void this.#send(from, { type: 'reply', call, value: await handler(value as never, from) });
    } catch (error) {
      const { name, message } = error instanceof Error ? error : new Error(String(error));
      void this.#send(from, { type: 'failure', call, name, message });
    }
  }
}
