// Kysely over node-postgres, made to behave as it does over SQLite, and never to wait for ever.
import {
  CamelCasePlugin,
  type DataTypeNode,
  Kysely,
  type KyselyPlugin,
  OperationNodeTransformer,
  PostgresDialect,
  type PostgresPoolClient,
} from 'kysely';
import pg from 'pg';
import { Unavailable } from '../errors.ts';
import { fromCells, toCell } from '../sql/cells.ts';
import type { Database } from '../sql/database.ts';

export const SCHEMA = 'portalspace';

export interface PoolOptions {
  url: string;
  /** What `pg_stat_activity` calls its connections. */
  name: string;
  /** A pool of one ends the connections that it has given up on, which may still hold locks. */
  size: number;
  /** How long a connection or a statement may take. */
  waitMs: number;
  /** Each timeout doubles the wait up to this, so that a slow database gets there in the end. */
  waitMsMax: number;
}

/** After this long without a timeout, the wait is short again. */
const SLOWNESS_KEPT_MS = 120_000;
/** A lost connection, a deadlock, too many connections, a restart, and a transaction that was idle for too long. */
const PASSING = /^(08|40|53300|57|25P03)/;
/** Trying again would not mend these, and they come without a code of PostgreSQL's. */
const MISCONFIGURED = /SASL|SSL connections|certificate|sslmode|sslrootcert/i;

/** A number is a double, as in JavaScript, and text sorts by its bytes whatever the database's language. */
const COLUMN_TYPES: Record<string, string> = {
  blob: 'bytea',
  text: 'text collate "C"',
  integer: 'double precision',
  bigint: 'double precision',
};

class ColumnTypes extends OperationNodeTransformer {
  protected override transformDataType(node: DataTypeNode): DataTypeNode {
    return { ...node, dataType: (COLUMN_TYPES[node.dataType] ?? node.dataType) as DataTypeNode['dataType'] };
  }
}

/** Lets one list of migrations serve both stores. */
const columnTypes: KyselyPlugin = {
  transformQuery: ({ node }) => (/^(Create|Alter)Table/.test(node.kind) ? new ColumnTypes().transformNode(node) : node),
  transformResult: ({ result }) => Promise.resolve(result),
};

const types = new pg.TypeOverrides();
const parseBytes = pg.types.getTypeParser(pg.types.builtins.BYTEA) as (text: string) => Buffer;
types.setTypeParser(pg.types.builtins.INT8, Number);
types.setTypeParser(pg.types.builtins.BYTEA, (text) => new Uint8Array(parseBytes(text)).buffer);

/** These go over whatever the database's owner has set. A commit that is not flushed would be acknowledged unsaved. */
const SET_UP = `select set_config('application_name', $1, false), set_config('search_path', '${SCHEMA}', false),
  set_config('extra_float_digits', '3', false), set_config('default_transaction_isolation', 'read committed', false),
  set_config('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on'), false)`;
const END_ABANDONED = `select pg_terminate_backend(pid) from pg_stat_activity
  where application_name = $1 and usename = current_user and pid <> pg_backend_pid()`;

function classify(error: NodeJS.ErrnoException): Error {
  if (error instanceof pg.DatabaseError) return PASSING.test(error.code ?? '') ? new Unavailable(error.message) : error;
  if (error instanceof TypeError || error.syscall === 'open' || MISCONFIGURED.test(error.message)) return error;
  // A host with several addresses fails with no message.
  return new Unavailable(/timeout/.test(error.message) ? 'it is not answering' : error.message || error.code);
}

const ignore = (): void => {};

export function connect({ url, name, size, waitMs, waitMsMax }: PoolOptions): Database {
  const pool = new pg.Pool({ connectionString: url, max: size, idleTimeoutMillis: 0, keepAlive: true, types });
  // The pool drops a connection that breaks while idle. One that is in use fails its statement.
  pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));
  const ready = new WeakSet<pg.PoolClient>();
  let slowness = { waitMs, untilMs: 0 };
  const currentWaitMs = (): number => (performance.now() < slowness.untilMs ? slowness.waitMs : waitMs);

  function explain(error: Error): Error {
    if (/timeout/.test(error.message))
      slowness = { waitMs: Math.min(2 * currentWaitMs(), waitMsMax), untilMs: performance.now() + SLOWNESS_KEPT_MS };
    return classify(error);
  }

  async function borrow(): Promise<PostgresPoolClient> {
    pool.options.connectionTimeoutMillis = currentWaitMs();
    const client = await pool.connect().catch((error: Error) => Promise.reject(explain(error)));
    let broken: Error | undefined;
    const release = (): void => client.release(broken !== undefined);

    async function query(text: string, parameters: readonly unknown[]): Promise<pg.QueryResult> {
      if (broken) throw broken;
      const config = { text, values: parameters.map(toCell), query_timeout: currentWaitMs() };
      try {
        const result = await client.query(config);
        fromCells(result.rows);
        return result;
      } catch (error) {
        const explained = explain(error as Error);
        if (explained instanceof Unavailable) broken = explained;
        throw explained;
      }
    }

    try {
      if (!ready.has(client)) await query(SET_UP, [name]);
      if (!ready.has(client) && size === 1) await query(END_ABANDONED, [name]);
      ready.add(client);
    } catch (error) {
      client.release(true);
      throw error;
    }
    return { query, release } as unknown as PostgresPoolClient;
  }

  const dialect = new PostgresDialect({ pool: { connect: borrow, end: () => pool.end() } });
  return new Kysely({ dialect, plugins: [new CamelCasePlugin(), columnTypes] });
}
