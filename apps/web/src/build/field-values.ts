/** A copy of `tree` with another value at the end of a path. `undefined` takes it out. */
export function withValueAt(tree: unknown, [step, ...rest]: readonly (string | number)[], value: unknown): unknown {
  if (step === undefined) return value;
  const inner = withValueAt((tree as Record<string, unknown> | undefined)?.[step], rest, value);
  if (typeof step === 'number')
    return ((tree ?? []) as unknown[]).toSpliced(step, 1, ...(inner === undefined ? [] : [inner]));
  const entries = Object.entries({ ...(tree as object), [step]: inner }).filter(([, kept]) => kept !== undefined);
  return Object.fromEntries(entries);
}

/** `closeSeconds` becomes `Close seconds`. */
export function wordsOf(name: string): string {
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[-_]/g, ' ')
    .toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}
