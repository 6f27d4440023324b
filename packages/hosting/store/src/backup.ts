import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { Refusal } from '@portalspace/common';
import { describeFileError } from '@portalspace/common/node';
import { addChecksum, copyChecked } from './checksum.ts';
import {
  inspectFile,
  inUse,
  lockFolder,
  prepareFolder,
  readHeader,
  refuseNewer,
  STORE_FILE,
  STORE_FILES,
} from './folder.ts';
import { IMPORTS_FOLDER, PRIVATE_FILE_MODE, UPLOADS_FOLDER, WORLD_FOLDER } from './format.ts';
import { WorkerLink } from './worker-link.ts';

const stagingName = (path: string): string => `${path}.${randomBytes(4).toString('hex')}.tmp`;

/** libsql lets go of a file only when its thread ends, and Windows renames no file that is open. */
async function callOnce(worker: URL, file: string, name: 'copyTo' | 'pack' | 'unpack', path: string): Promise<void> {
  const link = new WorkerLink(worker, file);
  await link.call(name, path).finally(() => link.stop());
}

/** Writes the store, the imports, the uploads and the generated world into one file. It works beside a server, and replaces only a backup. */
export async function writeBackup(data: string, path: string, worker: URL): Promise<void> {
  const [store, file] = [resolve(data, STORE_FILE), resolve(path)];
  if (inspectFile(store) !== 'store')
    throw new Refusal(`${resolve(data)} holds nothing to back up. Name the server's data folder with --data.`);
  if (!['blank', 'backup'].includes(inspectFile(file)))
    throw new Refusal(`${file} exists and is not a backup, so it was left alone. Choose another name.`);
  const staging = stagingName(file);
  try {
    await writeFile(staging, '', { mode: PRIVATE_FILE_MODE });
    await callOnce(worker, store, 'copyTo', staging);
    await callOnce(worker, staging, 'pack', resolve(data));
    await addChecksum(staging);
    await rename(staging, file);
  } catch (error) {
    await rm(staging, { force: true }).catch(() => {});
    throw new Refusal(`No backup was written: ${file} ${describeFileError(error)}`);
  }
}

/** Returns the folder that they went to, if there were any. */
async function setAside(folder: string, names: string[]): Promise<string | undefined> {
  const found = names.filter((name) => existsSync(join(folder, name)));
  if (found.length === 0) return undefined;
  const aside = join(folder, `before-restore-${new Date().toISOString().replace(/[:.]/g, '-')}`);
  await mkdir(aside);
  for (const name of found) await rename(join(folder, name), join(aside, name));
  return aside;
}

/** Makes a data folder what it was at a backup. What it held is kept in a folder, whose path this resolves with. */
export async function restoreBackup(data: string, path: string, worker: URL): Promise<string | undefined> {
  const [folder, file] = [resolve(data), resolve(path)];
  if (!existsSync(file)) throw new Refusal(`${file} does not exist. Check the path.`);
  const { kind, format = 0 } = readHeader(file);
  if (kind !== 'backup') throw new Refusal(`${file} is not a file that "portalspace backup" wrote.`);
  prepareFolder(folder);
  const unlock = lockFolder(folder, 0);
  if (!unlock) throw inUse(folder, 'Stop it, and then restore.');
  const staging = stagingName(join(folder, 'restore'));
  try {
    await mkdir(staging);
    try {
      await copyChecked(file, join(staging, STORE_FILE));
      refuseNewer(file, format);
      await callOnce(worker, join(staging, STORE_FILE), 'unpack', staging);
    } catch (error) {
      if (error instanceof Refusal) throw error;
      throw new Refusal(`${file} could not be restored, and nothing was changed: ${(error as Error).message}.`);
    }
    const folders = [WORLD_FOLDER, IMPORTS_FOLDER, UPLOADS_FOLDER].filter((name) => existsSync(join(staging, name)));
    const aside = await setAside(folder, [...new Set([...STORE_FILES, IMPORTS_FOLDER, UPLOADS_FOLDER, ...folders])]);
    for (const name of [...folders, STORE_FILE]) await rename(join(staging, name), join(folder, name));
    return aside;
  } finally {
    await rm(staging, { recursive: true, force: true });
    unlock();
  }
}
