// The side that has the client's connection.
import { Readable } from 'node:stream';
import type { Bus } from '@portalspace/cluster';
import { errorCodes, type FastifyReply, type FastifyRequest } from 'fastify';
import { type Answer, type Parcel, type Piece, QUIET_MS_MAX, TOPICS } from './parcels.ts';

/** Checking an upload takes longest. A node that has died is given up within seconds, whatever this is. */
const ANSWER_WAIT_MS = 90_000;
/** These describe one connection, and the next has its own. */
const HOP_HEADERS = new Set(['connection', 'keep-alive', 'transfer-encoding', 'te', 'trailer', 'upgrade', 'expect']);

const endToEnd = <Value>(headers: Record<string, Value>): Record<string, Value> =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => !HOP_HEADERS.has(name)));

/** Refuses what the route itself would. */
export async function readBody(request: FastifyRequest, payload: Readable): Promise<Buffer | undefined> {
  const limit = request.routeOptions.bodyLimit;
  const chunks: Buffer[] = [];
  let bytes = 0;
  if (Number(request.headers['content-length']) > limit) throw new errorCodes.FST_ERR_CTP_BODY_TOO_LARGE();
  for await (const chunk of payload.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    bytes += chunk.length;
    if (bytes > limit) throw new errorCodes.FST_ERR_CTP_BODY_TOO_LARGE();
    chunks.push(chunk);
  }
  return bytes > 0 ? Buffer.concat(chunks) : undefined;
}

export function parcelOf(request: FastifyRequest, body?: Buffer): Parcel {
  const { method, url, headers, ip, protocol, host, socket, routeOptions } = request;
  return {
    method,
    url,
    headers: endToEnd(headers),
    body,
    ip,
    protocol,
    host,
    peer: socket.remoteAddress,
    route: routeOptions.url,
  };
}

export interface Delivered {
  status: number;
  headers: Record<string, string | string[]>;
  /** A stream asks for each piece as the one before has been taken. */
  body: Buffer | Readable;
}

function streamOf(bus: Bus, node: string, first: Piece): Readable {
  let { rest } = first;
  async function* pieces(): AsyncGenerator<Uint8Array> {
    yield first.bytes;
    while (rest !== undefined) {
      const piece = await bus.request<Piece>(node, TOPICS.more, rest, 2 * QUIET_MS_MAX);
      rest = piece.rest;
      yield piece.bytes;
    }
  }
  return Readable.from(pieces(), { objectMode: false }).once('close', () => {
    if (rest !== undefined) void bus.send(node, TOPICS.cancel, rest);
  });
}

/** Resolves with nothing if that node is not the one to ask, and rejects if it does not answer. */
export async function deliver(bus: Bus, node: string, parcel: Parcel): Promise<Delivered | undefined> {
  const answer = await bus.request<Answer>(node, TOPICS.request, parcel, ANSWER_WAIT_MS);
  if (!answer) return undefined;
  const { status, headers, bytes, rest } = answer;
  return {
    status,
    headers: endToEnd(headers),
    body: rest === undefined ? Buffer.from(bytes) : streamOf(bus, node, answer),
  };
}

export function relay(reply: FastifyReply, { status, headers, body }: Delivered): FastifyReply {
  const isEmpty = body instanceof Buffer && body.length === 0;
  return reply
    .code(status)
    .headers(headers)
    .send(isEmpty ? undefined : body);
}
