import { readFile } from 'node:fs/promises';
import type { Admission } from '@portalspace/accounts';
import type { DiskFiles } from '@portalspace/loader';
import type { Game, GameWorld } from '@portalspace/runtime';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { credentialsOf } from '../accounts/routes.ts';
import { createOpenLimit, type Identify } from '../assets/shares.ts';
import type { Census } from '../monitor/census.ts';
import { findOpenWorld } from '../serve/locate.ts';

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
}

/** The worlds whose copies may answer, in order: the one that `?world=` names, or else all, with instances last. */
function worldsAskedBy({ query: { world } }: PluginRequest, { game, census }: RoutedParts): GameWorld[] {
  if (typeof world === 'string' && census.hasMany) return [findOpenWorld(game, world) ?? []].flat();
  return game.all();
}

/** Plugins' own routes, under `/plugins/NAME/`. */
export async function registerPluginRoutes(
  root: FastifyInstance,
  parts: RoutedParts,
  admission: Admission,
  identify: Identify,
): Promise<void> {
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
        async handler(request: PluginRequest, reply) {
          const { method, params, query } = request;
          const route = worldsAskedBy(request, parts)
            .map(({ runtime }) => runtime.plugins.findRoute(method, params.plugin, `/${params['*'] ?? ''}`))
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
  const options = { preHandler: createOpenLimit(identify) };
  for (const kind of ['sounds', 'pictures'] as const) {
    assets.get<{ Params: { id: string } }>(`/${kind}/:id`, options, async (request, reply) => {
      const file = files[kind].find(request.params.id);
      const bytes = file && (await readFile(file.path).catch(() => undefined));
      if (!bytes) return reply.callNotFound();
      return reply.type(file.mediaType).header('cache-control', 'private, max-age=31536000, immutable').send(bytes);
    });
  }
}
