import { playerSlots, type Simulation } from '@portalspace/sim';
import { isIndoors, type Place, type Position } from '@portalspace/space';
import type { Save, SavedPlayer } from './storage.ts';

/** A player in `Save.crowd`: id, x, y, z, cell, heading. Saved worlds depend on this. */
const CROWD_STRIDE = 6;

const placeOf = ({ x, y, z, cell }: Position, heading: number): Place =>
  isIndoors(cell) ? { x, y, z, cell, heading } : { x, y, z, heading };

export function packCrowd(sim: Simulation): Float64Array {
  const { Identity, Transform } = sim.components;
  const slots = playerSlots(sim);
  const crowd = new Float64Array(slots.length * CROWD_STRIDE);
  for (let i = 0, at = 0; i < slots.length; i++) {
    const slot = slots[i];
    crowd[at++] = Identity.id[slot];
    crowd[at++] = Transform.x[slot];
    crowd[at++] = Transform.y[slot];
    crowd[at++] = Transform.z[slot];
    crowd[at++] = Transform.cell[slot];
    crowd[at++] = Transform.heading[slot];
  }
  return crowd;
}

/** Everyone who has been in this world: their id, and where they last left it. */
export class SavedPlayers {
  readonly #byKey = new Map<string, SavedPlayer>();
  readonly #changed = new Set<SavedPlayer>();
  /** Players have the odd ids, and the inbox hands out the even ones. */
  #lastId: number;

  /** No newcomer gets an id of `lastIdGiven` or below, even if nobody has it any more. */
  constructor({ players, crowd }: Save, lastIdGiven = -1) {
    this.#lastId = lastIdGiven;
    const keys = new Map<number, string>();
    for (const player of players) {
      this.#byKey.set(player.key, { ...player });
      this.#lastId = Math.max(this.#lastId, player.id);
      keys.set(player.id, player.key);
    }
    for (let at = 0; at + CROWD_STRIDE <= crowd.length; at += CROWD_STRIDE) {
      const [id, x, y, z, cell, heading] = crowd.subarray(at, at + CROWD_STRIDE);
      const key = keys.get(id);
      if (key !== undefined) this.record(key, { x, y, z, cell }, heading);
    }
  }

  get hasChanges(): boolean {
    return this.#changed.size > 0;
  }

  get lastId(): number {
    return this.#lastId;
  }

  idOf(key: string): number | undefined {
    return this.#byKey.get(key)?.id;
  }

  placeOf(key: string): Place | undefined {
    return this.#byKey.get(key)?.place;
  }

  /** Returns the player's id, which a newcomer is given here. */
  record(key: string, position: Position, heading: number): number {
    const place = placeOf(position, heading);
    const player = this.#byKey.get(key) ?? { key, id: (this.#lastId += 2), place };
    player.place = place;
    this.#byKey.set(key, player);
    this.#changed.add(player);
    return player.id;
  }

  forget(key: string): void {
    const player = this.#byKey.get(key);
    if (player) this.#changed.delete(player);
    this.#byKey.delete(key);
  }

  takeChanges(): SavedPlayer[] {
    const changes = Array.from(this.#changed, (player) => ({ ...player }));
    this.#changed.clear();
    return changes;
  }
}
