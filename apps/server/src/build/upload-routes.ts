import type { Community } from '@portalspace/accounts';
import { type Logger, Refusal } from '@portalspace/common';
import type { Builder } from '@portalspace/edits';
import { UPLOAD_PIECE_BYTES, type UploadReceipt, UPLOADS_PATH } from '@portalspace/protocol';
import { UPLOAD_PREFIX } from '@portalspace/space';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { answerAllAt } from '../forward/destination.ts';
import { acceptPieces, Arrivals, readPiece } from './arrivals.ts';
import { faultInOffer, Uploads } from './uploads.ts';

export interface UploadParts {
  settings: { data: string };
  community: Community;
  log: Logger;
}

const SYNC_WAIT_MS = 5000;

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
  const arrivals = new Arrivals();
  // The pieces of a file must meet, and its name must be the only one.
  answerAllAt(app, 'home');
  acceptPieces(app);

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

  app.put(`/${UPLOADS_PATH}`, { bodyLimit: UPLOAD_PIECE_BYTES }, async (request): Promise<UploadReceipt> => {
    const [piece, builder] = [readPiece(request), builderOf(request)];
    const fault = faultInOffer(piece.name, piece.size);
    if (fault) throw new Refusal(`${piece.name} cannot be added: ${fault}.`);
    const added = await arrivals.take(builder.id, piece, (content) => shared(() => uploads.add(piece.name, content)));
    if (!added) return {};
    const { name, warnings } = added;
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
