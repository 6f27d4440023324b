// What may be stored as a value, and under which key.

const KEY_LENGTH_MAX = 256;
export const VALUE_BYTES_MAX = 1024 * 1024;

export function checkKey(key: unknown): void {
  const isText = typeof key === 'string' && !key.includes('\0') && key.isWellFormed();
  if (isText && (key.length <= KEY_LENGTH_MAX || Array.from(key).length <= KEY_LENGTH_MAX)) return;
  throw new TypeError(`A storage key must be text of up to ${KEY_LENGTH_MAX} characters.`);
}

/** `JSON.stringify` would turn these into something else without a word. */
function refuseLossy(this: Record<string, unknown>, name: string, converted: unknown): unknown {
  const value = this[name];
  const kind = Object.prototype.toString.call(value).slice('[object '.length, -1);
  const fits =
    kind === 'Number'
      ? Number.isFinite(value)
      : kind === 'Undefined'
        ? !Array.isArray(this)
        : ['Null', 'Boolean', 'String', 'Array', 'Object'].includes(kind);
  if (fits) return converted;
  const what = kind === 'Number' || kind === 'Undefined' ? String(value) : `a ${kind}`;
  throw new TypeError(`JSON cannot hold ${what}${name === '' ? '' : `, found at "${name}"`}`);
}

export function encodeValue(key: string, value: unknown): string {
  if (value === undefined) throw new TypeError(`"${key}" cannot be set to undefined. Use delete, or null.`);
  let json: string;
  try {
    json = JSON.stringify(value, refuseLossy);
  } catch (error) {
    throw new TypeError(`"${key}" cannot be stored: ${(error as Error).message}.`, { cause: error });
  }
  const bytes = utf8Length(json);
  if (bytes <= VALUE_BYTES_MAX) return json;
  throw new RangeError(`"${key}" has ${bytes} bytes of JSON, and a value may have ${VALUE_BYTES_MAX}. Split it up.`);
}

/** Most JSON is ASCII, and needs no copy to be measured. */
export function utf8Length(text: string): number {
  return /[\u0080-\uffff]/.test(text) ? new TextEncoder().encode(text).length : text.length;
}
