import { join } from 'node:path';
import { Refusal } from '@portalspace/common';
import { inspectFile, prepareFolder, refuseNewer, STORE_FILE } from '../folder.ts';
import { FORMAT_VERSION } from '../format.ts';
import type { Opened, StoreOptions } from '../opened.ts';
import { WorkerLink } from '../worker-link.ts';
import type { MemberKind } from './membership.ts';
import { Session } from './session.ts';

/** A folder that has players, beside a database that has none, is most likely a move with a step left out. */
async function refuseToStartEmpty(folder: string, worker: URL, database: string): Promise<void> {
  const file = join(folder, STORE_FILE);
  if (inspectFile(file) !== 'store') return;
  const link = new WorkerLink(worker, file);
  if (!(await link.call('hasPlayers').finally(() => link.stop()))) return;
  throw new Refusal(
    `${file} has players, and the database ${database} has none. To move them, run "portalspace backup FILE" without ` +
      '--database, and then "portalspace restore FILE" with it. To start afresh, name another folder with --data.',
  );
}

function inUse(database: string, rival: MemberKind): Refusal {
  const [who, advice] = {
    node: ['a cluster', 'To add a node to it, give --nats too.'],
    server: ['another Portalspace server', 'Stop that one, or give both --nats to run them as a cluster.'],
    command: ['a Portalspace command', 'Try again when that has finished.'],
  }[rival];
  return new Refusal(`The database ${database} is in use by ${who}. ${advice}`);
}

/** Resolves with the database's id, once it has this version's format. */
export async function install({ link, name }: Session): Promise<string> {
  const { id, format } = await link.insist('install');
  refuseNewer(name, format);
  return id;
}

export async function openInPostgres(url: string, options: StoreOptions): Promise<Opened> {
  const { folder, worker, log, besideServer, mustExist, node, isPatient = !besideServer } = options;
  const kind = besideServer ? 'command' : node ? 'node' : 'server';
  if (!besideServer) prepareFolder(folder);
  const session = new Session({ url, worker, log, kind, isPatient, about: node?.about ?? '' });
  const { link, name } = session;
  try {
    const found = await link.insist('inspect');
    if (!found?.hasPlayers) await refuseToStartEmpty(folder, worker, name);
    if (!found && mustExist) throw new Refusal(`No server has run on the database ${name}. Check --database.`);
    const cache = { folder, store: found?.format === FORMAT_VERSION ? found.id : await install(session) };
    const rival = await link.insist('join');
    if (rival && !besideServer) throw inUse(name, rival);
    // A node may yet be refused by the others.
    if (!besideServer) await session.syncFiles({ ...cache, onlyFetches: kind === 'node' });
    const { rows, position } = await link.insist('loadAll');
    return {
      name,
      folder,
      link,
      rows,
      isOwner: !rival,
      advice: 'Check that the database is running and has room.',
      postgres: { session, cache, position: kind === 'node' ? position : undefined },
      close: () => session.close(),
    };
  } catch (error) {
    await session.close();
    if (error instanceof Refusal) throw error;
    throw new Refusal(`The database ${name} cannot be opened: ${(error as Error).message}.`);
  }
}
