// Damages real frames at random. `npm run fuzz` does the same for much longer; FUZZ_SEED picks another sequence.
import {
  accepts,
  CLIENT_FRAME_BYTES_MAX,
  type ClientMessage,
  clientFrames,
  clientMessages,
  eventMessage,
  PROTOCOL_VERSION,
  serverFrames,
} from '@portalspace/protocol';
import { expect, test } from 'vitest';
import { createDice, FUZZ_SCALE, FUZZ_SEED, FUZZ_TIMEOUT_MS } from '../support/fuzz.ts';
import { openRaw, useServer } from './support.ts';

const server = useServer();
const options = { timeout: FUZZ_TIMEOUT_MS };

const AFTER_HELLO: ClientMessage[] = [
  { type: 'input', sequence: 70_000, forward: 100, strafe: -50, heading: 9000, buttons: 3, seenTick: 300, delay: 9 },
  { type: 'command', text: '/tell Ada 語 <b>hello</b>' },
  { type: 'seen', seenTick: 4_000_000_000 },
  { type: 'view', x: 32_532.5, y: -0.25, z: 94, cell: 0xa9b40019 },
  { type: 'away', away: true },
  { type: 'ping', nonce: 7 },
];
const hello = { type: 'hello', version: PROTOCOL_VERSION, name: 'Ada', invite: 'code' } as ClientMessage;
const CLIENT_SAMPLES = [[hello], AFTER_HELLO, ...AFTER_HELLO.map((message) => [message])].map((messages) =>
  Buffer.from(clientFrames.encode(messages)),
);
const SERVER_SAMPLE = Buffer.from(
  serverFrames.encode([
    { type: 'snapshot', tick: 5, ack: 6, bits: new Uint8Array(40) },
    eventMessage('chat', { from: 'Ada', text: 'hello' }),
    { type: 'goodbye', code: 'replaced', message: 'Gone.' },
  ]),
);

/** Huge declared lengths, extension types, the unused type byte, NaN, 64-bit integers, `__proto__` and deep nesting. */
const AWKWARD = [
  ...'ddffffffff dfffffffff dbffffffff c6ffffffff dcffff c1 d47200 d6ff00000000 c70342ffffff'.split(' '),
  ...'cb7ff8000000000000 ca7f800000 cfffffffffffffffff d38000000000000000 81a95f5f70726f746f5f5f80 818000'.split(' '),
  '91'.repeat(3000),
].map((hex) => Buffer.from(hex, 'hex'));

function createMutator(samples: Buffer[]) {
  const { below, pick } = createDice();
  const noise = (length: number) => Buffer.from(Array.from({ length }, () => below(256)));
  const splice = (bytes: Buffer, part: Buffer, at = below(bytes.length + 1)) =>
    Buffer.concat([bytes.subarray(0, at), part, bytes.subarray(at + below(3))]);
  const ways: ((bytes: Buffer) => Buffer)[] = [
    (bytes) => bytes.subarray(0, below(bytes.length)),
    (bytes, at = below(bytes.length)) =>
      Buffer.from(bytes.map((byte, i) => (i === at ? byte ^ (1 << below(8)) : byte))),
    (bytes) => splice(bytes, pick(AWKWARD)),
    (bytes) => splice(bytes, pick(samples)),
    (bytes) => splice(bytes, noise(1 + below(4))),
    () => noise(below(64)),
  ];
  return () => {
    let bytes = pick(samples);
    for (let hits = 1 + below(2); hits > 0; hits--) bytes = pick(ways)(bytes);
    return bytes.subarray(0, CLIENT_FRAME_BYTES_MAX);
  };
}

/** Values and characters in what was decoded. Each takes at least a byte of the frame, so this bounds what is allocated. */
function weigh(value: unknown): number {
  if (typeof value === 'string' || value instanceof Uint8Array) return value.length;
  if (typeof value !== 'object' || value === null) return value === undefined ? 0 : 1;
  return Object.entries(value).reduce((sum, [key, item]) => sum + (key === 'type' ? 0 : weigh(item)), 0);
}

const isValid = (message: ClientMessage) =>
  Object.entries(clientMessages[message.type].fields).every(([name, field]) => accepts(field, message[name]));

test(`a damaged frame is refused, or holds valid messages no larger than itself (seed ${FUZZ_SEED})`, options, () => {
  const [fromClient, fromServer] = [createMutator(CLIENT_SAMPLES), createMutator([SERVER_SAMPLE])];
  const outcomes = new Set<string>();
  for (let round = 0; round < 20_000 * FUZZ_SCALE; round++) {
    const [up, down] = [fromClient(), fromServer()];
    const [sent, received] = [clientFrames.decode(up), serverFrames.decode(down)];
    outcomes.add(sent.ok ? 'ok' : sent.code);
    if (sent.ok && (!sent.messages.every(isValid) || weigh(sent.messages) > up.length)) expect.fail(up.toString('hex'));
    if (received.ok && weigh(received.messages) > down.length) expect.fail(down.toString('hex'));
  }
  expect([...outcomes].toSorted()).toEqual(['malformed', 'ok', 'wrong_version']);
  // The decoder keeps state between frames.
  expect(clientFrames.decode(CLIENT_SAMPLES[1])).toEqual({ ok: true, messages: AFTER_HELLO });
});

test(
  `a server that is sent damaged frames drops the sender and nothing else (seed ${FUZZ_SEED})`,
  options,
  async () => {
    const mutate = createMutator(CLIENT_SAMPLES.slice(1));
    for (let round = 0; round < 20 * FUZZ_SCALE; round++) {
      const raw = await openRaw(server);
      expect(await raw.hello(round % 4 === 0 ? undefined : `Fuzz ${round}`)).toBe('welcome');
      // Those that pass the decoder go first, so that their odd values reach the world.
      const frames = Array.from({ length: 300 }, mutate);
      for (const frame of frames.filter((each) => clientFrames.decode(each).ok)) raw.socket.send(frame);
      raw.socket.send(frames.find((each) => !clientFrames.decode(each).ok)!);
      expect(['malformed', 'wrong_version', 'flooding']).toContain(await raw.ended);
    }
    expect(await (await openRaw(server)).hello('Ada')).toBe('welcome');
    expect(server.logs()).not.toContain('"level":"error"');
  },
);
