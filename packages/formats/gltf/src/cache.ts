// Compiled models on disk. An entry is the SHA-256 of its content, and then that content.
import { createHash } from 'node:crypto';
import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import type { ModelSource } from './files.ts';

/** Room for 60 figures with a minute of animation each, or for thousands of props. */
const CACHE_BYTES_MAX = 512 * 2 ** 20;
const CHECKSUM_BYTES = 32;

const checksumOf = (bytes: Uint8Array | string): Buffer => createHash('sha256').update(bytes).digest();

/** The same wherever the files lie, and whenever they were saved. */
export function cacheKeyOf({ bytes, resources }: ModelSource, compilerVersion: string): string {
  return checksumOf(Buffer.concat([compilerVersion, bytes, ...resources.values()].map(checksumOf))).toString('hex');
}

/** Nothing if the entry is absent or damaged. */
export async function readCached<Compiled>(folder: string, key: string): Promise<Compiled | undefined> {
  try {
    const entry = await readFile(join(folder, key));
    const content = entry.subarray(CHECKSUM_BYTES);
    if (!checksumOf(content).equals(entry.subarray(0, CHECKSUM_BYTES))) return undefined;
    return deserialize(content) as Compiled;
  } catch {
    return undefined;
  }
}

/** Then removes the entries that were read longest ago, until the rest fit. */
export async function writeCached(
  folder: string,
  key: string,
  compiled: object,
  bytesMax = CACHE_BYTES_MAX,
): Promise<void> {
  const content = serialize(compiled);
  const path = join(folder, key);
  await mkdir(folder, { recursive: true });
  await writeFile(`${path}.part`, [checksumOf(content), content]);
  await rename(`${path}.part`, path);

  const entries = await Promise.all(
    (await readdir(folder)).map(async (name) => {
      const { size, atimeMs, mtimeMs } = await stat(join(folder, name));
      return { name, size, usedMs: name === key ? Infinity : Math.max(atimeMs, mtimeMs) };
    }),
  );
  let byteCount = 0;
  for (const { name, size } of entries.toSorted((a, b) => b.usedMs - a.usedMs))
    if ((byteCount += size) > bytesMax) await rm(join(folder, name), { force: true });
}
