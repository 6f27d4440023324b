import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';

/** Returns a wait that ends once the page and its worker have had no request open for so long. */
export function watchRequests(page: Page): (quietMs: number) => Promise<void> {
  const open = new Set<unknown>();
  let changedMs = performance.now();
  const finish = (request: unknown): void => {
    open.delete(request);
    changedMs = performance.now();
  };
  page.on('request', (request) => open.add(request));
  page.on('requestfinished', finish).on('requestfailed', finish);
  return async (quietMs) => {
    do await sleep(Math.min(quietMs, 100));
    while (open.size > 0 || performance.now() - changedMs < quietMs);
  };
}
