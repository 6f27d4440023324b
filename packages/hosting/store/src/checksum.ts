// A backup is a SQLite file followed by its SHA-256, since SQLite itself does not notice a changed value.
import { createReadStream, createWriteStream } from 'node:fs';
import { appendFile, open, truncate } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { sha256OfFile } from '@portalspace/common/node';
import { PRIVATE_FILE_MODE } from './format.ts';

const CHECKSUM_BYTES = 32;
/** Earlier backups have none, and only their length can be checked. */
const FIRST_FORMAT_WITH_CHECKSUM = 3;

const checksumOf = async (path: string): Promise<Buffer> => Buffer.from(await sha256OfFile(path), 'hex');

export async function addChecksum(path: string): Promise<void> {
  await appendFile(path, await checksumOf(path), { flush: true });
}

/** The length that the SQLite file gives for itself, and what follows if the backup is as long as it should be. */
async function readEnds(path: string): Promise<{ length: number; checksum: Buffer | undefined }> {
  const file = await open(path);
  try {
    const { buffer: header } = await file.read(Buffer.alloc(100), 0, 100, 0);
    const [pageBytes, pages, format] = [header.readUInt16BE(16), header.readUInt32BE(28), header.readUInt32BE(60)];
    const [length, { size }] = [pageBytes * pages, await file.stat()];
    if (format < FIRST_FORMAT_WITH_CHECKSUM && size === length) return { length, checksum: undefined };
    if (size !== length + CHECKSUM_BYTES)
      throw new Error(
        `it is ${size < length + CHECKSUM_BYTES ? 'incomplete' : 'damaged'}. Copy it again, or use another`,
      );
    return { length, checksum: (await file.read(Buffer.alloc(CHECKSUM_BYTES), 0, CHECKSUM_BYTES, length)).buffer };
  } finally {
    await file.close();
  }
}

/** Copies the SQLite file out of a backup. It rejects if that is not what was written. */
export async function copyChecked(from: string, to: string): Promise<void> {
  await pipeline(createReadStream(from), createWriteStream(to, { mode: PRIVATE_FILE_MODE }));
  const { length, checksum } = await readEnds(to);
  await truncate(to, length);
  if (checksum && !checksum.equals(await checksumOf(to)))
    throw new Error('it is damaged, since its checksum does not match. Copy it again, or use another');
}
