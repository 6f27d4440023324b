/** Names one run of `serve`, and is never used again. People see the node's `name`. */
export type NodeId = string;

/** Ends a subscription. */
export type Stop = () => void;

/**
 * How nodes talk. A value is whatever `structuredClone` copies, of any size up to `MESSAGE_BYTES_MAX`. A node may name
 * itself as `to`, which needs no broker. Listeners are never called from inside the call that sends.
 */
export interface Bus {
  readonly node: NodeId;
  /** Whether the broker answers. */
  readonly isConnected: boolean;
  /** To every other node that listens, or only to one. It may be lost, but is never doubled. */
  publish(topic: string, value: unknown, to?: NodeId): void;
  /**
   * Arrives once, and in order with all else that this node sends or requests of that one, even if the broker restarts.
   * Resolves with `true` once it has arrived, or with `false` if that node was given up first. It never rejects.
   */
  send(to: NodeId, topic: string, value: unknown): Promise<boolean>;
  /** Hears what is published or sent under a topic. */
  listen<Value>(topic: string, listener: (value: Value, from: NodeId) => void): Stop;
  /**
   * Travels as `send` does, so it is handled at most once. Rejects with `Unanswered` if the node is given up or `waitMs`
   * pass (default 5,000), and it may then have been handled, or may yet be. What the handler throws is thrown here,
   * with its message, and a `Refusal` stays one.
   */
  request<Reply>(to: NodeId, topic: string, value: unknown, waitMs?: number): Promise<Reply>;
  /** A topic has one handler. Handlers start in the order of the requests, and do not wait for one another. */
  answer<Value>(topic: string, handler: (value: Value, from: NodeId) => unknown): Stop;
  /** Something that was sent to or by this node may never arrive, so whatever was built on the order is void. */
  onBreak(listener: (node: NodeId) => void): Stop;
}

export class Unanswered extends Error {
  override readonly name = 'Unanswered';
}

export interface Owner {
  readonly node: NodeId;
  /** Of the world's lease. It grows each time that the world is taken up. */
  readonly epoch: number;
}

export interface NodeStatus {
  readonly id: NodeId;
  readonly name: string;
  /** A node that is `draining` is handing its worlds on. One that is `silent` has the database, and is not heard. */
  readonly state: 'serving' | 'draining' | 'silent';
  /** The share of its ticks' time that it uses, from 0 up. */
  readonly load: number;
  /** In the worlds that it runs. */
  readonly players: number;
  /** Lasting worlds and instances. */
  readonly worlds: number;
  /** That it holds, whichever node runs their worlds. */
  readonly sockets: number;
}

/** Who runs what, as this node last learnt it from the leases. It may be a moment old, so only a fence is proof. */
export interface Placement {
  readonly self: NodeId;
  /** The owner of the first world, which alone writes what belongs to the whole game. Absent during a takeover. */
  readonly home: NodeId | undefined;
  /** Of a lasting world. Absent while nobody holds its lease. The owner may still be opening it. */
  ownerOf(worldId: string): Owner | undefined;
  /** The living nodes, this one included. The instances of a node that has left this list are gone. */
  nodes(): NodeStatus[];
  /** Where a new instance should open. Each call counts against the node that it names, so that a burst is spread. */
  choose(): NodeId;
  /** An owner has changed, or a node has come, gone or changed its state. */
  onChange(listener: () => void): Stop;
}
