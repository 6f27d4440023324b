// The channels of the state stream between nodes: one from each gateway to each owner at which it has seated someone.
import type { Channel, ChannelListener, Lane } from '@portalspace/edge';
import type { Bus, NodeId } from '../types.ts';

/** The gateway numbers its channels, so that nothing of one that has closed reaches the next. */
type Parcel = { serial: number } & ({ type: 'open' | 'close' } | { type: Lane; bytes: Uint8Array });

const TO_OWNER = 'stream.up';
const TO_GATEWAY = 'stream.down';

interface End {
  serial: number;
  listener?: ChannelListener;
  /** Whichever end has closed it. */
  onClosed?(): void;
}

/** This node's ends of the channels that run one way, by the node at the other end. */
class Ends {
  readonly #bus: Bus;
  readonly #topic: string;
  readonly #ends = new Map<NodeId, End>();

  constructor(bus: Bus, topic: string) {
    this.#bus = bus;
    this.#topic = topic;
    bus.onBreak((node) => this.#lose(node));
  }

  add(node: NodeId, serial: number, onClosed?: () => void): Channel {
    this.#lose(node);
    const end: End = { serial, onClosed };
    const isOpen = (): boolean => this.#ends.get(node) === end;
    this.#ends.set(node, end);
    return {
      send: (bytes, type) => isOpen() && this.post(node, { serial, type, bytes }),
      listen: (listener) => void (end.listener = listener),
      close: () => {
        if (!isOpen()) return;
        this.#remove(node);
        this.post(node, { serial, type: 'close' });
      },
    };
  }

  post(node: NodeId, parcel: Parcel): void {
    if (parcel.type === 'stream') this.#bus.publish(this.#topic, parcel, node);
    else void this.#bus.send(node, this.#topic, parcel);
  }

  receive(node: NodeId, parcel: Parcel): void {
    const end = this.#ends.get(node);
    if (end?.serial !== parcel.serial) return;
    if ('bytes' in parcel) end.listener?.message(parcel.bytes, parcel.type);
    else this.#lose(node);
  }

  #remove(node: NodeId): End | undefined {
    const end = this.#ends.get(node);
    this.#ends.delete(node);
    end?.onClosed?.();
    return end;
  }

  #lose(node: NodeId): void {
    this.#remove(node)?.listener?.closed();
  }
}

/** Takes the channels that gateways open to this node. Returns a function that opens one to another node. */
export function openChannels(
  bus: Bus,
  accept: (channel: Channel, gateway: NodeId) => void,
): (owner: NodeId, onClosed: () => void) => Channel {
  const [toOwners, toGateways] = [new Ends(bus, TO_OWNER), new Ends(bus, TO_GATEWAY)];
  let serial = 0;
  bus.listen<Parcel>(TO_GATEWAY, (parcel, from) => toOwners.receive(from, parcel));
  bus.listen<Parcel>(TO_OWNER, (parcel, from) =>
    parcel.type === 'open' ? accept(toGateways.add(from, parcel.serial), from) : toGateways.receive(from, parcel),
  );
  return (owner, onClosed) => {
    toOwners.post(owner, { serial: ++serial, type: 'open' });
    return toOwners.add(owner, serial, onClosed);
  };
}
