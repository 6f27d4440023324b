import type { Logger } from '@portalspace/common';
import { isSealed, landblocksNeededAt, settle } from '@portalspace/mover';
import { TICKS_PER_SECOND } from '@portalspace/protocol';
import { SIGHT_METERS } from '@portalspace/replication';
import type { Values } from '@portalspace/sdk';
import { playerSlots, positionOf, type Simulation } from '@portalspace/sim';
import {
  CELL_METERS,
  distanceToChunk,
  formatLandblock,
  isIndoors,
  type ChunkKey,
  landblockOfCell,
  chunksAround,
  outdoorCellAt,
  type Place,
  type Position,
  type Terrain,
} from '@portalspace/space';
import type { Inbox } from './inbox.ts';
import { type LandblockSource, loadLandblockContents } from './landblocks.ts';
import { WideHomes } from './wide-homes.ts';

const SURVEY_PERIOD_TICKS = 10;
/** A landblock stays until nobody has needed it for this long, so pacing along a border loads nothing twice. */
const LINGER_TICKS = 20 * TICKS_PER_SECOND;
/** What must be loaded around a place before a body can be put there. */
const ARRIVAL_METERS = 48;
/** Anyone can spectate, and from anywhere, so only this many landblocks are loaded for spectators alone. */
const SPECTATED_MAX = 64;

interface Held {
  load: Promise<void>;
  /** When it was last needed. */
  neededTick: number;
  /** Another load is waiting for the one in hand. */
  isStale?: boolean;
}

export interface StreamingOptions {
  sim: Simulation;
  inbox: Inbox;
  log: Logger;
  landblocks: LandblockSource | undefined;
  terrain: Terrain | undefined;
  /** The world's own saved values. */
  values: Values;
}

/** Keeps the landblocks around each player and spectator in the simulation. Loading happens between ticks, nearest first. */
export class Streaming {
  readonly #options: StreamingOptions;
  /** Each landblock that is loaded or on its way. */
  readonly #held = new Map<ChunkKey, Held>();
  readonly #work = new Set<Promise<unknown>>();
  /** Those that were loaded for a spectator, and that no player has needed since. */
  readonly #spectated = new Set<ChunkKey>();
  readonly #wideHomes: WideHomes;
  #queue: ChunkKey[] = [];
  #draining = false;
  /** Settles once the shapes that have been asked for so far are in the inbox. */
  #solids: Promise<unknown> = Promise.resolve();

  constructor(options: StreamingOptions) {
    this.#options = options;
    this.#wideHomes = new WideHomes(options.sim, options.values);
  }

  /** Loads the 3 × 3 landblocks around a position, for good. */
  async pinAround({ cell }: Position): Promise<void> {
    for (const id of chunksAround(landblockOfCell(cell), 1)) await this.#hold(id, Infinity);
  }

  /** Loads what is within so many metres of a place. It stays for as long as it would after a player had left. */
  async cover({ x, y, z = 0, cell = outdoorCellAt(x, y) }: Place, meters: number): Promise<void> {
    const { sim, inbox, terrain } = this.#options;
    await terrain?.load?.(x, y);
    // Only once a room is loaded is it known whether the outdoors matters too.
    for (let pass = 0; pass < 2; pass++) {
      for (const id of landblocksNeededAt({ x, y, z, cell }, meters, sim.space)) await this.#hold(id, sim.tick);
      inbox.flush();
    }
  }

  /** Loads what is around a place, and finds where a body put there stands. */
  async reach(place: Place): Promise<Position | undefined> {
    await this.#solids;
    await this.cover(place, ARRIVAL_METERS);
    return settle(this.#options.sim.space, place);
  }

  /** Its ground has changed. If it is loaded, it stays so until the new one replaces it. */
  reload(id: ChunkKey): void {
    const held = this.#held.get(id);
    if (!held || held.isStale) return;
    held.isStale = true;
    // It must not be unloaded before the new one is in.
    held.neededTick = Math.max(held.neededTick, this.#options.sim.tick);
    held.load = held.load.then(() => {
      held.isStale = false;
      return this.#load(id);
    });
    this.track(held.load);
  }

  /** Call once a tick. */
  update(spectators: Iterable<Position>): void {
    const { sim, inbox, landblocks } = this.#options;
    if (sim.tick % SURVEY_PERIOD_TICKS !== 0) return;
    const needed = this.#survey();
    this.#addViews(needed, spectators);
    const leaving: ChunkKey[] = [];
    for (const [id, held] of this.#held) {
      if (needed.delete(id)) held.neededTick = Math.max(held.neededTick, sim.tick);
      if (sim.tick - held.neededTick <= LINGER_TICKS || !sim.statics.has(id)) continue;
      this.#held.delete(id);
      leaving.push(id);
      inbox.push({ type: 'unload', landblock: id });
    }
    if (landblocks) this.#wideHomes.update(leaving);
    this.#queue = [...needed].toSorted(([, a], [, b]) => b - a).map(([id]) => id);
    if (!this.#draining && this.#queue.length > 0) this.track(this.#drain());
  }

  get isBusy(): boolean {
    return this.#work.size > 0;
  }

  /** Resolves when nothing is loading. */
  async idle(): Promise<void> {
    while (this.#work.size > 0) await Promise.all(this.#work);
  }

  async stop(): Promise<void> {
    this.#queue = [];
    await this.idle();
  }

  #inSightOf(position: Position): ChunkKey[] {
    const { space } = this.#options.sim;
    const around = landblocksNeededAt(position, SIGHT_METERS.leave, space);
    return isSealed(space, position.cell) ? around : [...around, ...this.#wideHomes.near(position, SIGHT_METERS.leave)];
  }

  /** The landblocks that players need, each with its distance from the nearest. Players in one cell count as one. */
  #survey(): Map<ChunkKey, number> {
    const { sim, landblocks, terrain } = this.#options;
    const needed = new Map<ChunkKey, number>();
    const surveyed = new Set<number>();
    for (const slot of playerSlots(sim)) {
      const position = positionOf(sim, slot);
      if (terrain?.load) this.track(loadTerrainAround(terrain, position));
      if (!landblocks || surveyed.has(position.cell)) continue;
      surveyed.add(position.cell);
      for (const id of this.#inSightOf(position)) {
        const isOwn = isIndoors(position.cell) && id === landblockOfCell(position.cell);
        needed.set(id, Math.min(needed.get(id) ?? Infinity, isOwn ? 0 : distanceToChunk(id, position.x, position.y)));
      }
    }
    return needed;
  }

  /** Adds what spectators see to what players need, to be loaded after it. */
  #addViews(needed: Map<ChunkKey, number>, spectators: Iterable<Position>): void {
    const { landblocks } = this.#options;
    for (const id of this.#spectated) if (needed.has(id) || !this.#held.has(id)) this.#spectated.delete(id);
    for (const eye of landblocks ? spectators : []) {
      for (const id of this.#inSightOf(eye)) {
        const isNew = !this.#held.has(id);
        if (needed.has(id) || (isNew && this.#spectated.size >= SPECTATED_MAX)) continue;
        if (isNew) this.#spectated.add(id);
        needed.set(id, SIGHT_METERS.leave + distanceToChunk(id, eye.x, eye.y));
      }
    }
  }

  async #drain(): Promise<void> {
    this.#draining = true;
    try {
      while (this.#queue.length > 0) await this.#hold(this.#queue.pop()!, this.#options.sim.tick);
    } finally {
      this.#draining = false;
    }
  }

  /** Makes `idle` wait for a load. A failure, such as a disk that has gone away, is logged; the next survey tries again. */
  track(work: Promise<unknown>): void {
    const tracked = work
      .catch((error: unknown) => this.#options.log.error({ err: error }, 'A part of the world could not be loaded'))
      .finally(() => this.#work.delete(tracked));
    this.#work.add(tracked);
  }

  /** As `track`, for a solid entity's shape. Its size is not known yet, so every arrival waits for it. */
  trackSolid(work: Promise<unknown>): void {
    this.track(work);
    this.#solids = Promise.allSettled([this.#solids, work]).then(() => undefined);
  }

  #hold(id: ChunkKey, neededTick: number): Promise<void> {
    const held = this.#held.get(id) ?? { load: this.#load(id), neededTick };
    held.neededTick = Math.max(held.neededTick, neededTick);
    this.#held.set(id, held);
    return held.load;
  }

  async #load(id: ChunkKey): Promise<void> {
    const { landblocks, inbox } = this.#options;
    if (!landblocks) return;
    try {
      inbox.push({ type: 'load', landblock: id, contents: await loadLandblockContents(landblocks, id) });
    } catch (error) {
      this.#held.delete(id);
      throw new Error(`Landblock ${formatLandblock(id)} could not be read`, { cause: error });
    }
  }
}

async function loadTerrainAround(terrain: Terrain, { x, y }: Position): Promise<void> {
  for (const east of [0, -CELL_METERS, CELL_METERS]) {
    for (const north of [0, -CELL_METERS, CELL_METERS]) await terrain.load?.(x + east, y + north);
  }
}
