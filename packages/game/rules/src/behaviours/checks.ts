// Checks of what plugins give as behaviours. `what` starts each message, as in `The cost of the action "chop"`.

export function refuse(what: string, expected: string): never {
  throw new TypeError(`${what} must be ${expected}.`);
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export function checkRecord(value: unknown, what: string): void {
  if (!isRecord(value)) refuse(what, 'an object');
}

export function checkList<Item>(value: readonly Item[], what: string): readonly Item[] {
  return Array.isArray(value) ? (value as readonly Item[]) : refuse(what, 'a list');
}

export function checkAmount(value: unknown, what: string): number {
  return typeof value === 'number' && value >= 0 ? value : refuse(what, 'a number, 0 or more');
}

export function checkFunction<Holder>(holder: Holder, key: keyof Holder & string, what: string): void {
  if (typeof holder[key] !== 'function') refuse(`The "${key}" of ${what}`, 'a function');
}

/** Each may be left out. */
export function checkFunctions<Holder>(holder: Holder, keys: (keyof Holder & string)[], what: string): void {
  for (const key of keys) if (holder[key] !== undefined) checkFunction(holder, key, what);
}

/** A number from a saved state, which may have been made for other behaviours. */
export const savedNumber = (value: unknown): number | undefined =>
  typeof value === 'number' && Number.isFinite(value) ? value : undefined;
