// The least that any server on ws can cost: one small message in and one ready-made message out, per client and tick.
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { WebSocketServer } from 'ws';
import { Meter } from './meter.ts';

const meter = new Meter();
const message = Buffer.alloc(256, 7);
const server = new WebSocketServer({ host: '127.0.0.1', port: 0, perMessageDeflate: false });
server.on('connection', (socket) => socket.on('error', () => socket.terminate()));
await once(server, 'listening');
await meter.announce({ port: (server.address() as AddressInfo).port });
meter.start();

let dueMs = performance.now();
function tick(): void {
  meter.tick();
  for (const client of server.clients) client.send(message);
  dueMs = Math.max(dueMs + 1000 / 30, performance.now());
  setTimeout(tick, dueMs - performance.now());
}
tick();
