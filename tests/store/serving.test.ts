import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { join as joinPath } from 'node:path';
import { STORE_FILE, WORLD_FOLDER } from '@portalspace/store';
import Sqlite from 'libsql';
import { expect, test } from 'vitest';
import { command, eventually, join, refusalOf, serve, verdictOn } from '../accounts/support.ts';
import { distance, ON_THE_GREEN } from '../browser/playing.ts';
import { metric, METRICS_TOKEN } from '../hosting/support.ts';
import { runCli } from '../support/cli.ts';
import { changedFixture, FIXTURE, scratchFolder } from '../support/fixture.ts';
import { PLUGINS } from './support.ts';

const HAS_PRLIMIT = spawnSync('prlimit', ['--version']).status === 0;
const SERVE = ['serve', '--port', '0'];

test('a crash keeps places and storage, other dats keep their own, and an invalid place becomes the spawn point', async () => {
  const options = { ...ON_THE_GREEN, data: await scratchFolder(), plugins: PLUGINS };
  const first = await serve(options);
  const [ada, bob] = [await join(first, { name: 'Ada' }), await join(first, { name: 'Bob' })];
  const spawn = { ...ada.bot.me.position };
  ada.bot.setInput({ forward: 1, heading: 90 });
  await eventually(() => distance(bob.bot.entities.get(ada.bot.me.id)?.position ?? spawn, spawn)).toBeGreaterThan(3);
  await ada.ask('/visits', 'visit 1, your 1');
  await bob.ask('/visits', 'visit 2, your 1');
  expect(await refusalOf(options.data, ...SERVE, '--dats', FIXTURE)).toContain('in use by another Portalspace server');
  await first.stop('SIGKILL');

  const other = await serve({ ...options, dats: await changedFixture(({ cell }) => cell.delete(0xa9b5fffe)) });
  const abroad = await join(other, { token: ada.token });
  expect(distance(abroad.bot.me.position, spawn)).toBeLessThan(1);
  await abroad.ask('/visits', 'visit 1, your 1');
  expect(other.logs()).toContain('starts afresh');
  expect(await other.stop()).toBe(0);

  const home = await serve(options);
  const back = await join(home, { token: ada.token });
  expect(back.bot.me.id).toBe(ada.bot.me.id);
  expect(distance(back.bot.me.position, spawn)).toBeGreaterThan(2.5);
  await back.ask('/visits', 'visit 3, your 2');
  await home.stop();

  const sqlite = new Sqlite(joinPath(options.data, STORE_FILE));
  sqlite.exec(`update players set cell = ${0x12340100}; update world_states set crowd = x''`);
  sqlite.close();
  const lost = await join(await serve(options), { token: ada.token });
  expect(distance(lost.bot.me.position, spawn)).toBeLessThan(1);
});

test.skipIf(!HAS_PRLIMIT)('a failing write is reported, retried and not acknowledged meanwhile', async () => {
  const server = await serve({ plugins: PLUGINS, args: ['--metrics-token', METRICS_TOKEN] });
  // The kernel refuses this process every write to a file, as it would on a full disk.
  const limitFiles = (bytes: string) => execFileSync('prlimit', ['--pid', String(server.pid), `--fsize=${bytes}:`]);
  const health = () => fetch(`${server.url}/healthz`);
  const ada = await join(server, { name: 'Ada' });
  await ada.ask('/visits', 'visit 1');

  limitFiles('0');
  ada.bot.say('/visits');
  await eventually(() => metric(server, 'store_failures_total')).toBeGreaterThan(1);
  const failing = await health();
  expect([failing.status, await failing.text()]).toEqual([503, expect.stringContaining('not saving')]);
  expect(await metric(server, 'store_lag_seconds')).toBeGreaterThan(0.4);
  expect(server.logs()).toContain('Saving has failed');
  await ada.ask('the world goes on', 'the world goes on');
  expect(ada.heard.join()).not.toContain('visit 2');

  limitFiles('unlimited');
  await eventually(() => ada.heard).toContain('visit 2, your 2');
  expect((await health()).status).toBe(200);

  // There must be a change to lose: SQLite writes nothing for a last commit that repeats the one before.
  limitFiles('0');
  ada.bot.say('/visits');
  await eventually(async () => (await health()).status).toBe(503);
  expect(await server.stop()).toBe(1);
  expect(server.logs()).toMatch(/error: The changes of the last \d+ s could not be saved/);
});

test('a backup made while serving brings back a generated world, which is never silently made again', async () => {
  const [data, file] = [await scratchFolder(), joinPath(await scratchFolder(), "Ada's backup")];
  const world = joinPath(data, WORLD_FOLDER);
  expect((await runCli(['world', 'generate', '--out', world, '--size', '1', '--seed', '5'])).code).toBe(0);
  const options = { data, dats: undefined, plugins: PLUGINS };
  const first = await serve(options);
  const ada = await join(first, { name: 'Ada' });
  await ada.ask('/visits', 'visit 1');
  await command(data, 'backup', file);
  await ada.ask('/visits', 'visit 2');
  const late = await join(first, { name: 'Late' });
  expect(await refusalOf(data, 'restore', file)).toContain('Stop it');
  await first.stop('SIGKILL');

  await rm(world, { recursive: true });
  expect(await refusalOf(data, ...SERVE)).toContain('--seed 5 --size 1');
  expect(existsSync(world)).toBe(false);

  await writeFile(`${file}.cut`, (await readFile(file)).subarray(0, 100_000));
  expect(await refusalOf(data, 'restore', `${file}.cut`)).toContain('nothing was changed');
  const aside = /kept in (.*)/.exec(await command(data, 'restore', file))![1];
  expect(await command(aside, 'user', 'list')).toContain('Late');
  const restored = await serve(options);
  await (await join(restored, { token: ada.token })).ask('/visits', 'visit 2, your 2');
  expect(await verdictOn(restored, { token: late.token })).toBe('bad_token');
});
