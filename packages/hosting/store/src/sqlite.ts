import { createRequire } from 'node:module';
import { Refusal } from '@portalspace/common';
import type Libsql from 'libsql';

function adviceFor({ code }: NodeJS.ErrnoException): string {
  if (process.platform !== 'win32')
    return 'Install Portalspace again with its optional dependencies, or use the Docker image.';
  if (process.arch !== 'x64')
    return 'It has a build for Windows on x64 only. Install the x64 Node, which Windows on Arm runs too, then delete node_modules and install again.';
  return code === 'ERR_DLOPEN_FAILED'
    ? 'It needs the Visual C++ runtime. Install that with "winget install Microsoft.VCRedist.2015+.x64", and try again.'
    : 'Install Portalspace again with its optional dependencies.';
}

function loadSqlite(): typeof Libsql {
  try {
    return createRequire(import.meta.url)('libsql') as typeof Libsql;
  } catch (error) {
    const { message } = error as Error;
    throw new Refusal(
      `SQLite (libsql) cannot be loaded on ${process.platform} ${process.arch}: ${message.split(/\r?\n/)[0]}\n${adviceFor(error as Error)}`,
    );
  }
}

export type Connection = Libsql.Database;
export type Statement = Libsql.Statement;

/** SQLite's native part is built for each system. Where that is missing, this throws a `Refusal` that gives the fix. */
export function connect(path: string): Connection {
  const Sqlite = loadSqlite();
  return new Sqlite(path);
}
