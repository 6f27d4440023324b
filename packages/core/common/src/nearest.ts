import compare from 'damerau-levenshtein';

/** Longer names are compared by their start. */
const COMPARED_LENGTH_MAX = 64;

/** Swapping two neighbours counts as one edit. */
const distance = (a: string, b: string): number => compare(a, b).steps;
const fold = (text: string): string => text.slice(0, COMPARED_LENGTH_MAX).toLowerCase();
const slipsIn = (word: string): number => Math.ceil(word.length / 3);

/** The choices that `word` may stand for, in any letter case: first its likely misspellings, then those that overlap it. */
export function nearestNames(word: string, choices: readonly string[], count = 3): string[] {
  const wanted = fold(word);
  const ranked = choices
    .map((choice) => ({ choice, folded: fold(choice), edits: distance(wanted, fold(choice)) }))
    .toSorted((a, b) => a.edits - b.edits);
  const typos = ranked.filter(({ folded, edits }) => edits <= slipsIn(folded));
  const overlapping = ranked.filter(({ folded }) => folded.includes(wanted) || wanted.includes(folded));
  return [...new Set([...typos, ...overlapping].map(({ choice }) => choice))].slice(0, count);
}

/** The choice that `word` most likely stands for, if it resembles any. */
export const nearest = (word: string, choices: readonly string[]): string | undefined =>
  nearestNames(word, choices, 1).at(0);

/** Whether `word` is `choice`, but for a few slips. */
export const isTypoOf = (word: string, choice: string): boolean =>
  distance(fold(word), fold(choice)) <= slipsIn(choice);
