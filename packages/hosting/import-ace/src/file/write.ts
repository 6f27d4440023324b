import { createHash, randomBytes } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { mkdir, open, readdir, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { Refusal } from '@portalspace/common';
import { describeFileError } from '@portalspace/common/node';
import type { StoredPlacement } from '@portalspace/runtime';
import type { ChunkKey } from '@portalspace/space';
import { type Block, FORMAT_VERSION, type Index, MARK } from './format.ts';

export interface Contents {
  landblocks: AsyncIterable<[ChunkKey, StoredPlacement[]]>;
  /** Asked after the last landblock. */
  places(): Promise<Index['places']>;
}

/** A server unpacks a whole block to load a landblock, in about a millisecond. */
const BLOCK_PLACEMENTS_MIN = 128;
const COMPRESSION_LEVEL = 3;
/** A staging file this old was left by an import that was killed. */
const ABANDONED_MS = 60 * 60 * 1000;

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32LE(value);
  return bytes;
}

async function* gatherBlocks({ landblocks }: Contents): AsyncGenerator<Block> {
  let [block, size]: [Block, number] = [{}, 0];
  for await (const [id, placements] of landblocks) {
    block[id] = placements;
    if ((size += placements.length) < BLOCK_PLACEMENTS_MIN) continue;
    yield block;
    [block, size] = [{}, 0];
  }
  if (size > 0) yield block;
}

async function* encode(contents: Contents): AsyncGenerator<Buffer> {
  const header = Buffer.concat([Buffer.from(MARK), uint32(FORMAT_VERSION)]);
  const blocks: Index['blocks'] = [];
  let at = header.length;
  yield header;
  for await (const block of gatherBlocks(contents)) {
    const bytes = deflateSync(JSON.stringify(block), { level: COMPRESSION_LEVEL });
    blocks.push([at, bytes.length, Object.keys(block).map(Number)]);
    at += bytes.length;
    yield bytes;
  }
  yield deflateSync(JSON.stringify({ places: await contents.places(), blocks } satisfies Index));
  yield uint32(at);
}

async function hashOf(path: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path)) hash.update(chunk as Buffer);
  return hash.digest('hex');
}

async function removeAbandoned(folder: string): Promise<void> {
  for (const name of await readdir(folder)) {
    const path = join(folder, name);
    if (name.endsWith('.tmp') && Date.now() - (await stat(path)).mtimeMs > ABANDONED_MS)
      await rm(path, { force: true });
  }
}

/** Replaces the file in one step, once all is on the disk. Resolves with false if it held exactly this already. */
export async function writeImport(path: string, contents: Contents): Promise<boolean> {
  const staging = `${path}.${randomBytes(4).toString('hex')}.tmp`;
  try {
    await mkdir(dirname(path), { recursive: true });
    await removeAbandoned(dirname(path));
    const file = await open(staging, 'wx');
    try {
      for await (const bytes of encode(contents)) await file.appendFile(bytes);
      await file.sync();
    } finally {
      await file.close();
    }
    if ((await hashOf(staging)) === (await hashOf(path).catch(() => undefined))) return false;
    await rename(staging, path);
    return true;
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).syscall) throw error;
    throw new Refusal(`Nothing was imported: ${path} ${describeFileError(error)}`);
  } finally {
    await rm(staging, { force: true }).catch(() => {});
  }
}
