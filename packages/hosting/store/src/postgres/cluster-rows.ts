// The fence, the leases and the feed.
import { sql } from 'kysely';
import { type Lease, LEASE_MS, type NodeRow, type Survey } from '../cluster-types.ts';
import { FencedOut } from '../errors.ts';
import { inBatches } from '../sql/batches.ts';
import type { SharedChanges } from '../sql/commit.ts';
import type { Database } from '../sql/database.ts';
import { endIfIdle, NOW, rowsOf, STALL_MS_MAX } from './schema.ts';

interface FeedRow {
  number: number;
  node: string;
  /** Null for the reader's own. */
  json: string | null;
}

export interface FeedPage {
  rows: FeedRow[];
  hasMore: boolean;
}

const FEED_PAGE_ROWS = 64;
/** What every node has read is deleted once in this many entries. */
const PRUNE_PERIOD = 64;

/** Keeps the writer's row in `nodes` until the transaction ends. If it is gone already, this throws. */
export async function fence(db: Database, id: string): Promise<void> {
  if ((await rowsOf(db, sql`select from nodes where id = ${id} for key share`)).length === 0) throw new FencedOut();
}

/** Resolves with `false` if that commit has been made already. If it is still on its way, this waits for it. */
export async function countCommit(db: Database, writer: string, number: number): Promise<boolean> {
  const counted = sql`insert into commits values (${writer}, ${number}, ${NOW}) on conflict (writer)
    do update set number = excluded.number, at = excluded.at where commits.number < excluded.number
    returning ${endIfIdle(STALL_MS_MAX)}`;
  return (await rowsOf(db, counted)).length > 0;
}

/** Call it last in a transaction. The counter's row stays locked until the commit, which puts the entries in order. */
async function append(db: Database, node: string, json: string): Promise<void> {
  const [{ number }] = await rowsOf(
    db,
    sql<{ number: number }>`with next as (update store set last_change = last_change + 1 returning last_change)
      insert into changes select last_change, ${node}, ${json} from next
      returning number, ${endIfIdle(LEASE_MS)}`,
  );
  if (number % PRUNE_PERIOD === 0)
    await sql`delete from changes where number <= (select min(read_to) from nodes)`.execute(db);
}

export async function writeShared(db: Database, node: string, { entry, releases }: SharedChanges): Promise<void> {
  for (const names of inBatches(releases))
    await sql`delete from leases where node = ${node} and name in (${sql.join(names)})`.execute(db);
  if (entry !== undefined) await append(db, node, entry);
}

export async function lastChange(db: Database): Promise<number> {
  return (await rowsOf(db, sql<{ lastChange: number }>`select last_change from store`))[0].lastChange;
}

export async function readFeed(db: Database, reader: string, position: number): Promise<FeedPage> {
  const rows = await rowsOf(
    db,
    sql<FeedRow>`select number, node, case when node <> ${reader} then json end as json from changes
      where number > ${position} order by number limit ${FEED_PAGE_ROWS}`,
  );
  return { rows, hasMore: rows.length === FEED_PAGE_ROWS };
}

export async function survey(db: Database): Promise<Survey> {
  return {
    nodes: await rowsOf(db, sql<NodeRow>`select id, about from nodes order by number`),
    leases: await rowsOf(db, sql<Lease>`select name, node, epoch from leases order by epoch`),
  };
}

export async function hasNode(db: Database, id: string): Promise<boolean> {
  return (await rowsOf(db, sql`select from nodes where id = ${id}`)).length > 0;
}

/** It does not wait for the disk, since a renewal of the same row would wait behind it. */
export async function announce(db: Database, id: string, about: string): Promise<void> {
  await sql`update nodes set about = ${about} where id = ${id}
    returning set_config('synchronous_commit', 'off', true)`.execute(db);
}

/** Call it behind the fence. */
export async function takeLease(db: Database, node: string, name: string): Promise<Lease> {
  for (;;) {
    const [lease] = await rowsOf(db, sql<Lease>`select name, node, epoch from leases where name = ${name}`);
    if (lease) return lease;
    await sql`insert into leases (name, node) values (${name}, ${node}) on conflict do nothing`.execute(db);
  }
}
