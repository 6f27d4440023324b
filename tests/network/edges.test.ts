// A real server with edge processes.
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join as joinPath } from 'node:path';
import { connect } from 'portalspace/client';
import { describe, expect, onTestFinished, test } from 'vitest';
import { countSpareCores, quotaOfCores } from '../../packages/hosting/edge/src/processes/cores.ts';
import { eventually, metric, METRICS_TOKEN, openRaw, startOpenServer, useServer } from '../hosting/support.ts';
import { scratchFolder } from '../support/fixture.ts';
import { startServer, type TestServer } from '../support/server.ts';

const edgePids = (server: TestServer) =>
  Array.from(server.logs().matchAll(/edgePid"?: ?(\d+)/g), ([, pid]) => Number(pid));
const onEdges = async ({ url }: TestServer) => (await (await fetch(`${url}/healthz`)).json()).edges?.connections;
const expectOnEdges = (server: TestServer, count: number) =>
  eventually(async () => expect([await onEdges(server), await metric(server, 'connections')]).toEqual([count, count]));

function isRunning(pid: number) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

async function join(server: TestServer, name: string) {
  const bot = await connect(server.url, { name, reconnect: true });
  onTestFinished(() => bot.close());
  const heard: string[] = [];
  bot.on('chat', ({ from, text }) => heard.push(`${from}: ${text}`));
  return Object.assign(bot, { heard });
}

async function expectSeenWalking(walker, watcher) {
  const from = { ...walker.me.position };
  walker.setInput({ forward: 1, heading: walker.me.heading + 180 });
  await eventually(() => {
    const { x, y } = watcher.entities.get(walker.me.id).position;
    expect(Math.hypot(x - from.x, y - from.y)).toBeGreaterThan(1);
  });
  walker.setInput({});
}

describe('with two edges', () => {
  const server = useServer('--edges', '2', '--trust-proxy', 'loopback', '--max-connections-per-address', '4');

  test('players on different edges see and hear one another, and their bytes are counted', async () => {
    const bots = [await join(server, 'Ada'), await join(server, 'Bob'), await join(server, 'Cy')];
    await expectOnEdges(server, 3);
    for (const pid of edgePids(server))
      expect(await metric(server, `edge_connections{pid="${pid}"}`)).toBeGreaterThan(0);
    const sent = (await metric(server, 'sent_bytes_total{channel="socket"}'))!;
    for (const watcher of bots.slice(1)) await expectSeenWalking(bots[0], watcher);
    bots[2].say('hello');
    await eventually(() => bots.forEach(({ heard }) => expect(heard).toContain('Cy: hello')));
    await eventually(async () =>
      expect(await metric(server, 'sent_bytes_total{channel="socket"}')).toBeGreaterThan(sent),
    );
  });

  test('an address has one share across edges, and gets it back', async () => {
    await expectOnEdges(server, 0);
    const open = () => openRaw(server, { 'x-forwarded-for': '192.0.2.1' });
    const raws = [await open(), await open(), await open(), await open()];
    for (const raw of raws) expect(await raw.hello()).toBe('welcome');
    await expectOnEdges(server, 4);
    expect(await (await open()).hello()).toBe('address_full');

    raws[0].socket.send('text');
    await raws[1].hello();
    for (let i = 0; i < 1000; i++) raws[2].send({ type: 'ping', nonce: 1 });
    expect(await Promise.all(raws.slice(0, 3).map(({ ended }) => ended))).toEqual([
      'malformed',
      'flooding',
      'flooding',
    ]);
    await eventually(async () => expect(await metric(server, 'refusals_total{code="flooding"}')).toBe(2));
    expect(await (await open()).hello()).toBe('welcome');
  });

  test.each(['SIGKILL', 'SIGSTOP'])('edges that get %s are replaced, and their players resume', async (signal) => {
    await expectOnEdges(server, 0);
    const [ada, bob] = [await join(server, `Ada ${signal}`), await join(server, `Bob ${signal}`)];
    await expectOnEdges(server, 2);
    const [id, pids, failures] = [ada.me.id, edgePids(server).slice(-2), await metric(server, 'edge_failures_total')];
    for (const pid of pids) process.kill(pid, signal);
    await eventually(async () => expect(await metric(server, 'edge_failures_total')).toBe(failures! + 2));
    await eventually(() => expect(pids.filter(isRunning)).toEqual([]));
    await eventually(async () => expect(await metric(server, 'edges')).toBe(2));
    await expectOnEdges(server, 2);
    await expectSeenWalking(ada, bob);
    expect(ada.me.id).toBe(id);
  });
});

test.each([
  ['SIGTERM', 0, 'shutting_down'],
  ['SIGKILL', null, 1006],
] as const)('no edge outlives a server that gets %s', async (signal, exitCode, ending) => {
  const server = await startOpenServer({ env: { PORTALSPACE_EDGES: '1' } });
  onTestFinished(() => void server.stop());
  const raw = await openRaw(server);
  await raw.hello('Ada');
  await expectOnEdges(server, 1);
  // It resolves only when all who share the server's stderr have ended.
  expect(await server.stop(signal)).toBe(exitCode);
  expect(await raw.ended).toBe(ending);
});

async function folderWith(files: Record<string, string>) {
  const folder = await scratchFolder();
  for (const [name, text] of Object.entries(files)) {
    await mkdir(dirname(joinPath(folder, name)), { recursive: true });
    await writeFile(joinPath(folder, name), text);
  }
  return folder;
}

const TOOLS = `export default {
  name: 'tools',
  apiVersion: 1,
  setup(ctx) {
    ctx.commands.add('go', { help: 'Travel', run: ({ player, text }) => void player.travel(text) });
    ctx.commands.add('toil', { help: 'Make ticks heavy', run: () => void ctx.events.on('tick', () => {
      for (const until = Date.now() + 20; Date.now() < until; );
    }) });
  },
};`;

test.skipIf(countSpareCores() === 0)(
  'a heavy server moves those who are playing to an edge, where they travel',
  async () => {
    const folder = await folderWith({
      'portalspace.yaml': 'worlds:\n  lobby: { type: flat }\n  east: { type: flat }\n',
      'plugins/tools.js': TOOLS,
    });
    const args = ['--config', joinPath(folder, 'portalspace.yaml'), '--metrics-token', METRICS_TOKEN];
    const server = await startServer({ plugins: joinPath(folder, 'plugins'), args, env: { PORTALSPACE_EDGES: '' } });
    onTestFinished(() => server.stop().then(() => {}));
    const [ada, bob] = [await join(server, 'Ada'), await join(server, 'Bob')];
    expect(edgePids(server)).toEqual([]);
    for (let i = 0; i < 30; i++) await (await openRaw(server)).hello();
    ada.say('/toil');
    await expectOnEdges(server, 32);
    await expectSeenWalking(ada, bob);

    for (const bot of [ada, bob]) bot.say('/go east');
    await eventually(() => expect([ada.world, bob.world]).toEqual(['east', 'east']));
    await expectSeenWalking(bob, ada);
    expect(server.logs().match(/A player connected/g)).toHaveLength(2);
  },
);

test.each([
  [{}, Infinity],
  [{ 'sys/fs/cgroup/cpu.max': 'max 100000\n' }, Infinity],
  [{ 'sys/fs/cgroup/cpu.max': '150000 100000\n', 'proc/self/cgroup': '0::/\n' }, 1.5],
  [{ 'sys/fs/cgroup/a/cpu.max': '200000 100000\n', 'proc/self/cgroup': '0::/a/b\n' }, 2],
  [{ 'sys/fs/cgroup/cpu/cpu.cfs_quota_us': '300000\n', 'sys/fs/cgroup/cpu/cpu.cfs_period_us': '100000\n' }, 3],
])('a container with %j has %d cores', async (files, cores) => {
  expect(quotaOfCores(await folderWith(files))).toBe(cores);
});
