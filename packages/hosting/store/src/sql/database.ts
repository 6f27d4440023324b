import { CamelCasePlugin, Kysely, sql, SqliteDialect, type SqliteStatement } from 'kysely';
import { LRUCache } from 'lru-cache';
import type { Ledger } from '../rows.ts';
import { connect, type Statement } from '../sqlite.ts';
import { fromCells, toCell } from './cells.ts';

export interface Schema extends Ledger {
  /** `crowd` is little-endian doubles. It is read back as an ArrayBuffer. */
  worldStates: { world: string; ageSeconds: number; crowd: Uint8Array | ArrayBuffer };
  players: {
    world: string;
    accountId: string;
    id: number;
    x: number;
    y: number;
    z: number | null;
    cell: number | null;
    heading: number | null;
    /** 0 if they have been only in the game's other worlds, and the place means nothing. */
    placed: 0 | 1;
    lastWorld: string | null;
  };
  /** For each world that has been part of a game: the world under which that game's players are saved. */
  homes: { world: string; home: string };
  edits: { world: string; name: string; json: string };
  pluginValues: { world: string; plugin: string; playerId: number; key: string; json: string };
  /** In a backup only: the generated world. */
  worldFiles: { name: string; bytes: Uint8Array | ArrayBuffer };
  /** In a backup only: what has been imported. */
  importFiles: Schema['worldFiles'];
  /** In a backup only: the models that builders have added. */
  uploadFiles: Schema['worldFiles'];
}

export type Database = Kysely<Schema>;

/** How long a write waits for another process's. Short enough that a stopping server still exits in time. */
const BUSY_WAIT_MS = 1000;
const STATEMENTS_MAX = 200;

/** Its calls block the thread. */
export function openDatabase(path: string): Database {
  const sqlite = connect(path);
  sqlite.exec(`pragma busy_timeout = ${BUSY_WAIT_MS}`);
  // Only the garbage collector frees a statement, and it does not see how much memory one holds.
  const statements = new LRUCache<string, Statement>({ max: STATEMENTS_MAX });

  function prepare(text: string): SqliteStatement {
    const statement = statements.get(text) ?? sqlite.prepare(text);
    statements.set(text, statement);
    return {
      reader: statement.reader,
      all: (parameters) => fromCells(statement.all(parameters.map(toCell))),
      run: (parameters) => statement.run(parameters.map(toCell)),
      iterate: (parameters) => statement.iterate(parameters.map(toCell)),
    };
  }

  const database = {
    prepare,
    close: () => void sqlite.close(),
    // From this Kysely learns that SQLite has rolled back by itself, as it does on a full disk.
    get inTransaction() {
      return sqlite.inTransaction;
    },
  };
  return new Kysely<Schema>({ dialect: new SqliteDialect({ database }), plugins: [new CamelCasePlugin()] });
}

/** Runs a pragma, and resolves with the first value of its answer. */
export async function pragma(db: Database, text: string): Promise<unknown> {
  const { rows } = await sql<object>`pragma ${sql.raw(text)}`.execute(db);
  return Object.values(rows[0] ?? {})[0];
}
