import type { SavedValue } from './storage.ts';

const KEY_LENGTH_MAX = 256;
export const VALUE_BYTES_MAX = 1024 * 1024;
/** All values stay in memory, which is what lets a plugin read them without waiting. */
export const PLUGIN_BYTES_MAX = 128 * 1024 * 1024;
/** About what a value costs beyond its key and its JSON. */
const OVERHEAD_BYTES = 100;
/** Writing to a key again adds nothing to the backlog, so only a disk that stays broken gets it this far. */
export const UNSAVED_VALUES_MAX = 250_000;

type Address = Omit<SavedValue, 'json'>;

const sizeOf = (key: string, json: string | undefined): number =>
  json === undefined ? 0 : OVERHEAD_BYTES + key.length + Buffer.byteLength(json);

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

function encode(key: string, value: unknown): string {
  if (value === undefined) throw new TypeError(`"${key}" cannot be set to undefined. Use delete, or null.`);
  let json: string;
  try {
    json = JSON.stringify(value, refuseLossy);
  } catch (error) {
    throw new TypeError(`"${key}" cannot be stored: ${(error as Error).message}.`, { cause: error });
  }
  const bytes = Buffer.byteLength(json);
  if (bytes <= VALUE_BYTES_MAX) return json;
  throw new RangeError(`"${key}" has ${bytes} bytes of JSON, and a value may have ${VALUE_BYTES_MAX}. Split it up.`);
}

/** Every plugin's values, and which of them are not yet saved. */
export class SavedValues {
  readonly #plugins = new Map<string, { bytes: number; owners: Map<number, Map<string, string>> }>();
  readonly #changes = new Map<string, SavedValue>();

  constructor(saved: readonly SavedValue[]) {
    for (const value of saved) this.#keep(value);
  }

  get hasChanges(): boolean {
    return this.#changes.size > 0;
  }

  get(address: Address): unknown {
    const json = this.#jsonAt(address);
    return json === undefined ? undefined : JSON.parse(json);
  }

  keys(plugin: string, playerId: number): string[] {
    return [...(this.#plugins.get(plugin)?.owners.get(playerId)?.keys() ?? [])];
  }

  set(address: Address, value: unknown): void {
    const { plugin, key } = address;
    if (typeof key !== 'string' || key.length > KEY_LENGTH_MAX || key.includes('\0') || !key.isWellFormed())
      throw new TypeError(`A storage key must be text of up to ${KEY_LENGTH_MAX} characters.`);
    const [before, json] = [this.#jsonAt(address), encode(key, value)];
    if (json === before) return;
    const growth = sizeOf(key, json) - sizeOf(key, before);
    if (growth > 0 && (this.#plugins.get(plugin)?.bytes ?? 0) + growth > PLUGIN_BYTES_MAX)
      throw new RangeError(`"${key}" cannot be stored: a plugin may keep ${PLUGIN_BYTES_MAX} bytes. Delete something.`);
    this.#change({ ...address, json });
  }

  delete(address: Address): boolean {
    if (this.#jsonAt(address) === undefined) return false;
    this.#change({ ...address, json: undefined });
    return true;
  }

  takeChanges(): SavedValue[] {
    const changes = [...this.#changes.values()];
    this.#changes.clear();
    return changes;
  }

  #jsonAt({ plugin, playerId, key }: Address): string | undefined {
    return this.#plugins.get(plugin)?.owners.get(playerId)?.get(key);
  }

  #change(value: SavedValue): void {
    const id = `${value.plugin}\0${value.playerId}\0${value.key}`;
    if (this.#changes.size >= UNSAVED_VALUES_MAX && !this.#changes.has(id))
      throw new RangeError(`"${value.key}" cannot be changed: ${UNSAVED_VALUES_MAX} values are waiting for the disk.`);
    this.#changes.set(id, value);
    this.#keep(value);
  }

  #keep({ plugin, playerId, key, json }: SavedValue): void {
    const kept = this.#plugins.get(plugin) ?? { bytes: 0, owners: new Map<number, Map<string, string>>() };
    const values = kept.owners.get(playerId) ?? new Map<string, string>();
    kept.bytes += sizeOf(key, json) - sizeOf(key, values.get(key));
    if (json === undefined) values.delete(key);
    else values.set(key, json);
    if (values.size > 0) kept.owners.set(playerId, values);
    else kept.owners.delete(playerId);
    this.#plugins.set(plugin, kept);
  }
}
