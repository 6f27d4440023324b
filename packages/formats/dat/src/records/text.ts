import { converted, cuint, type Layout, list, u8 } from '../layout.ts';

/** Windows-1252 differs from Latin-1 only from 0x80 to 0x9F. Node 20's own decoder ignores the difference. */
const FROM_0X80 = '€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008DŽ\u008F\u0090‘’“”•–—˜™š›œ\u009DžŸ';
const LONG_LENGTH = 0xffff;

const decodeByte = (byte: number): string => FROM_0X80[byte - 0x80] ?? String.fromCharCode(byte);

function encodeCharacter(character: string): number {
  const special = FROM_0X80.indexOf(character);
  const byte = special < 0 ? character.charCodeAt(0) : 0x80 + special;
  if (byte > 0xff || decodeByte(byte) !== character) throw new RangeError(`"${character}" is not in Windows-1252`);
  return byte;
}

/**
 * The layout of the strings of one record. A string may end in a NUL that is no part of its text. `terminated` holds
 * the positions, in file order, of those that do: reading fills it and writing obeys it, so the bytes survive.
 */
export function pstrings(terminated: Set<number>): Layout<string> {
  let position = 0;
  return {
    bytesMin: 2,
    read(r) {
      const length = r.u16();
      const text = Array.from(r.bytes(length === LONG_LENGTH ? r.u32() : length), decodeByte).join('');
      r.align4();
      if (text.endsWith('\0')) terminated.add(position);
      return terminated.has(position++) ? text.slice(0, -1) : text;
    },
    write(w, text) {
      const bytes = Uint8Array.from(terminated.has(position++) ? `${text}\0` : text, encodeCharacter);
      w.u16(Math.min(bytes.length, LONG_LENGTH));
      if (bytes.length >= LONG_LENGTH) w.u32(bytes.length);
      w.bytes(bytes);
      w.align4();
    },
  };
}

/** A string of the game tables, with no padding. */
export const shortString: Layout<string> = converted(
  list(u8, cuint),
  (bytes) => bytes.map(decodeByte).join(''),
  (text) => Array.from(text, encodeCharacter),
);
