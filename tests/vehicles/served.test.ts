import { join } from 'node:path';
import { connect } from 'portalspace/client';
import { expect, test, vi } from 'vitest';
import { runCli } from '../support/cli.ts';
import { garage } from './garage.ts';

const until = (condition: () => unknown) => vi.waitUntil(condition, { timeout: 30_000 });

test('a bot drives and works a fork, and the recording replays to the same hashes', async () => {
  const game = await garage();
  const file = join(game.folder, 'drive.rec');
  const server = await game.serve('--record', file);
  const [ada, bob] = await Promise.all(['Ada', 'Bob'].map((name) => connect(server.link, { name })));
  ada.say('/drive car');
  bob.say('/drive forklift');
  await until(() => ada.me.ride && bob.me.ride);
  ada.setInput({ forward: 1, strafe: -0.2 });
  bob.setInput({ lift: 1 });
  const crate = () => [...bob.entities.values()].find(({ model }) => model === 'bundled:crate')!;
  await until(() => ada.me.position.y > 10 && crate().position.z > 1);
  await Promise.all([ada.close(), bob.close()]);
  await server.stop();
  expect(await runCli(['replay', file])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('every state hash matches'),
  });
});

test('a driver who travels to another world arrives on foot, and frees the seat', async () => {
  const server = await (await garage('lobby: { type: flat }\n  field: { type: flat }')).serve();
  const [ada, bob] = await Promise.all(['Ada', 'Bob'].map((name) => connect(server.link, { name })));
  ada.say('/drive car');
  await until(() => ada.me.ride);
  ada.say('/go field');
  await until(() => ada.world === 'field' && ada.me);
  bob.say('/drive car');
  await until(() => bob.me.ride);
  expect([ada.me.ride, bob.me.ride!.seat]).toEqual([undefined, 0]);
  await Promise.all([ada.close(), bob.close()]);
});
