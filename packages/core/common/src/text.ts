import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';

/** Text is UTF-8, unless it starts with the byte-order mark of UTF-16, as editors on Windows may save it. */
export const encodingOf = (start: Uint8Array): string => getBOMEncoding(start) ?? 'utf-8';

export function decodeText(bytes: Uint8Array): string {
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    throw new SyntaxError('it is not saved as UTF-8');
  }
}

/** Of what a player has typed. Control characters could forge further lines in a log or a terminal. */
export const oneLine = (text: string): string => text.replace(/[\p{Cc}\u2028\u2029]+/gu, ' ').trim();
