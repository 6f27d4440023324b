import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { type Community, type Rate, RateLimit } from '@portalspace/accounts';
import { isTile, MAP_PATH, WORLD_HEADER } from '@portalspace/protocol';
import type { Game } from '@portalspace/runtime';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { LRUCache } from 'lru-cache';
import { tokenOf } from '../accounts/routes.ts';
import { acceptsGzip } from '../assets/routes.ts';
import { type Asker, createOpenLimit, type Identify } from '../assets/shares.ts';
import type { Atlas } from '../serve/atlas.ts';
import { locateAsked, worldAskedOf } from '../serve/locate.ts';
import type { ServedWorld } from '../serve/served-world.ts';
import type { Maps } from './maps.ts';

export interface MapParts {
  maps: Maps;
  game: Game;
  community: Community;
  atlas: Atlas;
}

type TileRequest = FastifyRequest<{ Params: Record<'level' | 'x' | 'y', string> }>;

/** Each view takes some of a tick, so all viewers together get this many: 400 open maps. The rest are told to wait. */
const VIEWS = { perSecond: 200, burst: 100 };
const ADDRESS_VIEWS = { perSecond: 100, burst: 60 };
const CLIENT_VIEWS = { perSecond: 25, burst: 25 };
const ASKERS_REMEMBERED_MAX = 2000;

const compress = promisify(gzip);

async function sendJson(request: FastifyRequest, reply: FastifyReply, body: object): Promise<FastifyReply> {
  const json = JSON.stringify(body);
  void reply.type('application/json').header('cache-control', 'no-store');
  return acceptsGzip(request) ? reply.header('content-encoding', 'gzip').send(await compress(json)) : reply.send(json);
}

/** Returns whether there is time for one more view. What an asker is refused takes nothing from the others. */
function createViewLimit(): (asker: Asker) => boolean {
  const all = new RateLimit(VIEWS, performance.now());
  const limits = new LRUCache<string, RateLimit>({ max: ASKERS_REMEMBERED_MAX });
  function take(key: string, rate: Rate): boolean {
    if (!limits.has(key)) limits.set(key, new RateLimit(rate, performance.now()));
    return limits.get(key)!.take(performance.now());
  }
  return ({ client, address }) =>
    take(`client ${client}`, CLIENT_VIEWS) && (!address || take(address, ADDRESS_VIEWS)) && all.take(performance.now());
}

/** Call it where the asset routes are, so that the same invite guards them. */
export function registerMapRoutes(assets: FastifyInstance, parts: MapParts, identify: Identify): void {
  const { maps, atlas, community } = parts;
  const servedFor = (request: FastifyRequest): ServedWorld | undefined =>
    atlas.worlds.get(locateAsked(request, parts)?.listedId ?? '');
  const preHandler = createOpenLimit(identify);
  // Any node can paint a world that it has heard of.
  const at = (request: FastifyRequest): 'here' | 'world' => (locateAsked(request, parts) ? 'here' : 'world');
  const options = { preHandler, config: { at } };
  const mayView = createViewLimit();

  assets.get(`/${MAP_PATH}/tiles/:level/:x/:y`, options, async (request: TileRequest, reply) => {
    const { params, headers } = request;
    const address = { level: Number(params.level), x: Number(params.x), y: Number(params.y) };
    const viewer = { id: identify(request).client, isWaiting: () => !reply.raw.destroyed };
    const world = servedFor(request);
    const tile = world && isTile(address, world.source.bounds) && (await maps.of(world).tile(address, viewer));
    if (!tile) return reply.callNotFound();
    // A builder may change it, so a browser asks each time whether its copy still holds.
    void reply.headers({ etag: `"${tile.tag}"`, 'cache-control': 'private, no-cache', vary: WORLD_HEADER });
    if (headers['if-none-match']?.includes(tile.tag)) return reply.code(304).send();
    return reply.type('image/webp').send(tile.bytes);
  });

  assets.get(`/${MAP_PATH}/overview`, options, async (request, reply) => {
    const world = servedFor(request);
    return world ? sendJson(request, reply, await maps.of(world).overview()) : reply.callNotFound();
  });

  assets.get(`/${MAP_PATH}/now`, { preHandler, config: { at: 'world' } }, async (request, reply) => {
    if (!mayView(identify(request))) return reply.code(503).header('retry-after', 1).send('The map is busy.');
    const runtime = worldAskedOf(request, parts)?.runtime;
    if (!runtime) return reply.callNotFound();
    const account = community.accounts.byToken(tokenOf(request));
    const now = await runtime.plugins.viewMap(account && runtime.roster.byKey(account.id)?.id);
    return sendJson(request, reply, now);
  });
}
