import { resolve } from 'node:path';
import { type Admission, NoHome, RateLimit } from '@portalspace/accounts';
import { type Builder, Declined, holderSchema, orderSchema, workKind } from '@portalspace/edits';
import { listGroundTypes } from '@portalspace/edits/dats';
import {
  BUILD_API_PATH,
  type BuildCatalogue,
  LISTED_CHUNKS_MAX,
  type ListedPlacement,
  type TreeVersions,
} from '@portalspace/protocol';
import { roleCan } from '@portalspace/runtime';
import { CELL_METERS, CHUNK_KEY_MAX, SCULPTED_SIDE } from '@portalspace/space';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { tokenOf } from '../accounts/routes.ts';
import { answerAllAt } from '../forward/destination.ts';
import type { Atlas } from '../serve/atlas.ts';
import { NO_SUCH_WORLD, worldAskedOf } from '../serve/locate.ts';
import { createPause } from '../serve/pacing.ts';
import type { Settings } from '../serve/settings.ts';
import { followEdits } from './following.ts';
import { ModelFiles } from './models.ts';
import { faultInScript, reportOn } from './scripts.ts';
import { catalogueOf, pluginsOf, type SiteParts, Workshops } from './site.ts';
import { registerUploadRoutes, type UploadParts } from './upload-routes.ts';

type BuildParts = Omit<SiteParts, 'world'> & { atlas: Atlas; admission: Admission; settings: Settings } & UploadParts;
type BuilderOf = (request: FastifyRequest) => Builder;
type Query = FastifyRequest<{ Querystring: Record<string, unknown> }>;

interface Site extends SiteParts {
  models: ModelFiles;
}

/** For each builder. A held brush makes five a second. */
export const BUILD_RATE = { perSecond: 30, burst: 300 };
/** Each save is compiled and audited. */
const SAVE_RATE = { perSecond: 1, burst: 30 };
/** Room for the largest group, before and after, if its texts are of ordinary length. */
const ORDER_BYTES_MAX = 512 * 1024;
/** No placement can hold more. */
const TYPED_LENGTH_MAX = 8192;
const NO_ANSWER = 'The node that saves the edits has not answered, so that may not have been done. Try again.';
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
function admitBuilders(app: FastifyInstance, { community: { accounts }, admission }: BuildParts): BuilderOf {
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
    return { ...site, models: new ModelFiles(site) };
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

function addRoutes(app: FastifyInstance, parts: BuildParts, workshops: Workshops, builderOf: BuilderOf): void {
  const siteOf = findSites(app, parts);
  const pause = createPause();
  const saveLimits = new LRUCache<string, RateLimit>({ max: 1000 });
  function maySave({ id }: Builder): boolean {
    if (!saveLimits.has(id)) saveLimits.set(id, new RateLimit(SAVE_RATE, performance.now()));
    return saveLimits.get(id)!.take(performance.now());
  }
  answerAllAt(app, 'world');
  app.setErrorHandler((error, _request, reply) => {
    if (error instanceof NoHome) return refuse(reply, 503, 'moving', NO_ANSWER);
    if (error instanceof Declined) return refuse(reply, STATUS_OF_CODE[error.code], error.code, error.message);
    throw error;
  });

  app.get(`/${BUILD_API_PATH}`, async (request): Promise<BuildCatalogue> => {
    const site = siteOf(request);
    const { world, models } = site;
    return {
      ...(await models.list()),
      groundTypes: world.opened.dats
        ? listGroundTypes(world.opened.dats.region)
        : (world.opened.brushes ?? world.opened.fineBrushes)?.types,
      vertexMeters: world.opened.fineBrushes && CELL_METERS / SCULPTED_SIDE,
      archetypes: catalogueOf(site).archetypes,
      prefabs: world.built.edits.prefabs,
      trees: pluginsOf(site).trees.list(),
      history: workshops.of(world).historyOf(builderOf(request)),
    };
  });

  app.get(`/${BUILD_API_PATH}/model`, (request: Query, reply) => {
    const [{ name }, catalogue] = [request.query, catalogueOf(siteOf(request))];
    const model =
      typeof name === 'string' && /\.(?:glb|gltf|vrm|blend)$/i.test(name) ? catalogue.nameToFetch(name) : undefined;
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

  app.get(`/${BUILD_API_PATH}/works`, (request: Query, reply) => {
    const { built } = siteOf(request).world;
    const { data: kind } = workKind.safeParse(request.query.kind);
    const chunks = request.query.chunks === undefined ? [undefined] : chunksSchema.safeParse(request.query.chunks).data;
    if (kind && chunks) return [...new Map(chunks.flatMap((chunk) => built.worksOf(kind, chunk)))];
    const usage = `Give kind= one of ${workKind.options.join(', ')}, and perhaps chunks= up to ${LISTED_CHUNKS_MAX} numbers.`;
    return refuse(reply, 400, 'invalid', usage);
  });

  app.get(`/${BUILD_API_PATH}/tree`, (request: Query, reply): TreeVersions | FastifyReply => {
    const [{ name }, site] = [request.query, siteOf(request)];
    if (typeof name !== 'string') return refuse(reply, 400, 'invalid', "Give name= an animation tree's name.");
    const saved = new Map(site.world.built.worksOf<object>('tree')).get(name);
    return { saved, original: pluginsOf(site).trees.originalOf(name) };
  });

  app.post(`/${BUILD_API_PATH}/script`, (request, reply) => {
    const [{ data: holder }, copy] = [holderSchema.safeParse(request.body), worldAskedOf(request, parts)];
    if (!holder) return refuse(reply, 400, 'invalid', 'Name a thing, a prefab or the world.');
    if (!copy) return refuse(reply, 404, 'no_world', NO_SUCH_WORLD);
    return reportOn(holder, { world: siteOf(request).world, copy, accounts: parts.community.accounts });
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
    if (order.type === 'script' && order.after) {
      if (!maySave(builderOf(request))) return refuse(reply, 429, 'too_fast', 'That was too fast. Try again.');
      const fault = await faultInScript(order.after, resolve(parts.settings.plugins));
      if (fault !== undefined) return refuse(reply, 400, 'uncompiled', fault);
    }
    const site = siteOf(request);
    const [{ models }, catalogue] = [site, catalogueOf(site)];
    // A model's file may have been added since the last listing.
    if (order.type === 'place' && order.changes.some(({ after }) => after && catalogue.lookOf(after).unknowns))
      await models.list();
    const outcome = await workshops.submit(site, builderOf(request), order);
    return outcome.ok ? outcome.receipt : refuse(reply, STATUS_OF_CODE[outcome.code], outcome.code, outcome.message);
  });
}

/** All that build mode asks and does. */
export async function registerBuildRoutes(root: FastifyInstance, parts: BuildParts): Promise<void> {
  const workshops = new Workshops(parts);
  const { store } = parts.community;
  await root.register(async (builders) => {
    if (store.cluster) {
      const stop = await followEdits(store, parts.atlas, workshops);
      builders.addHook('onClose', () => stop());
    }
    const builderOf = admitBuilders(builders, parts);
    registerUploadRoutes(builders, parts, builderOf);
    await builders.register((app, _options, done) => {
      addRoutes(app, parts, workshops, builderOf);
      done();
    });
  });
}
