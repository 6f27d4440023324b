// What every node knows of the cluster's game. It is saved among the home world's values, so a node that starts late reads it whole.
import type { Letter } from '@portalspace/plugin-api';
import type { SavedValue } from '../saving/storage.ts';

/** No plugin's name has a slash. Saved games depend on this one. */
export const REGISTRY = '/cluster';

/** Each row has one writer at a time, and reaches the other nodes in its writer's news. */
class Rows<Row> {
  readonly #name: string;
  readonly #rows = new Map<string, Row>();
  readonly #changed = new Set<string>();
  readonly #onChange: ((row: Row | undefined, before: Row | undefined) => void) | undefined;

  constructor(name: string, onChange?: (row: Row | undefined, before: Row | undefined) => void) {
    this.#name = name;
    this.#onChange = onChange;
  }

  get hasChanges(): boolean {
    return this.#changed.size > 0;
  }

  get(key: string | number): Row | undefined {
    return this.#rows.get(String(key));
  }

  entries(): [string, Row][] {
    return [...this.#rows];
  }

  /** `undefined` deletes it. */
  set(key: string | number, row: Row | undefined): void {
    if (JSON.stringify(row) === JSON.stringify(this.get(key))) return;
    this.#put(String(key), row);
    this.#changed.add(String(key));
  }

  hear({ key, json }: SavedValue): void {
    if (key.startsWith(`${this.#name}/`))
      this.#put(key.slice(this.#name.length + 1), json === undefined ? undefined : (JSON.parse(json) as Row));
  }

  takeChanges(): SavedValue[] {
    const keys = [...this.#changed];
    this.#changed.clear();
    return keys.map((key) => ({
      plugin: REGISTRY,
      playerId: 0,
      key: `${this.#name}/${key}`,
      json: JSON.stringify(this.get(key)),
    }));
  }

  #put(key: string, row: Row | undefined): void {
    const before = this.#rows.get(key);
    if (row === undefined) this.#rows.delete(key);
    else this.#rows.set(key, row);
    this.#onChange?.(row, before);
  }
}

/** `isOnline` holds from a join until they leave the game, and so also between two nodes. */
interface Whereabouts {
  world: string;
  isOnline: boolean;
}

/** The events that one commit sends to one lasting world. `number` is above that of any which its node had heard of. */
export interface Parcel {
  to: string;
  number: number;
  letters: Letter[];
}

export class Registry {
  /** By player's id, for those who are online or last left an instance. The node that holds the player writes it. */
  readonly whereabouts = new Rows<Whereabouts>('player', (row, before) => {
    this.#count(before, -1);
    this.#count(row, 1);
  });
  /** By id. Its node writes it, or home once that node is gone. `number` counts the instances of all templates. */
  readonly instances = new Rows<{ node: string; template: string; number: number }>('instance');
  /** By template: how many instances it has had. Home writes it. */
  readonly opened = new Rows<number>('opened');
  /** The sender adds one, and the world's owner deletes it. */
  readonly parcels = new Rows<Parcel>('parcel');
  /** Under `values`: the node that may change the game's values, and those that wait for them. That node writes it, or its successor. */
  readonly keepers = new Rows<{ node: string; next: string[]; heirs?: string[] }>('keeper');
  readonly #tables = [this.whereabouts, this.instances, this.opened, this.parcels, this.keepers];
  readonly #online = new Map<string, number>();

  get hasChanges(): boolean {
    return this.#tables.some(({ hasChanges }) => hasChanges);
  }

  onlineIn(world: string): number {
    return this.#online.get(world) ?? 0;
  }

  hear(value: SavedValue): void {
    for (const table of this.#tables) table.hear(value);
  }

  takeChanges(): SavedValue[] {
    return this.#tables.flatMap((table) => table.takeChanges());
  }

  /** Those who last left it belong again to the worlds that they came from. */
  removeInstance(id: string): void {
    if (!this.instances.get(id)) return;
    this.instances.set(id, undefined);
    this.clearWorld(id);
  }

  /** Nobody is in the world. */
  clearWorld(id: string): void {
    for (const [playerId, { world }] of this.whereabouts.entries())
      if (world === id) this.whereabouts.set(playerId, undefined);
  }

  #count(row: Whereabouts | undefined, by: number): void {
    if (!row?.isOnline) return;
    const count = this.onlineIn(row.world) + by;
    if (count > 0) this.#online.set(row.world, count);
    else this.#online.delete(row.world);
  }
}
