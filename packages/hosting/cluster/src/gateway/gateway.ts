import { fail, type Failure } from '@portalspace/accounts';
import type { Logger } from '@portalspace/common';
import {
  type ClientLink,
  type Edge,
  EdgeEnd,
  OwnerEnd,
  type RemoteLink,
  type Seated,
  type Seating,
} from '@portalspace/edge';
import type { Bus, NodeId, Placement } from '../types.ts';
import { openChannels } from './channels.ts';
import { Passage, type PassageParts, type Unseat } from './passage.ts';
import { ELSEWHERE, type SeatParts, seatHere, type Ticket } from './seats.ts';

export interface GatewayParts extends SeatParts, Pick<PassageParts, 'locate' | 'state'> {
  bus: Bus;
  placement: Placement;
  /** Whether this node's leases are beyond doubt. One that has slept must seat nobody, who may be playing elsewhere. */
  isSure(): boolean;
  log: Logger;
}

interface Guest {
  link: RemoteLink;
  /** Aborts if the client goes before it is seated. */
  missed: AbortSignal;
}

const STOPPING = fail('shutting_down', 'This node is stopping. Connect again.');

/** Seats this node's sockets at whichever node runs their worlds, and other nodes' sockets in the worlds that run here. */
export class Gateway {
  readonly #parts: GatewayParts;
  readonly #edges = new Map<NodeId, Edge>();
  readonly #connect: ReturnType<typeof openChannels>;
  readonly #passageParts: PassageParts;

  constructor(parts: GatewayParts) {
    const { bus, placement, log } = parts;
    this.#parts = parts;
    this.#passageParts = {
      state: parts.state,
      locate: async (key, world) =>
        parts.isSure() && parts.state() !== 'leaving' ? parts.locate(key, world) : undefined,
      seat: (node, ...rest) => (node === placement.self ? this.#seatLocally(...rest) : this.#seatAt(node, ...rest)),
    };
    bus.answer('gateway.echo', (value) => value);
    this.#connect = openChannels(
      bus,
      (channel, gateway) =>
        new OwnerEnd(channel, {
          seat: (ticket, guest) => this.#seatGuest(gateway, ticket as Ticket, guest),
          log,
        }),
    );
  }

  readonly seating: Seating = async (hello, visit, link) =>
    this.#parts.state() === 'leaving'
      ? STOPPING
      : { ok: true, value: new Passage(this.#passageParts, hello, visit, link).connection };

  async #seatLocally(ticket: Ticket, link: ClientLink, unseat: Unseat): Promise<Seated | undefined> {
    const seated = await seatHere(this.#parts, ticket, link, unseat);
    if (seated.ok) return seated.value;
    unseat(seated);
    return undefined;
  }

  /**
   * A ticket may have waited out an outage, while its client gave up and came back another way. Seating it would take
   * the avatar from them. The gateway's answer comes after all that it has sent, so `missed` then tells.
   */
  async #seatGuest(gateway: NodeId, ticket: Ticket, { link, missed }: Guest): Promise<Seated | undefined> {
    const { bus, isSure } = this.#parts;
    const isFresh = await bus.request<boolean>(gateway, 'gateway.echo', true).catch(() => false);
    const seated =
      isFresh && !missed.aborted && isSure()
        ? await seatHere(this.#parts, ticket, link, () => link.release(undefined))
        : ELSEWHERE;
    if (seated.ok) return seated.value;
    link.release(seated);
    return undefined;
  }

  async #seatAt(node: NodeId, ticket: Ticket, link: ClientLink, unseat: Unseat): Promise<Seated | undefined> {
    const { bus, placement } = this.#parts;
    if (!bus.isConnected || !placement.nodes().some(({ id }) => id === node)) {
      unseat(ELSEWHERE);
      return undefined;
    }
    return this.#edgeTo(node).seat(ticket, link, (release) =>
      unseat(release.why === 'released' ? (release.note as Failure | undefined) : undefined),
    );
  }

  /** A node that loses its leases has its channel closed, so nothing that it still sends reaches a client. */
  #edgeTo(node: NodeId): Edge {
    const edge =
      this.#edges.get(node) ??
      new EdgeEnd(
        this.#connect(node, () => this.#edges.delete(node)),
        this.#parts.log,
      );
    this.#edges.set(node, edge);
    return edge;
  }
}
