// Lua forgets the order of a table's keys, but its source has it.

/** A comment, a long string, a key with its `=`, a short string, or a bracket. */
const TOKEN =
  /(?:--)?\[(=*)\[[^]*?(?:\]\1\]|$)|--.*|(?<=[{,;]\s{0,200})(?<field>[A-Za-z_]\w*|\["[^"\n]*"\]|\['[^'\n]*'\])\s*=(?!=)|\w+|"(?:\\[^]|[^"\\\n])*"?|'(?:\\[^]|[^'\\\n])*'?|(?<brace>[{}])/g;
const COMMENT_OR_STRING = /^(?:--|\[=*\[)/;

/** The keys of each table constructor that has several. */
function constructorsIn(code: string): string[][] {
  const bare = code.replace(TOKEN, (token) => (COMMENT_OR_STRING.test(token) ? '' : token));
  const [open, closed]: string[][][] = [[], []];
  for (const { groups } of bare.matchAll(TOKEN)) {
    const { field, brace } = groups!;
    if (field) open.at(-1)?.push(field.startsWith('[') ? field.slice(2, -2) : field);
    else if (brace === '{') open.push([]);
    else if (brace && open.length > 0) closed.push(open.pop()!);
  }
  return closed.filter((keys) => keys.length > 1);
}

const signatureOf = (keys: readonly string[]): string => keys.toSorted().join('\n');

/** Returns what finds the order of a set of keys: nothing, unless the sources have them in just one. */
export function createKeyOrder(
  sources: () => Iterable<string>,
): (keys: readonly string[]) => readonly string[] | undefined {
  let orders: Map<string, string[] | undefined> | undefined;
  return (wanted) => {
    if (!orders) {
      orders = new Map();
      for (const keys of [...sources()].flatMap(constructorsIn)) {
        const signature = signatureOf(keys);
        const agrees = !orders.has(signature) || orders.get(signature)?.join() === keys.join();
        orders.set(signature, agrees ? keys : undefined);
      }
    }
    return orders.get(signatureOf(wanted));
  };
}
