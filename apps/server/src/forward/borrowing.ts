// A plugin's models, sounds and pictures are known only to the nodes whose worlds use them.
import { buffer } from 'node:stream/consumers';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { LRUCache } from 'lru-cache';
import { acceptsGzip } from '../assets/routes.ts';
import { locateAsked } from '../serve/locate.ts';
import { deliver, type Delivered, parcelOf, relay } from './asking.ts';
import type { ClusterNode } from './node.ts';

const KEPT_BYTES_MAX = 64 * 1024 * 1024;
const KEPT_MS = 600_000;

type Whole = Delivered & { body: Buffer };

/** Returns a function that answers a request from another node's files. It resolves with whether one had the file. */
export function createBorrower(
  parts: Parameters<typeof locateAsked>[1] & { node: ClusterNode },
): (request: FastifyRequest, reply: FastifyReply) => Promise<boolean> {
  const { bus, placement, span } = parts.node;
  const kept = new LRUCache<string, Whole>({
    maxSize: KEPT_BYTES_MAX,
    sizeCalculation: ({ body }, key) => body.length + key.length + 1024,
    ttl: KEPT_MS,
  });

  async function find(request: FastifyRequest): Promise<Whole | undefined> {
    const likeliest = span.locateWorld(locateAsked(request, parts)?.id ?? parts.game.firstId)?.node;
    const others = new Set([likeliest, ...placement.nodes().map(({ id }) => id)]);
    const parcel = { ...parcelOf(request), method: 'GET' };
    let failure: unknown;
    for (const node of others) {
      if (node === undefined || node === placement.self) continue;
      try {
        const { status, headers, body } = (await deliver(bus, node, parcel))!;
        const whole = { status, headers, body: Buffer.isBuffer(body) ? body : await buffer(body) };
        if (status !== 404) return whole;
      } catch (error) {
        failure = error;
      }
    }
    if (failure) throw failure;
    return undefined;
  }

  return async (request, reply) => {
    const key = `${acceptsGzip(request)} ${request.url}`;
    const found = kept.get(key) ?? (await find(request));
    if (!found) return false;
    if (found.status === 200) kept.set(key, found);
    void relay(reply, found);
    return true;
  };
}
