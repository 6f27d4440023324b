import { STATUS_CODES } from 'node:http';
import type { Server, Socket } from 'node:net';
import { networkOf } from '@portalspace/accounts';
import { connectionsAllowedFrom, OpenCounts, type Traffic } from '@portalspace/edge';
import { fastify, type FastifyBaseLogger, type FastifyError, type FastifyInstance, type FastifyRequest } from 'fastify';
import { markBrowsers } from '../accounts/browsers.ts';
import { forwardingOf } from '../forward/parcels.ts';
import type { Settings } from './settings.ts';
import { WITHOUT_SCHEMAS } from './without-schemas.ts';

/** For a whole request to arrive, from the moment that its connection opens. */
export const REQUEST_WAIT_MS = 10_000;
/** For a client that has stopped reading a reply. Longer than our own client waits for one. */
const IDLE_MS_MAX = 100_000;
export const BODY_BYTES_MAX = 16 * 1024;
/** A browser opens six for assets beside its WebSocket. */
const TCP_PER_CONNECTION = 8;
const TCP_SPARE = 64;

const SECURITY_HEADERS = {
  'content-security-policy': [
    "default-src 'self'",
    // regl compiles its draw commands with `Function`.
    "script-src 'self' 'unsafe-eval'",
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data: blob:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'self'",
  ].join('; '),
  // The page's address may hold an invite.
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
};

/** Bounds the sockets that have not yet said what they want. Behind a proxy every one is the proxy's. */
function limitTcp(server: Server, settings: Settings, traffic: Traffic): void {
  const open = new OpenCounts();
  const refuse = (address: string): void => traffic.refuse('too_many_sockets', address, 'Too many open sockets.');
  server.maxConnections = settings.maxConnections * TCP_PER_CONNECTION + TCP_SPARE;
  server.on('drop', (peer) => refuse(networkOf(peer?.remoteAddress)));
  if (settings.trustProxy) return;
  server.on('connection', (socket: Socket) => {
    const address = networkOf(socket.remoteAddress);
    if (open.of(address) >= connectionsAllowedFrom(address, settings) * TCP_PER_CONNECTION + TCP_SPARE) {
      refuse(address);
      socket.destroy();
      return;
    }
    open.add(address, 1);
    socket.once('close', () => open.add(address, -1));
  });
}

/** A query may hold an invite or a sign-in code. */
const pathOf = ({ url }: FastifyRequest): string => url.split('?', 1)[0].slice(0, 200);

function reportErrors(app: FastifyInstance): void {
  app.setNotFoundHandler((_request, reply) => reply.code(404).send('There is nothing at this address.'));
  app.setErrorHandler((error: FastifyError, request, reply) => {
    const status = error.statusCode ?? 500;
    if (status < 500) return reply.code(status).send(error);
    request.log.error({ err: error, path: pathOf(request) }, 'A request failed');
    return reply.code(500).send("Something went wrong on the server. The host's log has the details.");
  });
}

function countReplies(app: FastifyInstance, traffic: Traffic): void {
  app.addHook('onResponse', (request, reply, done) => {
    // The node that has the client's connection counts it.
    if (forwardingOf(request)) return done();
    const status = reply.statusCode;
    if (request.method !== 'HEAD') traffic.httpBytesSent += Number(reply.getHeader('content-length') ?? 0);
    // A refused upgrade is counted under its own code, and a failing health check refuses nobody.
    if (status >= 400 && status !== 404 && !request.ws && request.routeOptions.url !== '/healthz')
      traffic.refuse(`http_${status}`, networkOf(request.ip), `${STATUS_CODES[status]} at ${pathOf(request)}`);
    done();
  });
}

function warnOfUntrustedProxy(app: FastifyInstance): void {
  let warned = false;
  app.addHook('onRequest', (request, _reply, done) => {
    if (!warned && 'x-forwarded-for' in request.headers && (request.ips?.length ?? 1) === 1) {
      warned = true;
      request.log.warn(
        { address: request.ip },
        'X-Forwarded-For was ignored. If that address is your proxy, give it as --trust-proxy, or all players count as one address.',
      );
    }
    done();
  });
}

/** An HTTP server with the limits and headers that hold for every route, and no routes yet. */
export function createGuardedApp(settings: Settings, traffic: Traffic, log: FastifyBaseLogger): FastifyInstance {
  const serializers = { req: (request: FastifyRequest) => ({ method: request.method, path: pathOf(request) }) };
  const app = fastify({
    loggerInstance: log.child({}, { level: settings.logLevel === 'error' ? 'error' : 'warn', serializers }),
    forceCloseConnections: true,
    ...WITHOUT_SCHEMAS,
    trustProxy: settings.trustProxy ?? false,
    bodyLimit: BODY_BYTES_MAX,
    requestTimeout: REQUEST_WAIT_MS,
    connectionTimeout: IDLE_MS_MAX,
    http: { headersTimeout: REQUEST_WAIT_MS, requestTimeout: REQUEST_WAIT_MS, connectionsCheckingInterval: 1000 },
  });
  app.addHook('onRequest', (_request, reply, done) => {
    void reply.headers(SECURITY_HEADERS);
    done();
  });
  markBrowsers(app);
  limitTcp(app.server, settings, traffic);
  reportErrors(app);
  countReplies(app, traffic);
  warnOfUntrustedProxy(app);
  return app;
}
