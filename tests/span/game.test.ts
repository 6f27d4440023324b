import { defineEvent, definePlugin } from '@portalspace/sdk';
import { expect, test } from 'vitest';
import { Cluster } from './cluster.ts';

const Note = defineEvent<number>('note');

async function twoNodes(options = {}) {
  const cluster = new Cluster(options);
  const [home, other] = await cluster.begin(['lobby', 'docks'], ['hills']);
  return { cluster, time: cluster.time, home, other };
}

test('a traveller brings their values to another node, lands where asked, and hears its greeting', async () => {
  const { cluster, time, other } = await twoNodes();
  const [lobby, hills] = [cluster.ctx('lobby'), cluster.ctx('hills')];
  hills.players.each((player) => player.tell(`You have ${hills.storage.forPlayer(player).get<number>('gold')}.`));
  const ada = await cluster.join('ada');
  const { id } = cluster.player(ada);
  lobby.storage.forPlayer({ id }).set('gold', 7);
  expect(await time.finish(cluster.player(ada).travel('hills', { x: 30, y: 4 }))).toBe('arrived');
  await time.run(100);
  expect([ada.seat.node, ada.lines]).toEqual([other, ['You have 7.']]);
  expect(cluster.player(ada).position).toMatchObject({ x: 30, y: 4 });

  expect(() => lobby.storage.forPlayer({ id }).set('gold', 0)).toThrow('held by the world hills');
  hills.storage.forPlayer({ id }).set('gold', 8);
  await time.run(1000);
  expect(lobby.storage.forPlayer({ id }).get('gold')).toBe(8);
  expect(lobby.players.findKnown('ADA')).toEqual({ id, name: 'ada', world: 'hills', online: true });
  expect(lobby.worlds.list().map(({ players }) => players)).toEqual([0, 1, 0]);
});

test('a journey that is refused, or to a node that cannot be reached, leaves the player where they are', async () => {
  const { cluster, time } = await twoNodes();
  cluster.ctx('hills').events.on('playerAdmitted', (event) => event.refuse('Not today.'));
  const ada = await cluster.join('ada');
  const player = cluster.player(ada);
  expect(await time.finish(player.travel('hills'))).toBe('interrupted');
  expect(await time.finish(player.travel('hills', 'nowhere'))).toBe('unreachable');
  expect(await time.finish(player.travel('arena#9'))).toBe('unreachable');
  cluster.loss = 1;
  expect(await time.finish(player.travel('hills'))).toBe('unreachable');
  expect([player.exists, ada.lines]).toEqual([true, ['Not today.']]);
  expect(cluster.complaints).toEqual(
    ['nowhere', 'is not open', 'does not answer'].map((s) => expect.stringContaining(s)),
  );
});

test('a player whose link has dropped is taken along, and one whose world refuses them starts in the first', async () => {
  const { cluster, time } = await twoNodes();
  const ada = await cluster.join('ada');
  const player = cluster.player(ada);
  ada.leave('dropped');
  expect(await time.finish(player.travel('hills'))).toBe('arrived');
  const hills = cluster.ctx('hills');
  expect(hills.entities.get(player.id)).toBeDefined();
  await time.until(() => !hills.entities.get(player.id));
  hills.events.on('playerAdmitted', (event) => event.refuse('Closed.'));
  expect((await cluster.join('ada')).seat.connection.world.id).toBe('lobby');
});

test('an instance on another node sends its players back when it closes, and when its node dies', async () => {
  const { cluster, time, other } = await twoNodes();
  const [ada, { worlds }] = [await cluster.join('ada'), cluster.ctx('lobby')];
  cluster.chosen = other;
  for (const [expected, end] of [
    ['arena#1', (id) => time.finish(worlds.close(id))],
    ['arena#2', () => cluster.kill(other)],
  ] as const) {
    const { id } = await time.finish(worlds.open('arena'));
    expect([id, await time.finish(cluster.player(ada).travel(id)), ada.seat.node]).toEqual([
      expected,
      'arrived',
      other,
    ]);
    await end(id);
    await time.until(() => ada.seat?.connection.world.id === 'lobby' && cluster.player(ada), 3000);
    expect(await time.finish(worlds.close(id))).toBe(false);
  }
});

test('events for a world whose node has died wait for its next owner, and arrive once and in order', async () => {
  const notes = definePlugin({
    name: 'notes',
    apiVersion: 1,
    setup(ctx) {
      ctx.worlds.on(Note, (n) => ctx.storage.set('heard', [...(ctx.storage.get<number[]>('heard') ?? []), n]));
      ctx.commands.add('note', { help: 'Send', run: () => ctx.worlds.send(Note, ++sent, 'hills') });
    },
  });
  let sent = 0;
  const { cluster, time, other } = await twoNodes({ plugins: [notes] });
  const ada = await cluster.join('ada');
  for (let n = 0; n < 30; n++) {
    if (n === 10) cluster.kill(other);
    ada.say('/note');
    await time.run(150);
  }
  await time.run(1000);
  expect(cluster.database.get('hills', 'notes', 'heard')).toEqual(Array.from({ length: 30 }, (_, n) => n + 1));
});

test("the game's values take each change once from every node, even with the bus down, and a read sees the last", async () => {
  const { cluster, time } = await twoNodes();
  const [here, there] = [cluster.ctx('lobby').worlds.storage, cluster.ctx('hills').worlds.storage];
  let runs = 0;
  const add = async (storage) => {
    for (let n = 0; n < 20; n++) await Promise.all([storage.update('sum', (sum = 0) => (runs++, sum + 1)), time.lag()]);
  };
  await time.finish(Promise.all([add(here), add(there)]));
  expect([runs, await time.finish(here.get('sum')), await time.finish(there.get('sum'))]).toEqual([40, 40, 40]);
  cluster.loss = 1;
  for (const storage of [here, there]) {
    const value = { gold: 1 };
    const setting = storage.set('copy', value);
    value.gold = 2;
    expect((await time.finish(Promise.all([setting, storage.get('copy')])))[1]).toEqual({ gold: 1 });
  }
});

test('what a plugin changes just before a call of the game’s values is saved with it', async () => {
  const { cluster, time } = await twoNodes();
  const { database } = cluster;
  const seen = new Set<string>();
  database.onCommit = () =>
    seen.add(`${database.get('hills', 'probe', 'paid')} ${database.get('lobby', 'probe/game', 'got')}`);
  const { storage, worlds } = cluster.ctx('hills');
  storage.set('paid', 1);
  const flushed = storage.flush();
  void worlds.storage.increment('got');
  await time.finish(flushed);
  expect([...seen].filter((pair) => pair !== 'undefined undefined')).toEqual(['1 1']);
});

test('a node that has been fenced out acknowledges nothing', async () => {
  const { cluster, time, other } = await twoNodes();
  const { storage } = cluster.ctx('hills');
  cluster.database.fenced.add(other.id);
  storage.set('late', true);
  await expect(time.finish(storage.flush())).rejects.toThrow('lost its worlds');
});

test("the game's values and a player's are migrated once, whichever nodes read them", async () => {
  const copies = new Map();
  const double = (values) => values.set('gold', values.get('gold') * 2);
  const version = (migrations) =>
    definePlugin({ name: 'bank', apiVersion: 1, migrations, setup: (ctx) => void copies.set(ctx.world.id, ctx) });
  const { cluster, time, home, other } = await twoNodes({ plugins: [version([])] });
  const { id } = cluster.player(await cluster.join('ada'));
  copies.get('lobby').storage.forPlayer({ id }).set('gold', 5);
  await time.finish(copies.get('lobby').worlds.storage.set('gold', 50));
  cluster.plugins = [version([{ game: double, player: double }])];
  await time.finish(Promise.all([cluster.drain(home), cluster.drain(other)]));
  await cluster.begin(['lobby', 'docks'], ['hills']);
  for (const [world, sum] of [
    ['hills', 101],
    ['lobby', 102],
    ['hills', 103],
  ] as const) {
    const { worlds, storage } = copies.get(world);
    expect([await time.finish(worlds.storage.get('gold')), storage.forPlayer({ id }).get('gold')]).toEqual([
      sum - 1,
      10,
    ]);
    expect(await time.finish(worlds.storage.increment('gold'))).toBe(sum);
  }
});

test('every node forgets whom home forgets, and a later home does not give their id out again', async () => {
  const { cluster, time, home, other } = await twoNodes();
  const ada = await cluster.join('ada');
  const { id } = cluster.player(ada);
  await time.finish(other.node.send(['ada'], 'hills'));
  await time.until(() => ada.seat?.node === other);
  await time.run(500);
  home.node.game.forget('ada');
  await time.run(500);
  expect([ada.closed, cluster.ctx('hills').players.known(), other.node.presence.size]).toEqual(['signed_out', [], 0]);
  cluster.kill(home);
  expect(cluster.player(await cluster.join('bob')).id).toBeGreaterThan(id);
});

test("a drain commits its worlds in time, even if an instance's players cannot be sent back", async () => {
  const { cluster, time, other } = await twoNodes();
  cluster.chosen = other;
  const ada = await cluster.join('ada');
  const { id } = cluster.player(ada);
  await time.finish(other.node.send(['ada'], 'arena'));
  await time.until(() => ada.seat?.node === other);
  cluster.ctx('arena#1').storage.forPlayer({ id }).set('gold', 3);
  cluster.loss = 1;
  const startMs = time.now;
  await time.finish(cluster.drain(other));
  expect(time.now - startMs).toBeLessThan(2000);
  await time.until(() => ada.seat?.connection.world.id === 'lobby');
  expect(cluster.ctx('lobby').storage.forPlayer({ id }).get('gold')).toBe(3);
});

test("when every node drains, the last still saves its writes to the game's values", async () => {
  const cluster = new Cluster();
  const { time } = cluster;
  const nodes = await cluster.begin(['lobby'], ['hills'], ['docks']);
  await time.run(500);
  for (const node of nodes) node.state = 'draining';
  await time.finish(Promise.all(nodes.slice(0, 2).map((node) => cluster.drain(node))));
  void cluster.ctx('docks').worlds.storage.set('gold', 5);
  await time.finish(Promise.race([cluster.drain(nodes[2]), time.wait(2000)]));
  expect(nodes[2].isDead).toBe(true);
  await cluster.begin(['lobby', 'hills', 'docks']);
  expect(await time.finish(cluster.ctx('lobby').worlds.storage.get('gold'))).toBe(5);
});
