// SQLite goes on writing to a file that has been unlinked, and reports success.
import { statSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { PRIVATE_FILE_MODE } from '../format.ts';
import { copyTo } from './backup-rows.ts';
import { type Database, pragma } from './database.ts';

export interface FileGuard {
  /**
   * Resolves with the name of a file that has gone, if one has. All that was committed is then safe in the store's own
   * file, and the connection must be closed. It rejects if that cannot be done.
   */
  rescue(): Promise<string | undefined>;
}

const inodeOf = (path: string): bigint | undefined => statSync(path, { bigint: true, throwIfNoEntry: false })?.ino;

/** Call once the connection has opened the log. */
export function guardFiles(db: Database, path: string): FileGuard {
  const inodes = new Map([path, `${path}-wal`, `${path}-shm`].map((file) => [file, inodeOf(file)]));
  return {
    async rescue() {
      const [lost] = [...inodes].find(([file, inode]) => inodeOf(file) !== inode) ?? [];
      if (lost === undefined) return undefined;
      if (lost === path && inodeOf(path) !== undefined) throw new Error('another file has been put in its place');
      if (await pragma(db, 'wal_checkpoint(truncate)')) throw new Error(`${basename(lost)} has been removed`);
      if (lost === path) {
        writeFileSync(path, '', { mode: PRIVATE_FILE_MODE, flag: 'wx' });
        await copyTo(db, path);
      }
      return basename(lost);
    },
  };
}
