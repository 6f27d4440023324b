import { NAME_LENGTH_MAX } from './messages.ts';

/** U+2800 is the blank Braille pattern. */
const tidySpaces = (text: string): string => text.replace(/[\s\u2800]+/g, ' ').trim();

/** The same for names that differ only in letter case, Unicode form or characters that cannot be seen. */
export function foldName(name: string): string {
  const visible = name.replace(/\p{Default_Ignorable_Code_Point}/gu, '').normalize('NFKC');
  // There and back again, so that ẞ, ß and ss meet, and so do the two small sigmas.
  return tidySpaces(visible.toLowerCase().toUpperCase().toLowerCase().normalize('NFKC'));
}

/** The name as it will be shown, unless it cannot be one. */
export function tidyName(typed: string): string | undefined {
  const name = tidySpaces(typed.normalize('NFC'));
  const isVisible = /[\p{L}\p{N}\p{S}\p{P}]/u.test(foldName(name));
  return isVisible && Array.from(name).length <= NAME_LENGTH_MAX && !/\p{Cc}|\p{Cs}|\p{Bidi_Control}/u.test(name)
    ? name
    : undefined;
}
