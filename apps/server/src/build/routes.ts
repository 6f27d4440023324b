import { type Admission, type Community, RateLimit } from '@portalspace/accounts';
import { type Builder, Declined, orderSchema, type Workshop } from '@portalspace/edits';
import { listGroundTypes } from '@portalspace/edits/dats';
import { BUILD_API_PATH, type BuildCatalogue, LISTED_CHUNKS_MAX, type ListedPlacement } from '@portalspace/protocol';
import { roleCan } from '@portalspace/runtime';
import { CHUNK_KEY_MAX } from '@portalspace/space';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { tokenOf } from '../accounts/routes.ts';
import type { Atlas } from '../serve/atlas.ts';
import { NO_SUCH_WORLD, worldAskedOf } from '../serve/locate.ts';
import { createPause } from '../serve/pacing.ts';
import { ModelFiles } from './models.ts';
import { catalogueOf, openWorkshop, type SiteParts } from './site.ts';
import { registerUploadRoutes, type UploadParts } from './upload-routes.ts';

type BuildParts = Omit<SiteParts, 'world'> & { atlas: Atlas; community: Community; admission: Admission } & UploadParts;
type Query = FastifyRequest<{ Querystring: Record<string, unknown> }>;

interface Site extends SiteParts {
  workshop: Workshop;
  models: ModelFiles;
}

/** For each builder. A held brush makes five a second. */
export const BUILD_RATE = { perSecond: 30, burst: 300 };
/** Room for the largest group, before and after, if its texts are of ordinary length. */
const ORDER_BYTES_MAX = 512 * 1024;
/** No placement can hold more. */
const TYPED_LENGTH_MAX = 8192;
const SAVE_WAIT_MS = 2000;
const NOT_SAVED = 'The server cannot save just now, so this may not last. Tell the host.';
const STATUS_OF_CODE = { invalid: 400, conflict: 409, full: 409 } as const;

const chunksSchema = z
  .string()
  .regex(/^\d{1,12}(?:,\d{1,12})*$/)
  .transform((text) => text.split(',').map(Number))
  .pipe(z.array(z.int().max(CHUNK_KEY_MAX)).max(LISTED_CHUNKS_MAX));

const typingSchema = z.object({
  names: z.string(),
  counted: z.boolean().optional(),
  open: z.boolean().optional(),
  text: z.string().max(TYPED_LENGTH_MAX),
});

const refuse = (reply: FastifyReply, status: number, code: string, message: string): FastifyReply =>
  reply.code(status).send({ code, message });

/** Turns away, before any body is read, all but builders. Returns who made a request that got through. */
function admitBuilders(
  app: FastifyInstance,
  { community: { accounts }, admission }: BuildParts,
): (request: FastifyRequest) => Builder {
  const builders = new WeakMap<FastifyRequest, Builder>();
  const limits = new LRUCache<string, RateLimit>({ max: 1000 });
  app.addHook('onRequest', (request, reply, proceed) => {
    void reply.header('cache-control', 'no-store');
    const account = accounts.authenticate(tokenOf(request));
    if (!account) return void refuse(reply, 401, 'signed_out', 'You are not signed in.');
    const { id, name, role } = account;
    if (!roleCan(role, 'build')) return void refuse(reply, 403, 'forbidden', `${name} is not a builder.`);
    if (!admission.admits(account))
      return void refuse(reply, 403, 'forbidden', `${name} must first enter this world by an invite link.`);
    const limit = limits.get(id) ?? new RateLimit(BUILD_RATE, performance.now());
    limits.set(id, limit);
    if (!limit.take(performance.now())) return void refuse(reply, 429, 'too_fast', 'That was too fast. Try again.');
    builders.set(request, { id, name });
    proceed();
  });
  return (request) => builders.get(request)!;
}

/** Turns away requests for a world that is not open. Returns the site that one which got through is for. */
function findSites(app: FastifyInstance, parts: BuildParts): (request: FastifyRequest) => Site {
  const byId = new Map<string, Site>();
  const asked = new WeakMap<FastifyRequest, Site>();
  function open(id: string): Site {
    const site = { ...parts, world: parts.atlas.worlds.get(id)! };
    return { ...site, workshop: openWorkshop(site), models: new ModelFiles(site) };
  }
  app.addHook('preHandler', async (request, reply) => {
    const id = worldAskedOf(request, parts)?.listedId;
    if (id === undefined) return refuse(reply, 404, 'no_world', NO_SUCH_WORLD);
    const site = byId.get(id) ?? open(id);
    byId.set(id, site);
    asked.set(request, site);
    return site.models.listOnce();
  });
  return (request) => asked.get(request)!;
}

function addRoutes(app: FastifyInstance, parts: BuildParts): void {
  const { community } = parts;
  const builderOf = admitBuilders(app, parts);
  const siteOf = findSites(app, parts);
  const pause = createPause();
  registerUploadRoutes(app, parts, builderOf);

  app.get(`/${BUILD_API_PATH}`, async (request): Promise<BuildCatalogue> => {
    const site = siteOf(request);
    const { world, models, workshop } = site;
    return {
      ...(await models.list()),
      groundTypes: world.opened.dats ? listGroundTypes(world.opened.dats.region) : world.opened.brushes?.types,
      archetypes: catalogueOf(site).archetypes,
      prefabs: world.built.edits.prefabs,
      history: workshop.historyOf(builderOf(request)),
    };
  });

  app.get(`/${BUILD_API_PATH}/model`, (request: Query, reply) => {
    const [{ name }, catalogue] = [request.query, catalogueOf(siteOf(request))];
    const model = typeof name === 'string' && /\.gl(?:b|tf)$/i.test(name) ? catalogue.nameToFetch(name) : undefined;
    return model === undefined ? refuse(reply, 400, 'invalid', 'No plugin has that model.') : { model };
  });

  app.post(`/${BUILD_API_PATH}/suggestions`, { bodyLimit: ORDER_BYTES_MAX }, (request, reply) => {
    const { data: typing } = typingSchema.safeParse(request.body);
    if (typing) return catalogueOf(siteOf(request)).choices.suggest(typing, typing.text);
    return refuse(reply, 400, 'invalid', `A field may hold ${TYPED_LENGTH_MAX} characters.`);
  });

  app.get(`/${BUILD_API_PATH}/placements`, async (request: Query, reply) => {
    const site = siteOf(request);
    const { data: chunks } = chunksSchema.safeParse(request.query.chunks);
    if (!chunks) return refuse(reply, 400, 'invalid', `Give chunks= up to ${LISTED_CHUNKS_MAX} numbers, with commas.`);
    const lists: ListedPlacement[][] = [];
    for (const chunk of chunks) {
      const listed: ListedPlacement[] = [];
      for (const placement of await site.world.built.placementsIn(chunk)) {
        await pause();
        listed.push({ placement, look: catalogueOf(site).lookOf(placement) });
      }
      lists.push(listed);
    }
    return lists;
  });

  app.post(`/${BUILD_API_PATH}`, { bodyLimit: ORDER_BYTES_MAX }, async (request, reply) => {
    const { data: order, error } = orderSchema.safeParse(request.body);
    if (!order) {
      const [{ path, message }] = error.issues;
      return refuse(
        reply,
        400,
        'invalid',
        `${String(path.findLast((part) => typeof part === 'string') ?? 'order')}: ${message}.`,
      );
    }
    const site = siteOf(request);
    const [{ models, workshop }, catalogue] = [site, catalogueOf(site)];
    // A model's file may have been added since the last listing.
    if (order.type === 'place' && order.changes.some(({ after }) => after && catalogue.lookOf(after).unknowns))
      await models.list();
    try {
      const receipt = await workshop.submit(builderOf(request), order);
      return (await community.store.savedWithin(SAVE_WAIT_MS)) ? receipt : { ...receipt, notice: NOT_SAVED };
    } catch (failure) {
      if (!(failure instanceof Declined)) throw failure;
      return refuse(reply, STATUS_OF_CODE[failure.code], failure.code, failure.message);
    }
  });
}

/** All that build mode asks and does. */
export async function registerBuildRoutes(root: FastifyInstance, parts: BuildParts): Promise<void> {
  await root.register((app, _options, done) => {
    addRoutes(app, parts);
    done();
  });
}
