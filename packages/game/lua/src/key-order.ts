// Lua forgets the order of a table's keys, but its source has it.

/** A comment, a long string, a key with its `=`, a short string, or a bracket. */
const TOKEN =
  /(?:--)?\[(=*)\[[^]*?(?:\]\1\]|$)|--.*|(?<=[{,;]\s{0,200})(?<field>[A-Za-z_]\w*|\["[^"\n]*"\]|\['[^'\n]*'\])\s*=(?!=)|\w+|"(?:\\[^]|[^"\\\n])*"?|'(?:\\[^]|[^'\\\n])*'?|(?<brace>[{}])/g;
const COMMENT_OR_STRING = /^(?:--|\[=*\[)/;

interface Constructor {
  keys: string[];
  /** Whether it follows `args =` in another. */
  isArguments: boolean;
}

/** Each table constructor that has several keys. */
function constructorsIn(code: string): Constructor[] {
  const bare = code.replace(TOKEN, (token) => (COMMENT_OR_STRING.test(token) ? '' : token));
  const [open, closed]: Constructor[][] = [[], []];
  for (const { groups } of bare.matchAll(TOKEN)) {
    const { field, brace } = groups!;
    if (field) open.at(-1)?.keys.push(field.startsWith('[') ? field.slice(2, -2) : field);
    else if (brace === '{') open.push({ keys: [], isArguments: open.at(-1)?.keys.at(-1) === 'args' });
    else if (brace && open.length > 0) closed.push(open.pop()!);
  }
  return closed.filter(({ keys }) => keys.length > 1);
}

const signatureOf = (keys: readonly string[]): string => keys.toSorted().join('\n');

/** By signature. Keys that come in several orders have none. */
function ordersOf(constructors: readonly Constructor[]): Map<string, string[] | undefined> {
  const orders = new Map<string, string[] | undefined>();
  for (const { keys } of constructors) {
    const signature = signatureOf(keys);
    const agrees = !orders.has(signature) || orders.get(signature)?.join() === keys.join();
    orders.set(signature, agrees ? keys : undefined);
  }
  return orders;
}

/** Returns what finds the order of a set of keys: that which they have as `args`, or else anywhere in the sources. */
export function createKeyOrder(
  sources: () => Iterable<string>,
): (keys: readonly string[]) => readonly string[] | undefined {
  let orders: Map<string, string[] | undefined> | undefined;
  return (wanted) => {
    if (!orders) {
      const all = [...sources()].flatMap(constructorsIn);
      orders = new Map([...ordersOf(all), ...ordersOf(all.filter(({ isArguments }) => isArguments))]);
    }
    return orders.get(signatureOf(wanted));
  };
}
