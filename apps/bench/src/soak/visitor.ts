import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { LoadBot } from '@portalspace/client';
import {
  CLIENT_FRAME_BYTES_MAX,
  type ClientMessage,
  clientFrames,
  PROTOCOL_VERSION,
  serverFrames,
  SOCKET_PATH,
  TICKS_PER_SECOND,
} from '@portalspace/protocol';
import { WebSocket } from 'ws';

export interface Town {
  url: string;
  random: () => number;
  /** Called on each of the bots' ticks. */
  steps: Set<() => void>;
  /** How many visits ended in each way. */
  endings: Record<string, number>;
  /** What the server did to visitors that had done nothing wrong. */
  faults: string[];
  over: AbortSignal;
}

interface Visit {
  socket: WebSocket;
  send(message: ClientMessage): void;
  /** Between two numbers of seconds, or until the soak is over. */
  wait(min: number, max: number): Promise<void>;
  stopWalking(): void;
  random: () => number;
}

const repeat = (count: number, act: () => void): void => Array.from({ length: count }).forEach(act);

/** The ways in which a visit ends. Whatever is left of the socket afterwards is dropped without a word. */
const ENDINGS: Record<string, (visit: Visit) => unknown> = {
  leave: ({ socket }) => socket.close(1000),
  vanish: ({ socket }) => socket.terminate(),
  'stop reading': ({ socket, wait }) => (socket.pause(), wait(5, 20)),
  freeze: (visit) => (visit.stopWalking(), visit.socket.pause(), visit.wait(10, 70)),
  garbage: ({ socket, random }) => socket.send(Uint8Array.from({ length: 200 }, () => random() * 256)),
  oversize: ({ socket }) => socket.send(Buffer.alloc(2 * CLIENT_FRAME_BYTES_MAX)),
  'flood messages': ({ send }) => repeat(1000, () => send({ type: 'ping', nonce: 0 })),
  'flood chat': ({ send }) => repeat(300, () => send({ type: 'command', text: 'spam' })),
};
const SHARE = { leaving: 0.5, neverGreeting: 0.05, newcomer: 0.3 };

/** Plays one visit, and resolves with the token for the next. */
async function visit(
  town: Town,
  address: string,
  name: string,
  token: string | undefined,
): Promise<string | undefined> {
  const { random, over } = town;
  const wait: Visit['wait'] = (min, max) =>
    sleep(1000 * (min + random() * (max - min)), undefined, { signal: over }).catch(() => {});
  const socket = new WebSocket(town.url + SOCKET_PATH, { headers: { 'x-forwarded-for': address } });
  const send: Visit['send'] = (message) => socket.send(clientFrames.encode([message]));
  const bot = new LoadBot();
  let nextToken = token;
  let goodbye = 'dropped';
  socket.on('error', () => {});
  socket.on('message', (data: Buffer) => {
    const decoded = serverFrames.decode(data);
    if (!decoded.ok) throw new Error(decoded.message);
    bot.receive(decoded.messages);
    for (const message of decoded.messages) {
      if (message.type === 'welcome') nextToken = message.token;
      if (message.type === 'goodbye') goodbye = message.code;
    }
  });
  function step(): void {
    if (!bot.position) return;
    if (random() < 1 / (3 * TICKS_PER_SECOND)) bot.inputs.set({ forward: 1, heading: 360 * random(), run: true });
    if (random() < 1 / (60 * TICKS_PER_SECOND)) send({ type: 'command', text: 'Fine weather.' });
    send(bot.step());
  }

  await once(socket, 'open');
  let ending = 'never say hello';
  if (random() < SHARE.neverGreeting) await wait(11, 13);
  else {
    send({ type: 'hello', version: PROTOCOL_VERSION, name, token } as ClientMessage);
    town.steps.add(step);
    await wait(5, 40);
    if (socket.readyState !== WebSocket.OPEN) town.faults.push(goodbye);
    else if (!bot.position && !over.aborted) town.faults.push('never arrived');
    const names = Object.keys(ENDINGS);
    ending = over.aborted || random() < SHARE.leaving ? 'leave' : names[Math.floor(random() * names.length)];
    await ENDINGS[ending]({ socket, send, wait, random, stopWalking: () => town.steps.delete(step) });
    town.steps.delete(step);
    await wait(0.5, 1);
  }
  socket.terminate();
  town.endings[ending] = (town.endings[ending] ?? 0) + 1;
  return nextToken;
}

/** One bot: visit after visit until the soak is over, as the same player or as a new one from a new address. */
export async function runVisitor(town: Town, number: number): Promise<void> {
  let token: string | undefined;
  for (let visits = 0, life = 0; !town.over.aborted; visits++) {
    if (town.random() < SHARE.newcomer) [token, life] = [undefined, visits];
    // Only a header's value, from the range that is set aside for documentation.
    const address = `2001:db8:${number}:${life % 10_000}::1`;
    token = await visit(town, address, `bot-${number}-${life}`, token);
  }
}
