import { createHash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { crc32 } from 'node:zlib';
import { decodeText, Refusal } from '@portalspace/common';
import { describeFileError } from '@portalspace/common/node';
import { type Entry, openPromise, type ZipFile } from 'yauzl';
import { z } from 'zod';
import {
  CART_FORMAT,
  faultInPaths,
  faultInSize,
  type Manifest,
  MANIFEST_PATH,
  manifestSchema,
  SETTINGS_PATH,
  TEXT_BYTES_MAX,
} from './format.ts';

/** A cart that has been read to its end, and found whole. */
export interface Cart {
  manifest: Manifest;
  /** Differs whenever a file does. */
  digest: string;
  settingsText: string;
  /** Writes its files, and nothing but plain files, into a folder that does not exist yet. */
  unpack(folder: string): Promise<void>;
  close(): void;
}

/** Its message completes "The cart was refused:". */
class BadCart extends Error {}

const ASK_AGAIN = 'Ask for it again';

/** The library checks an entry's size as it inflates it, but not its checksum. */
async function* bytesOf(zip: ZipFile, entry: Entry): AsyncGenerator<Buffer> {
  let checksum = 0;
  for await (const part of (await zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
    checksum = crc32(part, checksum);
    yield part;
  }
  if (checksum !== entry.crc32) throw new BadCart(`${JSON.stringify(entry.fileName)} is damaged. ${ASK_AGAIN}`);
}

async function textOf(zip: ZipFile, entries: Entry[], path: string): Promise<string> {
  const entry = entries.find(({ fileName }) => fileName === path);
  if (!entry) throw new BadCart(`it has no ${path}, so "portalspace pack" did not make it`);
  if (entry.uncompressedSize > TEXT_BYTES_MAX) throw new BadCart(`its ${path} is over ${TEXT_BYTES_MAX / 2 ** 20} MiB`);
  return decodeText(await buffer(bytesOf(zip, entry)));
}

async function listFiles(zip: ZipFile): Promise<Entry[]> {
  const tooMany = faultInSize(zip.entryCount, 0);
  if (tooMany) throw new BadCart(tooMany);
  const entries: Entry[] = [];
  for await (const entry of zip.eachEntry()) if (!entry.fileName.endsWith('/')) entries.push(entry);
  const bytes = entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0);
  const fault = faultInPaths(entries.map(({ fileName }) => fileName)) ?? faultInSize(entries.length, bytes);
  if (fault) throw new BadCart(fault);
  return entries;
}

async function readManifest(zip: ZipFile, entries: Entry[]): Promise<Manifest> {
  const given: unknown = JSON.parse(await textOf(zip, entries, MANIFEST_PATH));
  if (z.object({ format: z.number().gt(CART_FORMAT) }).safeParse(given).success)
    throw new BadCart('a newer version of Portalspace made it. Upgrade Portalspace');
  const manifest = manifestSchema.safeParse(given).data;
  if (!manifest) throw new BadCart(`its ${MANIFEST_PATH} is damaged. ${ASK_AGAIN}`);
  const [held, listed] = [
    new Set(entries.map(({ fileName }) => fileName)),
    new Set([MANIFEST_PATH, ...manifest.files]),
  ];
  const lost = [...listed].find((path) => !held.has(path));
  if (lost !== undefined) throw new BadCart(`${JSON.stringify(lost)} is missing from it. ${ASK_AGAIN}`);
  const extra = [...held].find((path) => !listed.has(path));
  if (extra !== undefined) throw new BadCart(`${JSON.stringify(extra)} was added after it was packed. Pack it again`);
  return manifest;
}

async function digestOf(zip: ZipFile, entries: Entry[]): Promise<string> {
  const hash = createHash('sha256');
  for (const entry of entries) {
    hash.update(`${entry.fileName}\0${entry.uncompressedSize}\0`);
    for await (const part of bytesOf(zip, entry)) hash.update(part);
  }
  return hash.digest('hex');
}

function explain(error: Error): string {
  const { message } = error;
  if (error instanceof BadCart) return message;
  const outside = /^(?:absolute path|invalid relative path): (.*)/s.exec(message);
  if (outside) return `${JSON.stringify(outside[1])} leads outside the cart`;
  if (message.startsWith('too many bytes')) return 'a file in it unpacks to more than its stated size';
  if (/^End of central directory/i.test(message)) return `it is cut short, or is no cart. ${ASK_AGAIN}`;
  return `it is damaged: ${JSON.stringify(message)}. ${ASK_AGAIN}`;
}

/** Reads all of it and writes nothing. Close it afterwards. */
export async function openCart(path: string): Promise<Cart> {
  let opened: ZipFile | undefined;
  try {
    const zip = (opened = await openPromise(path, { autoClose: false }));
    const entries = await listFiles(zip);
    return {
      manifest: await readManifest(zip, entries),
      digest: await digestOf(zip, entries),
      settingsText: await textOf(zip, entries, SETTINGS_PATH),
      async unpack(folder) {
        for (const entry of entries) {
          const target = join(folder, entry.fileName);
          await mkdir(dirname(target), { recursive: true });
          await pipeline(bytesOf(zip, entry), createWriteStream(target, { flags: 'wx', flush: true }));
        }
      },
      close: () => zip.close(),
    };
  } catch (error) {
    opened?.close();
    if ((error as NodeJS.ErrnoException).syscall) throw new Refusal(`${path} ${describeFileError(error)}`);
    throw new Refusal(`The cart ${path} was refused: ${explain(error as Error)}.`);
  }
}
