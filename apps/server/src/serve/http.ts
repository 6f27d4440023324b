import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import staticFiles from '@fastify/static';
import { Refusal } from '@portalspace/common';
import { createGreeter, type GreeterParts } from '@portalspace/edge';
import type { DiskFiles } from '@portalspace/loader';
import { ASSETS_PATH } from '@portalspace/protocol';
import type { FastifyBaseLogger, FastifyInstance, FastifyRequest } from 'fastify';
import { credentialsOf, registerAccountRoutes, tokenOf } from '../accounts/routes.ts';
import { registerAssetRoutes, type ServedLibrary } from '../assets/routes.ts';
import { type Asker, askerOf } from '../assets/shares.ts';
import { type AvatarParts, registerAvatarRoutes } from '../avatars/routes.ts';
import { registerBuildRoutes } from '../build/routes.ts';
import { registerFaceRoutes } from '../face/routes.ts';
import { registerInspectRoutes } from '../inspect/routes.ts';
import { DIST_FOLDER } from '../installation.ts';
import { type MapParts, registerMapRoutes } from '../map/routes.ts';
import { type MonitorParts, registerMonitorRoutes } from '../monitor/routes.ts';
import { registerPluginRoutes, registerSoundRoute } from '../plugins/routes.ts';
import { createGuardedApp } from './guarded-app.ts';
import { registerSocketRoute, type SocketParts } from './socket-route.ts';

/** Every route of the server. */
export async function createHttpServer(
  parts: GreeterParts & MonitorParts & MapParts & SocketParts & AvatarParts & { pluginFiles: DiskFiles },
  log: FastifyBaseLogger,
): Promise<FastifyInstance> {
  const { admission, atlas } = parts;
  const app = createGuardedApp(parts.settings, parts.traffic, log);
  const identify = (request: FastifyRequest): Asker =>
    askerOf(request, parts.community.accounts.byToken(tokenOf(request))?.id);
  const { node } = parts;
  if (node) (await import('../forward/forwarding.ts')).registerForwarding(app, { ...parts, node });
  const libraries = (): ServedLibrary[] => [
    atlas.bundled.served,
    ...Array.from(atlas.worlds.values(), ({ library }) => library),
  ];

  await registerSocketRoute(app, parts, createGreeter(parts));
  await registerMonitorRoutes(app, parts);
  await registerPluginRoutes(app, parts, admission, identify);
  registerAccountRoutes(app, parts.community);
  registerAvatarRoutes(app, parts);
  await registerBuildRoutes(app, parts);
  registerInspectRoutes(app, parts);
  await registerFaceRoutes(app, parts);

  await app.register(
    (assets, _options, done) => {
      assets.addHook('onRequest', (request, reply, proceed) => {
        const refusal = admission.check(credentialsOf(request));
        if (refusal) void reply.code(403).send(refusal.message);
        else proceed();
      });
      registerAssetRoutes(
        assets,
        (revision) => libraries().find((library) => library.revision === revision),
        (revision) => parts.pluginFiles.models.find(revision) ?? parts.gallery?.find(revision),
        identify,
      );
      registerSoundRoute(assets, parts.pluginFiles, identify);
      registerMapRoutes(assets, parts, identify);
      done();
    },
    { prefix: `/${ASSETS_PATH}` },
  );

  await app.register(staticFiles, {
    root: join(DIST_FOLDER, 'web'),
    preCompressed: true,
    cacheControl: false,
    // Every file but the page has a hash in its name.
    setHeaders: (response, path) =>
      void response.setHeader(
        'cache-control',
        /\.html(\.\w+)?$/.test(path) ? 'no-cache' : 'public, max-age=31536000, immutable',
      ),
  });
  return app;
}

/** Resolves with the port, which differs from the one asked for if that was 0. */
export async function listen(app: FastifyInstance, host: string, port: number): Promise<number> {
  try {
    await app.listen({ host, port, backlog: 2048 });
    return (app.server.address() as AddressInfo).port;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'EADDRINUSE')
      throw new Refusal(`Port ${port} is already in use. Stop the program that has it, or choose another with --port.`);
    if (code === 'EACCES')
      throw new Refusal(`This user may not listen on port ${port}. Choose one above 1023 with --port.`);
    throw new Refusal(
      `Cannot listen on ${host} (${code ?? message}). Give --host an address of this machine, or 0.0.0.0 for all of them.`,
    );
  }
}
