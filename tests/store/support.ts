import { createHash } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Has `/visits`, which answers once its counts would survive a crash. */
export const PLUGINS = fileURLToPath(new URL('plugins', import.meta.url));
export const STORE_WORKER = new URL('../../dist/node/store-worker.js', import.meta.url);

/** The name and the hash of each file. */
export async function contentsOf(folder: string) {
  const hashOf = async (name: string) =>
    createHash('sha256')
      .update(await readFile(join(folder, name)))
      .digest('hex');
  return Promise.all((await readdir(folder)).map(async (name) => [name, await hashOf(name)]));
}
