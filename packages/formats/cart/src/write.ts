import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import { Refusal } from '@portalspace/common';
import { ZipFile } from 'yazl';
import { CART_FORMAT, faultInPaths, faultInSize, type Manifest, MANIFEST_PATH } from './format.ts';

/** By path in the cart: a file on disk, or its bytes. */
export type CartContents = ReadonlyMap<string, string | Buffer>;

/** With no dates and no owners, the same game gives the same bytes. */
const ENTRY = { mtime: new Date(2000, 0, 1), mode: 0o100644, forceDosTimestamp: true };

/** The bytes of a cart. Refuses what `openCart` would. */
export async function streamCart(
  about: Pick<Manifest, 'name' | 'madeWith'>,
  contents: CartContents,
): Promise<Readable> {
  const files = [...contents.keys()].toSorted();
  let bytes = 0;
  for (const content of contents.values())
    bytes += typeof content === 'string' ? (await stat(content)).size : content.length;
  const fault = faultInPaths([MANIFEST_PATH, ...files]) ?? faultInSize(files.length + 1, bytes);
  if (fault) throw new Refusal(`The game cannot be packed: ${fault}.`);

  const zip = new ZipFile();
  const output = zip.outputStream as Readable;
  const fail = (error: Error): void => void output.destroy(error);
  zip.on('error', fail);
  const manifest: Manifest = { format: CART_FORMAT, ...about, files };
  zip.addBuffer(Buffer.from(JSON.stringify(manifest, undefined, 2)), MANIFEST_PATH, ENTRY);
  for (const path of files) {
    const content = contents.get(path)!;
    if (typeof content !== 'string') zip.addBuffer(content, path, ENTRY);
    else zip.addReadStreamLazy(path, ENTRY, (give) => give(null, createReadStream(content).on('error', fail)));
  }
  zip.end();
  return output;
}
