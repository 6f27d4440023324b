import websocket from '@fastify/websocket';
import { CLIENT_FRAME_BYTES_MAX, SOCKET_PATH } from '@portalspace/protocol';
import type { FastifyInstance } from 'fastify';
import { ClientSocket, type Greeter } from './client-socket.ts';

/** Well inside the 60 s after which common proxies close an idle link. */
const HEARTBEAT_MS = 15_000;
const SILENT_BEATS_MAX = 3;
/** Twice what one process can carry at 30 Hz. */
const CONNECTIONS_MAX = 2000;

export async function registerSocketRoute(app: FastifyInstance, greet: Greeter): Promise<void> {
  const clients = new Set<ClientSocket>();
  const heartbeat = setInterval(() => clients.forEach((client) => client.beat(SILENT_BEATS_MAX)), HEARTBEAT_MS).unref();

  await app.register(websocket, {
    options: { maxPayload: CLIENT_FRAME_BYTES_MAX, perMessageDeflate: false },
    // The default would destroy the socket before ws has sent the close frame that says why.
    errorHandler: (_error, socket) => socket.close(1011),
    preClose(done) {
      clearInterval(heartbeat);
      for (const client of clients) client.close('shutting_down', 'The server is stopping.');
      done();
    },
  });

  app.get(`/${SOCKET_PATH}`, { websocket: true }, (socket) => {
    const client = new ClientSocket(socket, greet);
    if (clients.size >= CONNECTIONS_MAX) return client.close('server_full', 'The server is full. Try again later.');
    clients.add(client);
    socket.on('close', () => clients.delete(client));
  });
}
