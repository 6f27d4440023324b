import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { connect } from 'portalspace/client';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { runCli } from '../support/cli.ts';
import { changedFixture, FIXTURE, scratchFolder } from '../support/fixture.ts';
import { startServer } from '../support/server.ts';

let folder: string;
let file: string;
let recording: string;

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'portalspace-'));
  file = join(folder, 'game.rec');
  const server = await startServer({ dats: FIXTURE, args: ['--record', file, '--spawn', '32532,34655'] });
  const bots = await Promise.all(['Ada', 'Bob'].map((name) => connect(server.link, { name })));
  bots[0].setInput({ forward: 1, heading: 340, run: true, jump: true });
  bots[1].setInput({ forward: 1, heading: 250 });
  await vi.waitUntil(() => bots[0].entities.get(bots[1].me.id)?.position.x < 32528, { timeout: 60_000 });
  await Promise.all(bots.map((bot) => bot.close()));
  await server.stop();
  recording = await readFile(file, 'utf8');
});
afterAll(() => rm(folder, { recursive: true, force: true }));

async function replayOf(text: string, ...args: string[]) {
  const path = join(await scratchFolder(), 'changed.rec');
  await writeFile(path, text);
  return runCli(['replay', path, ...args]);
}

test('a replay reproduces every hash, also on a copy of the dats', async () => {
  const last = JSON.parse(recording.trim().split('\n').at(-1)!);
  const copy = await scratchFolder();
  await cp(FIXTURE, copy, { recursive: true });
  for (const args of [[], ['--dats', copy]]) {
    const { code, stdout } = await runCli(['replay', file, ...args]);
    expect([code, stdout]).toEqual([
      0,
      `Replayed ${last.tick} ticks, and every state hash matches. The last is ${last.hash}.\n`,
    ]);
  }
});

test('it names the first tick that differs', async () => {
  const { tick } = JSON.parse(recording.split('\n').find((line) => line.includes('"heading":250'))!);
  const { code, stderr } = await replayOf(recording.replace('"heading":250', '"heading":251'));
  expect([code, stderr]).toEqual([1, expect.stringContaining(`Tick ${tick} differs`)]);
});

test('a recording that was cut short replays as far as it goes, and one damaged within is refused', async () => {
  expect(await replayOf(recording.slice(0, -10))).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('middle of a tick'),
  });
  expect(await replayOf(recording.replace('{"tick":5,', '{"tick'))).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('damaged at tick 5'),
  });
});

test('other dats, another version and other files are refused', async () => {
  const dats = await changedFixture(({ cell }) => cell.delete(0xa9b4fffe));
  expect(await replayOf(recording, '--dats', dats)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('other dats'),
  });
  expect(await replayOf(recording.replace(/"version":"[^"]+"/, '"version":"0.0.1"'))).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('version 0.0.1'),
  });
  expect(await replayOf('hello')).toMatchObject({ code: 1, stderr: expect.stringContaining('not a recording') });
});

test('a recording is never written over', async () => {
  const { code, stderr } = await runCli(['serve', '--port', '0', '--dats', FIXTURE, '--record', file], {
    cwd: await scratchFolder(),
  });
  expect([code, stderr]).toEqual([1, expect.stringContaining('already exists')]);
  expect(await readFile(file, 'utf8')).toBe(recording);
});
