import { type FileHandle, open } from 'node:fs/promises';
import { promisify } from 'node:util';
import { inflate } from 'node:zlib';
import { Refusal } from '@portalspace/common';
import { describeFileError } from '@portalspace/common/node';
import type { PlacementSource } from '@portalspace/runtime';
import type { ChunkKey } from '@portalspace/space';
import { type Block, FORMAT_VERSION, HEADER_BYTES, type Index, MARK, TRAILER_BYTES } from './format.ts';

/** Its calls reject with a `Refusal` if the file is damaged. They always answer from the file that is there now. */
export interface ImportFile extends PlacementSource {
  /** Nothing, while nothing has been imported. */
  places(): Promise<Index['places'] | undefined>;
}

interface Opened {
  stamp: string;
  places: Index['places'];
  landblocks: Map<ChunkKey, Index['blocks'][number]>;
}

const unzip = promisify(inflate);

async function readBytes(file: FileHandle, start: number, length: number): Promise<Buffer> {
  return (await file.read(Buffer.alloc(length), 0, length, start)).buffer;
}

async function readJson<Value>(file: FileHandle, start: number, length: number): Promise<Value> {
  return JSON.parse((await unzip(await readBytes(file, start, length))).toString()) as Value;
}

async function readIndex(file: FileHandle, path: string, size: number): Promise<Omit<Opened, 'stamp'>> {
  const header = await readBytes(file, 0, HEADER_BYTES);
  if (header.toString('latin1', 0, MARK.length) !== MARK) throw new Error('it is not an import');
  if (header.readUInt32LE(MARK.length) > FORMAT_VERSION)
    throw new Refusal(`${path} was written by a newer version of Portalspace. Upgrade Portalspace, or import again.`);
  const end = size - TRAILER_BYTES;
  const start = (await readBytes(file, end, TRAILER_BYTES)).readUInt32LE();
  const { places, blocks } = await readJson<Index>(file, start, end - start);
  return { places, landblocks: new Map(blocks.flatMap((block) => block[2].map((id) => [id, block]))) };
}

/** The file is held open only while it is read, so that another import can replace it on any system. */
export function openImport(path: string): ImportFile {
  let opened: Opened | undefined;

  async function read<Value>(use: (opened: Opened, file: FileHandle) => Value): Promise<Awaited<Value> | undefined> {
    let file: FileHandle | undefined;
    try {
      file = await open(path);
      const { ino, size, mtimeMs } = await file.stat();
      const stamp = `${ino} ${size} ${mtimeMs}`;
      const current = opened?.stamp === stamp ? opened : { stamp, ...(await readIndex(file, path, size)) };
      return await use((opened = current), file);
    } catch (error) {
      const { code, syscall } = error as NodeJS.ErrnoException;
      if (code === 'ENOENT') return undefined;
      if (error instanceof Refusal) throw error;
      const problem = syscall ? describeFileError(error) : 'is damaged. Import again, or remove it.';
      throw new Refusal(`${path} ${problem}`);
    } finally {
      await file?.close();
    }
  }

  return {
    places: () => read(({ places }) => places),
    async load(landblock) {
      const block = await read(({ landblocks }, file) => {
        const span = landblocks.get(landblock);
        return span && readJson<Block>(file, span[0], span[1]);
      });
      return block?.[landblock] ?? [];
    },
  };
}
