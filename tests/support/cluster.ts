// Real nodes, on a real PostgreSQL and NATS.
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, onTestFailed, onTestFinished } from 'vitest';
import { scratchFolder } from './fixture.ts';
import { startServer } from './server.ts';
import { hasNats, hasPostgres, type Postgres, type Service, startNats, startPostgres } from './services.ts';

export const canRunCluster = () => hasPostgres() && hasNats();

export interface NodeOptions {
  /** By path in the game's folder: what this node has in place of the cluster's files, or beside them. */
  files?: Record<string, string>;
  args?: string[];
  database?: string;
  nats?: string;
  data?: string;
}

export type TestNode = Awaited<ReturnType<Awaited<ReturnType<ReturnType<typeof useCluster>>>['start']>>;

/**
 * Call in a `describe`, whose tests then share the services. The function that it returns makes an empty cluster for
 * one test, of a game with these files. Each node gets a copy of them, and is killed when the test ends.
 */
export function useCluster() {
  let postgres: Postgres;
  let nats: Service;
  beforeAll(async () => void ([postgres, nats] = await Promise.all([startPostgres(), startNats()])));
  afterAll(() => Promise.all([postgres.close(), nats.close()]));

  return async (files: Record<string, string> = {}) => {
    const database = await postgres.createDatabase();
    const root = await scratchFolder();
    let count = 0;

    async function start(name: string, options: NodeOptions = {}) {
      const folder = join(root, String(++count));
      const all = { 'portalspace.yaml': 'worlds:\n  lobby: { type: flat }\n', ...files, ...options.files };
      for (const [path, text] of Object.entries(all)) {
        await mkdir(dirname(join(folder, path)), { recursive: true });
        await writeFile(join(folder, path), text);
      }
      const data = options.data ?? join(folder, 'data');
      const services = ['--database', options.database ?? database, '--nats', options.nats ?? nats.url];
      const args = ['--config', join(folder, 'portalspace.yaml'), '--node-name', name, ...services];
      const server = await startServer({ data, args: [...args, ...(options.args ?? [])] });
      onTestFinished(() => server.stop('SIGKILL'));
      onTestFailed(() => console.log(`The log of ${name}:\n${server.logs()}`));

      /** The worlds that its log says it runs. */
      function worlds() {
        const held = new Set<string>();
        for (const [, event, world] of server.logs().matchAll(/"event":"world_(\w+)","world":"([^"]+)"/g))
          held[event === 'taken' ? 'add' : 'delete'](world);
        return [...held].toSorted();
      }
      return { ...server, name, folder, data, worlds, health: () => fetch(`${server.url}/healthz`) };
    }
    return { postgres, nats, database, start };
  };
}
