import { connect } from 'portalspace/client';
import { CLIENT_FRAME_BYTES_MAX, clientMessages } from '@portalspace/protocol';
import { expect, onTestFinished, test } from 'vitest';
import {
  eventually,
  metric,
  METRICS_TOKEN,
  openRaw,
  openTcp,
  startOpenServer,
  tableUnder,
  useServer,
} from './support.ts';

const server = useServer();

async function joinListening(name: string) {
  const bot = await connect(server.url, { name });
  onTestFinished(() => bot.close());
  const heard: { from: string; text: string }[] = [];
  bot.on('chat', (line) => heard.push(line));
  return {
    bot,
    heard,
    linesFrom: (from: string) => heard.filter((line) => line.from === from).map(({ text }) => text),
  };
}

test('the manual gives the rate of every message', () => {
  const documented = tableUnder('Messages').flatMap(([names, perSecond, burst]) =>
    names.match(/\w+/g)!.map((name) => [name, { rate: { perSecond: Number(perSecond), burst: Number(burst) } }]),
  );
  expect(documented).toHaveLength(Object.keys(clientMessages).length);
  expect(clientMessages).toMatchObject(Object.fromEntries(documented));
});

test('the manual lists every metric', async () => {
  const response = await fetch(`${server.url}/metrics`, { headers: { authorization: `Bearer ${METRICS_TOKEN}` } });
  const served = Array.from(
    (await response.text()).matchAll(/^# TYPE portalspace_(\w+)/gm),
    ([, name]) => `\`${name}\``,
  );
  expect(tableUnder('Metrics').map(([name]) => name)).toEqual(served);
});

test('a flood of chat loses its tail, with one notice, and the player stays', async () => {
  const [ada, bob] = [await joinListening('Ada'), await joinListening('Bob')];
  const lines = Array.from({ length: 600 }, (_, i) => `line ${i}`);
  for (const line of lines) ada.bot.say(line);
  ada.bot.say('/nonesuch');
  await eventually(() => expect(ada.linesFrom('').join()).toContain('nonesuch'));
  bob.bot.say('over');
  await eventually(() => expect(bob.linesFrom('Bob')).toEqual(['over']));

  expect(bob.linesFrom('Ada').slice(0, 150)).toEqual(lines.slice(0, 150));
  expect(ada.linesFrom('').filter((text) => text.includes('too fast'))).toHaveLength(1);
  expect(await metric(server, 'refusals_total{code="line_dropped"}')).toBe(600 - bob.linesFrom('Ada').length);
});

test('a full burst of commands is answered in order', async () => {
  const { bot, linesFrom } = await joinListening('Cy');
  const names = Array.from({ length: clientMessages.command.rate.burst }, (_, i) => `nonesuch${i}`);
  for (const name of names) bot.say(`/${name}`);
  await eventually(() => expect(linesFrom('').flatMap((text) => text.match(/nonesuch\d+/) ?? [])).toEqual(names));
});

type Raw = Awaited<ReturnType<typeof openRaw>>;
const times = (count: number, act: (raw: Raw) => void) => (raw: Raw) => Array.from({ length: count }, () => act(raw));

test.each<[string, string | number, (raw: Raw) => unknown]>([
  ['a frame that is too large', 1009, ({ socket }) => socket.send(Buffer.alloc(CLIENT_FRAME_BYTES_MAX + 1))],
  [
    'deep nesting',
    'malformed',
    ({ socket }) => socket.send(Buffer.from([0x91, 0x93, 6, 0, ...Array(7).fill(0x91), 0])),
  ],
  ['a text frame', 'malformed', ({ socket }) => socket.send('hello')],
  ['endless empty fragments', 1008, times(100, ({ socket }) => socket.send(Buffer.alloc(0), { fin: false }))],
  ['a flood of messages', 'flooding', times(1000, ({ send }) => send({ type: 'ping', nonce: 1 }))],
  ['a flood of pongs', 'flooding', times(30_000, ({ socket }) => socket.pong())],
  ['a flood of bytes', 'flooding', times(2000, ({ send }) => send({ type: 'command', text: '語'.repeat(500) }))],
])('%s ends the connection with %s', async (_what, code, misbehave) => {
  const raw = await openRaw(server);
  expect(await raw.hello()).toBe('welcome');
  misbehave(raw);
  expect(await raw.ended).toBe(code);
});

test('sockets that never finish a handshake are closed, and a player who did stays', async () => {
  const { bot, linesFrom } = await joinListening('Di');
  const silent = await openTcp(server);
  const halfHeaders = await openTcp(server, 'GET /socket HTTP/1.1\r\nHost: localhost\r\n');
  const noHello = await openRaw(server);
  expect(await noHello.ended).toBe('timed_out');
  await Promise.all([silent.ended, halfHeaders.ended]);
  bot.say('still here');
  await eventually(() => expect(linesFrom('Di')).toEqual(['still here']));
});

test('SIGTERM ends the server cleanly while clients are stalled', async () => {
  const own = await startOpenServer();
  const [deaf, broken] = [await openRaw(own), await openRaw(own)];
  await deaf.hello('Deaf');
  await broken.hello('Broken');
  deaf.socket.pause();
  broken.socket.pause();
  broken.socket.send(Buffer.alloc(CLIENT_FRAME_BYTES_MAX + 1));
  await openTcp(own, 'GET / HTTP/1.1\r\n');
  await eventually(() => expect(own.logs()).toContain('frame_too_large'));
  // Past its own deadline of under five seconds, the server exits with 1.
  expect(await own.stop()).toBe(0);
});
