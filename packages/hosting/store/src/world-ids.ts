/** The world that a server generates in its data folder. */
export const ISLAND_ID = 'island';

const STEM_LENGTH_MAX = 40;

/** An id that resembles `name` and is not `taken`, such as `asherons-call` or `dats-2`. */
export function freeWorldId(name: string, taken: Iterable<string>): string {
  const plain = name
    .normalize('NFKD')
    .replace(/[\p{M}'’]/gu, '')
    .toLowerCase();
  const stem =
    plain
      .slice(0, STEM_LENGTH_MAX)
      .match(/[a-z\d]+/g)
      ?.join('-') ?? 'world';
  const used = new Set(taken);
  let id = stem;
  for (let count = 2; used.has(id); count++) id = `${stem}-${count}`;
  return id;
}
