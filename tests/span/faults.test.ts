import { expect, test } from 'vitest';
import { type Client, Cluster, LASTING } from './cluster.ts';
import { COINS_EACH, createMarket } from './market.ts';

const DEEDS = 'give give post collect collect deposit withdraw peek work tally go go go duel shut'.split(' ');
/** What a cluster in trouble has reason to say. */
const EXPECTED = /does not answer|another node could not open it|is not open/;

async function play(seed: number, seconds: number) {
  // The game's players may be saved under its first world, under another, or under one that it no longer has.
  const home = ['lobby', 'hills', 'attic'][seed % 3];
  const cluster = new Cluster({ seed, home });
  const { time, database } = cluster;
  const [problems, given, counts] = [new Set<string>(), new Set<string>(), {} as Record<string, number>];
  const problem = (text: string) => {
    if (problems.size < 5) problems.add(`${Math.round(time.now)} ms: ${text}`);
  };
  const count = (what: string) => void (counts[what] = (counts[what] ?? 0) + 1);
  const once = (what: string) => (given.has(what) ? problem(`${what} was given twice`) : void given.add(what));
  cluster.plugins = [
    createMarket({
      random: time.random,
      problem,
      count,
      opened: once,
      saved(owner, key, least) {
        const found = owner === 'game' ? database.get(home, 'market/game', key) : database.get(owner, 'market', key);
        if (!(found >= least)) problem(`${key} of ${owner} was acknowledged at ${least}, and is saved at ${found}`);
        once(`${key} ${least} of ${owner}`);
        count('saved');
      },
    }),
  ];

  const keyOf = new Map<number, string>();
  const parcels = () => database.values(home).filter(({ key }) => key.startsWith('parcel/'));
  database.onCommit = () => {
    const { players } = database.world(home).load();
    for (const { id, key } of players) {
      if ((keyOf.get(id) ?? key) !== key) problem(`${key} has the id of ${keyOf.get(id)}`);
      keyOf.set(id, key);
    }
    const purses = players.map(({ id }) => database.get(id, 'market', 'coins')).filter(Boolean);
    const posted = parcels()
      .flatMap(({ json }) => JSON.parse(json).letters)
      .flatMap(({ event, json }) => (event === 'coin' ? JSON.parse(json) : []));
    const tills = LASTING.map((id) => database.get(id, 'market', 'coins') ?? []);
    const coins = [purses, tills, posted, database.get(home, 'market/game', 'coins') ?? []].flat(2);
    if (new Set(coins).size < coins.length) problem('a coin is doubled');
    else if (coins.length !== purses.length * COINS_EACH) problem('a coin is lost');
    count('commits');
  };
  time.afterStep = () => {
    const keys = cluster.listed.flatMap(({ node }) => [...node.game.presence.keys()]);
    if (new Set(keys).size < keys.length) problem(`someone is in two worlds: ${keys.join()}`);
  };

  await cluster.begin(['lobby'], ['hills'], ['docks']);
  const clients = Array.from({ length: 6 }, (_, n) => cluster.connect(`p${n}`));
  let isPlaying = true;
  let newcomers = 0;
  const every = (ms: number, step: () => void) =>
    time.after(time.random() * 2 * ms, () => isPlaying && (step(), every(ms, step)));
  every(40, () => time.pick(clients).say(`/${time.pick(DEEDS)}`));
  every(900, () => {
    const at = Math.floor(time.random() * clients.length);
    const { key } = clients[at];
    clients[at].leave(time.pick(['left', 'dropped']));
    clients[at] = cluster.connect(time.random() < 0.2 ? `new${++newcomers}` : key);
  });
  const moving = new Set<string>();
  const faults: Record<string, (victim) => unknown> = {
    kill: (victim) => cluster.kill(victim),
    freeze: (victim) => cluster.pause(victim, 2500),
    stall: (victim) => cluster.pause(victim, time.random() * 1500),
    drain: (victim) => cluster.drain(victim),
    loss: () => (cluster.loss = time.pick([0, 0, 0.2, 1])),
    async move(victim) {
      const world = time.pick(LASTING);
      const owner = cluster.owners.get(world);
      if (!cluster.serving.includes(owner) || moving.has(world + owner.id)) return;
      moving.add(world + owner.id);
      await cluster.move(world, victim);
      moving.delete(world + owner.id);
    },
  };
  every(1200, () => {
    const victim = time.pick(cluster.serving.filter(({ pausedUntil }) => pausedUntil < time.now));
    const fault = time.pick(Object.keys(faults));
    if (victim) void faults[fault](victim);
    if (victim && ['kill', 'freeze', 'drain'].includes(fault)) void cluster.add();
    count('faults');
  });
  await time.run(seconds * 1000);

  isPlaying = false;
  cluster.loss = 0;
  // The avatars of those whose links dropped have left by then.
  await time.run(22_000);
  const seated: Client[] = clients.map((client) =>
    client.closed === 'world_closed' ? cluster.connect(client.key) : client,
  );
  await time.run(2000);
  expect(seated.filter(({ seat }) => !seat).map(({ key, closed }) => `${key}: ${closed}`)).toEqual([]);
  for (const { node } of cluster.serving)
    for (const { key, seat } of seated)
      if (node.presence.whereIs(key) !== seat.connection.world.id) problem(`a node does not know where ${key} is`);
  await time.until(() => new Set(cluster.serving.map(({ node }) => JSON.stringify(node.list()))).size === 1, 1000);
  if (parcels().length > 0) problem('events are still waiting');
  for (const id of LASTING) await time.finish(cluster.ctx(id).worlds.storage.increment('tally'), 2000);
  return { problems: [...problems, ...cluster.complaints.filter((text) => !EXPECTED.test(text))], counts };
}

// For a longer run: SPAN_SEED=100 SPAN_SEEDS=50 npx vitest run tests/span/faults
const FIRST = Number(process.env.SPAN_SEED ?? 1);
const SEEDS = Array.from({ length: Number(process.env.SPAN_SEEDS ?? 3) }, (_, n) => FIRST + n);

test.each(SEEDS)(
  'no crash, pause or lost message loses or doubles a coin, a player or an id (seed %i)',
  async (seed) => {
    const { problems, counts } = await play(seed, 30);
    expect(problems).toEqual([]);
    expect(Math.min(counts.arrived, counts.saved, counts.faults)).toBeGreaterThan(3);
  },
);
