import { copyFile, mkdir, writeFile } from 'node:fs/promises';
import { get } from 'node:http';
import { join as joinPath } from 'node:path';
import { fileURLToPath } from 'node:url';
import { TOKEN_HEADER, WORLD_HEADER } from '@portalspace/protocol';
import { onTestFinished } from 'vitest';
import { METRICS_TOKEN } from '../hosting/support.ts';
import { FIXTURE } from '../support/fixture.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { startNats, startPostgres } from '../support/services.ts';
import { travellingGame } from '../support/travel.ts';

export const CRATE = fileURLToPath(new URL('../../examples/sokoban/plugins/sokoban/art/crate.glb', import.meta.url));

const WORLDS = [
  'lobby: { type: flat }',
  `town: { type: dats, folder: ${JSON.stringify(FIXTURE)}, spawn: '32532,34655', plugins: [guide] }`,
  "arena: { type: flat, spawn: '5000,5000', instanced: true, plugins: [guide, far] }",
];

/** Only an instance has these routes and this model. */
const FAR = `export default { name: 'far', apiVersion: 1, setup(ctx) {
  if (!ctx.world.id.includes('#')) return;
  ctx.entities.spawn({ name: 'Crate', model: 'plugin:far/crate.glb', at: { ...ctx.world.spawn, x: ctx.world.spawn.x + 3 } });
  ctx.http.add('POST /thrice', { public: true, async run(request) {
    const body = Buffer.from(await request.arrayBuffer());
    return new Response(Buffer.concat([body, body, body]), { status: 201, headers: { 'x-asked': request.url } });
  } });
  let push;
  ctx.http.add('GET /stream', { run: () => new Response(new ReadableStream({
    start(stream) { (push = (text) => stream.enqueue(Buffer.from(text)))('first'); },
    cancel() { push = undefined; },
  })) });
  ctx.http.add('POST /push', { run: () => (push?.('second'), { isHeard: push !== undefined }) });
} };`;

/** Two nodes of a private game, each with its own data folder. The first is home. */
export async function startTwoNodes(...args: string[]) {
  const [postgres, nats] = await Promise.all([startPostgres(), startNats()]);
  onTestFinished(() => Promise.all([postgres.close(), nats.close()]));
  const game = await travellingGame(...WORLDS);
  const plugins = joinPath(game.folder, 'plugins');
  await mkdir(joinPath(plugins, 'far'));
  await writeFile(joinPath(plugins, 'far', 'index.js'), FAR);
  await copyFile(CRATE, joinPath(plugins, 'far', 'crate.glb'));
  const flags = [...game.flags, '--database', await postgres.createDatabase()];
  async function startNode() {
    const more = ['--nats', nats.url, '--trust-proxy', '127.0.0.1', '--metrics-token', METRICS_TOKEN, '--edges', '0'];
    const node = await startServer({ plugins, args: [...flags, ...more, ...args] });
    onTestFinished(() => node.stop('SIGKILL'));
    return node;
  }
  const home = await startNode();
  return { home, other: await startNode(), startNode, flags, data: game.data };
}

export function ask({ url }: TestServer, path: string, token?: string, { world, headers, ...init } = {} as any) {
  return fetch(`${url}/${path}`, {
    ...init,
    headers: { ...(token && { [TOKEN_HEADER]: token }), ...(world && { [WORLD_HEADER]: world }), ...headers },
  });
}

/** `fetch` would resolve the path's dots first. */
export const statusOfRawPath = ({ url }: TestServer, path: string, token: string) =>
  new Promise((resolve) =>
    get(url, { path, headers: { [TOKEN_HEADER]: token } }, (reply) => resolve(reply.resume().statusCode)),
  );

export const from = (address: string) => ({ 'x-forwarded-for': address });
