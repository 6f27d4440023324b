import websocket from '@fastify/websocket';
import { networkOf } from '@portalspace/accounts';
import type { Logger } from '@portalspace/common';
import { builtFile } from '@portalspace/common/node';
import {
  Capacity,
  CAPACITY_REFUSALS,
  Client,
  Edges,
  type Greeter,
  HEARTBEAT_MS,
  isOwnOrigin,
  SOCKET_OPTIONS,
  type Traffic,
  type WriteScheduler,
} from '@portalspace/edge';
import { SOCKET_PATH } from '@portalspace/protocol';
import type { FastifyInstance } from 'fastify';
import { sourceOf } from '../accounts/routes.ts';
import type { Settings } from './settings.ts';

const FOREIGN_PAGE =
  'A page from another origin may not connect. If that page is this server, give its address as --url.';

export interface SocketParts {
  settings: Settings;
  traffic: Traffic;
  writes: WriteScheduler;
  log: Logger;
}

export async function registerSocketRoute(
  app: FastifyInstance,
  { settings, traffic, writes, log }: SocketParts,
  greet: Greeter,
): Promise<void> {
  const capacity = new Capacity(settings);
  const clients = new Set<Client>();
  const script = builtFile('edge-process.js');
  const edges = new Edges({ count: settings.edges, script, traffic, log });
  app.addHook('onClose', () => edges.close());
  const heartbeat = setInterval(() => clients.forEach((client) => client.beat()), HEARTBEAT_MS).unref();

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
    const slot = capacity.claim(source.address, performance.now());
    const client = new Client(socket, {
      stream: request.socket,
      writes,
      source,
      traffic,
      greet,
      chat: slot.ok ? slot.value.chat : undefined,
      onWelcome: () => edges.add(client),
      onGone() {
        if (slot.ok) slot.value.release();
        edges.delete(client);
        clients.delete(client);
        traffic.connections = clients.size;
      },
    });
    if (slot.ok) traffic.connections = clients.add(client).size;
    else client.close(slot.code, CAPACITY_REFUSALS[slot.code]);
  });
}
