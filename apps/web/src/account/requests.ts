import { ACCOUNT_PATH, type AccountSummary, TOKEN_HEADER } from '@portalspace/protocol';
import { rememberToken, tokenOf } from '../identity.ts';

/** Its message is fit to show to the player. */
export class AccountError extends Error {}

/** A GET without a body, and as the player `name` if one is given. */
async function request<Answer>(path: string, name: string | undefined, body?: object): Promise<Answer> {
  const token = tokenOf({ name });
  const response = await fetch(new URL(ACCOUNT_PATH + path, location.href), {
    method: body ? 'POST' : 'GET',
    headers: { ...(body && { 'content-type': 'application/json' }), ...(token && { [TOKEN_HEADER]: token }) },
    body: body && JSON.stringify(body),
  }).catch(() => undefined);
  // A proxy answers with a page of its own while the server is away.
  const answer = (await response?.json().catch(() => undefined)) as (Answer & { message?: string }) | undefined;
  if (response?.ok && answer) return answer;
  throw new AccountError(answer?.message ?? 'The server did not answer. Try again.');
}

/** Resolves with the player's name, as whom this browser can then join. */
async function keepToken(path: string, body: object): Promise<string> {
  const { name, token } = await request<{ name: string; token: string }>(path, undefined, body);
  rememberToken(name, token);
  return name;
}

export const signIn = (name: string, password: string): Promise<string> => keepToken('/sign-in', { name, password });
export const signInByLink = (secret: string): Promise<string> => keepToken('/sign-in-link', { secret });
export const fetchAccount = (name: string): Promise<AccountSummary> => request('', name);
export const claimAdmin = (name: string, secret: string): Promise<unknown> => request('/admin-link', name, { secret });

export function setPassword(name: string, password: string, current: string | undefined): Promise<unknown> {
  return request('/password', name, { password, current });
}

export async function signOut(name: string): Promise<void> {
  await request('/sign-out', name, {});
  rememberToken(name, undefined);
}
