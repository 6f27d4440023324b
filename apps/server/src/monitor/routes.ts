import { isSameSecret } from '@portalspace/accounts';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Settings } from '../serve/settings.ts';
import { type AdminParts, registerAdminRoutes } from './admin.ts';
import { Fleet } from './fleet.ts';
import { healthOf } from './health.ts';

export interface MonitorParts extends Omit<AdminParts, 'fleet'> {
  settings: Settings;
}

function bearerOf({ headers }: FastifyRequest): string | undefined {
  return /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1];
}

async function registerMetricsRoute(app: FastifyInstance, parts: MonitorParts): Promise<void> {
  const { metricsToken } = parts.settings;
  if (metricsToken === undefined) {
    app.get('/metrics', (_request, reply) =>
      reply.code(403).send('Metrics are off. Start with --metrics-token TOKEN, and send that as a bearer token.'),
    );
    return;
  }
  const { createMetrics } = await import('./metrics.ts');
  const metrics = createMetrics(parts, parts.vitals);
  app.get('/metrics', async (request, reply) => {
    if (!isSameSecret(bearerOf(request) ?? '', metricsToken))
      return reply.code(401).header('www-authenticate', 'Bearer').send('Send "Authorization: Bearer TOKEN".');
    return reply.type(metrics.contentType).send(await metrics.metrics());
  });
}

/** The routes that say how the server is doing. */
export async function registerMonitorRoutes(root: FastifyInstance, parts: MonitorParts): Promise<void> {
  const fleet = new Fleet(parts);
  await root.register(async (app) => {
    app.addHook('onClose', () => fleet.close());
    app.addHook('onRequest', (_request, reply, proceed) => {
      void reply.header('cache-control', 'no-store');
      proceed();
    });
    app.get('/healthz', (_request, reply) => {
      const health = healthOf(parts);
      return reply.code(health.ok ? 200 : 503).send(health);
    });
    app.get('/api/status', () => fleet.status());
    await registerMetricsRoute(app, parts);
    registerAdminRoutes(app, { ...parts, fleet });
  });
}
