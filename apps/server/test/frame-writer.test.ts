import { Writable } from 'node:stream';
import { WriteScheduler } from '@portalspace/edge';
import { expect, test } from 'vitest';

function createRig() {
  let nowMs = 0;
  const scheduler = new WriteScheduler(() => nowMs);
  const clients = [0, 1].map(() => {
    const writes: number[][] = [];
    const write = (bytes, _encoding, done) => done(void writes.push([...bytes].filter((_, at) => at % 3 === 2)));
    return { writes, writer: scheduler.createWriter(new Writable({ write }), () => true) };
  });
  /** Runs a tick for each byte, and returns each client's writes. */
  function run(tookMs: number, bytes: (number | undefined)[]) {
    for (const byte of bytes)
      scheduler.during(() => {
        if (byte !== undefined) for (const { writer } of clients) writer.write(Uint8Array.of(byte));
        nowMs += tookMs;
      });
    return clients.map(({ writes }) => JSON.stringify(writes.splice(0)));
  }
  return { run, idle: (tookMs: number) => run(tookMs, Array.from({ length: 90 })) };
}

test('a busy server pairs frames, in order and by turns, and holds none for longer than a tick', () => {
  const { run, idle } = createRig();
  idle(20);
  expect(run(20, [1, 2, 3, 4, undefined])).toEqual(['[[1,2],[3,4]]', '[[1],[2,3],[4]]']);
});

test('a server with time to spare writes each frame in its own tick, also after one slow tick or a busy spell', () => {
  const { run, idle } = createRig();
  run(5000, [undefined]);
  expect(run(2, [1, 2])).toEqual(['[[1],[2]]', '[[1],[2]]']);
  idle(20);
  idle(2);
  expect(run(2, [1, 2])).toEqual(['[[1],[2]]', '[[1],[2]]']);
});
