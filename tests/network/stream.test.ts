// An owner and an edge over a channel in memory. A client on the edge must be told what one on the owner is.
import { Replica } from '@portalspace/client';
import {
  type ClientLink,
  createChannelPair,
  EdgeEnd,
  OwnerEnd,
  type Release,
  type RemoteLink,
} from '../../packages/hosting/edge/src/index.ts';
import { serverFrames, type ServerMessage } from '@portalspace/protocol';
import type { Runtime } from '@portalspace/runtime';
import { createRandom, rotationOfHeading } from '@portalspace/space';
import { expect, test } from 'vitest';
import { flatGround, Network } from './harness.ts';

const log = {
  error({ err }) {
    throw err;
  },
};
const turn = () => new Promise((resolve) => setImmediate(resolve));
const identityOf = (name: string) => ({ key: name, name, model: '', role: 'player' as const, can: () => true });

class Screen implements ClientLink {
  replica = new Replica({ predict: false });
  heard: ServerMessage[] = [];
  releases: Release[] = [];
  closedWith: string | undefined;
  connection;

  send(messages: readonly ServerMessage[]) {
    if (messages.length === 0) return;
    const decoded = serverFrames.decode(serverFrames.encode(messages));
    if (!decoded.ok) throw new Error(decoded.message);
    this.heard.push(...decoded.messages);
    for (const message of decoded.messages) this.replica.receive(message, 0);
  }
  cross() {}
  close(code: string) {
    this.closedWith = code;
  }
  confirm() {
    this.connection.receive({ type: 'seen', seenTick: this.replica.latestTick });
  }
  count = (type: string) => this.heard.filter((message) => message.type === type).length;
  picture() {
    this.replica.show(1e9);
    return structuredClone([...this.replica.entities.values()].toSorted((a, b) => a.id - b.id));
  }
  seat(edge: EdgeEnd, ticket?: string) {
    this.connection = edge.seat(ticket, this, (release) => this.releases.push(release));
    return this;
  }
}

/** A ticket is a player's name. Without one, the client is a spectator. */
function openOwner(runtime: Runtime, { loses }: { loses?: () => boolean } = {}) {
  const [near, far] = createChannelPair(loses);
  const links: RemoteLink[] = [];
  const owner = new OwnerEnd(near, {
    log,
    async seat(ticket, { link }) {
      links.push(link);
      if (!ticket) return runtime.spectate(link, runtime.spawn);
      const joined = await runtime.join(identityOf(ticket as string), link);
      return joined.ok ? joined.value : undefined;
    },
  });
  return { owner, links, edge: new EdgeEnd(far, log) };
}

/** A second edge behind the first, as an edge process is behind a node that is itself an edge. */
function openRelay(upstream: EdgeEnd) {
  const [near, far] = createChannelPair();
  new OwnerEnd(near, { log, seat: async (ticket, { link }) => upstream.seat(ticket, link, () => link.release(0)) });
  return new EdgeEnd(far, log);
}

async function run(network: Network, screens: Screen[], ticks: number, each?: () => void) {
  for (let tick = 0; tick < ticks; tick++) {
    await network.run(1, each);
    await turn();
    for (const screen of screens) screen.confirm();
  }
}

async function settle() {
  for (let i = 0; i < 6; i++) await turn();
}

/** Spawns, steers, teleports, hides, tilts, renames and removes. */
function stir(network: Network, seed: number, x: number) {
  const random = createRandom(seed);
  const place = () => ({ x: x + 600 * (random() - 0.5), y: 1000 + 600 * (random() - 0.5), z: 0, cell: 0 });
  const ids = Array.from({ length: 150 }, () => network.spawn(place()));
  const { inbox } = network.runtime;
  const deeds = [
    () => ids.push(network.spawn(place())),
    (id) => network.steer(id, random(), 360 * random(), true),
    (id) => network.steer(id, random(), 360 * random(), true),
    (id) => inbox.push({ type: 'teleport', id, position: place() }),
    (id) => inbox.push({ type: 'hide', id, from: random() < 0.5 ? [1] : [], inverted: false }),
    (id) => inbox.push({ type: 'orient', id, orientation: { w: 0.8, x: 0.6, y: 0, z: 0 } }),
    (id) => {
      const appearance = { name: `n${random()}`, model: '', rotation: rotationOfHeading(0), scale: 2 };
      inbox.push({ type: 'restyle', id, appearance });
    },
    (id) => inbox.push({ type: 'despawn', id }),
  ];
  const pick = (list) => list[Math.floor(random() * list.length)];
  return {
    step: () => [1, 2, 3].forEach(() => pick(deeds)(pick(ids))),
    halt: () => ids.forEach((id) => network.steer(id, 0, 0)),
  };
}

test.each([
  [1, 1000],
  [2, 40_000_000],
])(
  'a spectator on an edge, or on an edge behind it, gets the frames of a local one (seed %i, x %i)',
  async (seed, x) => {
    const network = new Network(seed, { terrain: flatGround, spawn: { x, y: 1000 } });
    const { runtime } = network;
    const { step } = stir(network, seed, x);
    await network.join('Ada');
    await network.run(20, step);
    network.clients.pop()!.connection.receive({ type: 'away', away: true });
    await network.run(2, step);

    const local = new Screen();
    const screens = [
      local,
      new Screen().seat(openOwner(runtime).edge),
      new Screen().seat(openRelay(openOwner(runtime).edge)),
    ];
    await settle();
    local.connection = runtime.spectate(local, runtime.spawn);
    await run(network, screens, 200, step);

    const pictures = screens.map((screen) => screen.picture());
    expect(pictures[0].length).toBeGreaterThan(20);
    expect(screens[1].heard).toEqual(screens[2].heard);
    expect(screens[1].count('keyframe')).toBe(1);
    // The local one is reviewed on other ticks, so they may differ about who is on the border.
    const within = (picture) => picture.filter(({ position }) => Math.hypot(position.x - x, position.y - 1000) < 60);
    expect(within(pictures[1])).toEqual(within(pictures[0]));
  },
);

test('lost frames lead to keyframes, and no event is lost', async () => {
  const network = new Network(3);
  const { step, halt } = stir(network, 3, 1000);
  const random = createRandom(3);
  let loss = 0.1;
  const local = new Screen();
  local.connection = network.runtime.spectate(local, network.runtime.spawn);
  const remote = new Screen().seat(openOwner(network.runtime, { loses: () => random() < loss }).edge, 'Ada');
  await settle();
  let nonce = 0;
  await run(network, [local, remote], 150, () => (step(), network.runtime.broadcast({ type: 'pong', nonce: nonce++ })));
  loss = 1;
  await run(network, [local, remote], 120, step);
  loss = 0;
  halt();
  await run(network, [local, remote], 60);

  expect(remote.heard.flatMap((message) => (message.type === 'pong' ? [message.nonce] : []))).toEqual([
    ...Array(150).keys(),
  ]);
  expect(remote.count('keyframe')).toBeGreaterThan(5);
  expect(remote.replica.latestTick).toBe(network.sim.tick);
  const near = ({ id, position }) => id !== 1 && Math.hypot(position.x - 1000, position.y - 1000) < 190;
  expect(remote.picture().filter(near)).toEqual(local.picture().filter(near));
});

test('what is hidden from a player on an edge is never named to them', async () => {
  const network = new Network(4);
  const { edge } = openOwner(network.runtime);
  const screens = [new Screen().seat(edge, 'Ada'), new Screen().seat(edge, 'Bob'), new Screen().seat(edge)];
  await settle();
  const ada = network.runtime.roster.byKey('Ada')!.id;
  const [fromAda, forAda] = ['from', 'for'].map((name) => network.spawn({ x: 1002, y: 1000, z: 0, cell: 0 }, name));
  network.runtime.inbox.push({ type: 'hide', id: fromAda, from: [ada], inverted: false });
  network.runtime.inbox.push({ type: 'hide', id: forAda, from: [ada], inverted: true });
  await run(network, screens, 20);
  const named = ({ heard }: Screen) =>
    heard.flatMap((message) => (message.type === 'spawn' ? [message.name] : [])).toSorted();
  expect(screens.map(named)).toEqual([
    ['Ada', 'Bob', 'for'],
    ['Ada', 'Bob', 'from'],
    ['Ada', 'Bob'],
  ]);
});

test('a client is seated again with its link open, when it is released, or its channel or its owner goes', async () => {
  const networks = [new Network(5), new Network(6)];
  networks.forEach((network, i) => network.spawn({ x: 1002, y: 1000, z: 0, cell: 0 }, `mark ${i}`));
  const ends = networks.map(({ runtime }) => openOwner(runtime));
  const screen = new Screen();
  async function visit(i: number) {
    screen.seat(ends[i].edge, 'Ada');
    await settle();
    await run(networks[i], [screen], 5);
    expect(screen.picture().map(({ name }) => name)).toContain(`mark ${i}`);
  }

  await visit(0);
  ends[0].links[0].release({ to: 'elsewhere' });
  await settle();
  await visit(1);
  expect(screen.releases).toHaveLength(1);
  ends[1].edge.close();
  await settle();
  expect(networks[1].runtime.roster.byKey('Ada')!.downlink).toBeUndefined();
  await visit(0);
  ends[0].owner.close();
  await settle();
  expect(screen.releases).toEqual([
    { why: 'released', note: { to: 'elsewhere' } },
    { why: 'closed' },
    { why: 'closed' },
  ]);
  expect(screen.closedWith).toBeUndefined();
});
