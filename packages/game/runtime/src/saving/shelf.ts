import { TICKS_PER_SECOND } from '@portalspace/protocol';
import { playerSlots, type Simulation } from '@portalspace/sim';
import { LAST_PLAYER_ID, packCrowd, SavedPlayers } from './players.ts';
import type { LoadedWorld, Save } from './storage.ts';
import { type PlayerReader, SavedValues } from './values.ts';

/** All that is saved under one world's id. */
export class Shelf {
  readonly values: SavedValues;
  readonly players: SavedPlayers;
  /** How long the world had run before tick 0. */
  readonly startAgeSeconds: number;
  /** Absent while the world does not run. */
  sim: Simulation | undefined;
  #savedTick = 0;

  constructor(
    saved: LoadedWorld,
    reader: PlayerReader,
    isOnline: (playerId: number) => boolean,
    players = new SavedPlayers(saved),
  ) {
    this.values = new SavedValues(saved, reader, isOnline);
    this.players = players;
    this.startAgeSeconds = saved.ageSeconds;
  }

  /** Whether anything but its clock may have changed since the last commit. */
  get isActive(): boolean {
    return this.values.hasChanges || this.players.hasChanges || (!!this.sim && playerSlots(this.sim).length > 0);
  }

  get hasAged(): boolean {
    return (this.sim?.tick ?? 0) !== this.#savedTick;
  }

  /** No newcomer is given the id of someone who has been forgotten. */
  reserveIds(): void {
    this.values.set(LAST_PLAYER_ID, this.players.lastId);
  }

  /** Call only when the last commit has resolved. */
  takeChanges(): Save {
    this.#savedTick = this.sim?.tick ?? 0;
    return {
      ageSeconds: this.startAgeSeconds + this.#savedTick / TICKS_PER_SECOND,
      players: this.players.takeChanges(),
      crowd: this.sim ? packCrowd(this.sim) : new Float64Array(),
      values: this.values.takeChanges(),
    };
  }
}
