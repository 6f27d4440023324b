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

/** The server's words for a fault start with the thing and the property, which a field has no need to repeat. */
export function reasonIn(fault: string, path: readonly (string | number)[]): string {
  const name = path.findLast((step) => typeof step === 'string');
  const head = (name === undefined ? [] : [path.join('.'), name])
    .map((part) => `${part}: `)
    .find((part) => fault.includes(part));
  const reason = head ? fault.slice(fault.indexOf(head) + head.length) : fault;
  return reason.charAt(0).toUpperCase() + reason.slice(1).replace(/\.?$/, '.');
}
