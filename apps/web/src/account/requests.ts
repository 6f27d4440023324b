import { ACCOUNT_PATH, type AccountSummary, TOKEN_HEADER } from '@portalspace/protocol';
import { rememberSignOut, rememberToken, tokenOf } from '../identity.ts';

/** Its message is fit to show to the player. */
export class AccountError extends Error {
  /** Whether the server said no, rather than nothing. */
  readonly isRefusal: boolean;

  constructor(message: string | undefined, isRefusal = message !== undefined) {
    super(message ?? 'The server did not answer. Try again.');
    this.isRefusal = isRefusal;
  }
}

const WAIT_MS = 15_000;

/** A GET without a body, and as the player `name` if one is given. `path` is relative to the page. */
export async function request<Answer>(path: string, name: string | undefined, body?: object): Promise<Answer> {
  const token = tokenOf({ name });
  const response = await fetch(new URL(path, location.href), {
    method: body ? 'POST' : 'GET',
    headers: { ...(body && { 'content-type': 'application/json' }), ...(token && { [TOKEN_HEADER]: token }) },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(WAIT_MS),
  }).catch(() => undefined);
  // A proxy answers with a page of its own while the server is away.
  const answer = (await response?.json().catch(() => undefined)) as (Answer & { message?: string }) | undefined;
  if (response?.ok && answer) return answer;
  throw new AccountError(answer?.message, response?.status === 503 ? false : undefined);
}

/** Resolves with the player's name, as whom this browser can then join. */
async function keepToken(path: string, body: object): Promise<string> {
  const { name, token } = await request<{ name: string; token: string }>(`${ACCOUNT_PATH}/${path}`, undefined, body);
  rememberToken(name, token);
  return name;
}

export const signIn = (name: string, password: string): Promise<string> => keepToken('sign-in', { name, password });
export const signInByLink = (secret: string): Promise<string> => keepToken('sign-in-link', { secret });
export const fetchAccount = (name: string): Promise<AccountSummary> => request(ACCOUNT_PATH, name);
export const claimAdmin = (name: string, secret: string): Promise<unknown> =>
  request(`${ACCOUNT_PATH}/admin-link`, name, { secret });

export function setPassword(name: string, password: string, current: string | undefined): Promise<unknown> {
  return request(`${ACCOUNT_PATH}/password`, name, { password, current });
}

export async function signOut(name: string): Promise<void> {
  await request(`${ACCOUNT_PATH}/sign-out`, name, {});
  rememberSignOut(name);
}
