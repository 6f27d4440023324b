import type { ServerMessage } from '@portalspace/protocol';
import type { Replicator, Sent } from './replicator.ts';
import type { Eye, Scene } from './scene.ts';

/** One client's frame for one tick, but for what it sees. */
export interface View {
  /** The last of its inputs that was applied. */
  ack: number;
  /** Absent for a player who sees from their avatar. */
  eye: Eye | undefined;
  /** What goes before the snapshot, and what after it. */
  before: readonly ServerMessage[];
  after: readonly ServerMessage[];
}

/** The way to an edge that makes a client's snapshots. */
export interface Relay {
  /** Grows whenever the edge has had to skip snapshots, which the client will therefore never confirm. */
  readonly gaps: number;
  /** Call in each tick, so that the edge's copy of the scene stays up to date. */
  follow(scene: Scene, playerId: number | undefined): void;
  /** Of the scene that was last followed. */
  show(view: View): void;
}

/** The transport to one client. */
export interface ViewLink {
  /** One frame. The messages must be encoded or copied before this returns. */
  send(messages: readonly ServerMessage[]): void;
  /** Present while the client's socket is on an edge. */
  readonly relay?: Relay;
}

/** One client's snapshots of one scene. They are made here, unless its link leads to an edge. */
export class Viewer {
  readonly replicator: Replicator;
  readonly #link: ViewLink;
  readonly #playerId: number | undefined;
  #sent: Sent | undefined;

  constructor(replicator: Replicator, link: ViewLink, playerId: number | undefined) {
    this.replicator = replicator;
    this.#link = link;
    this.#playerId = playerId;
  }

  /** Call in each tick in which the client is sent no snapshot. */
  skip(): void {
    this.#link.relay?.follow(this.replicator.scene, this.#playerId);
  }

  send(view: View): void {
    const { relay } = this.#link;
    if (relay) {
      this.#sent = undefined;
      relay.follow(this.replicator.scene, this.#playerId);
      return relay.show(view);
    }
    const { ack, eye, before, after } = view;
    const frame = before.length > 0 ? [...before] : [];
    this.replicator.write((this.#sent ??= this.replicator.addClient(this.#playerId)), ack, eye, frame);
    for (let i = 0; i < after.length; i++) frame.push(after[i]);
    this.#link.send(frame);
  }
}
