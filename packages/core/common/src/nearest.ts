/** Longer names are compared by their start. */
const COMPARED_LENGTH_MAX = 64;

/** Edits that turn one word into the other, where swapping two neighbours counts as one. */
function editDistance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = (rows[i] = [i]);
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(rows[i - 1][j] + 1, row[j - 1] + 1, rows[i - 1][j - 1] + Number(a[i - 1] !== b[j - 1]));
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1])
        row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
    }
  }
  return rows[a.length][b.length];
}

const fold = (text: string): string => text.slice(0, COMPARED_LENGTH_MAX).toLowerCase();
const slipsIn = (word: string): number => Math.ceil(word.length / 3);

/** The choices that `word` may stand for, in any letter case: first its likely misspellings, then those that overlap it. */
export function nearestNames(word: string, choices: readonly string[], count = 3): string[] {
  const wanted = fold(word);
  const ranked = choices
    .map((choice) => ({ choice, folded: fold(choice), edits: editDistance(wanted, fold(choice)) }))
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
  editDistance(fold(word), fold(choice)) <= slipsIn(choice);
