import { encodingOf } from '@portalspace/common';

export interface LineOptions {
  /** A longer line is cut, and ends in an ellipsis. Input with no line ends cannot fill the memory. */
  lengthMax?: number;
  /** Throw a `TypeError` on bytes that are not text. */
  fatal?: boolean;
}

/** The lines of a text, in groups as they arrive, whatever its line ends or byte-order mark. */
export async function* inputLines(
  input: AsyncIterable<Uint8Array>,
  { lengthMax = 1000, fatal }: LineOptions = {},
): AsyncGenerator<string[]> {
  const shorten = (line: string): string => (line.length > lengthMax ? `${line.slice(0, lengthMax)}…` : line);
  let decoder: TextDecoder | undefined;
  let unfinished = '';
  let afterReturn = false;
  for await (const chunk of input) {
    decoder ??= new TextDecoder(encodingOf(chunk), { fatal });
    const text = decoder.decode(chunk, { stream: true });
    if (text === '') continue;
    const lines = (unfinished + (afterReturn ? text.replace(/^\n/, '') : text)).split(/\r\n?|\n/).map(shorten);
    afterReturn = text.endsWith('\r');
    unfinished = lines.pop() ?? '';
    yield lines;
  }
  if (unfinished !== '') yield [unfinished];
}
