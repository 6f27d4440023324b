// A cluster's bus and placement in one process: the real bus over a broker in memory, and a placement that the test sets.
import { BrokerBus, type NodeStatus, type Owner, type Placement } from '@portalspace/cluster';
import type { Logger } from '@portalspace/common';

const QUIET: Logger = {
  debug() {},
  info() {},
  warn() {},
  error: (fields, message) => console.error(message, fields),
};

/** `firstWorld` is the world whose owner is home. */
export function createMemoryCluster(firstWorld = 'lobby', { packetBytesMax = 1024 * 1024, log = QUIET } = {}) {
  const inboxes = new Map<string, (packet: Uint8Array) => void>();
  const buses = new Map<string, BrokerBus>();
  const owners = new Map<string, Owner>();
  const listeners = new Map<() => void, string>();
  const changed = () => listeners.forEach((node, listener) => buses.has(node) && listener());
  let epochs = 0;
  let turn = 0;

  const cluster = {
    /** Replace it to lose packets. */
    loses: (_from: string, _to: string) => false,

    add(id: string) {
      const bus = new BrokerBus(
        id,
        {
          isConnected: true,
          packetBytesMax,
          onPacket: (listener) => inboxes.set(id, listener),
          post(packet, to) {
            if (packet.length > packetBytesMax) throw new RangeError('The packet is too large.');
            if (!inboxes.has(id)) return;
            for (const other of to === undefined ? inboxes.keys() : [to])
              if (other !== id && !cluster.loses(id, other)) setImmediate(() => inboxes.get(other)?.(packet));
          },
        },
        log,
      );
      const status = { state: 'serving', load: 0, players: 0, worlds: 0, sockets: 0 } as const;
      const placement: Placement = {
        self: id,
        get home() {
          return owners.get(firstWorld)?.node;
        },
        ownerOf: (world) => owners.get(world),
        nodes: (): NodeStatus[] => Array.from(buses.keys(), (node) => ({ id: node, name: node, ...status })),
        choose: () => [...buses.keys()][turn++ % buses.size],
        onChange: (listener) => (listeners.set(listener, id), () => void listeners.delete(listener)),
      };
      buses.set(id, bus);
      changed();
      return { bus, placement };
    },

    /** Gives a lasting world to a node, or to nobody. */
    assign(world: string, node: string | undefined) {
      if (node === undefined) owners.delete(world);
      else owners.set(world, { node, epoch: ++epochs });
      changed();
    },

    /** The node hears and says nothing more, and its worlds have no owner. */
    kill(id: string) {
      inboxes.delete(id);
      buses.delete(id);
      for (const [world, { node }] of owners) if (node === id) owners.delete(world);
      for (const bus of buses.values()) bus.giveUp(id, 'it has left the cluster');
      changed();
    },
  };
  return cluster;
}
