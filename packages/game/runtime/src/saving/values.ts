import { checkKey, encodeValue, utf8Length } from './encode.ts';
import type { LoadedWorld, SavedValue, WorldStorage } from './storage.ts';

/** What a plugin may keep for itself, and again for each player. */
export const PLUGIN_BYTES_MAX = 128 * 1024 * 1024;
/** The values of players who are away stay in memory up to this size, which is thousands of players. */
export const AWAY_BYTES_KEPT = 16 * 1024 * 1024;
/** Writing to a key again adds nothing to the backlog, so only a disk that stays broken gets it this far. */
export const UNSAVED_VALUES_MAX = 250_000;
/** About what a value costs beyond its key and its JSON, and a player beyond their values. */
const [VALUE_OVERHEAD_BYTES, OWNER_OVERHEAD_BYTES] = [100, 2000];

type Address = Omit<SavedValue, 'json'>;
export type PlayerReader = Pick<WorldStorage, 'fetchPlayer' | 'readPlayer'>;

/** By plugin: all the values of one player, or all that belong to no player. */
type Owner = Map<string, { bytes: number; values: Map<string, string> }>;

const sizeOf = (key: string, json: string | undefined): number =>
  json === undefined ? 0 : VALUE_OVERHEAD_BYTES + key.length + utf8Length(json);

const sizeOfOwner = (plugins: Owner): number =>
  [...plugins.values()].reduce((sum, { bytes }) => sum + bytes, OWNER_OVERHEAD_BYTES);

function keep(plugins: Owner, { plugin, key, json }: SavedValue): void {
  const kept = plugins.get(plugin) ?? { bytes: 0, values: new Map<string, string>() };
  kept.bytes += sizeOf(key, json) - sizeOf(key, kept.values.get(key));
  if (json === undefined) kept.values.delete(key);
  else kept.values.set(key, json);
  plugins.set(plugin, kept);
}

/**
 * Every plugin's values, and which of them are not yet saved. Plugins' own stay in memory. A player's are loaded when
 * they join or are asked for, and are let go some time after they have left.
 */
export class SavedValues {
  readonly #reader: PlayerReader;
  readonly #isHere: (playerId: number) => boolean;
  /** By player, the one who was loaded first coming first. */
  readonly #owners = new Map<number, Owner>();
  /** By player, and then by plugin and key. */
  #changes = new Map<number, Map<string, SavedValue>>();
  #changeCount = 0;
  /** Those of the commit that may still be on its way. */
  #writing: ReadonlyMap<number, unknown> = new Map();
  /** The disk has no value of a higher id. */
  #lastOwnerId: number;
  #bytesSinceSweep = 0;
  readonly #fetches = new Set<{ playerId: number; isStale: boolean }>();

  constructor(saved: LoadedWorld, reader: PlayerReader, isHere: (playerId: number) => boolean) {
    this.#reader = reader;
    this.#isHere = isHere;
    this.#lastOwnerId = saved.lastOwnerId;
    this.#admit(0, saved.values);
  }

  get hasChanges(): boolean {
    return this.#changeCount > 0;
  }

  /** Loads a player's values between ticks, so that no tick has to wait for them. */
  async prepare(playerId: number): Promise<void> {
    if (this.#owners.has(playerId)) return;
    const fetch = { playerId, isStale: false };
    this.#fetches.add(fetch);
    const values = await this.#reader.fetchPlayer(playerId).finally(() => this.#fetches.delete(fetch));
    if (!fetch.isStale && !this.#owners.has(playerId)) this.#admit(playerId, values);
  }

  /** Another node has saved this value, which belongs to no player. */
  hear(value: SavedValue): void {
    keep(this.#ownerOf(0), value);
  }

  /** Another node has saved values of this player, so those in memory are out of date. */
  expire(playerId: number): void {
    this.#lastOwnerId = Math.max(this.#lastOwnerId, playerId);
    this.#owners.delete(playerId);
    for (const fetch of this.#fetches) fetch.isStale ||= fetch.playerId === playerId;
  }

  get(address: Address): unknown {
    const json = this.#jsonAt(address);
    return json === undefined ? undefined : JSON.parse(json);
  }

  keys(plugin: string, playerId: number): string[] {
    return [...(this.#ownerOf(playerId).get(plugin)?.values.keys() ?? [])];
  }

  bytesOf(plugin: string, playerId: number): number {
    return this.#ownerOf(playerId).get(plugin)?.bytes ?? 0;
  }

  set(address: Address, value: unknown): void {
    const { plugin, playerId, key } = address;
    checkKey(key);
    const [before, json] = [this.#jsonAt(address), encodeValue(key, value)];
    if (json === before) return;
    const growth = sizeOf(key, json) - sizeOf(key, before);
    if (growth > 0 && this.bytesOf(plugin, playerId) + growth > PLUGIN_BYTES_MAX) {
      const whose = playerId === 0 ? 'of its own' : 'for each player';
      throw new RangeError(
        `"${key}" cannot be stored: a plugin may keep ${PLUGIN_BYTES_MAX} bytes ${whose}. Delete something.`,
      );
    }
    this.#change({ ...address, json });
    this.#bytesSinceSweep += Math.max(0, growth);
  }

  delete(address: Address): boolean {
    if (this.#jsonAt(address) === undefined) return false;
    this.#change({ ...address, json: undefined });
    return true;
  }

  /** Drops what is in memory of a player whose saved values are being deleted. */
  forget(playerId: number): void {
    this.#owners.delete(playerId);
    this.#changeCount -= this.#changes.get(playerId)?.size ?? 0;
    this.#changes.delete(playerId);
  }

  /** Call only when the changes that were taken last are on the disk. */
  takeChanges(): SavedValue[] {
    const changes = this.#changes;
    for (const playerId of changes.keys()) this.#lastOwnerId = Math.max(this.#lastOwnerId, playerId);
    [this.#writing, this.#changes, this.#changeCount] = [changes, new Map(), 0];
    this.#sweep();
    return [...changes.values()].flatMap((values) => [...values.values()]);
  }

  #jsonAt({ plugin, playerId, key }: Address): string | undefined {
    return this.#ownerOf(playerId).get(plugin)?.values.get(key);
  }

  #ownerOf(playerId: number): Owner {
    return (
      this.#owners.get(playerId) ??
      this.#admit(playerId, playerId > this.#lastOwnerId ? [] : this.#reader.readPlayer(playerId))
    );
  }

  #admit(playerId: number, values: readonly SavedValue[]): Owner {
    this.#sweep();
    const owner: Owner = new Map();
    for (const value of values) keep(owner, value);
    this.#owners.set(playerId, owner);
    this.#bytesSinceSweep += sizeOfOwner(owner);
    return owner;
  }

  /** Lets go of those who are away and wholly saved, the oldest first. It waits until there is enough to gain. */
  #sweep(): void {
    if (this.#bytesSinceSweep < AWAY_BYTES_KEPT / 4) return;
    this.#bytesSinceSweep = 0;
    let awayBytes = 0;
    for (const [id, owner] of [...this.#owners].toReversed()) {
      if (id === 0 || this.#isHere(id)) continue;
      awayBytes += sizeOfOwner(owner);
      if (awayBytes > AWAY_BYTES_KEPT && !this.#changes.has(id) && !this.#writing.has(id)) this.#owners.delete(id);
    }
  }

  #change(value: SavedValue): void {
    const changes = this.#changes.get(value.playerId) ?? new Map<string, SavedValue>();
    const id = `${value.plugin}\0${value.key}`;
    if (!changes.has(id)) {
      if (this.#changeCount >= UNSAVED_VALUES_MAX)
        throw new RangeError(
          `"${value.key}" cannot be changed: ${UNSAVED_VALUES_MAX} values are waiting for the disk.`,
        );
      this.#changeCount++;
    }
    this.#changes.set(value.playerId, changes.set(id, value));
    keep(this.#ownerOf(value.playerId), value);
  }
}
