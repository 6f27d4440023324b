import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFile, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { openSession } from '@portalspace/client';
import { Command } from 'commander';
import Sqlite from 'libsql';
import { inScratchFolder } from '../scratch.ts';
import { startWatchedServer } from '../soak/watched-server.ts';
import { median, megabytes, round } from '../statistics.ts';

const BIN = fileURLToPath(new URL('../../../../bin/portalspace.mjs', import.meta.url));
/** The values of a player who has done all three quests and met every one of the townsfolk. */
const FINISHED = new URL('finished.json', import.meta.url);
const RETURNING = 100;
const STAY_MS = 10_000;

const nameOf = (index: number): string => `Player ${index}`;

async function* savesOf(players: number): AsyncGenerator<string> {
  const values = JSON.parse(await readFile(FINISHED, 'utf8')) as object[];
  yield '{"format":"portalspace-saves","version":1}\n';
  for (let index = 0; index < players; index++) {
    const player = 2 * index + 1;
    // There is no ground there, so they come back at the spawn point.
    const rows = [{ name: nameOf(index), at: { x: 0, y: 0 } }, ...values];
    yield rows.map((row) => `${JSON.stringify({ player, ...row })}\n`).join('');
  }
  yield '{"end":true}\n';
}

/** Gives each account the rows that playing would have left. Its token is its name. */
function signEveryoneIn(store: string): void {
  const db = new Sqlite(store);
  const addToken = db.prepare('insert into tokens (id, account_id, used_at, browser) values (?, ?, 0, ?)');
  db.exec('begin');
  for (const { id, name } of db.prepare('select id, name from accounts').all() as Record<string, string>[]) {
    const hash = createHash('sha256').update(name).digest('base64url');
    addToken.run(hash, id, hash);
  }
  db.exec(
    "insert or ignore into admissions (id, world, account_id) select 'island ' || id, 'island', id from accounts; commit",
  );
  db.close();
}

/** Starts a server, and brings in the players with these indices, as newcomers if they have no accounts. */
async function measure(folder: string, indices: number[], haveAccounts: boolean): Promise<object> {
  const startedMs = performance.now();
  const server = await startWatchedServer(folder);
  try {
    const startSeconds = round((performance.now() - startedMs) / 1000);
    const residentMb = async (): Promise<number> => megabytes((await server.scrape()).process_resident_memory_bytes);
    const readyMb = await residentMb();
    const [sessions, joins] = [[], []] as [Awaited<ReturnType<typeof openSession>>[], number[]];
    for (const name of indices.map(nameOf)) {
      const askedMs = performance.now();
      sessions.push(await openSession(server.url, { ...(haveAccounts ? { token: name } : { name }), predict: false }));
      joins.push(performance.now() - askedMs);
    }
    await sleep(STAY_MS);
    const playingMb = await residentMb();
    await Promise.all(sessions.map((session) => session.close()));
    return { startSeconds, readyMb, medianJoinMs: Math.round(median(joins)), playingMb, errors: server.errors };
  } finally {
    await server.stop();
  }
}

async function benchPlayers(folder: string, players: number): Promise<void> {
  const indices = Array.from({ length: RETURNING }, (_, at) => Math.floor((at * players) / RETURNING));
  await (await startWatchedServer(folder)).stop(); // generates the island
  const empty = await measure(
    folder,
    indices.map((index) => index + players),
    false,
  );
  await writeFile(join(folder, 'saves.jsonl'), savesOf(players));
  const startedMs = performance.now();
  await promisify(execFile)(process.execPath, [BIN, 'saves', 'import', 'saves.jsonl'], { cwd: folder });
  const importSeconds = round((performance.now() - startedMs) / 1000);
  const store = join(folder, 'data', 'portalspace.db');
  signEveryoneIn(store);
  const storeMb = megabytes((await stat(store)).size);
  const full = await measure(folder, indices, true);
  console.log(JSON.stringify({ players, importSeconds, storeMb, empty, full }, undefined, 2));
}

export function playersCommand(): Command {
  return new Command('players')
    .description("Start-up and memory of a server whose players have all finished the island's game.")
    .option('--players <count>', 'how many have', (text) => Number(text), 50_000)
    .action(({ players }: { players: number }) => inScratchFolder((folder) => benchPlayers(folder, players)));
}
