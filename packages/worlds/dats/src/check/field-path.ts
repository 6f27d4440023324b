const STEP = /\*\*|\w+|\[[^\]]+\]|\{[^}]+\}/g;

const TERRAIN_PARTS: Record<string, (word: number) => number> = {
  road: (word) => word & 3,
  type: (word) => (word >> 2) & 31,
  scene: (word) => word >> 11,
};

type Step = (value: unknown) => unknown[];

/** A landblock's restrictions are a map that also remembers its number of buckets. */
function collectionOf(value: unknown): unknown {
  return typeof value === 'object' && value !== null && 'buckets' in value && 'cells' in value ? value.cells : value;
}

function itemsOf(value: unknown): unknown[] {
  const collection = collectionOf(value);
  return collection instanceof Map ? [...collection.values()] : ((collection ?? []) as unknown[]);
}

function treeNodes(value: unknown, found: unknown[] = []): unknown[] {
  if (value === undefined) return found;
  const { positive, negative } = value as { positive?: unknown; negative?: unknown };
  found.push(value);
  return treeNodes(negative, treeNodes(positive, found));
}

function compileStep(step: string): Step {
  if (step === '**') return (value) => treeNodes(value);
  if (step === '[*]') return itemsOf;
  if (step === 'length') return (value) => [itemsOf(value).length];
  const number = Number(step.slice(1, -1));
  if (step.startsWith('[')) return (value) => [itemsOf(value).at(number)];
  if (step.startsWith('{')) return (value) => [(collectionOf(value) as Map<number, unknown> | undefined)?.get(number)];
  return (value) => [
    typeof value === 'number' ? TERRAIN_PARTS[step]?.(value) : (value as Record<string, unknown> | undefined)?.[step],
  ];
}

/**
 * Turns a fact's path into a function that gives every value that it reaches; `undefined` stands for an absent one.
 * `a.b` is a field, `a[2]` a position, `a{k}` a key, `a[*]` every item, `a.length` their number and `a.**` a tree's nodes.
 */
export function compilePath(path: string): (record: unknown) => unknown[] {
  const steps = (path.match(STEP) ?? []).map(compileStep);
  return (record) =>
    steps.reduce((values, step) => (values.length === 1 ? step(values[0]) : values.flatMap(step)), [record]);
}
