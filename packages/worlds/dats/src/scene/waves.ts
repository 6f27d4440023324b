import type { Wave } from '@portalspace/dat';

const MP3_FORMAT = 0x55;

function chunk(name: string, parts: Uint8Array[]): Uint8Array[] {
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  const size = new Uint8Array(4);
  new DataView(size.buffer).setUint32(0, length, true);
  return [new TextEncoder().encode(name), size, ...parts, new Uint8Array(length % 2)];
}

/** One of the dats' sounds as a file that a browser can decode: a WAV, or the MP3 that it is already. */
export function fileOfWave({ header, data }: Wave): Blob {
  const body = [new TextEncoder().encode('WAVE'), ...chunk('fmt ', [header]), ...chunk('data', [data])];
  return new Blob((header[0] === MP3_FORMAT ? [data] : chunk('RIFF', body)) as Uint8Array<ArrayBuffer>[]);
}
