// What a script's routes see and say. The game's page is on the same origin, and its visitors' credentials come along.
import { check } from '@portalspace/plugin-host';
import { z } from 'zod';

const SHOWN_HEADERS = ['accept', 'accept-language', 'content-length', 'content-type', 'origin', 'user-agent'];

const optionsSchema = z.strictObject({
  status: z.int().min(200).max(599).default(200),
  type: z.string().max(128).default('text/plain; charset=utf-8'),
});

/** Without its cookies, its token or the invite. */
export function requestFor(request: Request): object {
  const url = new URL(request.url);
  url.searchParams.delete('invite');
  return {
    method: request.method,
    url: url.href,
    query: Object.fromEntries(url.searchParams),
    headers: Object.fromEntries(SHOWN_HEADERS.map((name) => [name, request.headers.get(name)])),
    text: () => request.text(),
    json: () => request.json(),
  };
}

/** A page that it serves has no origin, runs no script and loads nothing. */
export function response(body: unknown, options: unknown = {}): Response {
  const { status, type } = check(optionsSchema, options, 'options');
  const headers = {
    'content-type': type,
    'content-security-policy': "sandbox; default-src 'none'; style-src 'unsafe-inline'",
    'x-content-type-options': 'nosniff',
  };
  return new Response(check(z.string().optional(), body, 'body'), { status, headers });
}
