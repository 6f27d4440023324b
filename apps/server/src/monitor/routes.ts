import { createHash, timingSafeEqual } from 'node:crypto';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Settings } from '../serve/settings.ts';
import { createMetrics } from './metrics.ts';
import type { Vitals, VitalsParts } from './vitals.ts';

export interface MonitorParts extends VitalsParts {
  settings: Settings;
  vitals: Vitals;
}

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

export function bearerOf({ headers }: FastifyRequest): string | undefined {
  return /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1];
}

function registerMetricsRoute(app: FastifyInstance, parts: MonitorParts): void {
  const { metricsToken } = parts.settings;
  if (metricsToken === undefined) {
    app.get('/metrics', (_request, reply) =>
      reply.code(403).send('Metrics are off. Start with --metrics-token TOKEN, and send that as a bearer token.'),
    );
    return;
  }
  const metrics = createMetrics(parts, parts.vitals);
  app.get('/metrics', async (request, reply) => {
    if (!timingSafeEqual(digest(bearerOf(request) ?? ''), digest(metricsToken)))
      return reply.code(401).header('www-authenticate', 'Bearer').send('Send "Authorization: Bearer TOKEN".');
    return reply.type(metrics.contentType).send(await metrics.metrics());
  });
}

/** The routes that say how the server is doing. */
export async function registerMonitorRoutes(root: FastifyInstance, parts: MonitorParts): Promise<void> {
  await root.register((app, _options, done) => {
    app.addHook('onRequest', (_request, reply, proceed) => {
      void reply.header('cache-control', 'no-store');
      proceed();
    });
    app.get('/healthz', () => ({ ok: true }));
    app.get('/api/status', () => parts.runtime.status);
    registerMetricsRoute(app, parts);
    done();
  });
}
