import { type Community, type Credentials, fail, networkOf, type Decision, type Source } from '@portalspace/accounts';
import { ACCOUNT_PATH, type AccountSummary, INVITE_HEADER, TOKEN_HEADER } from '@portalspace/protocol';
import type { Account } from '@portalspace/store';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { AT_HOME } from '../forward/destination.ts';
import { browserOf } from './browsers.ts';

interface Caller {
  account: Account;
  token: string;
  source: Source;
}

const STATUS_OF_CODE: Record<string, number> = {
  bad_request: 400,
  bad_password: 400,
  signed_out: 401,
  too_many_attempts: 429,
  not_saved: 503,
  moving: 503,
};
/** A token or a password that a restart would take back is not handed out. */
const SAVE_WAIT_MS = 5000;

const text = z.string().max(1024);
const secretBody = z.object({ secret: text });

export const tokenOf = ({ headers }: FastifyRequest): string | undefined => headers[TOKEN_HEADER]?.toString();

function inviteOf({ headers }: FastifyRequest): string | undefined {
  try {
    return decodeURIComponent(String(headers[INVITE_HEADER] ?? ''));
  } catch {
    return undefined;
  }
}

export function sourceOf(request: FastifyRequest): Source {
  const { origin } = request.headers;
  const isWeb = origin !== undefined && /^https?:/.test(origin) && URL.canParse(origin);
  return {
    address: networkOf(request.ip),
    browser: browserOf(request),
    origin: isWeb ? new URL(origin).origin : undefined,
  };
}

export function credentialsOf(request: FastifyRequest): Credentials {
  return { ...sourceOf(request), invite: inviteOf(request), token: tokenOf(request) };
}

function answer(reply: FastifyReply, outcome: Decision<object>): FastifyReply {
  const { ok, ...body } = outcome;
  const status = ok ? 200 : (STATUS_OF_CODE[outcome.code] ?? 403);
  return reply.code(status).header('cache-control', 'no-store').send(body);
}

/** A player's own account. The token travels in a header and never in a cookie, so no other site can act for them. */
export function registerAccountRoutes(app: FastifyInstance, { accounts, signIn, store, tokens }: Community): void {
  type Handler<From> = (from: From) => Decision<object> | Promise<Decision<object>>;

  function asPlayer(request: FastifyRequest, handle: Handler<Caller>): ReturnType<Handler<Caller>> {
    const token = tokenOf(request) ?? '';
    const account = accounts.authenticate(token);
    return account
      ? handle({ account, token, source: sourceOf(request) })
      : fail('signed_out', 'You are not signed in.');
  }

  function post<Body>(
    path: string,
    schema: z.ZodType<Body>,
    handle: (body: Body, request: FastifyRequest) => ReturnType<Handler<Body>>,
  ): void {
    app.post(`/${ACCOUNT_PATH}/${path}`, AT_HOME, async (request, reply) => {
      const body = schema.safeParse(request.body);
      if (!body.success)
        return answer(reply, fail('bad_request', `The body is not as expected: ${body.error.issues[0].message}.`));
      const outcome = await handle(body.data, request);
      if (!outcome.ok || (await store.savedWithin(SAVE_WAIT_MS))) return answer(reply, outcome);
      return answer(reply, fail('not_saved', 'The server cannot save just now, so this may not last. Tell the host.'));
    });
  }

  app.get(`/${ACCOUNT_PATH}`, AT_HOME, async (request, reply) => {
    const summarize = ({ account: { name, role, passwordHash } }: Caller): Decision<AccountSummary> => ({
      ok: true,
      name,
      role,
      hasPassword: passwordHash !== null,
    });
    return answer(reply, await asPlayer(request, summarize));
  });
  post('sign-in', z.object({ name: text, password: text }), ({ name, password }, request) =>
    signIn.withPassword(name, password, sourceOf(request)),
  );
  post('sign-in-link', secretBody, ({ secret }, request) => signIn.withLink(secret, sourceOf(request)));
  post('password', z.object({ password: text, current: text.optional() }), (body, request) =>
    asPlayer(request, (caller) => signIn.setPassword(caller, body)),
  );
  post('sign-out', z.unknown(), (_body, request) =>
    asPlayer(request, ({ account, token }) => {
      tokens.revoke(account.id, token);
      return { ok: true };
    }),
  );
  post('admin-link', secretBody, ({ secret }, request) =>
    asPlayer(request, ({ account, source }) => signIn.claimAdmin(account, secret, source)),
  );
}
