import { appendFile, cp } from 'node:fs/promises';
import { join } from 'node:path';
import { connect } from 'portalspace/client';
import { expect, onTestFinished, test } from 'vitest';
import { FIXTURE, scratchFolder } from '../support/fixture.ts';
import { startServer } from '../support/server.ts';

test('a bot walks on when its server comes back with a new revision of the same world', async () => {
  const [dats, data] = [await scratchFolder('dats'), await scratchFolder('data')];
  await cp(FIXTURE, dats, { recursive: true });
  const args = ['--public', '--spawn', '32543,34655'];
  const first = await startServer({ dats, data, args });
  const bot = await connect(first.url, { name: 'Ada', reconnect: true });
  onTestFinished(() => bot.close());
  const closings: unknown[] = [];
  bot.on('closed', (reason) => closings.push(reason));
  await first.stop();
  await appendFile(join(dats, 'client_cell_1.dat'), new Uint8Array(1024));
  const second = await startServer({ dats, data, args: [...args, '--port', new URL(first.url).port] });
  onTestFinished(() => second.stop());
  await expect.poll(async () => closings.length > 0 || (await second.status()).players, { timeout: 20_000 }).toBe(1);
  const { y } = bot.me.position;
  bot.setInput({ forward: 1, heading: 180 });
  await expect.poll(() => bot.me.position.y, { timeout: 20_000 }).toBeLessThan(y - 3);
  expect(closings).toEqual([]);
});
