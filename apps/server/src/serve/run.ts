// A server's life, from its start to the signal that stops it.
import { Refusal } from '@portalspace/common';
import type { Logger } from 'pino';
import { letNewSpaceGrow } from '../heap.ts';
import { bannerOf } from './banner.ts';
import { FencedOut, type RunningServer, startServer } from './server.ts';
import type { Settings } from './settings.ts';

/** Service managers kill what has not stopped in time, some after five seconds. */
const STOP_WAIT_MS = 4500;
const SIGNALS = ['SIGINT', 'SIGTERM'] as const;

async function stop(server: RunningServer, log: Logger): Promise<void> {
  log.info('Stopping');
  setTimeout(() => {
    log.error('Stopping took too long, so the last changes may not be saved');
    process.exit(1);
  }, STOP_WAIT_MS);
  await server.close();
}

/** A node that is fenced out while it starts has lost nothing, and tries again. */
async function start(settings: Settings, log: Logger): Promise<RunningServer> {
  for (;;) {
    try {
      return await startServer(settings, log);
    } catch (error) {
      if (!(error instanceof FencedOut && settings.nats)) throw error;
      log.warn(`${error.message} This node starts again.`);
    }
  }
}

/**
 * Resolves once the server has stopped. A node that has lost its place in a cluster starts afresh on the same port, so
 * that it keeps nothing of what it knew. While a server starts, a signal ends the process at once.
 */
export async function runServer(settings: Settings, log: Logger): Promise<void> {
  if (settings.nats && settings.database === undefined)
    throw new Refusal('--nats needs --database too, since the nodes of a cluster share their saves in PostgreSQL.');
  let server = await start(settings, log);
  letNewSpaceGrow();
  const again = { ...settings, port: server.port, nodeName: server.cluster?.name };
  for (let banner = bannerOf(settings, server); ; banner = '') {
    let isSignalled = false;
    let onSignal!: () => void;
    const signalled = new Promise<void>((resolve) => (onSignal = () => resolve(void (isSignalled = true))));
    for (const signal of SIGNALS) process.on(signal, onSignal);
    process.stdout.write(banner);
    const end = await Promise.race([signalled, server.ended]);
    if (end === undefined || end === 'replaced') return stop(server, log);
    if (end instanceof FencedOut && !settings.nats) {
      await stop(server, log);
      throw end;
    }
    if (end instanceof FencedOut) log.warn(`${end.message} This node drops its worlds unsaved, and joins again.`);
    await server.close().catch((error: Error) => log.error(error.message));
    if (isSignalled) return;
    for (const signal of SIGNALS) process.off(signal, onSignal);
    server = await start(again, log);
    log.info('This node is back in the cluster');
  }
}
