import type { Logger } from '@portalspace/common';
import type { Game } from '@portalspace/runtime';
import type { DatFolder } from '@portalspace/dats/node';

const WATCH_PERIOD_MS = 500;

/** Tells the log and the admins, once, when a dat changes under the server. Returns a function that stops it. */
export function watchDats(dats: DatFolder, roster: Game['presence'], log: Logger): () => void {
  const timer = setInterval(() => {
    const { problem } = dats;
    if (problem === undefined) return;
    clearInterval(timer);
    log.error({}, problem);
    for (const key of roster.keys()) if (roster.byKey(key)!.can('admin')) roster.tell(key, problem);
  }, WATCH_PERIOD_MS);
  return () => clearInterval(timer);
}
