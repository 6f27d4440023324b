// Stores a value of any size. One that is too large for a key is stored as its JSON, in parts.
import type { Values } from 'portalspace';

/** Each character may take four bytes of a value's 1 MiB. */
const PART_LENGTH = 250_000;

export function readLarge<Value extends object>(values: Values, key: string): Value | undefined {
  const stored = values.get<Value | { parts: number }>(key);
  if (!stored || !('parts' in stored)) return stored;
  const parts = Array.from({ length: stored.parts }, (_, index) => values.get<string>(`${key}/${index}`));
  return JSON.parse(parts.join('')) as Value;
}

export function eraseLarge(values: Values, key: string): void {
  for (const each of [key, ...values.keys(`${key}/`)]) values.delete(each);
}

/** Call in a transaction. */
export function writeLarge(values: Values, key: string, value: object): void {
  const json = JSON.stringify(value);
  const parts = Math.ceil(json.length / PART_LENGTH);
  for (const part of values.keys(`${key}/`)) values.delete(part);
  if (parts === 1) return values.set(key, JSON.parse(json));
  values.set(key, { parts });
  for (let index = 0; index < parts; index++)
    values.set(`${key}/${index}`, json.slice(index * PART_LENGTH, (index + 1) * PART_LENGTH));
}
