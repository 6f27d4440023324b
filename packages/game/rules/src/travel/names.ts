/** Only the letters and digits count, so that `"Mill Brook"!` finds `mill-brook`. A name that has none counts whole. */
export function fold(name: string): string {
  const lower = name.normalize('NFKC').toLowerCase().trim();
  return lower.replace(/[^\p{L}\p{M}\p{N}]/gu, '') || lower;
}

/** An import has thousands of names, and anyone may ask about them in every tick. Past this many, all are forgotten. */
const REMEMBERED_MAX = 20_000;
const remembered = new Map<string, string>();

function foldKnown(name: string): string {
  if (remembered.size >= REMEMBERED_MAX) remembered.clear();
  if (!remembered.has(name)) remembered.set(name, fold(name));
  return remembered.get(name)!;
}

const LISTED_MAX = 8;

export function listNames(names: string[]): string {
  const more = names.length - LISTED_MAX;
  return names.slice(0, LISTED_MAX).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

const spaced = (text: string): string =>
  ` ${text
    .split(/[\s-]+/)
    .map(fold)
    .join(' ')} `;

/** The names that a text could mean: one that it spells, else those that hold it, else the longest that it mentions. */
export function matchNames(text: string, names: string[]): string[] {
  if (names.includes(text)) return [text];
  const wanted = fold(text);
  const folded = names.map(foldKnown);
  if (folded.includes(wanted)) return [names[folded.indexOf(wanted)]];
  const holding = names.filter((_, index) => folded[index].includes(wanted));
  if (holding.length > 0) return holding;
  const sentence = spaced(text);
  const squeezed = fold(sentence);
  const mentioned = names.filter((name, index) => squeezed.includes(folded[index]) && sentence.includes(spaced(name)));
  return mentioned.toSorted((a, b) => b.length - a.length).slice(0, 1);
}
