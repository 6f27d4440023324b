// In a cluster, a route's `config.at` says which node answers it. Without that, whichever was asked does.
import { Readable } from 'node:stream';
import { setTimeout as delay } from 'node:timers/promises';
import type { Admission, Community } from '@portalspace/accounts';
import { Unanswered } from '@portalspace/cluster';
import type { Game } from '@portalspace/runtime';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { credentialsOf } from '../accounts/routes.ts';
import { locateAsked } from '../serve/locate.ts';
import { answerForwarded } from './answering.ts';
import { deliver, parcelOf, readBody, relay } from './asking.ts';
import { createBorrower } from './borrowing.ts';
import type { ClusterNode } from './node.ts';
import { forwardingOf, unwrap } from './parcels.ts';
import type { Destination } from './destination.ts';

export interface ForwardingParts {
  node: ClusterNode;
  game: Game;
  community: Community;
  admission: Admission;
}

/** A world that is being handed on has its new owner sooner than this. One whose owner has died takes longer. */
const OWNER_WAIT_MS = 2000;
const RETRY_MS = 100;

const NO_SUCH_ROUTE = 'There is nothing at this address.';
const MOVING = 'This part of the server is moving to another node. Nothing was done. Try again in a few seconds.';
const UNANSWERED = 'The node that has this part of the server did not answer. Try again in a few seconds.';

const turnAway = (reply: FastifyReply, message: string): FastifyReply =>
  reply.code(503).headers({ 'retry-after': 2, 'cache-control': 'no-store' }).send({ code: 'moving', message });

/** A token, an invite or a role may be newer than this node's copy of the ledger. */
function mayBeNews(request: FastifyRequest, { community, admission }: ForwardingParts): boolean {
  const { at } = request.routeOptions.config;
  if (community.peers.isHome || at === 'home') return false;
  const credentials = credentialsOf(request);
  const { invite } = request.query as { invite?: unknown };
  if (typeof invite === 'string') credentials.invite = invite;
  if (!credentials.token && !credentials.invite) return false;
  if (credentials.token && (request.url.startsWith('/api/') || !community.accounts.byToken(credentials.token)))
    return true;
  return admission.check(credentials) !== undefined;
}

/** Call it before any route is added. */
export function registerForwarding(app: FastifyInstance, parts: ForwardingParts): void {
  const { node, game, community } = parts;
  const { bus, placement } = node;
  const borrow = createBorrower(parts);
  answerForwarded(app, node, game);

  async function destinationOf(request: FastifyRequest): Promise<Destination> {
    const { at = 'here' } = request.routeOptions.config;
    const found = typeof at === 'function' ? await at(request) : at;
    if (found !== 'world') return found;
    const asked = locateAsked(request, parts);
    if (asked) return asked;
    // An instance may have opened a moment ago.
    await community.peers.catchUp();
    return locateAsked(request, parts) ?? 'here';
  }

  /** Resolves with the body for this node's own route, or with nothing once the request has been answered. */
  async function route(request: FastifyRequest, reply: FastifyReply, payload: Readable): Promise<Readable | void> {
    let read: { body: Buffer | undefined } | undefined;
    for (const deadlineMs = performance.now() + OWNER_WAIT_MS; performance.now() < deadlineMs; await delay(RETRY_MS)) {
      const to = await destinationOf(request);
      if (to === 'anywhere') return (await borrow(request, reply)) ? undefined : payload;
      if (to === 'here' || (to === 'home' ? node.isHome() : game.get(to.id)))
        return read ? Readable.from(read.body ? [read.body] : [], { objectMode: false }) : payload;
      const owner = to === 'home' ? placement.home : node.span.locateWorld(to.id)?.node;
      if (owner === undefined || owner === placement.self || !bus.isConnected) continue;
      read ??= { body: await readBody(request, payload) };
      const address = to === 'home' ? { isForHome: true } : { world: to.id };
      const delivered = await deliver(bus, owner, { ...parcelOf(request, read.body), ...address });
      if (delivered) return void relay(reply, delivered);
    }
    void turnAway(reply, MOVING);
  }

  app.addHook('onRequest', (request, reply, proceed) => {
    unwrap(request);
    const forwarding = forwardingOf(request);
    // `inject` resolves the dots and backslashes of a path, which may lead to a route that this node must not answer.
    if (forwarding && forwarding.route !== request.routeOptions.url) return void reply.code(404).send(NO_SUCH_ROUTE);
    if (mayBeNews(request, parts)) void community.peers.catchUp().then(() => proceed());
    else proceed();
  });
  // After the guards, so that a stranger's body is never read.
  app.addHook('preParsing', (request, reply, payload, proceed) => {
    if (forwardingOf(request) || !request.routeOptions.config.at) return proceed(null, payload);
    route(request, reply, payload).then(
      (body) => body && proceed(null, body),
      (error: Error) => {
        if (error instanceof Unanswered) return void turnAway(reply, UNANSWERED);
        void reply.header('connection', 'close');
        proceed(error);
      },
    );
  });
}
