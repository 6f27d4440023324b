import websocket from '@fastify/websocket';
import { networkOf } from '@portalspace/accounts';
import {
  Allowance,
  Capacity,
  CAPACITY_REFUSALS,
  ClientSocket,
  type Greeter,
  isOwnOrigin,
  type Traffic,
  type WriteScheduler,
} from '@portalspace/edge';
import { CLIENT_FRAME_BYTES_MAX, SOCKET_PATH } from '@portalspace/protocol';
import type { FastifyInstance } from 'fastify';
import { sourceOf } from '../accounts/routes.ts';
import type { Settings } from './settings.ts';

/** Well inside the 60 s after which common proxies close an idle link. */
const HEARTBEAT_MS = 15_000;
const SILENT_BEATS_MAX = 3;

const SOCKET_OPTIONS = {
  maxPayload: CLIENT_FRAME_BYTES_MAX,
  // Empty fragments would otherwise cost us work that no limit on bytes sees.
  maxFragments: 64,
  perMessageDeflate: false,
  // A client that does not answer our close frame is cut off after this many milliseconds, so none holds up a shutdown.
  closeTimeout: 1000,
};

const FOREIGN_PAGE =
  'A page from another origin may not connect. If that page is this server, give its address as --url.';

export interface SocketParts {
  settings: Settings;
  traffic: Traffic;
  writes: WriteScheduler;
}

export async function registerSocketRoute(
  app: FastifyInstance,
  { settings, traffic, writes }: SocketParts,
  greet: Greeter,
): Promise<void> {
  const capacity = new Capacity(settings);
  const clients = new Set<ClientSocket>();
  const heartbeat = setInterval(() => clients.forEach((client) => client.beat(SILENT_BEATS_MAX)), HEARTBEAT_MS).unref();

  await app.register(websocket, {
    options: SOCKET_OPTIONS,
    // The default would destroy the socket before ws has sent the close frame that says why.
    errorHandler: (_error, socket) => socket.close(1011),
    preClose(done) {
      clearInterval(heartbeat);
      for (const client of clients) client.close('shutting_down', 'The server is stopping.');
      done();
    },
  });

  app.addHook('onRequest', (request, reply, proceed) => {
    if (!request.ws) return proceed();
    // The plugin would otherwise complete an upgrade on any route.
    if (request.routeOptions.url !== `/${SOCKET_PATH}`) return void reply.code(404).send('There is no socket here.');
    if (isOwnOrigin(request.headers.origin, request.host, settings.url)) return proceed();
    traffic.refuse('foreign_origin', networkOf(request.ip), FOREIGN_PAGE);
    void reply.code(403).send(FOREIGN_PAGE);
  });

  app.get(`/${SOCKET_PATH}`, { websocket: true }, (socket, request) => {
    const source = sourceOf(request);
    const nowMs = performance.now();
    const slot = capacity.claim(source.address, nowMs);
    const allowance = new Allowance(nowMs, slot.ok ? slot.value.chat : undefined);
    const writer = writes.createWriter(request.socket, () => socket.readyState === socket.OPEN);
    const client = new ClientSocket(socket, { writer, source, allowance, traffic, greet });
    if (!slot.ok) return client.close(slot.code, CAPACITY_REFUSALS[slot.code]);
    traffic.connections = clients.add(client).size;
    socket.on('close', () => {
      slot.value.release();
      clients.delete(client);
      traffic.connections = clients.size;
    });
  });
}
