import type { Community } from '@portalspace/accounts';
import { type Logger, Refusal } from '@portalspace/common';
import type { Builder } from '@portalspace/edits';
import { UPLOAD_PIECE_BYTES, type UploadReceipt, UPLOADS_PATH } from '@portalspace/protocol';
import { UPLOAD_PREFIX } from '@portalspace/space';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { answerAllAt } from '../forward/destination.ts';
import { faultInOffer, Uploads } from './uploads.ts';

export interface UploadParts {
  settings: { data: string };
  community: Community;
  log: Logger;
}

/** What has come so far of a builder's file. */
interface Arrival {
  name: string;
  content: Buffer;
  received: number;
}

/** So many files may be on their way, and so many being checked. Each is held in memory. */
const FILES_AT_ONCE_MAX = 4;
const STALLED_MS = 60_000;
const SYNC_WAIT_MS = 5000;

const count = z
  .string()
  .regex(/^\d{1,15}$/)
  .transform(Number);
const pieceSchema = z.object({ name: z.string().min(1).max(255), size: count, offset: count });
const removalSchema = z.object({ model: z.string().startsWith(UPLOAD_PREFIX).max(255) });

/** The worlds in which it is placed, or is part of a prefab. Those that are not being served count too. */
async function worldsUsing({ store }: Community, model: string): Promise<string[]> {
  await store.savedWithin(2000);
  const using: string[] = [];
  for (const { id, edits } of await store.savedWorlds.list()) {
    const rows = edits > 0 ? [...(await store.openEdits(id)).rows.values()] : [];
    if (rows.some((json) => json.includes(JSON.stringify(model)))) using.push(id);
  }
  return using;
}

function addRoutes(app: FastifyInstance, parts: UploadParts, builderOf: (request: FastifyRequest) => Builder): void {
  const { settings, community, log } = parts;
  const uploads = new Uploads(settings.data);
  const arrivals = new LRUCache<string, Arrival>({ max: FILES_AT_ONCE_MAX, ttl: STALLED_MS, ttlAutopurge: true });
  let checking = 0;
  // The pieces of a file must meet, and its name must be the only one.
  answerAllAt(app, 'home');

  /** Returns the file, once this piece has completed it. */
  function take(
    { id }: Builder,
    { name, size, offset }: z.output<typeof pieceSchema>,
    piece: Buffer,
  ): Buffer | undefined {
    const fault = faultInOffer(name, size);
    if (fault) throw new Refusal(`${name} cannot be added: ${fault}.`);
    if (offset === 0 && (checking >= FILES_AT_ONCE_MAX || (!arrivals.has(id) && arrivals.size >= FILES_AT_ONCE_MAX)))
      throw new Refusal(`${name} was not added, since the server is busy with other models. Try again in a minute.`);
    const arrival = offset === 0 ? { name, content: Buffer.alloc(size), received: 0 } : arrivals.get(id);
    arrivals.delete(id);
    if (
      arrival?.name !== name ||
      arrival.received !== offset ||
      arrival.content.length !== size ||
      offset + piece.length > size
    )
      throw new Refusal(`${name} did not arrive whole. Add it again.`);
    arrival.received += piece.copy(arrival.content, offset);
    if (arrival.received === size) return arrival.content;
    arrivals.set(id, arrival);
    return undefined;
  }

  const { peers, store } = community;
  peers.answer('syncFiles', () => store.syncFiles());

  /** With PostgreSQL each node's folder is a cache. One that does not answer here catches up by itself. */
  async function shared<Result>(change: () => Promise<Result>): Promise<Result> {
    await store.syncFiles();
    const result = await change();
    await store.syncFiles();
    const others = peers.nodes().filter((node) => node !== peers.self);
    await Promise.allSettled(others.map((node) => peers.ask(node, 'syncFiles', undefined, SYNC_WAIT_MS)));
    return result;
  }

  app.addContentTypeParser('application/octet-stream', { parseAs: 'buffer' }, (_request, body, done) =>
    done(null, body),
  );
  app.setErrorHandler((error, _request, reply) => {
    if (!(error instanceof Refusal)) throw error;
    return reply.code(400).send({ code: 'invalid', message: error.message });
  });

  app.put(`/${UPLOADS_PATH}`, { bodyLimit: UPLOAD_PIECE_BYTES }, async (request): Promise<UploadReceipt> => {
    const [{ data: piece }, builder] = [pieceSchema.safeParse(request.query), builderOf(request)];
    const body = request.body ?? Buffer.alloc(0);
    if (!piece || !Buffer.isBuffer(body))
      throw new Refusal('Give name=, size= and offset=, and the bytes from that offset as application/octet-stream.');
    const content = take(builder, piece, body);
    if (!content) return {};
    checking++;
    const { name, warnings } = await shared(() => uploads.add(piece.name, content)).finally(() => checking--);
    log.info({ player: builder.name, model: name }, 'A builder added a model');
    return { model: UPLOAD_PREFIX + name, warnings };
  });

  app.delete(`/${UPLOADS_PATH}`, async (request) => {
    const { model } = removalSchema.safeParse(request.query).data ?? {};
    if (model === undefined) throw new Refusal('Give model= the name of an upload, such as upload:crate.glb.');
    const [name, worlds] = [model.slice(UPLOAD_PREFIX.length), await worldsUsing(community, model)];
    if (worlds.length > 0)
      throw new Refusal(`${name} is in use in ${worlds.join(' and ')}. First delete what has it, and any such prefab.`);
    await shared(() => uploads.remove(name, (path) => store.removeFile(path)));
    log.info({ player: builderOf(request).name, model: name }, 'A builder removed a model');
    return {};
  });
}

/** Call it where the build routes are, so that only builders get this far. */
export function registerUploadRoutes(
  root: FastifyInstance,
  parts: UploadParts,
  builderOf: (request: FastifyRequest) => Builder,
): void {
  void root.register((app, _options, done) => {
    addRoutes(app, parts, builderOf);
    done();
  });
}
