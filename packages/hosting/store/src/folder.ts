import { accessSync, closeSync, constants, existsSync, mkdirSync, openSync, readSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { Refusal } from '@portalspace/common';
import { describeFileError } from '@portalspace/common/node';
import { CACHE_RECORD_FILE, FileMark, FORMAT_VERSION, IMPORT_SUFFIX, IMPORTS_FOLDER } from './format.ts';
import { connect, type Connection } from './sqlite.ts';

export const STORE_FILE = 'portalspace.db';
/** The store, with SQLite's log and its index. */
export const STORE_FILES = [`${STORE_FILE}-wal`, `${STORE_FILE}-shm`, STORE_FILE];
const LOCK_FILE = 'portalspace.lock';

/** Where what has been imported into a world lies. */
export const importPath = (data: string, world: string): string => resolve(data, IMPORTS_FOLDER, world + IMPORT_SUFFIX);

/** Whether a server has used the folder, with either store. */
export const isDataFolder = (data: string): boolean =>
  [STORE_FILE, CACHE_RECORD_FILE].some((name) => existsSync(join(data, name)));

/** The connection that holds each lock. If one were collected, its lock would go with it. */
const heldLocks = new Set<Connection>();

function unusable(folder: string, path: string, error: unknown): Refusal {
  const { code } = error as NodeJS.ErrnoException;
  if ((code !== 'EACCES' && code !== 'EPERM') || !process.getuid)
    return new Refusal(
      `The data folder (--data) cannot be written: ${path} ${code === 'ENOENT' ? 'cannot be made. Choose another.' : describeFileError(error)}`,
    );
  const owner = `${process.getuid()}:${process.getgid!()}`;
  return new Refusal(
    `The data folder cannot be written: user ${owner} has no permission for ${path}. ` +
      `Run "mkdir -p ${folder} && chown -R ${owner} ${folder} && chmod -R u+rwX ${folder}" as root, or choose another with --data.`,
  );
}

/** Node's own recursive `mkdir` never returns under a folder such as /proc. */
function makeFolder(folder: string): void {
  if (!existsSync(dirname(folder)) && dirname(folder) !== folder) makeFolder(dirname(folder));
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) mkdirSync(folder);
}

/** Makes the folder if need be, and refuses one in which saving could not work. */
export function prepareFolder(folder: string): void {
  let path = folder;
  try {
    makeFolder(folder);
    for (path of [folder, ...[LOCK_FILE, ...STORE_FILES].map((name) => join(folder, name)).filter(existsSync)])
      accessSync(path, constants.R_OK | constants.W_OK);
  } catch (error) {
    throw unusable(folder, path, error);
  }
}

/**
 * Returns a function that unlocks, or nothing if another process has the folder. It is SQLite's lock on an empty file:
 * the kernel drops that when its process dies, and it means the same in every container, as a process id does not.
 */
export function lockFolder(folder: string, waitMs: number): (() => void) | undefined {
  let lock: Connection | undefined;
  try {
    lock = connect(join(folder, LOCK_FILE));
    lock.exec(`pragma busy_timeout = ${waitMs}; pragma journal_mode = off; begin exclusive`);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    lock?.close();
    if ((error as { code?: string }).code === 'SQLITE_BUSY') return undefined;
    throw unusable(folder, join(folder, LOCK_FILE), error);
  }
  heldLocks.add(lock);
  return () => {
    if (heldLocks.delete(lock)) lock.close();
  };
}

export function inUse(folder: string, advice: string): Refusal {
  return new Refusal(`The data folder ${folder} is in use by another Portalspace server. ${advice}`);
}

export function refuseNewer(path: string, format: number): void {
  if (format <= FORMAT_VERSION) return;
  throw new Refusal(
    `${path} was saved by a newer version of Portalspace, in format ${format}, and this version reads up to ` +
      `${FORMAT_VERSION}. It has not been changed. Upgrade Portalspace.`,
  );
}

type FileKind = keyof typeof FileMark | 'blank' | 'other';

export function readHeader(path: string): { kind: FileKind; format?: number } {
  const header = Buffer.alloc(100);
  try {
    if (!existsSync(path)) return { kind: 'blank' };
    const file = openSync(path, 'r');
    const length = readSync(file, header);
    closeSync(file);
    if (length === 0) return { kind: 'blank' };
  } catch (error) {
    throw new Refusal(`${path} ${describeFileError(error)}`);
  }
  if (header.toString('latin1', 0, 16) !== 'SQLite format 3\0') return { kind: 'other' };
  const [schemaChanges, format, mark] = [40, 60, 68].map((offset) => header.readUInt32BE(offset));
  if (mark !== FileMark.store && mark !== FileMark.backup) return { kind: schemaChanges === 0 ? 'blank' : 'other' };
  return { kind: mark === FileMark.store ? 'store' : 'backup', format };
}

/**
 * What a file is, from its header alone, since opening it with SQLite may already write to it. `blank` is a file that
 * is missing or has no tables yet. Closing any handle drops a process's locks on a file, so call this before opening it.
 */
export function inspectFile(path: string): FileKind {
  const { kind, format = 0 } = readHeader(path);
  refuseNewer(path, format);
  return kind;
}
