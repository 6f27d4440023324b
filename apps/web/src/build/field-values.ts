import type { BuildField } from '@portalspace/protocol';

export const isRequired = (field: BuildField): boolean => field.default === undefined && !field.optional;

/** A value that the field accepts. `here` is a place. */
export function startingValue(field: BuildField, here: string): unknown {
  if (field.default !== undefined) return field.default;
  switch (field.type) {
    case 'number':
      return Math.min(field.max ?? Infinity, Math.max(field.min ?? -Infinity, 0));
    case 'boolean':
      return false;
    case 'choice':
      return field.of[0];
    case 'place':
      return here;
    case 'list':
      return [];
    case 'group':
      return startingProps(field.of, here);
    default:
      return '';
  }
}

export function startingProps(fields: Record<string, BuildField>, here: string): Record<string, unknown> {
  const required = Object.entries(fields).filter(([, field]) => isRequired(field));
  return Object.fromEntries(required.map(([name, field]) => [name, startingValue(field, here)]));
}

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
