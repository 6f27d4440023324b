import { PixelFormat, type RenderSurface, writeRecord } from '@portalspace/dat';
import { createRecords, memorySource, type RecordSource } from '@portalspace/dats';
import type { WorldFiles } from '@portalspace/space';
import Fastify from 'fastify';
import { onTestFinished } from 'vitest';
import { registerAssetRoutes } from '../../apps/server/src/assets/routes.ts';
import { askerOf } from '../../apps/server/src/assets/shares.ts';

/** The asset routes alone, on a real port. `urls` lists what was asked for, and `refusals` are sent first. */
export async function serveAssets(source: RecordSource, files?: WorldFiles) {
  const problems: string[] = [];
  const urls: string[] = [];
  const refusals: (number | 'drop')[] = [];
  const app = Fastify({ forceCloseConnections: true });
  app.addHook('onRequest', async (request, reply) => {
    urls.push(request.url);
    const refusal = request.headers['x-invite'] === 'friend' ? refusals.shift() : 403;
    if (refusal === 'drop') reply.hijack().raw.destroy();
    else if (refusal) await reply.code(refusal).send();
  });
  const records = createRecords(source, { onProblem: (problem) => problems.push(problem) });
  registerAssetRoutes(
    app,
    (revision) => (revision === 'one' ? { revision, dats: { bytes: source, records }, files } : undefined),
    () => undefined,
    (request) => askerOf(request, request.headers['x-account']?.toString()),
  );
  onTestFinished(() => app.close());
  const library = {
    url: `${await app.listen({ host: '127.0.0.1', port: 0 })}/one/`,
    headers: { 'x-invite': 'friend' },
  };
  const get = (path: string, headers = {}) =>
    fetch(library.url + path, { headers: { ...library.headers, ...headers } });
  return { app, library, get, problems, urls, refusals };
}

export const TEXTURE_ID = 0x05000001;

/** One SurfaceTexture with these images, best first. */
export function textureSource(...images: Omit<RenderSurface, 'id' | 'category'>[]) {
  const ids = images.map((_, index) => 0x06000001 + index);
  const portal = new Map(
    ids.map((id, index) => [id, writeRecord('RenderSurface', { id, category: 0, ...images[index] })]),
  );
  portal.set(TEXTURE_ID, writeRecord('SurfaceTexture', { id: TEXTURE_ID, category: 0, kind: 2, images: ids }));
  return memorySource({ portal });
}

/** `colorAt` gives red, green, blue and alpha. */
export function paint(width: number, height: number, colorAt: (x: number, y: number) => number[]) {
  const rgba = new Uint8Array(4 * width * height);
  const data = rgba.slice();
  for (let pixel = 0; pixel < width * height; pixel++) {
    const [red, green, blue, alpha] = colorAt(pixel % width, Math.floor(pixel / width));
    rgba.set([red, green, blue, alpha], 4 * pixel);
    data.set([blue, green, red, alpha], 4 * pixel);
  }
  return { width, height, format: PixelFormat.a8r8g8b8, data, rgba };
}
