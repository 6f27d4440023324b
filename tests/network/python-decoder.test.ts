import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { Replica } from '@portalspace/client';
import { GAITS } from '@portalspace/mover';
import { clientFrames, PROTOCOL_VERSION, serverFrames } from '@portalspace/protocol';
import { connect } from 'portalspace/client';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { FIXTURE } from '../support/fixture.ts';
import { startServer } from '../support/server.ts';

const inProtocol = (path: string) => fileURLToPath(new URL(`../../protocol/${path}`, import.meta.url));
const vectors = (name: string) => JSON.parse(readFileSync(inProtocol(`vectors/${name}.json`), 'utf8'));
const eventually = <T>(read: () => T) => expect.poll(read, { timeout: 60_000 });
const python = ['python3', 'python'].find((name) =>
  spawnSync(name, ['--version'], { encoding: 'utf8' }).stdout?.startsWith('Python 3'),
);

function runDecoder(mode: string, frames: { hex: string }[]) {
  const input = frames.map(({ hex }) => hex).join('\n');
  return spawnSync(python!, ['-I', inProtocol('python/decode.py'), mode], { input, encoding: 'utf8' });
}

function decode(mode: string, frames: { hex: string }[]) {
  const { stdout, stderr } = runDecoder(mode, frames);
  expect(stderr).toBe('');
  return stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

beforeEach(({ skip }) => skip(!python, 'Python 3 is not installed'));

test.each(['client', 'server'])("the Python decoder reads the %s's golden messages", (side) => {
  const frames = vectors('messages').filter(({ from }) => from === side);
  expect(decode(side, frames)).toEqual(frames.map(({ messages }) => ({ messages })));
});

test.each(['stream', 'far-stream'])('the Python decoder reads the golden %s', (name) => {
  const frames = vectors(name);
  expect(decode('session', frames)).toEqual(
    frames.map(({ tick, entities }) => ({ tick, entities, ack: expect.any(Number) })),
  );
});

test('the Python decoder names a frame that is cut short', () => {
  const [first, second] = vectors('stream');
  expect(runDecoder('session', [first, { hex: second.hex.slice(0, -2) }])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('line 2: the frame ends early'),
  });
});

/** A spectator that keeps each frame, and what our own client makes of it. */
function capture(url: string, invite: string | undefined) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}/socket`);
  onTestFinished(() => socket.terminate());
  const send = (message: Parameters<typeof clientFrames.encode>[0][0]) => socket.send(clientFrames.encode([message]));
  const replica = new Replica({ predict: false });
  replica.viewTickAt = () => replica.latestTick; // no interpolation delay
  const frames: { hex: string; tick: number; entities: Record<number, number[]> }[] = [];
  socket.on('open', () =>
    send({ type: 'hello', version: PROTOCOL_VERSION, name: undefined, invite, token: undefined }),
  );
  socket.on('message', (bytes: Buffer) => {
    const decoded = serverFrames.decode(bytes);
    for (const message of decoded.ok ? decoded.messages : []) replica.receive(message, 0);
    replica.show(0);
    const entities = [...replica.entities].map(([id, { position, heading, gait }]) => [
      id,
      [
        ...[position.x, position.y, position.z].map((meters) => meters * 64),
        (heading * 256) / 360,
        GAITS.indexOf(gait),
      ],
    ]);
    frames.push({ hex: bytes.toString('hex'), tick: replica.latestTick, entities: Object.fromEntries(entities) });
    if (replica.streaming) send({ type: 'seen', seenTick: replica.latestTick });
  });
  return { frames, send };
}

test("the Python decoder agrees with our client on a live server's frames", async () => {
  const server = await startServer({ dats: FIXTURE, args: ['--bare'] });
  onTestFinished(() => server.stop().then(() => {}));
  const [ada, bob] = await Promise.all(
    ['Ada', 'Bob'].map((name) => connect(server.url, { name, invite: server.invite })),
  );
  for (const bot of [ada, bob]) onTestFinished(() => bot.close());
  const { frames, send } = capture(server.url, server.invite);
  async function watch(count: number) {
    const until = frames.length + count;
    await eventually(() => frames.length).toBeGreaterThan(until);
  }

  ada.setInput({ forward: 1, heading: 90, run: true });
  bob.setInput({ forward: -1, heading: 350, jump: true });
  await watch(45);
  ada.setInput({ forward: 1, heading: 265 });
  send({ type: 'view', ...bob.me.position, x: bob.me.position.x - 100 }); // puts both in the far tier
  await watch(60);
  await bob.close();
  await watch(30);

  // Between its updates our client extrapolates the far tier, so they are compared on the ticks that update both.
  const decoded = decode('session', frames);
  const compared = frames.filter(({ tick, entities }, i) => {
    if (decoded[i].tick === null || tick % 3 !== 0) return false;
    const theirs = Object.entries<number[]>(decoded[i].entities).map(([id, state]) => [
      id,
      state.slice(0, 5).map((value) => expect.closeTo(value, 3)),
    ]);
    expect({ tick, entities }).toEqual({ tick: decoded[i].tick, entities: Object.fromEntries(theirs) });
    return true;
  });
  expect(new Set(compared.map(({ entities }) => String(entities[ada.me.id]))).size).toBeGreaterThan(10);
  expect(Object.keys(decoded.at(-1).entities)).toEqual([String(ada.me.id)]);
});
