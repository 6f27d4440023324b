import type { Session } from '@portalspace/client';
import { INSPECT_API_PATH, TOKEN_HEADER, WORLD_HEADER } from '@portalspace/protocol';

const WAIT_MS = 20_000;

export type Query = Record<string, string | number | undefined>;

/** Asks the server about the world that the inspector was opened in. It rejects with a message for the admin. */
export type Ask = <Answer>(path: string, query?: Query, request?: { method: string; body?: object }) => Promise<Answer>;

export function createAsk(session: Session, onForbidden: (message: string) => void): Ask {
  const world = session.world.id;
  return async <Answer>(...[path, query = {}, { method, body } = { method: 'GET' }]: Parameters<Ask>) => {
    const url = new URL(`${INSPECT_API_PATH}/${path}`, location.href);
    for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, `${value}`);
    const response = await fetch(url, {
      method,
      headers: {
        ...(body && { 'content-type': 'application/json' }),
        [TOKEN_HEADER]: session.token,
        [WORLD_HEADER]: world,
      },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(WAIT_MS),
    }).catch(() => undefined);
    const answer = (await response?.json().catch(() => undefined)) as (Answer & { message?: string }) | undefined;
    if (response?.ok && answer) return answer;
    const message = answer?.message ?? 'The server did not answer.';
    if (response?.status === 401 || response?.status === 403) onForbidden(message);
    throw new Error(message);
  };
}

/** Runs `work` again and again, with a pause between one and the next, until `signal` aborts. A hidden tab rests. */
export async function repeat(pauseMs: number, work: () => Promise<unknown>, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    if (!document.hidden) await work();
    await new Promise((resolve) => setTimeout(resolve, pauseMs));
  }
}
