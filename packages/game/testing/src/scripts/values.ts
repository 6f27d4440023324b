// Comparing and showing the values that a script's test hands over.

/** An empty table crosses as a list or as an object, and a script cannot tell them apart. */
function entriesOf(value: unknown): [string, unknown][] | undefined {
  if (Array.isArray(value)) return Object.entries(value).map(([index, item]) => [`[${Number(index) + 1}]`, item]);
  if (typeof value !== 'object' || value === null || Object.getPrototypeOf(value) !== Object.prototype)
    return undefined;
  return Object.values(value).some((member) => typeof member === 'function') ? undefined : Object.entries(value);
}

export function isSame(a: unknown, b: unknown): boolean {
  const [left, right] = [entriesOf(a), entriesOf(b)];
  if (!left || !right) return a === b;
  const others = new Map(right);
  return left.length === others.size && left.every(([key, item]) => isSame(item, others.get(key)));
}

/** As it would be written in Lua. */
export function showValue(value: unknown): string {
  const entries = entriesOf(value);
  if (entries) {
    const parts = Array.isArray(value)
      ? value.map(showValue)
      : entries.map(([key, item]) => `${key} = ${showValue(item)}`).toSorted();
    return parts.length === 0 ? '{}' : `{ ${parts.join(', ')} }`;
  }
  if (value === undefined) return 'nil';
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object') return typeof value === 'number' ? String(value) : JSON.stringify(value);
  const { id, name, model } = value as { id?: number; name?: string; model?: string };
  return id === undefined ? 'a handle' : `${name || model} (id ${id})`;
}
