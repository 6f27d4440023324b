// What both directions know of plain data.

/** Deeper data most likely refers to itself. */
export const DEPTH_MAX = 64;
/** What a value is charged as it crosses, besides its text. */
export const [VALUE_BYTES, VALUE_FUEL] = [16, 25];

/** The sizes of the tables that scripts have handed over. One that holds a handle to such an object pays for it. */
export const weights = new WeakMap<object, number>();

export function isPlain(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

/** `__proto__` is a key like any other. */
export function setField(target: Record<string, unknown>, key: string, value: unknown): void {
  if (key !== '__proto__') target[key] = value;
  else Object.defineProperty(target, key, { value, enumerable: true, writable: true, configurable: true });
}
