import { appendFileSync, cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { INVITE_HEADER } from '@portalspace/protocol';
import { expect, test } from 'vitest';
import { eventually, joinAsAdmin, serve } from '../accounts/support.ts';
import { FIXTURE, scratchFolder } from '../support/fixture.ts';
import { source } from './folder-host.ts';

const TOP =
  "import { execSync } from 'node:child_process'; import { createReadStream, readFile } from 'node:fs'; import { connect } from 'node:net';";

/** A served world whose plugin `clumsy` has these commands, one on each line from the third. */
async function serveCommands(commands: Record<string, string>, args: string[] = ['--bare']) {
  const plugins = await scratchFolder('plugins');
  const lines = Object.entries({ ...commands, ping: '' }).map(
    ([name, body]) =>
      `ctx.commands.add('${name}', { help: '', async run({ player }) { ${body}; player.tell('${name} is done'); } });`,
  );
  writeFileSync(join(plugins, 'clumsy.ts'), source('clumsy', lines.join('\n'), TOP));
  const server = await serve({ plugins, args });
  const health = async () => {
    const response = await fetch(`${server.url}/healthz`);
    return [response.status, await response.json()];
  };
  return { server, health, ...(await joinAsAdmin(server, 'Ada')) };
}

test('streams that nobody listens to, process.exit and endless recursion are contained and named', async () => {
  const { server, ask, health } = await serveCommands({
    stream: "createReadStream(import.meta.dirname + '/absent')",
    socket: "await null; connect(import.meta.dirname + '/absent')",
    exit: 'process.exit(3)',
    later: 'await null; setImmediate(() => process.exit(3))',
    rethrow: "readFile(import.meta.dirname + '/absent', (error) => { throw error; })",
    slow: 'const stop = ctx.events.on("tick", () => { for (const end = Date.now() + 150; Date.now() < end;); }); ctx.commands.add("quick", { help: "", run() { stop(); player.tell("Quick again"); } })',
    poll: 'const poll = async () => { await null; void poll(); }; void poll()',
  });
  expect(await ask('/stream', 'nothing listens')).toMatch(/^Plugin clumsy failed .*ENOENT.*\(clumsy.ts:3\)$/);
  expect(await ask('/socket', 'connect E')).toMatch(/^Plugin clumsy failed .*\(clumsy.ts:4\)$/);
  expect(await ask('/exit', 'failed in /exit')).toMatch(/^Plugin clumsy .*may not call process.exit.*\(clumsy.ts:5\)$/);
  await ask('/later', '(clumsy.ts:6)');
  await ask('/rethrow', 'Plugin clumsy failed in work that it did not await: ENOENT');
  await ask('/slow', 'slow is done');
  await eventually(server.logs).toMatch(/Ticks are overrunning.*costliest handler was tick of plugin clumsy/);
  await ask('/quick', 'Quick again');
  expect(await health()).toEqual([200, { ok: true }]);
  expect(await ask('/poll', 'is disabled')).toMatch(/^Plugin clumsy .*endless loop does \(clumsy.ts:9\)$/);
  expect(await health()).toEqual([200, { ok: true, disabled: ['clumsy'] }]);
});

test.skipIf(process.platform === 'win32')('a pause in the middle of a handler stops nothing', async () => {
  const pause = 'execSync(`kill -STOP ${process.pid}; sleep 3.5; kill -CONT ${process.pid}`)';
  const { server, ask } = await serveCommands({
    nap: `${pause}; for (const end = Date.now() + 200; Date.now() < end;)`,
  });
  await ask('/nap', 'nap is done');
  await ask('/ping', 'ping is done');
  expect(server.logs()).not.toMatch(/"level":"(error|fatal)"/);
});

test('code that cannot be stopped ends the process, which names it', async () => {
  const { server, ask } = await serveCommands({
    hang: "setTimeout(async () => { await null; eval('for (;;);'); }, 200)",
  });
  await ask('/hang', 'hang is done');
  await eventually(server.logs).toMatch(/"fatal".*stuck for 8 s \(clumsy.ts:3\), in plugin clumsy/);
  expect(await server.stop()).toBe(1);
});

test('a built-in plugin that is down makes the server unhealthy', async () => {
  const config = join(await scratchFolder('config'), 'portalspace.yaml');
  writeFileSync(config, 'plugin-settings:\n  inventory:\n    dropOnDeath: often\n');
  const { health } = await serveCommands({}, ['--config', config]);
  const problem = 'The built-in plugin inventory has failed, and will be restarted.';
  expect(await health()).toMatchObject([503, { ok: false, problem, disabled: expect.arrayContaining(['inventory']) }]);
});

test('a dat that is overwritten makes the server unhealthy, and is not drawn on the map', async () => {
  const dats = await scratchFolder('dats');
  cpSync(FIXTURE, dats, { recursive: true, filter: (path) => !path.includes('expected') });
  const server = await serve({ dats, args: ['--bare'] });
  appendFileSync(join(dats, 'client_cell_1.dat'), Buffer.alloc(1024));
  const health = await fetch(`${server.url}/healthz`);
  const problem = expect.stringMatching(/^client_cell_1.dat has changed .* Restart the server/);
  expect([health.status, await health.json()]).toEqual([503, { ok: false, problem }]);
  const tile = await fetch(`${server.url}/assets/map/tiles/0/0/0`, { headers: { [INVITE_HEADER]: server.invite! } });
  expect(tile.status).toBe(500);
  await eventually(server.logs).toContain('The map cannot be drawn');
});
