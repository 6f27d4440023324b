import { ADMIN_API_PATH, type AdminOrder, type AdminOverview, TOKEN_HEADER } from '@portalspace/protocol';

export type Answer<Value> = { ok: true; value: Value } | { ok: false; code: string; message: string };

const WAIT_MS = 10_000;

/** Never rejects. */
export async function ask<Value>(path: string, token: string, body?: object): Promise<Answer<Value>> {
  try {
    const response = await fetch(path, {
      headers: { [TOKEN_HEADER]: token, 'content-type': 'application/json' },
      signal: AbortSignal.timeout(WAIT_MS),
      ...(body && { method: 'POST', body: JSON.stringify(body) }),
    });
    const value = await response.json();
    return response.ok ? { ok: true, value } : { ok: false, code: value.code, message: value.message };
  } catch {
    return { ok: false, code: 'unreachable', message: 'The server is not answering.' };
  }
}

export const fetchOverview = (token: string, afterMs: number): Promise<Answer<AdminOverview>> =>
  ask(`${ADMIN_API_PATH}?after=${afterMs}`, token);

export const sendOrder = (token: string, order: AdminOrder): Promise<Answer<{ message: string }>> =>
  ask(ADMIN_API_PATH, token, order);
