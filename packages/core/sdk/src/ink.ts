/** An Ink story to compile. */
export interface InkSource {
  /** The name of its main file. */
  file: string;
  /** The text of that file and of all that it includes, each under its name as the `INCLUDE` line spells it. */
  texts: ReadonlyMap<string, string>;
  /** The game's functions, which need no `EXTERNAL` line. One that is `pure` changes nothing. */
  functions: Readonly<Record<string, { takes: number; pure?: boolean }>>;
}

/**
 * What tells a choice, a sequence, a label or a call of a tunnel from the others, wherever an edit moves it. `rank`
 * counts those of its kind in its knot, and the texts are short hashes: of the name that its author gave it, of the words
 * that a player picks, of the text that follows, of where it leads, and of each thing that it changes.
 */
export type InkMark = [
  kind: 'once' | 'sticky' | 'sequence' | 'label' | 'tunnel',
  rank: number,
  name: string,
  wording: string,
  body: string,
  leads: string,
  deeds: string[],
];

/** A compiled story, in pieces of JSON, so that each can be read when it is first needed. */
export interface CompiledInk {
  /** Ink's runtime format without the knots. A whole number that is a float is written as `{ "float": "2" }`. */
  top: string;
  /** Each knot without its stitches, and each stitch, by its path and in the same format. */
  flows: Map<string, string>;
  /** The knots and stitches at which a conversation can start, such as `inn` and `inn.cellar`. */
  starts: string[];
  /** An `InkMark` by path. */
  marks: string;
  /** By a container's path, the `file:line` of each thing in it, or 0 where that is the same as for the one before. */
  lines: string;
}
