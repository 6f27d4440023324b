import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openStore } from '@portalspace/store';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { hasPostgres, type Postgres, startPostgres } from '../support/services.ts';
import { STORE_WORKER as worker } from './support.ts';

/** One PostgreSQL for the tests of a file. */
export function usePostgres(): Postgres {
  const postgres = {} as Postgres;
  if (!hasPostgres()) return postgres;
  beforeAll(async () => void Object.assign(postgres, await startPostgres()));
  afterAll(() => postgres.close?.());
  return postgres;
}

/** Opens a store that is closed when the test ends. `lines` is what it has logged. */
export async function open(options, whenFinished = onTestFinished) {
  const lines: string[] = [];
  const note = (fields, message) => void lines.push(`${message} ${JSON.stringify(fields)}`);
  const log = { debug() {}, info: note, warn: note, error: note };
  const folder = options.folder ?? (await mkdtemp(join(tmpdir(), 'portalspace-')));
  if (!options.folder) whenFinished(() => rm(folder, { recursive: true, force: true }));
  const store = await openStore({ worker, log, ...options, folder });
  whenFinished(() => store.close().catch(() => {}));
  return Object.assign(store, { lines, log, folder });
}

export const saveOf = (values, players = []) => ({ ageSeconds: 1, crowd: new Float64Array(), players, values });
export const valueOf = (key, value, playerId = 0) => ({ plugin: 'ours', playerId, key, json: JSON.stringify(value) });

export const accountOf = (name, rest = {}) => ({
  id: name.toLowerCase(),
  name,
  role: 'player' as const,
  passwordHash: null,
  avatar: 0,
  createdAt: 1,
  seenAt: 1,
  bannedUntil: 0,
  banReason: '',
  mutedUntil: 0,
  muteReason: '',
  kept: 1 as const,
  ...rest,
});
