// Files that come in pieces, so that no request outlasts the server's patience on a slow link.
import { Refusal } from '@portalspace/common';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';

/** So many files may be on their way, and so many being checked. Each is held in memory. */
const FILES_AT_ONCE_MAX = 4;
const STALLED_MS = 60_000;

const count = z
  .string()
  .regex(/^\d{1,15}$/)
  .transform(Number);
const pieceSchema = z.object({ name: z.string().min(1).max(255), size: count, offset: count });

export type Piece = z.output<typeof pieceSchema> & { bytes: Buffer };

/** What has come so far of someone's file. */
interface Arrival {
  name: string;
  content: Buffer;
  received: number;
}

/** Lets this part of the server read pieces, and answer a `Refusal` with its message. */
export function acceptPieces(app: FastifyInstance): void {
  app.addContentTypeParser('application/octet-stream', { parseAs: 'buffer' }, (_request, body, done) =>
    done(null, body),
  );
  app.setErrorHandler((error, _request, reply) => {
    if (!(error instanceof Refusal)) throw error;
    return reply.code(400).send({ code: 'invalid', message: error.message });
  });
}

export function readPiece({ query, body }: FastifyRequest): Piece {
  const [{ data: piece }, bytes] = [pieceSchema.safeParse(query), body ?? Buffer.alloc(0)];
  if (!piece || !Buffer.isBuffer(bytes))
    throw new Refusal('Give name=, size= and offset=, and the bytes from that offset as application/octet-stream.');
  return { ...piece, bytes };
}

/** Each sender has one file on its way at a time. */
export class Arrivals {
  readonly #open = new LRUCache<string, Arrival>({ max: FILES_AT_ONCE_MAX, ttl: STALLED_MS, ttlAutopurge: true });
  #checking = 0;

  /** Once this piece has completed the file, it resolves with what `use` makes of that. The caller bounds the size. */
  async take<Result>(
    sender: string,
    { name, size, offset, bytes }: Piece,
    use: (content: Buffer) => Promise<Result>,
  ): Promise<Result | undefined> {
    const open = this.#open;
    if (offset === 0 && (this.#checking >= FILES_AT_ONCE_MAX || (!open.has(sender) && open.size >= FILES_AT_ONCE_MAX)))
      throw new Refusal(`${name} was not added, since the server is busy with other models. Try again in a minute.`);
    const arrival = offset === 0 ? { name, content: Buffer.alloc(size), received: 0 } : open.get(sender);
    open.delete(sender);
    if (
      arrival?.name !== name ||
      arrival.received !== offset ||
      arrival.content.length !== size ||
      offset + bytes.length > size
    )
      throw new Refusal(`${name} did not arrive whole. Add it again.`);
    arrival.received += bytes.copy(arrival.content, offset);
    if (arrival.received < size) return void open.set(sender, arrival);
    this.#checking++;
    return use(arrival.content).finally(() => this.#checking--);
  }
}
