/** On the wire an optional key may be nil. Our types say that it is absent. */
export function withoutNils<T>(value: T): T {
  if (Array.isArray(value)) return value.map(withoutNils) as T;
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return value;
  const present = Object.entries(value).filter(([, held]) => held !== null && held !== undefined);
  return Object.fromEntries(present.map(([key, held]) => [key, withoutNils(held)])) as T;
}
