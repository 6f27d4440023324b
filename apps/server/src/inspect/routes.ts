import type { Admission, Community } from '@portalspace/accounts';
import { Refusal } from '@portalspace/common';
import { INSPECT_API_PATH } from '@portalspace/protocol';
import { type Game, roleCan } from '@portalspace/runtime';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { tokenOf } from '../accounts/routes.ts';
import { NO_SUCH_WORLD, worldAskedOf } from '../serve/locate.ts';
import type { Settings } from '../serve/settings.ts';
import type { Answers } from './answers.ts';

interface InspectParts {
  game: Game;
  community: Community;
  admission: Admission;
  settings: Settings;
}

const ROUTES: (keyof Answers)[] = [
  'GET entities',
  'GET entity',
  'GET pick',
  'GET storage',
  'GET value',
  'GET outlines',
  'GET navmesh',
  'GET profile',
  'DELETE profile',
  'GET trace',
  'POST console',
  'DELETE console',
  'POST completions',
];

/** The inspector's routes, for admins alone. What answers them is loaded when one first asks. */
export function registerInspectRoutes(app: FastifyInstance, parts: InspectParts): void {
  let loading: Promise<Answers> | undefined;

  async function handle(route: keyof Answers, request: FastifyRequest, reply: FastifyReply): Promise<unknown> {
    const refuse = (status: number, code: string, message: string): unknown =>
      reply.code(status).send({ code, message });
    void reply.header('cache-control', 'no-store');
    const admin = parts.community.accounts.authenticate(tokenOf(request));
    if (!admin) return refuse(401, 'signed_out', 'You are not signed in.');
    if (!roleCan(admin.role, 'admin')) return refuse(403, 'forbidden', `${admin.name} is not an admin.`);
    if (!parts.admission.admits(admin))
      return refuse(403, 'forbidden', `${admin.name} must first enter this world by an invite link.`);
    const answers = await (loading ??= import('./answers.ts').then(({ createAnswers }) => createAnswers(parts)));
    const world = worldAskedOf(request, parts);
    if (!world) return refuse(404, 'no_world', NO_SUCH_WORLD);
    try {
      return await answers[route](request.body ?? request.query, world, admin);
    } catch (error) {
      if (error instanceof z.ZodError) return refuse(400, 'bad_request', z.prettifyError(error));
      if (error instanceof Refusal) return refuse(404, 'not_found', error.message);
      throw error;
    }
  }

  for (const route of ROUTES) {
    const [method, path] = route.split(' ');
    app.route({
      method,
      url: `/${INSPECT_API_PATH}/${path}`,
      config: { at: 'world' },
      handler: (request, reply) => handle(route, request, reply),
    });
  }
}
