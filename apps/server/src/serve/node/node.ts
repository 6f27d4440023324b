// A server as one node of a cluster. A plain server never loads this.
import { hostname } from 'node:os';
import { setTimeout as delay } from 'node:timers/promises';
import type { Door } from '@portalspace/accounts';
import { createPeers, Gateway, type GatewayParts, Member } from '@portalspace/cluster';
import { NatsBroker } from '@portalspace/cluster/nats';
import { refuseUnknownWorld, Usher } from '@portalspace/edge';
import { TICKS_PER_SECOND } from '@portalspace/protocol';
import { GameNode } from '@portalspace/runtime/span';
import type { Atlas } from '../atlas.ts';
import { describeWorld } from '../description.ts';
import { explainingSpawn, gameOptionsOf, type GameParts } from '../game.ts';
import type { Cleanups, Host, Hosting } from '../hosting.ts';
import type { WorldOpening } from '../served-world.ts';
import type { Settings } from '../settings.ts';
import { readManifest } from './manifest.ts';
import { rehearse } from './rehearsal.ts';

/** Within the time that `serve` gives itself to stop. Without the database, a drain would never end. */
const DRAIN_WAIT_MS = 2500;
/** A node's load is the mean of this many of its last seconds. */
const LOAD_SECONDS = 5;

const nameOf = ({ nodeName, port }: Settings): string =>
  nodeName ?? `${hostname()}${port ? `:${port}` : `-${process.pid}`}`;

/** Resolves once the broker answers, with the way to host a game as this node. */
export async function connectNode({ settings, store, log }: WorldOpening, cleanups: Cleanups): Promise<Host> {
  const cluster = store.cluster!;
  const { nats, release } = settings;
  // Two releases overlap for a moment, and need not understand one another.
  const prefix = `portalspace.${cluster.id}.${release}`;
  const broker = new NatsBroker({ urls: nats!, prefix, node: cluster.leases.node, log });
  const member = new Member({ store: cluster, broker, name: nameOf(settings), release, log });
  cleanups.push(() => (member.stop(), broker.close()));
  await broker.open();
  return (...args) => hostAsNode(member, ...args);
}

function locatorOf(node: GameNode, lasting: readonly string[]): GatewayParts['locate'] {
  return async (key, typed) => {
    if (key !== undefined) return node.locate(key).catch(() => undefined);
    const id = typed?.toLowerCase() ?? lasting[0];
    const found = node.locateWorld(id);
    return found || lasting.includes(id) ? found : refuseUnknownWorld(node.game.list().map((world) => world.id));
  };
}

const lastingWorldsOf = ({ first, worlds }: Atlas): string[] =>
  [...worlds.values()].filter((world) => world === first || !world.chosen.entry.instanced).map(({ id }) => id);

/** Rejects with a `Refusal` if the cluster runs other files than these. */
async function hostAsNode(member: Member, parts: GameParts, cleanups: Cleanups): Promise<Hosting> {
  const { settings, store, atlas, log } = parts;
  const { bus, placement } = member;
  await member.enter(atlas.first.id, await readManifest(settings, atlas));
  let door: Door;
  const node = new GameNode({
    ...gameOptionsOf(parts),
    storage: await store.openSharedGame([...atlas.worlds.keys()]),
    peers: createPeers(bus, placement),
    identify: (key) => door.identify(key),
  });
  const { game } = node;
  const lasting = lastingWorldsOf(atlas);
  cleanups.push(() => node.dropAll());
  return {
    game,
    node: { bus, placement, span: node, isHome: () => member.isHome(), problem: () => member.problem() },
    nodeName: placement.about.name,
    parting: member.parting,
    async start() {
      await explainingSpawn(node.start(), atlas);
      // A node that is alone is about to open them in earnest.
      if (placement.all.length <= 1) return;
      for (const id of lasting) await explainingSpawn(rehearse(parts, id, node.keepChunks(id)), atlas);
    },
    mayTick: () => member.isSure,
    seatingAt(given) {
      door = given;
      const usher = new Usher({
        join: (...args) => node.join(...args),
        describeWorld: (world) => describeWorld(atlas, world),
        log,
      });
      const [state, isSure] = [(): Member['state'] => member.state, (): boolean => member.isSure];
      return new Gateway({ bus, placement, game, door, usher, locate: locatorOf(node, lasting), state, isSure, log })
        .seating;
    },
    async serve({ vitals, traffic }) {
      cleanups.push(() => store.isLost || Promise.race([store.lost, member.drain(), delay(DRAIN_WAIT_MS)]));
      await member.serve(
        lasting,
        {
          takeUp: (id) => explainingSpawn(node.takeUp(id), atlas),
          giveUp: (id) => node.giveUp(id),
          drain: () => node.drain(),
          playersIn: (id) => game.get(id)?.runtime.roster.size ?? 0,
        },
        () => {
          const worlds = game.all();
          const busyMs = vitals.samples.slice(-LOAD_SECONDS).reduce((sum, { tickMs }) => sum + tickMs, 0);
          return {
            load: Math.round((busyMs * TICKS_PER_SECOND) / LOAD_SECONDS / 10) / 100,
            players: worlds.reduce((sum, { runtime }) => sum + runtime.roster.size, 0),
            instances: worlds.filter(({ isInstance }) => isInstance).length,
            sockets: traffic.connections,
          };
        },
      );
    },
  };
}
