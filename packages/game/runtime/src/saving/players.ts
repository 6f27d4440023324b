import { playerSlots, type Simulation } from '@portalspace/sim';
import { isIndoors, type Place, type Position } from '@portalspace/space';
import type { Save, SavedPlayer } from './storage.ts';

/** A player in `Save.crowd`: id, x, y, z, cell, heading. Saved worlds depend on this. */
const CROWD_STRIDE = 6;

/** No newcomer gets this id or one below, even if nobody has it any more. No plugin's name has a slash. */
export const LAST_PLAYER_ID = { plugin: '/saves', playerId: 0, key: 'lastPlayerId' };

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

/** Everyone who has been in this world, or for a home world in the game: their id, and where they last left it. */
export class SavedPlayers {
  readonly #byKey = new Map<string, SavedPlayer>();
  readonly #byId = new Map<number, SavedPlayer>();
  readonly #changed = new Set<SavedPlayer>();
  /** Players have the odd ids, and the inbox hands out the even ones. */
  #lastId: number;

  constructor({ players, crowd, values }: Save) {
    const given = values.find(({ plugin, key }) => plugin === LAST_PLAYER_ID.plugin && key === LAST_PLAYER_ID.key);
    this.#lastId = Number(given?.json ?? -1);
    for (const player of players) this.#add({ ...player });
    this.placeCrowd(crowd);
  }

  /** Those who were in the world at its last commit left it from where they stood. */
  placeCrowd(crowd: Float64Array): void {
    for (let at = 0; at + CROWD_STRIDE <= crowd.length; at += CROWD_STRIDE) {
      const [id, x, y, z, cell, heading] = crowd.subarray(at, at + CROWD_STRIDE);
      const player = this.#byId.get(id);
      if (player) this.record(player.key, { x, y, z, cell }, heading);
    }
  }

  get hasChanges(): boolean {
    return this.#changed.size > 0;
  }

  get lastId(): number {
    return this.#lastId;
  }

  /** In the order in which they first came. */
  ids(): number[] {
    return [...this.#byId.keys()].toSorted((a, b) => a - b);
  }

  byId(id: number): Readonly<SavedPlayer> | undefined {
    return this.#byId.get(id);
  }

  idOf(key: string): number | undefined {
    return this.#byKey.get(key)?.id;
  }

  placeOf(key: string): Place | undefined {
    return this.#byKey.get(key)?.place;
  }

  /** Returns the player's id. A newcomer gets `id`, or the next that is free. */
  enrol(key: string, id = this.#lastId + 2): number {
    if (!this.#byKey.has(key)) this.#changed.add(this.#add({ key, id, place: undefined }));
    return this.idOf(key)!;
  }

  record(key: string, position: Position, heading: number): void {
    const player = this.#byKey.get(key)!;
    player.place = placeOf(position, heading);
    this.#changed.add(player);
  }

  setLastWorld(key: string, world: string | undefined): void {
    const player = this.#byKey.get(key)!;
    if (player.lastWorld === world) return;
    player.lastWorld = world;
    this.#changed.add(player);
  }

  /** Another node has saved this player. */
  hear(player: SavedPlayer): void {
    this.#add({ ...player });
  }

  forget(key: string): void {
    const player = this.#byKey.get(key);
    if (!player) return;
    this.#changed.delete(player);
    this.#byId.delete(player.id);
    this.#byKey.delete(key);
  }

  takeChanges(): SavedPlayer[] {
    const changes = Array.from(this.#changed, (player) => ({ ...player }));
    this.#changed.clear();
    return changes;
  }

  #add(player: SavedPlayer): SavedPlayer {
    this.#byKey.set(player.key, player);
    this.#byId.set(player.id, player);
    this.#lastId = Math.max(this.#lastId, player.id);
    return player;
  }
}
