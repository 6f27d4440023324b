import { once } from 'node:events';
import { mkdir, writeFile } from 'node:fs/promises';
import { type AddressInfo, connect as dial, createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { openSession } from '@portalspace/client';
import { connect } from 'portalspace/client';
import { describe, expect, onTestFinished, test } from 'vitest';
import { eventually } from '../hosting/support.ts';
import { runCli } from '../support/cli.ts';
import { canRunCluster, type TestNode, useCluster } from '../support/cluster.ts';
import { startRelay } from '../support/relay.ts';
import { query, SERVICE_PASSWORD } from '../support/services.ts';

/** `/add` is acknowledged once it is saved. */
const counter = (word: string) => `export default {
  name: 'counter',
  apiVersion: 1,
  setup({ commands, storage }) {
    commands.add('add', { help: 'Count', async run({ player }) {
      const counts = [storage, storage.forPlayer(player)].map((values) => {
        values.set('count', (values.get('count') ?? 0) + 1);
        return values.get('count');
      });
      await storage.flush();
      player.tell('${word} ' + counts.join(' '));
    } });
    commands.add('go', { help: 'Travel', run: ({ player, text }) => void player.travel(text) });
  },
};`;

const GAME = { 'plugins/counter.js': counter('counted') };
const THREE_WORLDS = {
  ...GAME,
  'portalspace.yaml': 'worlds:\n  lobby: { type: flat }\n  east: { type: flat }\n  west: { type: flat }\n',
};

async function play({ url }: { url: string }, name: string, reconnect = false) {
  const bot = await connect(url, { name, reconnect });
  onTestFinished(() => bot.close());
  const [heard, arrivals, endings]: string[][] = [[], [], []];
  bot.on('chat', ({ text }) => heard.push(text));
  bot.on('travelled', ({ world }) => arrivals.push(world));
  bot.on('closed', ({ code }) => endings.push(code));
  async function ask(line: string, answer: string) {
    heard.length = 0;
    bot.say(line);
    await eventually(() => expect(heard).toContain(answer));
  }
  const sees = (other: string) =>
    eventually(() => expect([...bot.entities.values()].map((entity) => entity.name)).toContain(other));
  return { bot, heard, arrivals, endings, ask, sees };
}

/** Passes each connection to the first of the nodes that takes it. */
async function startProxy(nodes: TestNode[]) {
  async function pass(client: Socket) {
    client.on('error', () => {});
    for (const { url } of nodes) {
      const node = dial(Number(new URL(url).port), '127.0.0.1').on('error', () => {});
      if (!(await once(node, 'connect').catch(() => false))) continue;
      node.on('close', () => client.end());
      return void client.pipe(node).pipe(client);
    }
    client.destroy();
  }
  const proxy = createServer({ pauseOnConnect: true }, (client) => void pass(client));
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void proxy.close());
  return { url: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}` };
}

test('a broker without a database is refused, and a bad address is not repeated', async () => {
  const alone = await runCli(['serve', '--nats', 'nats://127.0.0.1:1']);
  expect(alone).toMatchObject({ code: 1, stderr: expect.stringContaining('needs --database') });
  const { stderr } = await runCli(['serve', '--nats', 'nats://me:hunter2/x@127.0.0.1:1']);
  expect(stderr).toContain('--nats must be an address');
  expect(stderr).not.toContain('hunter2');
  expect(stderr).toContain('nats://USER:PASSWORD@HOST');
  const misspelt = await runCli(['serve', '--natz=nats://hunter2@127.0.0.1:1']);
  expect(misspelt.stderr).toContain('--natz=nats://127.0.0.1:1');
});

describe.skipIf(!canRunCluster())('a cluster', () => {
  const createCluster = useCluster();

  test('players of two nodes share a world, through a restart of the broker and the death of its owner', async () => {
    const cluster = await createCluster(GAME);
    const nodes = await Promise.all([cluster.start('one'), cluster.start('two')]);
    const [owner, other] = nodes.toSorted((a, b) => b.worlds().length - a.worlds().length);
    expect([owner.worlds(), other.worlds()]).toEqual([['lobby'], []]);
    expect(other.logs()).not.toContain('is enabled');
    const ada = await play(await startProxy([owner, other]), 'Ada', true);
    const bob = await play(other, 'Bob');
    const watcher = await openSession(other.url);
    onTestFinished(() => watcher.close());
    await Promise.all([ada.sees('Bob'), bob.sees('Ada')]);
    ada.bot.say('Hello from afar');
    await eventually(() => expect(bob.heard).toContain('Hello from afar'));

    await cluster.nats.stop();
    await eventually(async () => expect((await other.health()).status).toBe(503));
    const counted = bob.ask('/add', 'counted 1 1');
    const start = ada.bot.me.position;
    ada.bot.setInput({ forward: 1 });
    await cluster.nats.start();
    await counted;
    await eventually(() => expect(bob.bot.entities.get(ada.bot.me.id)!.position.y - start.y).toBeGreaterThan(1));
    ada.bot.setInput({});
    expect(other.logs()).toMatch(/cannot be reached[^]*can be reached again/);

    await ada.ask('/add', 'counted 2 1');
    await owner.stop('SIGKILL');
    await eventually(() => expect(bob.arrivals).toEqual(['lobby']));
    await bob.ask('/add', 'counted 3 2');
    await ada.ask('/add', 'counted 4 2');
    await eventually(() => expect([...watcher.entities.values()].map(({ name }) => name)).toContain('Ada'));
    expect([other.worlds(), ada.endings, bob.endings]).toEqual([['lobby'], [], []]);
    for (const node of nodes) expect(node.logs() + node.printed()).not.toContain(SERVICE_PASSWORD);
  });

  test('a paused owner is replaced, commits nothing when it wakes, and joins again', async () => {
    const cluster = await createCluster(GAME);
    const owner = await cluster.start('one');
    const other = await cluster.start('two', { args: ['--edges', '1'] });
    const [ada, bob] = [await play(owner, 'Ada', true), await play(other, 'Bob')];
    await bob.ask('/add', 'counted 1 1');
    process.kill(owner.pid, 'SIGSTOP');
    ada.bot.say('/add');
    await eventually(() => expect(bob.arrivals).toEqual(['lobby']));
    await bob.ask('/add', 'counted 2 2');
    process.kill(owner.pid, 'SIGCONT');
    await eventually(() => expect(owner.logs()).toContain('back in the cluster'));
    expect([owner.worlds(), other.worlds(), ada.heard.filter((text) => text.startsWith('counted'))]).toEqual([
      [],
      ['lobby'],
      [],
    ]);
    await ada.ask('/add', 'counted 3 1');

    expect(await other.stop()).toBe(0);
    await eventually(() => expect(ada.arrivals).toContain('lobby'));
    await ada.ask('/add', 'counted 4 2');
    expect([owner.worlds(), other.worlds(), ada.endings]).toEqual([['lobby'], [], []]);
  });

  test('worlds spread to a new node, players follow them, and a node without the broker hands its own on', async () => {
    const cluster = await createCluster(THREE_WORLDS);
    const cable = await startRelay(cluster.nats.url);
    onTestFinished(() => cable.close());
    const one = await cluster.start('one', { nats: cable.url });
    const two = await cluster.start('two', { data: one.data });
    await eventually(() => expect([one.worlds(), two.worlds()]).toEqual([['east', 'lobby'], ['west']]));
    const ada = await play(two, 'Ada');
    for (const [at, world] of ['west', 'east'].entries()) {
      ada.bot.say(`/go ${world}`);
      await eventually(() => expect(ada.bot.world).toBe(world));
      await ada.ask('/add', `counted 1 ${at + 1}`);
    }
    cable.silence();
    await eventually(() => expect(ada.arrivals).toEqual(['west', 'east', 'east']));
    await ada.ask('/add', 'counted 2 3');
    expect([one.worlds(), ada.endings]).toEqual([[], []]);
    cable.heal();
    await eventually(() => expect(one.logs()).toContain('back in the cluster'));
    expect((await one.health()).status).toBe(200);
  });

  test('other files are refused by name, are not reloaded, and are rolled out by a higher release', async () => {
    const cluster = await createCluster(GAME);
    const old = await cluster.start('old');
    const files = { 'plugins/counter.js': counter('tallied'), 'plugins/art/notes.txt': '' };
    const data = join(old.folder, 'other-data');
    await mkdir(join(data, 'uploads'), { recursive: true });
    await writeFile(join(data, 'uploads/notes.txt'), 'Only here');
    const shared = () =>
      Promise.all(['files', 'dats'].map((table) => query(cluster.database, `select * from portalspace.${table}`)));
    const before = await shared();
    await expect(cluster.start('odd', { files, data })).rejects.toThrow(
      /differs from that of the node old: plugins\/art\/notes.txt \(only here\), plugins\/counter.js\./,
    );
    expect(await shared()).toEqual(before);
    const nodes = [old];
    const ada = await play(await startProxy(nodes), 'Ada', true);
    await writeFile(join(old.folder, 'plugins/counter.js'), counter('edited'));
    await eventually(() => expect(old.logs()).toContain('does not reload its files'));
    await ada.ask('/add', 'counted 1 1');

    nodes.push(await cluster.start('new', { files, data, args: ['--release', '1'] }));
    expect(await shared()).toMatchObject([[{ path: 'uploads/notes.txt' }], [{ world: 'lobby' }]]);
    await eventually(() => expect(old.logs()).toContain('has release 1, so this one stops'));
    expect(await old.stop()).toBe(0);
    await ada.ask('/add', 'tallied 2 2');
    await expect(cluster.start('late')).rejects.toThrow(/The node new runs release 1/);
  });
});
