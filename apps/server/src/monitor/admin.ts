import { ADMIN_ACTIONS, ADMIN_API_PATH, type AdminOverview } from '@portalspace/protocol';
import { outranks, roleCan } from '@portalspace/runtime';
import type { Account } from '@portalspace/store';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { DAY_MS } from '../accounts/durations.ts';
import { tokenOf } from '../accounts/routes.ts';
import { VERSION } from '../installation.ts';
import type { ServedWorld } from '../serve/served-world.ts';
import type { Vitals, VitalsParts } from './vitals.ts';

export interface AdminParts extends VitalsParts {
  world: ServedWorld;
  vitals: Vitals;
}

const AUDIT_ENTRIES_SHOWN = 200;

const orderSchema = z.object({
  action: z.enum(ADMIN_ACTIONS),
  name: z.string().max(256),
  reason: z.string().max(1024).optional(),
  durationMs: z
    .int()
    .min(1)
    .max(36_500 * DAY_MS)
    .optional(),
});

function overviewFor(you: Account, afterMs: number, parts: AdminParts): AdminOverview {
  const { community, runtime, traffic, vitals, world } = parts;
  const { moderation, store, audit } = community;
  const players = [...moderation.players(), ...moderation.sanctioned().filter(({ online }) => !online)];
  return {
    you: { name: you.name, role: you.role },
    worldName: world.name,
    version: VERSION,
    uptimeSeconds: process.uptime(),
    storeProblem: store.health.problem,
    samples: vitals.samples.filter(({ atMs }) => atMs > afterMs),
    players: players.map((player) => ({ ...player, outranked: outranks(you.role, player.role) })),
    audit: audit.latest(AUDIT_ENTRIES_SHOWN),
    refusals: [...traffic.refusals],
    plugins: runtime.plugins.status.map(({ name, running, tickMs, problem }) => ({
      name,
      running,
      tickMs,
      // An error may name the server's files.
      problem: roleCan(you.role, 'admin') ? problem : undefined,
    })),
  };
}

/** The admin page holds no secret. All that it shows and does goes through one route, for moderators and admins. */
export function registerAdminRoutes(app: FastifyInstance, parts: AdminParts): void {
  const { accounts, moderation } = parts.community;

  function forStaff(handle: (you: Account, request: FastifyRequest, reply: FastifyReply) => unknown) {
    return (request: FastifyRequest, reply: FastifyReply): unknown => {
      const you = accounts.authenticate(tokenOf(request));
      if (!you) return reply.code(401).send({ code: 'signed_out', message: 'You are not signed in.' });
      if (roleCan(you.role, 'moderate')) return handle(you, request, reply);
      return reply.code(403).send({ code: 'forbidden', message: `${you.name} is not a moderator or an admin.` });
    };
  }

  // It lies beside the game's page, so that the two share their relative URLs and the browser's tokens.
  app.get('/admin', (_request, reply) => reply.sendFile('admin.html'));
  app.get('/admin/', (_request, reply) => reply.redirect('../admin'));
  app.get(
    `/${ADMIN_API_PATH}`,
    forStaff((you, { query }) => overviewFor(you, Number((query as { after?: string }).after) || 0, parts)),
  );
  app.post(
    `/${ADMIN_API_PATH}`,
    forStaff((you, { body }, reply) => {
      const { data: order, error } = orderSchema.safeParse(body);
      if (!order) return reply.code(400).send({ code: 'bad_request', message: z.prettifyError(error) });
      const { ok, ...answer } = moderation[order.action](you, order.name, order);
      return reply.code(ok ? 200 : 403).send(answer);
    }),
  );
}
