import { isLoopback, networkOf } from '@portalspace/accounts';
import { OpenCounts } from '@portalspace/edge';
import type { FastifyReply, FastifyRequest } from 'fastify';

/** Each may hold a full reply, and one place in a queue. Further requests get a 503, and come back. */
const OPEN_REQUESTS_MAX = 256;
/** How many requests each may hold for every place that is free. Alone, a client gets a third and an address three quarters. */
const HELD_PER_FREE = { client: 0.5, address: 3 };

/** Whom a request counts against. */
export interface Asker {
  /** The account, or for a spectator the address. */
  client: string;
  /** Nothing for loopback, which is the operator's bots or a proxy with everyone behind it. */
  address: string | undefined;
}

export type Identify = (request: FastifyRequest) => Asker;

export function askerOf({ ip }: FastifyRequest, accountId: string | undefined): Asker {
  const network = networkOf(ip);
  return { client: accountId ?? network, address: isLoopback(network) ? undefined : network };
}

/**
 * A hook that bounds how many requests of the routes that share it are open. What one client may hold shrinks as the
 * places fill, so those who ask for much always leave room for one who asks for little.
 */
export function createOpenLimit(
  identify: Identify,
): (request: FastifyRequest, reply: FastifyReply, proceed: () => void) => void {
  const [clients, addresses] = [new OpenCounts(), new OpenCounts()];
  let free = OPEN_REQUESTS_MAX;
  return (request, reply, proceed) => {
    const { client, address } = identify(request);
    function count(change: 1 | -1): void {
      free -= change;
      clients.add(client, change);
      if (address) addresses.add(address, change);
    }
    if (
      clients.of(client) >= HELD_PER_FREE.client * free ||
      addresses.of(address ?? '') >= HELD_PER_FREE.address * free
    ) {
      void reply.code(503).header('retry-after', 1).send('The server is busy. Try again.');
      return;
    }
    // One that closed while an earlier hook waited would never give its place back.
    if (!reply.raw.destroyed) {
      count(1);
      reply.raw.once('close', () => count(-1));
    }
    proceed();
  };
}
