// A Lua string may hold any bytes, and JSON only text. Each byte from 128 up is stored as half a surrogate pair, which no text has.

const FIRST_SURROGATE = 0xdc00;
const ESCAPED = /^[\0-\x7f]*[\udc80-\udcff][\0-\x7f\udc80-\udcff]*$/;
const strictDecoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** UTF-8 becomes the text that it is. */
export function escapeBytes(bytes: Uint8Array): string {
  try {
    return strictDecoder.decode(bytes);
  } catch {
    return Array.from(bytes, (byte) => String.fromCharCode(byte < 128 ? byte : FIRST_SURROGATE + byte)).join('');
  }
}

/** Nothing for ordinary text. */
export function unescapeBytes(text: string): Uint8Array | undefined {
  if (text.isWellFormed() || !ESCAPED.test(text)) return undefined;
  return Uint8Array.from(text, (unit) => unit.charCodeAt(0) & 0xff);
}
