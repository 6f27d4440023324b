import type * as Ink from 'inkjs/full';
import type { StoryFunction } from './api.ts';

export type Functions = Readonly<Record<string, StoryFunction>>;

const INCLUDE = /^[ \t]*INCLUDE[ \t]+(.*\S)/gm;
const ERRORS_SHOWN_MAX = 3;

/** Ink's own wording, as `mayor.ink:12: what is wrong`. */
export function describeInkError(message: string, file: string): string {
  const bare = message.replace(/^(?:RUNTIME )?(?:ERROR|WARNING):\s*/, '');
  const placed = bare.replace(/^'(.+?)' line (\d+):/, '$1:$2:');
  return placed === bare ? `${file}: ${bare}` : placed;
}

/** The `.ink` files of one folder, by name in lower case. */
export type Sources = ReadonlyMap<string, { file: string; text: string }>;

const keyOf = (file: string): string => file.replace(/^\.[/\\]/, '').toLowerCase();
const includedBy = (text: string): string[] => Array.from(text.matchAll(INCLUDE), ([, file]) => keyOf(file));

/** Each story's file, with the text of all that it is made from. */
export function storiesIn(sources: Sources): { file: string; whole: string }[] {
  function gather(key: string, seen: Set<string>): Set<string> {
    if (seen.has(key)) return seen;
    seen.add(key);
    for (const part of includedBy(sources.get(key)?.text ?? '')) gather(part, seen);
    return seen;
  }
  const partsOf = new Map(Array.from(sources.keys(), (key) => [key, gather(key, new Set())]));
  // Files that include each other are both compiled, so that Ink reports the loop.
  const isPart = (key: string): boolean =>
    [...partsOf].some(([other, parts]) => parts.has(key) && !partsOf.get(key)!.has(other));
  return [...sources]
    .filter(([key]) => !isPart(key))
    .map(([key, { file }]) => ({
      file,
      whole: Array.from(partsOf.get(key)!, (part) => sources.get(part)?.text).join('\n'),
    }));
}

/** Declares the functions that a story calls, unless it has declared or defined them itself. */
function declarations(whole: string, functions: Functions): string[] {
  return Object.entries(functions).flatMap(([name, { takes }]) => {
    const isCalled = new RegExp(String.raw`\b${name}\s*\(`).test(whole);
    const isKnown = new RegExp(String.raw`^\s*(?:EXTERNAL|=+\s*(?:function\s)?)\s*${name}\b`, 'm').test(whole);
    const parameters = Array.from({ length: takes }, (_, index) => `argument_${index}`);
    return isCalled && !isKnown ? `EXTERNAL ${name}(${parameters.join(', ')})` : [];
  });
}

/**
 * Ink lists the 40,000 letters that a name may have anew for each file, at 3 MB a time. One list serves them all. It goes
 * on the prototype, since Ink makes each file's parser itself and has no option for this. No parser changes the list.
 */
function shareLetters(ink: typeof Ink): void {
  // It is exported, but missing from the declarations.
  const { InkParser } = ink as unknown as { InkParser: { prototype: object; new (text: string): object } };
  const name = 'identifierCharSet';
  Object.defineProperty(InkParser.prototype, name, {
    value: Reflect.get(InkParser.prototype, name, new InkParser('')),
  });
}

/** Throws an error that names the file and the line. */
export function compileStory(
  ink: typeof Ink,
  sources: Sources,
  { file, whole }: { file: string; whole: string },
  functions: Functions,
): Ink.Story {
  const { Compiler, CompilerOptions } = ink;
  shareLetters(ink);
  const options = new CompilerOptions(null, [], true, null, {
    ResolveInkFilename: keyOf,
    LoadInkFileContents(key) {
      const source = sources.get(key);
      if (source) return source.text;
      throw new Error('there is no such .ink file in the folder');
    },
  });
  // Included rather than appended to, so that its lines keep their numbers.
  const compiler = new Compiler([...declarations(whole, functions), `INCLUDE ${file}\n`].join('\n'), options);
  try {
    const story = compiler.Compile();
    if (compiler.errors.length === 0) return story;
  } catch (error) {
    if (compiler.errors.length === 0)
      throw new Error(describeInkError((error as Error).message, file), { cause: error });
  }
  const errors = compiler.errors.slice(0, ERRORS_SHOWN_MAX);
  throw new Error(errors.map((message) => describeInkError(message, file)).join('\n'));
}
