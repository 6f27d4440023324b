import {
  type Admission,
  DURATION_MS_MAX,
  findPlayers,
  isKept,
  listSpectators,
  NOT_SAVED,
  summarize,
} from '@portalspace/accounts';
import { ADMIN_ACTIONS, ADMIN_API_PATH, type AdminOverview } from '@portalspace/protocol';
import { outranks, roleCan } from '@portalspace/runtime';
import type { Account } from '@portalspace/store';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { tokenOf } from '../accounts/routes.ts';
import { AT_HOME } from '../forward/destination.ts';
import { VERSION } from '../installation.ts';
import type { Atlas } from '../serve/atlas.ts';
import type { Fleet, FleetParts } from './fleet.ts';

export interface AdminParts extends FleetParts {
  admission: Admission;
  atlas: Atlas;
  fleet: Fleet;
}

const AUDIT_ENTRIES_SHOWN = 200;
const ROWS_SHOWN = 100;

const terms = {
  reason: z.string().max(1024).optional(),
  durationMs: z.int().min(1).max(DURATION_MS_MAX).optional(),
  revokeInvite: z.boolean().optional(),
};
const orderSchema = z.discriminatedUnion('action', [
  z.object({ action: z.enum(ADMIN_ACTIONS), name: z.string().max(256), ...terms }),
  z.object({ action: z.literal('removeSpectator'), number: z.int(), ...terms }),
]);
const querySchema = z.object({ after: z.coerce.number().catch(0), search: z.string().catch('') });

function overviewFor(you: Account, { after, search }: z.infer<typeof querySchema>, parts: AdminParts): AdminOverview {
  const { community, fleet, atlas } = parts;
  const { audit, register } = community;
  const { plugins, ...running } = fleet.overview();
  const players = findPlayers(community, search);
  const spectators = listSpectators(community);
  return {
    you: { name: you.name, role: you.role, hasPassword: you.passwordHash !== null },
    worldName: atlas.first.name,
    ...running,
    version: VERSION,
    samples: fleet.samples.filter(({ atMs }) => atMs > after),
    players: players.slice(0, ROWS_SHOWN).map((account) => ({
      ...summarize(community, account),
      node: fleet.nameOf(register.nodeOf(account.id)),
      outranked: outranks(you.role, account.role),
    })),
    playerCount: players.length,
    spectators: spectators.slice(0, ROWS_SHOWN),
    spectatorCount: spectators.length,
    audit: audit.latest(AUDIT_ENTRIES_SHOWN),
    plugins: plugins.map(({ name, running, tickMs, problem }) => ({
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
      const refuse = (message: string): unknown => reply.code(403).send({ code: 'forbidden', message });
      if (!roleCan(you.role, 'moderate')) return refuse(`${you.name} is not a moderator or an admin.`);
      if (!parts.admission.admits(you)) return refuse(`${you.name} must first enter this world by an invite link.`);
      return handle(you, request, reply);
    };
  }

  // It lies beside the game's page, so that the two share their relative URLs and the browser's tokens.
  app.get('/admin', (_request, reply) => reply.sendFile('admin.html'));
  app.get('/admin/', (_request, reply) => reply.redirect('../admin'));
  app.get(
    `/${ADMIN_API_PATH}`,
    AT_HOME,
    forStaff((you, { query }) => overviewFor(you, querySchema.parse(query), parts)),
  );
  app.post(
    `/${ADMIN_API_PATH}`,
    AT_HOME,
    forStaff(async (you, { body }, reply) => {
      const { data: order, error } = orderSchema.safeParse(body);
      if (!order) return reply.code(400).send({ code: 'bad_request', message: z.prettifyError(error) });
      const { ok, ...answer } =
        order.action === 'removeSpectator'
          ? moderation.removeSpectator(you, order.number, order)
          : moderation[order.action](you, order.name, order);
      if (ok && !(await isKept(parts.community))) answer.message += ` ${NOT_SAVED}`;
      return reply.code(ok ? 200 : 403).send(answer);
    }),
  );
}
