import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { SOURCES } from '@portalspace/catalog';
import { openSession, type Session } from '@portalspace/client';
import { clientFrames, PROTOCOL_VERSION, recordsPath, serverFrames } from '@portalspace/protocol';
import { pack } from 'msgpackr';
import { connect } from 'portalspace/client';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { runCli } from '../support/cli.ts';
import { changedFixture, FIXTURE, scratchFolder } from '../support/fixture.ts';
import { type ServerOptions, startServer, type TestServer } from '../support/server.ts';

const eventually = <T>(read: () => T) => expect.poll(read, { timeout: 60_000 });

async function botOn(server: TestServer, options: Parameters<typeof connect>[1]) {
  const bot = await connect(server.url, { invite: server.invite, ...options });
  onTestFinished(() => bot.close());
  return bot;
}

describe('a server on the fixture', () => {
  let server: TestServer;
  beforeAll(async () => {
    server = await startServer({ dats: FIXTURE });
  });
  afterAll(() => server.stop());

  test('is healthy, ticks, and starts with the contents of the nine landblocks around Holtburg', async () => {
    expect((await fetch(`${server.url}/healthz`)).status).toBe(200);
    expect(await server.status()).toEqual({ tick: expect.any(Number), players: 0, entities: 40 });
    await eventually(async () => (await server.status()).tick).toBeGreaterThan(3);
  });

  test('lets two bots see each other walk, chat and leave', async () => {
    const [ada, bob] = [await botOn(server, { name: 'Ada' }), await botOn(server, { name: 'Bob' })];
    expect(ada.me.position).toMatchObject({ x: 32532, y: expect.closeTo(34567.1), cell: 0xa9b40019 });
    const [built, shared] = [ada, bob].map((bot) => (bot as unknown as Session).space.chunks.get(0xa9b4));
    expect(built !== undefined && shared === built).toBe(true);
    const heard: unknown[] = [];
    bob.on('chat', (line) => heard.push(line));
    ada.setInput({ forward: 1, heading: 90, run: true });
    ada.say('<b>hello</b>\nthere');
    await eventually(() => bob.entities.get(ada.me.id)?.position.x).toBeGreaterThan(32535);
    expect(bob.entities.get(ada.me.id)).toMatchObject({
      kind: 'player',
      name: 'Ada',
      position: { y: expect.closeTo(34567.1, 1) },
    });
    expect(heard).toContainEqual({ from: 'Ada', text: '<b>hello</b> there' });

    await ada.close();
    await eventually(() => bob.entities.has(ada.me.id)).toBe(false);
    const again = await botOn(server, { token: ada.token });
    expect(again.me).toMatchObject({ id: ada.me.id, name: 'Ada' });
    expect(again.me.position.x).toBeGreaterThan(32535);
  });

  test('is invite-only, asset routes included', async () => {
    await expect(connect(server.url, { name: 'Eve' })).rejects.toMatchObject({ code: 'invite_required' });
    await expect(connect(server.url, { name: 'Eve', invite: 'guess' })).rejects.toMatchObject({ code: 'bad_invite' });
    const guest = await openSession(server.link, { name: 'Guest', sources: SOURCES });
    onTestFinished(() => guest.close());
    const { url, headers } = guest.world.libraries.world;
    const records = new URL(recordsPath({ dat: 'cell', ids: [0xa9b4ffff] }), url);
    expect([(await fetch(records)).status, (await fetch(records, { headers })).status]).toEqual([403, 200]);
  });

  test.each([
    ['random bytes', Uint8Array.of(0xc1, 1, 2), 1008, 'malformed'],
    ['text', 'hello', 1008, 'malformed'],
    ['another version', pack([[0, PROTOCOL_VERSION + 1]]), 1008, 'wrong_version'],
    ['input before hello', clientFrames.encode([{ type: 'seen', seenTick: 1 }]), 1008, 'malformed'],
    ['an oversized frame', new Uint8Array(100_000), 1009, ''],
  ])('closes only the connection that sends %s', async (what, frame, code, reason) => {
    const bystander = await botOn(server, { name: what });
    const socket = new WebSocket(`${server.url.replace('http', 'ws')}/socket`);
    const goodbyes: unknown[] = [];
    socket.on('message', (data: Buffer) => goodbyes.push(serverFrames.decode(data)));
    await once(socket, 'open');
    socket.send(frame);
    const [closeCode, closeReason] = await once(socket, 'close');
    expect([closeCode, String(closeReason)]).toEqual([code, expect.stringContaining(reason)]);
    if (reason) expect(goodbyes).toMatchObject([{ messages: [{ type: 'goodbye', code: reason }] }]);

    const heard = new Promise((resolve) => bystander.on('chat', ({ from, text }) => from && resolve(text)));
    bystander.say('still here');
    expect(await heard).toBe('still here');
  });

  test('keeps its port, and a second server says so plainly', async () => {
    const { port } = new URL(server.url);
    const { code, stderr } = await runCli(['serve', '--port', port, '--dats', FIXTURE], { cwd: await scratchFolder() });
    expect([code, stderr]).toEqual([1, expect.stringContaining(`error: Port ${port} is already in use`)]);
    expect(stderr).not.toMatch(/\n\s+at /);
  });

  test('can be loaded with `bots`', async () => {
    const { code, stdout } = await runCli(['bots', '--count', '5', '--seconds', '1', server.link]);
    expect([code, stdout]).toEqual([0, expect.stringMatching(/5 bots, [\d.]+ snapshots\/s/)]);
    const refused = await runCli(['bots', '--count', '5', server.url]);
    expect([refused.code, refused.stderr]).toEqual([1, expect.stringContaining('invite-only')]);
  });
});

describe('where players start', () => {
  async function firstPosition(options: ServerOptions) {
    const server = await startServer(options);
    onTestFinished(async () => {
      await server.stop();
    });
    return { server, position: (await botOn(server, { name: 'Ada' })).me.position };
  }

  test("is --spawn before world.json's, also in a dungeon", async () => {
    const dats = await changedFixture(() => {});
    await writeFile(
      join(dats, 'world.json'),
      JSON.stringify({ spawn: '32540,34600', places: { Crypt: '0x01D90100 [10 -10 0]' } }),
    );
    expect((await firstPosition({ dats })).position).toMatchObject({ x: 32540, y: 34600 });
    expect((await firstPosition({ dats, env: { PORTALSPACE_SPAWN: 'crypt' } })).position).toMatchObject({
      x: 202,
      y: 41654,
      cell: 0x01d90100,
    });
  });

  test('is among the most buildings when Holtburg is missing, which is reported once', async () => {
    const dats = await changedFixture(({ cell }) =>
      [0xa9b4ffff, 0xa9b4fffe, 0xa9b5fffe].forEach((id) => cell.delete(id)),
    );
    const { server, position } = await firstPosition({ dats });
    expect(position.cell >>> 16).toBe(0xaab4);
    expect(server.logs().match(/0xA9B4FFFF is missing/g)).toHaveLength(1);
  });
});

test.each([
  [['--dats', 'nowhere'], 'nowhere does not exist'],
  [['--dats', FIXTURE, '--spawn', 'Atlantis'], '"Atlantis" is not a place'],
  [['--dats', FIXTURE, '--spawn', '100,100'], 'nowhere to stand at 100,100'],
])('serve %j is refused, and never falls back to the bundled world', async (args, message) => {
  const cwd = await scratchFolder();
  const { code, stdout, stderr } = await runCli(['serve', '--port', '0', ...args], { cwd });
  expect([code, stdout, stderr]).toEqual([1, '', expect.stringContaining(message)]);
  expect(existsSync(join(cwd, 'data', 'world'))).toBe(false);
});
