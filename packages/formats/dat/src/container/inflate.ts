import { ByteReader } from '../byte-reader.ts';
import { DatError } from '../errors.ts';
import { RECORD_BYTES_MAX } from './chains.ts';

/** Unpacks a stored length and a zlib stream. It stops as soon as the stream outgrows that length. */
export async function inflateRecord(stored: Uint8Array): Promise<Uint8Array> {
  const expected = new ByteReader(stored).u32();
  if (expected > RECORD_BYTES_MAX) throw new DatError('too_large', `it claims to unpack to ${expected} bytes`);
  const stream = new Blob([stored.slice(4)]).stream().pipeThrough(new DecompressionStream('deflate')).getReader();
  const pieces: BlobPart[] = [];
  let length = 0;
  try {
    while (length <= expected) {
      const { done, value } = await stream.read();
      if (done) break;
      pieces.push(value);
      length += value.length;
    }
    await stream.cancel();
  } catch {
    throw new DatError('bad_compression', 'its compressed data is damaged');
  }
  if (length !== expected) throw new DatError('bad_compression', `it does not unpack to its stated ${expected} bytes`);
  return new Uint8Array(await new Blob(pieces).arrayBuffer());
}
