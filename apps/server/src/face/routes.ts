import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Admission } from '@portalspace/accounts';
import type { Game } from '@portalspace/runtime';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { credentialsOf } from '../accounts/routes.ts';
import { DIST_FOLDER } from '../installation.ts';
import type { Atlas } from '../serve/atlas.ts';
import type { Settings } from '../serve/settings.ts';
import { readFace } from './face.ts';
import { addPreview, dressPage } from './page.ts';

type PageRequest = FastifyRequest<{ Querystring: { invite?: unknown } }>;

interface FaceParts {
  settings: Settings;
  admission: Admission;
  game: Game;
  atlas: Atlas;
}

const SPAWN_PICTURE_URL = 'face/spawn.jpg';
/** A picture that could not be drawn is not tried again for this long, so that strangers cannot keep the server drawing. */
const REDRAW_SECONDS = 600;
const PROXY_HEADERS = ['forwarded', 'x-forwarded-for', 'x-forwarded-host', 'x-forwarded-proto', 'x-real-ip'];

/** Nothing behind a proxy, which may serve the page under a path that only `--url` can tell of. */
function addressAsked({ headers, protocol, host }: FastifyRequest): string | undefined {
  if (PROXY_HEADERS.some((name) => name in headers) || !URL.canParse(`${protocol}://${host}`)) return undefined;
  return new URL('/', `${protocol}://${host}`).href;
}

/** It is drawn at the first request, and kept for as long as the server runs. */
function registerSpawnPicture(app: FastifyInstance, { game, atlas, admission }: FaceParts): void {
  let drawn: Promise<Buffer | undefined> | undefined;
  async function draw(): Promise<Buffer | undefined> {
    try {
      const { drawSpawn } = await import('./spawn-picture.ts');
      return await drawSpawn(game.get(game.firstId)!, atlas.first.spawn.heading ?? 0);
    } catch (error) {
      app.log.warn({ err: error }, 'The picture for link previews could not be drawn');
      setTimeout(() => (drawn = undefined), 1000 * REDRAW_SECONDS).unref();
      return undefined;
    }
  }
  app.get(`/${SPAWN_PICTURE_URL}`, { config: { at: () => ({ id: game.firstId }) } }, async (request, reply) => {
    const refusal = admission.check(credentialsOf(request));
    if (refusal) return reply.code(403).send(refusal.message);
    const jpeg = await (drawn ??= draw());
    if (!jpeg) return reply.code(503).header('retry-after', REDRAW_SECONDS).send('The picture could not be drawn.');
    return reply.type('image/jpeg').header('cache-control', 'public, max-age=3600').send(jpeg);
  });
}

/** The page with the game's face and its link preview, and their files. They show before an invite is asked for. */
export async function registerFaceRoutes(app: FastifyInstance, parts: FaceParts): Promise<void> {
  const { settings, admission } = parts;
  const face = await readFace(settings);
  // What lies behind an invite stays there.
  const showsSpawn = admission.isOpen && !face?.files.preview;
  if (!face && !showsSpawn) return;
  if (showsSpawn) registerSpawnPicture(app, parts);
  for (const { url, mediaType, bytes } of Object.values(face?.files ?? {}).filter(Boolean)) {
    app.get(`/${url}`, (_request, reply) =>
      reply.type(mediaType).header('cache-control', 'public, max-age=31536000, immutable').send(bytes),
    );
  }
  for (const path of ['/', '/index.html']) {
    app.get(path, async (request: PageRequest, reply) => {
      const { invite } = request.query;
      const credentials = { ...credentialsOf(request), ...(typeof invite === 'string' && { invite }) };
      // A host may write there what is meant for their guests alone.
      const welcome = admission.check(credentials) ? undefined : face?.welcome;
      const html = await readFile(join(DIST_FOLDER, 'web', 'index.html'), 'utf8');
      const base = settings.url ?? addressAsked(request) ?? '';
      const page = face
        ? dressPage(html, { ...face, welcome }, base, showsSpawn ? SPAWN_PICTURE_URL : undefined)
        : addPreview(html, base + SPAWN_PICTURE_URL);
      return reply.type('text/html; charset=utf-8').header('cache-control', 'private, no-cache').send(page);
    });
  }
}
