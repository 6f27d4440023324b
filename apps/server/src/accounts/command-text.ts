import { NAME_LENGTH_MAX } from '@portalspace/protocol';

/**
 * Splits a command's text into a player's name and the rest. Names may hold spaces and quotes, so it is what stands in
 * quotes, or else the longest run of words that `isName`. Quotes tell "Bob" with the reason "spam" from "Bob spam".
 */
export function parseTarget(
  text: string,
  isName: (name: string) => boolean,
): { name: string; rest: string } | undefined {
  const words = text.split(/\s+/).filter(Boolean);
  if (words.length === 0) return undefined;
  const splits = words
    .slice(0, NAME_LENGTH_MAX)
    .map((_, last) => ({ name: words.slice(0, last + 1).join(' '), rest: words.slice(last + 1).join(' ') }))
    .toReversed();
  const quoted = splits.flatMap(({ name, rest }) => (/^".+"$/.test(name) ? { name: name.slice(1, -1), rest } : []));
  return [...quoted, ...splits].find(({ name }) => isName(name)) ?? quoted.at(-1) ?? splits.at(-1);
}
