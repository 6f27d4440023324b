// The side that has a request's world, or is home.
import type { Readable } from 'node:stream';
import type { Game } from '@portalspace/runtime';
import type { FastifyInstance, InjectOptions } from 'fastify';
import type { ClusterNode } from './node.ts';
import { type Answer, FORWARDING_HEADER, type Parcel, type Piece, QUIET_MS_MAX, TOPICS } from './parcels.ts';

/** Players' commands travel behind it on the same lane. */
const PIECE_BYTES = 256 * 1024;
/** A reply of which nobody has asked for more in this time is dropped. */
const ABANDONED_MS = 120_000;

/** Resolves with what has come, or with nothing after `waitMs`. */
function readPiece(body: Readable, waitMs: number): Promise<{ bytes: Uint8Array; isLast: boolean }> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => settle(new Uint8Array()), waitMs);
    function settle(bytes: Uint8Array | Error): void {
      clearTimeout(timer);
      body.off('readable', look).off('close', look);
      if (bytes instanceof Error) return reject(bytes);
      // A stream says that it has ended a moment after its last bytes are read.
      setImmediate(() => resolve({ bytes, isLast: body.readableEnded }));
    }
    function look(): void {
      if (body.destroyed) return settle(body.readableEnded ? new Uint8Array() : new Error('The reply was cut off.'));
      const bytes = body.read(Math.min(PIECE_BYTES, body.readableLength) || undefined) as Buffer | null;
      if (bytes) settle(bytes);
    }
    body.on('readable', look).on('close', look);
    look();
  });
}

/** Runs the requests that other nodes send through this node's own routes and guards. */
export function answerForwarded(app: FastifyInstance, node: ClusterNode, game: Game): void {
  const { bus } = node;
  const open = new Map<number, { body: Readable; end(): void; timer: NodeJS.Timeout }>();
  let lastNumber = 0;

  async function next(number: number, waitMs: number): Promise<Piece> {
    const reply = open.get(number);
    if (!reply) throw new Error('The reply was dropped.');
    reply.timer.refresh();
    try {
      const { bytes, isLast } = await readPiece(reply.body, waitMs);
      if (isLast) reply.end();
      return { bytes, rest: isLast ? undefined : number };
    } catch (error) {
      reply.end();
      throw error;
    }
  }

  async function answer({ method, url, headers, body, peer, isForHome, ...forwarding }: Parcel): Promise<Answer> {
    const { world } = forwarding;
    if ((isForHome && !node.isHome()) || (world !== undefined && !game.get(world))) return undefined;
    const response = await app.inject({
      method: method as InjectOptions['method'],
      url,
      headers: { ...headers, [FORWARDING_HEADER]: encodeURIComponent(JSON.stringify(forwarding)) },
      payload: body && Buffer.from(body),
      remoteAddress: peer,
      payloadAsStream: true,
      validate: false,
    });
    const [number, stream] = [++lastNumber, response.stream().on('error', () => {})];
    function end(): void {
      clearTimeout(open.get(number)?.timer);
      open.delete(number);
      response.raw.res.destroy();
    }
    open.set(number, { body: stream, end, timer: setTimeout(end, ABANDONED_MS).unref() });
    return {
      status: response.statusCode,
      headers: response.headers as Record<string, string>,
      ...(await next(number, 1)),
    };
  }

  const stops = [
    bus.answer(TOPICS.request, answer),
    bus.answer<number>(TOPICS.more, (number) => next(number, QUIET_MS_MAX)),
    bus.listen<number>(TOPICS.cancel, (number) => open.get(number)?.end()),
  ];
  app.addHook('onClose', () => {
    for (const stop of stops) stop();
    for (const reply of open.values()) reply.end();
  });
}
