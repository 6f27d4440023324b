import type { AssetLibrary } from './library.ts';

/** The pauses between attempts. After the last, the failure goes to the caller, who may ask again later. */
const RETRY_DELAYS_MS = [200, 800, 2400];
/** Time for a full reply on a shared, slow uplink. A link that is silently dead must not hold a wave for ever. */
const ATTEMPT_MS_MAX = 90_000;

const isPassing = (status: number): boolean => status >= 500 || status === 408 || status === 429;

/** Fetches a path under the library, and tries again after a dropped link or a busy server. */
export async function download(library: AssetLibrary, path: string, priority?: 'low'): Promise<Uint8Array> {
  return (await downloadIfAny(library, path, priority)) ?? new Uint8Array();
}

/** Nothing if the server answers that it has no content there. */
export async function downloadIfAny(
  library: AssetLibrary,
  path: string,
  priority?: 'low',
): Promise<Uint8Array | undefined> {
  for (let attempt = 0; ; attempt++) {
    let status: number | undefined;
    let cause: unknown;
    try {
      const signal = AbortSignal.timeout(ATTEMPT_MS_MAX);
      const response = await (library.fetch ?? fetch)(library.url + path, {
        headers: library.headers,
        signal,
        priority,
        // Nothing under a revision changes, and a static host does not say so.
        ...(library.isStatic && attempt === 0 && { cache: 'force-cache' }),
      });
      const body = new Uint8Array(await response.arrayBuffer());
      if (response.ok) return response.status === 204 ? undefined : body;
      status = response.status;
    } catch (error) {
      cause = error;
    }
    if (attempt === RETRY_DELAYS_MS.length || (status !== undefined && !isPassing(status))) {
      throw new Error(`${library.url} ${status ? `answered with status ${status}` : 'cannot be reached'}`, { cause });
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_DELAYS_MS[attempt]));
  }
}
