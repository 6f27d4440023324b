import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Admission } from '@portalspace/accounts';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { credentialsOf } from '../accounts/routes.ts';
import { DIST_FOLDER } from '../installation.ts';
import type { Settings } from '../serve/settings.ts';
import { readFace } from './face.ts';
import { dressPage } from './page.ts';

type PageRequest = FastifyRequest<{ Querystring: { invite?: unknown } }>;

const PROXY_HEADERS = ['forwarded', 'x-forwarded-for', 'x-forwarded-host', 'x-forwarded-proto', 'x-real-ip'];

/** Nothing behind a proxy, which may serve the page under a path that only `--url` can tell of. */
function addressAsked({ headers, protocol, host }: FastifyRequest): string | undefined {
  if (PROXY_HEADERS.some((name) => name in headers) || !URL.canParse(`${protocol}://${host}`)) return undefined;
  return new URL('/', `${protocol}://${host}`).href;
}

/** The page of a game that has a face of its own, and that face's files. They show before an invite is asked for. */
export async function registerFaceRoutes(
  app: FastifyInstance,
  settings: Settings,
  admission: Admission,
): Promise<void> {
  const face = await readFace(settings);
  if (!face) return;
  for (const { url, mediaType, bytes } of Object.values(face.files).filter(Boolean)) {
    app.get(`/${url}`, (_request, reply) =>
      reply.type(mediaType).header('cache-control', 'public, max-age=31536000, immutable').send(bytes),
    );
  }
  for (const path of ['/', '/index.html']) {
    app.get(path, async (request: PageRequest, reply) => {
      const { invite } = request.query;
      const credentials = { ...credentialsOf(request), ...(typeof invite === 'string' && { invite }) };
      // A host may write there what is meant for their guests alone.
      const welcome = admission.check(credentials) ? undefined : face.welcome;
      const html = await readFile(join(DIST_FOLDER, 'web', 'index.html'), 'utf8');
      const page = dressPage(html, { ...face, welcome }, settings.url ?? addressAsked(request));
      return reply.type('text/html; charset=utf-8').header('cache-control', 'private, no-cache').send(page);
    });
  }
}
