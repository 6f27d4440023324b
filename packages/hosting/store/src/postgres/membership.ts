// Who may write. Each writer has a row in `nodes` that it renews, and its leases and its commits stand or fall with that.
import { setTimeout as delay } from 'node:timers/promises';
import { sql } from 'kysely';
import { LEASE_MS } from '../cluster-types.ts';
import type { Database } from '../sql/database.ts';
import { monotonicMs, type Pulse } from './pulse.ts';
import { lock, NOW, rowsOf } from './schema.ts';

/** Nodes share a database with one another. A server or a command has it alone. */
export type MemberKind = 'node' | 'server' | 'command';

export interface Member {
  id: string;
  kind: MemberKind;
  about: string;
}

interface Other {
  id: string;
  kind: MemberKind;
  renewedAt: number;
  isConnected: boolean;
}

const RENEW_PERIOD_MS = 250;
const LOOK_PERIOD_MS = 100;
/** A longer gap between two answers may have been the database's fault. */
const GAP_MS_MAX = LEASE_MS / 2;
/** A node whose main thread hangs for this long gives up its worlds. Opening a large world takes seconds. */
const HANG_MS_MAX = 15_000;
/** How long a starting server waits for one that may be stopping, or for a command to finish. */
const TURN_WAIT_MS = { node: 1500, server: 1500, command: 30_000 };
/** A command takes a connected server for alive this long, since a wrong guess would stop that server. */
const COMMAND_DOUBT_MS = 60_000;
const COMMITS_KEPT_MS = 7 * 24 * 3600_000;

/** The id in a connection's name. */
const CONNECTED_ID = sql`split_part(application_name, ' ', 2)`;

/** Silence counts against the others only while the database has been answering us, since it may have been its own. */
class Witness {
  #sinceMs = 0;
  #lastMs = -Infinity;

  /** Given the database's time, returns the time before which a last renewal has surely lapsed. */
  cutoffAt(nowMs: number): number {
    if (Math.abs(nowMs - this.#lastMs) > GAP_MS_MAX) this.#sinceMs = nowMs;
    this.#lastMs = nowMs;
    return nowMs - this.#sinceMs >= LEASE_MS ? nowMs - LEASE_MS : 0;
  }
}

export class Membership {
  readonly #db: Database;
  readonly #self: Member;
  readonly #pulse: Pulse;

  /** `db` is a connection that nothing else uses, so that no renewal waits behind a commit. */
  constructor(db: Database, self: Member, pulse: Pulse) {
    this.#db = db;
    this.#self = self;
    this.#pulse = pulse;
    // The store's thread has been started again.
    if (pulse.standing === 'member') void this.#keepRenewing(new Witness());
  }

  /** Waits until each of the others has shown itself alive or dead. Resolves with the kind of one that is in the way. */
  async join(): Promise<MemberKind | undefined> {
    const [witness, firstSeen, startMs] = [new Witness(), new Map<string, number>(), monotonicMs()];
    const { kind } = this.#self;
    for (; ; await delay(LOOK_PERIOD_MS)) {
      const [{ now }] = await rowsOf(this.#db, sql<{ now: number }>`select ${NOW} as now`);
      const others = await this.#listOthers();
      for (const { id, renewedAt } of others) if (!firstSeen.has(id)) firstSeen.set(id, renewedAt);
      const alive = others.filter(
        ({ id, renewedAt, isConnected }) =>
          (renewedAt !== firstSeen.get(id) && now - renewedAt < LEASE_MS) ||
          (kind === 'command' && isConnected && now - renewedAt < COMMAND_DOUBT_MS),
      );
      const rival = alive.find((other) => kind !== 'node' || other.kind !== 'node');
      if (rival && (kind === 'command' || monotonicMs() - startMs > TURN_WAIT_MS[rival.kind])) return rival.kind;
      const cutoff = witness.cutoffAt(now);
      if (others.some(({ renewedAt }) => renewedAt < cutoff)) await this.#removeLapsed(cutoff);
      if (rival || alive.length < others.length || !(await this.#enter())) continue;
      void this.#keepRenewing(witness);
      return undefined;
    }
  }

  /** Frees every lease. */
  async leave(): Promise<void> {
    const { id } = this.#self;
    this.#pulse.standing = 'lost';
    await sql`with gone as (delete from nodes where id = ${id}) delete from commits where writer = ${id}`.execute(
      this.#db,
    );
  }

  #listOthers(): Promise<Other[]> {
    return rowsOf(
      this.#db,
      sql<Other>`select id, kind, renewed_at, id in (select ${CONNECTED_ID} from pg_stat_activity
        where application_name is not null) as is_connected from nodes where id <> ${this.#self.id}`,
    );
  }

  async #enter(): Promise<boolean> {
    const [{ id, kind, about }, sentMs] = [this.#self, monotonicMs()];
    const hasEntered = await this.#db.transaction().execute(async (db) => {
      await lock(db, 'joining');
      await sql`delete from commits where at < ${NOW} - ${COMMITS_KEPT_MS} and writer not in (select id from nodes)`.execute(
        db,
      );
      const entered = sql`insert into nodes (id, kind, about, renewed_at) select ${id}, ${kind}, ${about}, ${NOW}
        where not exists (select from nodes where id <> ${id} and (kind <> 'node' or ${kind} <> 'node'))
        on conflict (id) do update set renewed_at = excluded.renewed_at returning id`;
      return (await rowsOf(db, entered)).length > 0;
    });
    if (!hasEntered) return false;
    this.#pulse.noteRenewal(sentMs);
    this.#pulse.standing = 'member';
    return true;
  }

  async #keepRenewing(witness: Witness): Promise<void> {
    while (this.#pulse.standing === 'member') {
      const pause = delay(RENEW_PERIOD_MS);
      // The main thread sees a failure in the pulse, and reports it.
      if (this.#self.kind !== 'node' || this.#pulse.mainSilentMs < HANG_MS_MAX)
        await this.#renew(witness).catch(() => {});
      await pause;
    }
  }

  async #renew(witness: Witness): Promise<void> {
    const sentMs = monotonicMs();
    // It does not wait for the disk. If a crash loses it, every witness starts counting again.
    const [row] = await rowsOf(
      this.#db,
      sql<{ now: number; oldest: number }>`update nodes set renewed_at = ${NOW}, read_to = ${this.#pulse.readTo}
        where id = ${this.#self.id} returning renewed_at as now, set_config('synchronous_commit', 'off', true),
        coalesce((select min(renewed_at) from nodes where id <> ${this.#self.id}), renewed_at) as oldest`,
    );
    if (!row) return void (this.#pulse.standing = 'lost');
    this.#pulse.noteRenewal(sentMs);
    const cutoff = witness.cutoffAt(row.now);
    if (row.oldest < cutoff) await this.#removeLapsed(cutoff);
  }

  /** One that was stopped in the middle of a commit holds its row, until its connection has been ended. */
  async #removeLapsed(cutoff: number): Promise<void> {
    const lapsed = sql`select id from nodes where renewed_at < ${cutoff} and id <> ${this.#self.id}`;
    await sql`select pg_terminate_backend(pid) from pg_stat_activity
      where usename = current_user and ${CONNECTED_ID} in (${lapsed})`.execute(this.#db);
    await sql`delete from nodes where id in (${lapsed} for update skip locked)`.execute(this.#db);
  }
}
