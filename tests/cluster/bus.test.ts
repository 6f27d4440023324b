import { BrokerBus, Unanswered } from '@portalspace/cluster';
import { NatsBroker } from '@portalspace/cluster/nats';
import { Refusal } from '@portalspace/common';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { createDice, FUZZ_SEED } from '../support/fuzz.ts';
import { createMemoryCluster } from '../support/memory-cluster.ts';
import { hasNats, SERVICE_PASSWORD, startNats } from '../support/services.ts';

const patterned = (length: number) => Buffer.alloc(length, 'a pattern of 23 bytes. ');

function pair() {
  const cluster = createMemoryCluster('lobby', { packetBytesMax: 2000 });
  return { cluster, a: cluster.add('a').bus, b: cluster.add('b').bus };
}

function useFakeTimeouts() {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  return async (isDone: () => boolean) => {
    while (!isDone()) {
      await new Promise((resolve) => setImmediate(resolve));
      vi.advanceTimersByTime(50);
    }
  };
}

test(`what is sent arrives once and in order while a fifth of the packets are lost (seed ${FUZZ_SEED})`, async () => {
  const passTimeUntil = useFakeTimeouts();
  const { cluster, a, b } = pair();
  const { below } = createDice();
  cluster.loses = () => below(5) === 0;
  const sent = Array.from({ length: 100 }, (_, number) => ({ number, text: `\0\ud800${'x'.repeat(below(5000))}` }));
  const heard: unknown[] = [];
  let arrived: boolean[] | undefined;
  b.listen('note', (value) => heard.push(value));
  void Promise.all(sent.map((value) => a.send('b', 'note', value))).then((all) => (arrived = all));
  await passTimeUntil(() => arrived !== undefined);
  expect(heard).toEqual(sent);
  expect(arrived).not.toContain(false);
});

test('a published message that loses a piece is dropped whole, and the next arrives', async () => {
  const { cluster, a, b } = pair();
  const heard: string[] = [];
  b.listen<string>('note', (text) => heard.push(text));
  for (const lost of [0, 1, 2, 3]) {
    let count = 0;
    cluster.loses = () => count++ === lost;
    a.publish('note', String(lost).repeat(4000));
  }
  await vi.waitFor(() => expect(heard).toEqual(['3'.repeat(4000)]));
});

test('a request gets its answer, its refusal, or word that nobody will answer', async () => {
  const { cluster, a, b } = pair();
  b.answer<number>('double', (number) => (number < 0 ? Promise.reject(new Refusal('Too low.')) : 2 * number));
  b.answer('never', () => new Promise(() => {}));
  expect(await Promise.all([a.request('b', 'double', 4), b.request('b', 'double', 5)])).toEqual([8, 10]);
  await expect(a.request('b', 'double', -1)).rejects.toEqual(new Refusal('Too low.'));
  await expect(a.request('b', 'other', 1)).rejects.toThrow(Unanswered);
  await expect(a.request('b', 'never', 1, 10)).rejects.toThrow(Unanswered);
  const waiting = a.request('b', 'never', 1);
  cluster.kill('b');
  await expect(waiting).rejects.toThrow('left the cluster');
  expect(await a.send('b', 'note', 1)).toBe(false);
});

test('after a long outage both ends learn that their lane broke, and it works again', async () => {
  const passTimeUntil = useFakeTimeouts();
  const { cluster, a, b } = pair();
  const [breaks, heard]: string[][] = [[], []];
  for (const bus of [a, b]) bus.onBreak((node) => breaks.push(node));
  b.listen<string>('note', (text) => heard.push(text));
  await a.send('b', 'note', 'before');
  cluster.loses = () => true;
  const during = a.send('b', 'note', 'during');
  await passTimeUntil(() => breaks.length > 0);
  cluster.loses = () => false;
  expect([await during, await a.send('b', 'note', 'after')]).toEqual([false, true]);
  expect({ breaks, heard }).toEqual({ breaks: ['b', 'a'], heard: ['before', 'after'] });
});

describe.skipIf(!hasNats())('over NATS', () => {
  function open(url: string, node: string, prefix = 'game') {
    const lines: string[] = [];
    const write = (fields: object, message: string) => void lines.push(`${message} ${JSON.stringify(fields)}`);
    const log = { debug: write, info: write, warn: write, error: write };
    const broker = new NatsBroker({ urls: [url], prefix, node, log });
    onTestFinished(() => broker.close());
    return { lines, broker, bus: new BrokerBus(node, broker, log), opened: broker.open() };
  }

  test('a broker that is away at the start, or restarts, is reported and loses nothing that was sent', async () => {
    const nats = await startNats();
    onTestFinished(() => nats.close());
    await nats.stop();
    const [a, b, stranger] = [open(nats.url, 'a'), open(nats.url, 'b'), open(nats.url, 'b', 'another')];
    await vi.waitFor(() => expect(a.lines.join()).toContain(`NATS at 127.0.0.1:${nats.port} cannot be reached`));
    await nats.start();
    await Promise.all([a.opened, b.opened, stranger.opened]);
    const heard: Buffer[] = [];
    for (const { bus } of [b, stranger]) bus.listen<Buffer>('note', (bytes) => heard.push(bytes));
    const sent = [patterned(9_000_000), patterned(10), patterned(2_000_000)];
    const first = a.bus.send('b', 'note', sent[0]);
    await nats.stop();
    const rest = sent.slice(1).map((bytes) => a.bus.send('b', 'note', bytes));
    await nats.start();
    expect(await Promise.all([first, ...rest])).toEqual([true, true, true]);
    expect(heard.map((bytes, at) => bytes.equals(sent[at]))).toEqual([true, true, true]);
    expect(a.lines.filter((line) => line.includes('can be reached again'))).toHaveLength(2);
    expect(a.lines.join()).not.toContain(SERVICE_PASSWORD);
  });

  test('wrong credentials are refused, and not repeated', async () => {
    const nats = await startNats();
    onTestFinished(() => nats.close());
    const error = await open(nats.url.replace(SERVICE_PASSWORD, 'hunter2'), 'a').opened.catch((thrown) => thrown);
    expect(error).toBeInstanceOf(Refusal);
    expect(error.message).toMatch(/does not accept this node's credentials/);
    expect(error.message).not.toContain('hunter2');
    await open(nats.url.replace('swordfish-', 'swordfish%2D'), 'b').opened;
  });
});
