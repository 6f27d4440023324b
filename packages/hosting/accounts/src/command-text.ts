import { NAME_LENGTH_MAX } from '@portalspace/protocol';

export interface Target {
  name: string;
  rest: string;
}

/**
 * The ways to split a command's text into a player's name and the rest, likeliest first. Names may hold spaces and
 * quotes, so it is what stands in quotes, or else each run of words that `isName`, from the longest. Quotes tell "Bob"
 * with the reason "spam" from "Bob spam". If nobody fits, the one reading has the name that was probably meant.
 */
export function readTargets(text: string, isName: (name: string) => boolean): Target[] {
  const words = text.split(/\s+/).filter(Boolean);
  const splits = words
    .slice(0, NAME_LENGTH_MAX)
    .map((_, last) => ({ name: words.slice(0, last + 1).join(' '), rest: words.slice(last + 1).join(' ') }))
    .toReversed();
  const quoted = splits.flatMap(({ name, rest }) =>
    /^["“].+["”]$/.test(name) ? { name: name.slice(1, -1), rest } : [],
  );
  const known = [...quoted, ...splits].filter(({ name }) => isName(name));
  return known.length > 0 ? known : [...splits, ...quoted].slice(-1);
}
