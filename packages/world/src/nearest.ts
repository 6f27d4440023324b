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

/** The choice that `word` most likely stands for, if it resembles any. Both are in lower case. */
export function nearest(word: string, choices: readonly string[]): string | undefined {
  const ranked = choices
    .map((choice) => ({ choice, edits: editDistance(word.slice(0, 64), choice) }))
    .toSorted((a, b) => a.edits - b.edits);
  const isTypo = ({ choice, edits }: (typeof ranked)[number]): boolean => edits <= Math.ceil(choice.length / 3);
  return (ranked.find(isTypo) ?? ranked.find(({ choice }) => choice.includes(word) || word.includes(choice)))?.choice;
}
