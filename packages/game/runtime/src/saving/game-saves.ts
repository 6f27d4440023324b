import { TICKS_PER_SECOND } from '@portalspace/protocol';
import type { KnownPlayer } from '@portalspace/sdk';
import type { Simulation } from '@portalspace/sim';
import { Shelf } from './shelf.ts';
import { createMemoryStorage, type GameStorage } from './storage.ts';

/** A third of the second that a crash may lose. The rest is for the disk, and for ticks that run late. */
const COMMIT_PERIOD_TICKS = TICKS_PER_SECOND / 3;
/** An empty world changes only its clock, which is not worth keeping a disk busy for. */
const IDLE_PERIOD_TICKS = 60 * TICKS_PER_SECOND;
/** Each waiting `flush` holds on to its caller, so beyond this many they are rejected. */
export const WAITING_FLUSHES_MAX = 50_000;

/**
 * What a game keeps. A commit is gathered between ticks and takes every change so far in every world, so it never holds
 * part of a tick or of a journey. One is written at a time, and what changes meanwhile goes into the next.
 */
export abstract class GameSaves {
  /** It has the players' ids and values and the game's own values, which are saved under the home world. */
  abstract readonly home: Shelf;
  /** The worlds that are not instances, the first one first. */
  readonly lasting: readonly string[];
  /** By world. */
  protected readonly shelves = new Map<string, Shelf>();
  readonly #storage: Pick<GameStorage, 'home' | 'nameOf'>;
  #latest = Promise.resolve();
  #latestIsGathered = true;
  #waitingFlushes = 0;

  constructor(storage: Pick<GameStorage, 'home' | 'nameOf'>, lasting: readonly string[]) {
    this.#storage = storage;
    this.lasting = lasting;
  }

  /** Whether the game's own values may be changed now. */
  abstract readonly keepsValues: boolean;
  abstract withValues<Result>(purpose: 'read' | 'write', work: () => Result): Promise<Result>;
  /** Whether no write to them is waiting. If one is, they will stay here until the tick after it has run. */
  abstract askForQuiet(): boolean;
  abstract isOnline(playerId: number): boolean;
  /** The instance that the player is in or last left, while it is open. */
  protected abstract instanceOf(playerId: number): string | undefined;
  protected abstract noteHolder(playerId: number, world: string | undefined): void;
  /** Calls `onGather` as it takes the changes, and resolves once they are written. */
  protected abstract write(onGather: () => void): Promise<void>;

  /** An instance's is in memory only. */
  attach(world: string, sim: Simulation): Shelf {
    let shelf = this.shelves.get(world);
    if (!shelf) {
      const memory = createMemoryStorage();
      this.shelves.set(world, (shelf = new Shelf(memory.load(), memory, () => false)));
    }
    shelf.sim = sim;
    return shelf;
  }

  /** An instance has closed. Those who last left it belong again to the worlds that they came from. */
  detach(instance: string): void {
    this.shelves.delete(instance);
  }

  /** The world that the player is in or last left. For a newcomer, or one whose world is gone, it is the first. */
  holderOf(playerId: number | undefined): string {
    return this.instanceOf(playerId ?? 0) ?? this.lastingWorldOf(playerId);
  }

  /** The same, leaving out instances. */
  lastingWorldOf(playerId: number | undefined): string {
    const player = this.home.players.byId(playerId ?? 0);
    const world = player && (player.lastWorld ?? this.#storage.home);
    return world !== undefined && this.lasting.includes(world) ? world : this.lasting[0];
  }

  /** The player enters a world, which holds their values from now on. Returns their id. */
  handTo(world: string, key: string): number {
    const { players } = this.home;
    const id = players.enrol(key);
    if (this.lasting.includes(world)) players.setLastWorld(key, world === this.#storage.home ? undefined : world);
    this.noteHolder(id, world);
    return id;
  }

  describe(playerId: number): KnownPlayer | undefined {
    const player = this.home.players.byId(playerId);
    const name = player && this.#storage.nameOf(player.key);
    if (name === undefined) return undefined;
    return { id: playerId, name, world: this.holderOf(playerId), online: this.isOnline(playerId) };
  }

  /** For a player who is away, and whose rows the store is deleting: no later commit brings any back. */
  forget(key: string): void {
    const id = this.home.players.idOf(key);
    if (id === undefined) return;
    this.erase(key, id);
    this.noteHolder(id, undefined);
    this.home.reserveIds();
  }

  /** Call once a tick. */
  update(tick: number): void {
    if (tick % COMMIT_PERIOD_TICKS === 0 && (tick % IDLE_PERIOD_TICKS === 0 || this.isActive)) void this.commit();
  }

  /** Resolves once the game as it now stands would survive a crash. */
  commit(): Promise<void> {
    if (!this.#latestIsGathered) return this.#latest;
    this.#latestIsGathered = false;
    // A promise's callback never runs inside a tick, even when this was called from one.
    return (this.#latest = this.#latest.then(() => this.write(() => (this.#latestIsGathered = true))));
  }

  /** `commit`, for a plugin. */
  async flush(): Promise<void> {
    if (this.#waitingFlushes >= WAITING_FLUSHES_MAX)
      throw new RangeError(`${WAITING_FLUSHES_MAX} calls of flush are already waiting for the disk.`);
    this.#waitingFlushes++;
    try {
      await this.save();
    } finally {
      this.#waitingFlushes--;
    }
  }

  protected save(): Promise<void> {
    return this.commit();
  }

  protected get isActive(): boolean {
    return this.home.isActive || [...this.shelves.values()].some(({ isActive }) => isActive);
  }

  protected erase(key: string, playerId: number): void {
    for (const { players } of [this.home, ...this.shelves.values()]) players.forget(key);
    this.home.values.forget(playerId);
  }

  /** Whether the player's avatar is in one of the worlds that run here. */
  protected isHere(playerId: number): boolean {
    return this.shelves.get(this.holderOf(playerId))?.sim?.slots.has(playerId) ?? false;
  }
}
