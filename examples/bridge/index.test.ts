import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { createTestWorld } from 'portalspace/testing';
import bridge from './index.ts';

await test('chat is filtered and bridged, and the world goes on while the service hangs', async (t) => {
  const service = createServer().listen(0, '127.0.0.1');
  await once(service, 'listening');
  const webhook = `http://127.0.0.1:${(service.address() as AddressInfo).port}`;
  const world = await createTestWorld({ plugins: [bridge], settings: { bridge: { webhook } } });
  t.after(() => world.close().then(() => service.close()));

  const ada = await world.join('Ada');
  ada.say('You Drudge!');
  const [called] = await Promise.all([once(service, 'request'), world.tick(31)]);
  const [request, response] = called as [IncomingMessage, ServerResponse];
  assert.equal(await text(request), '[{"from":"Ada","text":"You ******!"}]');

  ada.say('Still here');
  await world.tick(30);
  assert.deepEqual(ada.messages, ['You ******!', 'Still here']);

  response.end('Manners, please.');
  await world.until(() => ada.messages.includes('[bridge] Manners, please.'));
});
