// A request and its reply, as they travel between nodes.
import { IncomingMessage, type IncomingHttpHeaders } from 'node:http';
import type { FastifyRequest } from 'fastify';

/** What the node that has the client's connection has made of it. */
export interface Forwarding {
  ip: string;
  protocol: string;
  host: string;
  /** The pattern of the route that it was matched with. */
  route: string | undefined;
  /** The id of the world that it is for, if it is for one. */
  world?: string;
}

export interface Parcel extends Forwarding {
  method: string;
  url: string;
  headers: IncomingHttpHeaders;
  body: Uint8Array | undefined;
  /** The other end of the connection, which may be a proxy. */
  peer: string | undefined;
  /** Whether only the home node may answer it. */
  isForHome?: boolean;
}

export interface Piece {
  bytes: Uint8Array;
  /** What to ask for the next piece with. Absent from the last. */
  rest: number | undefined;
}

/** A node that does not have the world, or is not home, answers nothing and has done nothing. */
export type Answer = (Piece & { status: number; headers: Record<string, string | string[]> }) | undefined;

export const TOPICS = { request: 'http.request', more: 'http.more', cancel: 'http.cancel' } as const;
/** The node that answers sends an empty piece if its reply has been quiet for this long. */
export const QUIET_MS_MAX = 10_000;
export const FORWARDING_HEADER = 'x-portalspace-forwarding';

const forwardings = new WeakMap<FastifyRequest, Forwarding>();

/** Nothing unless another node sent it. */
export const forwardingOf = (request: FastifyRequest): Forwarding | undefined => forwardings.get(request);

/** Makes a request from another node read as it did there. The header counts for nothing on a real connection. */
export function unwrap(request: FastifyRequest): void {
  if (request.raw instanceof IncomingMessage) return;
  const forwarding = JSON.parse(decodeURIComponent(String(request.headers[FORWARDING_HEADER]))) as Forwarding;
  delete request.headers[FORWARDING_HEADER];
  forwardings.set(request, forwarding);
  for (const name of ['ip', 'protocol', 'host'] as const)
    Object.defineProperty(request, name, { value: forwarding[name] });
}
