import { existsSync, fstatSync, type Stats, statSync } from 'node:fs';
import { type FileHandle, open } from 'node:fs/promises';
import { Refusal } from '@portalspace/common';
import { describeFileError } from '@portalspace/common/node';
import { DatError, type DatFile, openDat } from '@portalspace/dat';

export interface OpenDatFile extends DatFile {
  readonly path: string;
  /** Changes whenever the file does. */
  readonly stamp: string;
  /** Whether `path` still leads to the bytes that were opened. */
  isCurrent(): boolean;
  close(): Promise<void>;
}

const isSameFile = (now: Stats | undefined, then: Stats): boolean =>
  now?.ino === then.ino && now.size === then.size && now.mtimeMs === then.mtimeMs;

async function readFully(handle: FileHandle, offset: number, length: number): Promise<Uint8Array> {
  const bytes = new Uint8Array(length);
  for (let done = 0; done < length;) {
    const { bytesRead } = await handle.read(bytes, done, length - done, offset + done);
    if (bytesRead === 0) throw new DatError('truncated', 'the file has become shorter since it was opened');
    done += bytesRead;
  }
  return bytes;
}

/** Opens one dat, read-only. Anything wrong with it is a `Refusal` that names the file. */
export async function openDatFile(path: string): Promise<OpenDatFile> {
  let handle: FileHandle | undefined;
  try {
    const opened = (handle = await open(path, 'r'));
    const stats = await opened.stat();
    if (stats.isDirectory()) throw new Refusal(`${path} is a folder. Name one of the .dat files in it.`);
    // Checked after each read, so that no new byte is ever given out as one of the old file's.
    const refuseIfOverwritten = (): void => {
      if (!isSameFile(fstatSync(opened.fd), stats)) throw new Refusal(`${path} was overwritten while it was in use.`);
    };
    const dat = await openDat({
      size: stats.size,
      read: (offset, length) => readFully(opened, offset, length).finally(refuseIfOverwritten),
    });
    const isCurrent = (): boolean => existsSync(path) && isSameFile(statSync(path, { throwIfNoEntry: false }), stats);
    const stamp = `${stats.size} ${stats.mtimeMs} ${JSON.stringify(dat.header)}`;
    return { ...dat, path, stamp, isCurrent, close: () => opened.close() };
  } catch (error) {
    await handle?.close();
    if (error instanceof Refusal) throw error;
    throw new Refusal(`${path} ${error instanceof DatError ? error.message : describeFileError(error)}`, {
      cause: error,
    });
  }
}
