import { readFile } from 'node:fs/promises';
import type { Admission } from '@portalspace/accounts';
import type { DiskFiles } from '@portalspace/loader';
import type { Game } from '@portalspace/runtime';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { credentialsOf } from '../accounts/routes.ts';
import { createOpenLimit, type Identify } from '../assets/shares.ts';
import type { Destination } from '../forward/destination.ts';
import type { ClusterNode } from '../forward/node.ts';
import { forwardingOf } from '../forward/parcels.ts';
import type { Census } from '../monitor/census.ts';
import { allWorlds, type Located, locateWorld } from '../serve/locate.ts';

/** Room for a web hook's report. */
const BODY_BYTES_MAX = 1024 * 1024;

type PluginRequest = FastifyRequest<{
  Params: { plugin: string; '*'?: string };
  Querystring: { invite?: unknown; world?: unknown };
  Body: Buffer<ArrayBuffer> | undefined;
}>;

function standardRequest({ method, url, headers, body, protocol, host }: PluginRequest): Request {
  const origin = URL.canParse(`${protocol}://${host}`) ? `${protocol}://${host}` : 'http://localhost';
  return new Request(new URL(url, new URL(origin).origin), {
    method,
    headers: Object.entries(headers).map(([name, value]): [string, string] => [name, String(value)]),
    body: method === 'GET' ? undefined : body,
  });
}

interface RoutedParts {
  game: Game;
  census: Census;
  node?: ClusterNode;
}

type RouteName = [method: string, plugin: string, path: string];

const FIND_TOPIC = 'http.findRoute';

const routeNameOf = ({ method, params }: PluginRequest): RouteName => [method, params.plugin, `/${params['*'] ?? ''}`];

/** The worlds whose copies may answer, in order: the one that `?world=` names, or else all, with instances last. */
function worldsAskedBy(request: PluginRequest, { game, census }: RoutedParts): Located[] {
  const world = forwardingOf(request)?.world ?? (census.hasMany ? request.query.world : undefined);
  return typeof world === 'string' ? [locateWorld(game, world) ?? []].flat() : allWorlds(game);
}

/** Returns a function that finds the first of those worlds to have a request's route, on whichever node. */
function createRouteFinder(
  parts: RoutedParts,
  { bus, span }: ClusterNode,
): (request: FastifyRequest) => Promise<Destination> {
  const { game } = parts;
  const worldsWith = (name: RouteName): string[] =>
    game.all().flatMap(({ id, runtime }) => (runtime.plugins.findRoute(...name) ? id : []));
  bus.answer(FIND_TOPIC, worldsWith);
  return async (request) => {
    const name = routeNameOf(request as PluginRequest);
    const found = new Map([[bus.node, worldsWith(name)]]);
    for (const world of worldsAskedBy(request as PluginRequest, parts)) {
      const node = game.get(world.id) ? bus.node : span.locateWorld(world.id)?.node;
      // Its copy may be the one to answer, so the request waits for its new owner.
      if (node === undefined || (node === bus.node ? !game.get(world.id) : !bus.isConnected)) return world;
      if (!found.has(node)) found.set(node, await bus.request<string[]>(node, FIND_TOPIC, name));
      if (found.get(node)!.includes(world.id)) return world;
    }
    return 'here';
  };
}

/** Plugins' own routes, under `/plugins/NAME/`. */
export async function registerPluginRoutes(
  root: FastifyInstance,
  parts: RoutedParts,
  admission: Admission,
  identify: Identify,
): Promise<void> {
  const at = parts.node && createRouteFinder(parts, parts.node);
  await root.register((app, _options, done) => {
    app.addHook('onRequest', createOpenLimit(identify));
    app.removeAllContentTypeParsers();
    app.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, parsed) => parsed(null, body));
    for (const url of ['/plugins/:plugin', '/plugins/:plugin/*']) {
      app.route({
        url,
        method: ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'],
        exposeHeadRoute: false,
        bodyLimit: BODY_BYTES_MAX,
        config: { at },
        async handler(request: PluginRequest, reply) {
          const { query } = request;
          const route = worldsAskedBy(request, parts)
            .map(({ id }) => parts.game.get(id)?.runtime.plugins.findRoute(...routeNameOf(request)))
            .find((found) => found !== undefined);
          const credentials = credentialsOf(request);
          const invite = typeof query.invite === 'string' ? query.invite : credentials.invite;
          const refusal = !route?.isPublic && admission.check({ ...credentials, invite });
          if (refusal) return reply.code(403).send(refusal.message);
          if (!route) return reply.callNotFound();
          return reply.send(await route.answer(standardRequest(request)));
        },
      });
    }
    done();
  });
}

/** The sounds and pictures that plugins use. Call it where the asset routes are, so that the same invite guards them. */
export function registerSoundRoute(assets: FastifyInstance, files: DiskFiles, identify: Identify): void {
  const preHandler = createOpenLimit(identify);
  for (const kind of ['sounds', 'pictures'] as const) {
    const at = ({ params }: FastifyRequest): Destination =>
      files[kind].find((params as { id: string }).id) ? 'here' : 'anywhere';
    const options = { preHandler, config: { at } };
    assets.get<{ Params: { id: string } }>(`/${kind}/:id`, options, async (request, reply) => {
      const file = files[kind].find(request.params.id);
      const bytes = file && (await readFile(file.path).catch(() => undefined));
      if (!bytes) return reply.callNotFound();
      return reply.type(file.mediaType).header('cache-control', 'private, max-age=31536000, immutable').send(bytes);
    });
  }
}
