import type { CDPSession, Page } from 'playwright-core';

interface HeapUsage {
  usedSize: number;
  /** Typed arrays, which is where meshes are. */
  backingStorageSize?: number;
}

const bytesOf = ({ usedSize, backingStorageSize = 0 }: HeapUsage): number => usedSize + backingStorageSize;

/** Playwright has no DevTools session for a worker, so commands go by way of its page's. */
function askWorker<T>(devTools: CDPSession, sessionId: string, method: string): Promise<T> {
  return new Promise((resolve, reject) => {
    devTools.once('Target.receivedMessageFromTarget', ({ message }) =>
      resolve((JSON.parse(message) as { result: T }).result),
    );
    devTools
      .send('Target.sendMessageToTarget', { sessionId, message: JSON.stringify({ id: 1, method }) })
      .catch(reject);
  });
}

/** Returns a function that collects garbage in a page and in its worker, and gives the bytes that each still holds. */
export async function createPageScales(page: Page): Promise<() => Promise<{ page: number; worker: number }>> {
  const devTools = await page.context().newCDPSession(page);
  const { targetInfos } = await devTools.send('Target.getTargets');
  const { targetId } = targetInfos.find(({ type }) => type === 'worker')!;
  const { sessionId } = await devTools.send('Target.attachToTarget', { targetId, flatten: false });
  return async () => {
    await devTools.send('HeapProfiler.collectGarbage');
    await askWorker(devTools, sessionId, 'HeapProfiler.collectGarbage');
    return {
      page: bytesOf(await devTools.send('Runtime.getHeapUsage')),
      worker: bytesOf(await askWorker<HeapUsage>(devTools, sessionId, 'Runtime.getHeapUsage')),
    };
  };
}
