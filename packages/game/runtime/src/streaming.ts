import type { Logger } from '@portalspace/common';
import { chunksNeededAt, isSealed, settle } from '@portalspace/mover';
import { TICKS_PER_SECOND } from '@portalspace/protocol';
import { SIGHT_METERS } from '@portalspace/replication';
import type { Values } from '@portalspace/sdk';
import { playerSlots, positionOf, type Simulation } from '@portalspace/sim';
import {
  CELL_METERS,
  cellKeyOf,
  CHUNK_METERS,
  chunkAlong,
  type ChunkKey,
  chunkKey,
  chunkOf,
  chunksAround,
  distanceToChunk,
  isIndoors,
  isWithin,
  originOf,
  outdoorCellAt,
  type Place,
  type Position,
  type Terrain,
} from '@portalspace/space';
import { type ChunkSupply, loadChunkContents } from './chunks.ts';
import type { ChunkCache } from './game/chunk-cache.ts';
import type { Inbox } from './inbox.ts';
import { WideHomes } from './wide-homes.ts';

const SURVEY_PERIOD_TICKS = 10;
/** A chunk stays until nobody has needed it for this long, so pacing along a border loads nothing twice. */
export const LINGER_TICKS = 20 * TICKS_PER_SECOND;
/** What must be loaded around a place before a body can be put there. */
const ARRIVAL_METERS = 48;
/** Anyone can spectate, and from anywhere, so only this many chunks are loaded for spectators alone. */
const SPECTATED_MAX = 64;

interface Held {
  load: Promise<void>;
  /** When it was last needed. */
  neededTick: number;
  /** Another load is waiting for the one in hand. */
  isStale?: boolean;
}

export interface StreamingOptions extends Partial<ChunkSupply> {
  sim: Simulation;
  inbox: Inbox;
  log: Logger;
  terrain: Terrain | undefined;
  /** The world's own saved values. */
  values: Values;
  /** The chunks that it shares with other runtimes of the same world. */
  chunks?: ChunkCache;
}

/** Keeps the chunks around each player and spectator in the simulation. Loading happens between ticks, nearest first. */
export class Streaming {
  readonly #options: StreamingOptions;
  /** Each chunk that is loaded or on its way. */
  readonly #held = new Map<ChunkKey, Held>();
  readonly #work = new Set<Promise<unknown>>();
  /** Those that were loaded for a spectator, and that no player has needed since. */
  readonly #spectated = new Set<ChunkKey>();
  /** Those that are always needed, though nobody waits for them. */
  readonly #pinned = new Set<ChunkKey>();
  readonly #wideHomes: WideHomes;
  #queue: ChunkKey[] = [];
  #draining = false;
  /** Settles once the shapes that have been asked for so far are in the inbox. */
  #solids: Promise<unknown> = Promise.resolve();

  constructor(options: StreamingOptions) {
    this.#options = options;
    this.#wideHomes = new WideHomes(options.sim, options.values);
  }

  /** Loads the 3 × 3 chunks around a position, for good. A planet's are slow to make, so they follow once it ticks. */
  async pinAround(position: Position): Promise<void> {
    for (const id of chunksAround(chunkOf(position), 1)) {
      if (this.#options.source?.land) this.#pinned.add(id);
      else await this.#hold(id, Infinity);
    }
  }

  /** Loads what is within so many metres of a place. It stays for as long as it would after a player had left. */
  async cover({ x, y, z = 0, cell = outdoorCellAt(x, y) }: Place, meters: number): Promise<void> {
    const { sim, inbox, terrain } = this.#options;
    await terrain?.load?.(x, y);
    // Only once a room is loaded is it known whether the outdoors matters too.
    for (let pass = 0; pass < 2; pass++) {
      for (const id of chunksNeededAt({ x, y, z, cell }, meters, sim.space)) await this.#hold(id, sim.tick);
      await inbox.applied();
    }
  }

  /** Loads what is around a place, and finds where a body put there stands. */
  async reach(place: Place): Promise<Position | undefined> {
    // A planet's last chunks overhang its edge.
    const edge = this.#options.source?.land?.bounds;
    if (edge && !isWithin(edge, place.x, place.y)) return undefined;
    await this.#solids;
    await this.cover(place, ARRIVAL_METERS);
    return settle(this.#options.sim.space, place);
  }

  /** Loads a chunk, or keeps it, for as long as it would stay after a player had left. */
  keep(id: ChunkKey): void {
    if (!this.#options.source) return;
    const isNew = !this.#held.has(id);
    const load = this.#hold(id, this.#options.sim.tick);
    if (isNew) this.track(load);
  }

  /** Settles once the shapes of solid entities that have been asked for so far are in the inbox. */
  get solids(): Promise<unknown> {
    return this.#solids;
  }

  /** As `keep`, for a `terrain` that needs loading. */
  keepTerrain(position: Position): void {
    const { terrain } = this.#options;
    if (terrain?.load) this.track(loadTerrainAround(terrain, position));
  }

  /** The chunks that are loaded or on their way. */
  keys(): ChunkKey[] {
    return [...this.#held.keys()];
  }

  /** Its ground has changed. If it is loaded, it stays so until the new one replaces it. */
  reload(id: ChunkKey): void {
    this.#options.chunks?.forget([id]);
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

  /** As `reload`, and resolves once those that were loaded are in the simulation anew. */
  async renew(ids: ChunkKey[]): Promise<void> {
    for (const id of ids) this.reload(id);
    await Promise.allSettled(ids.flatMap((id) => this.#held.get(id)?.load ?? []));
    await this.#options.inbox.applied();
  }

  /** Call once a tick. */
  update(spectators: Iterable<Position>): void {
    const { sim, inbox, source } = this.#options;
    if (sim.tick % SURVEY_PERIOD_TICKS !== 0) return;
    const needed = this.#survey();
    for (const id of this.#pinned) if (!needed.has(id)) needed.set(id, SIGHT_METERS.leave);
    this.#addViews(needed, spectators);
    const leaving: ChunkKey[] = [];
    for (const [id, held] of this.#held) {
      if (needed.delete(id)) held.neededTick = Math.max(held.neededTick, sim.tick);
      if (sim.tick - held.neededTick <= LINGER_TICKS || !sim.statics.has(id)) continue;
      this.#held.delete(id);
      leaving.push(id);
      inbox.push({ type: 'unload', chunk: id });
    }
    if (source) this.#wideHomes.update(leaving);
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

  /** Resolves when the loads that have begun so far have ended. */
  async begunLoads(): Promise<void> {
    await Promise.all(this.#work);
  }

  async stop(): Promise<void> {
    this.#queue = [];
    await this.idle();
  }

  #inSightOf(position: Position): ChunkKey[] {
    const { space } = this.#options.sim;
    const around = chunksNeededAt(position, SIGHT_METERS.leave, space);
    return isSealed(space, position) ? around : [...around, ...this.#wideHomes.near(position, SIGHT_METERS.leave)];
  }

  /** The chunks that players need, each with its distance from the nearest. Players in one room count as one. */
  #survey(): Map<ChunkKey, number> {
    const { sim, source, terrain } = this.#options;
    const needed = new Map<ChunkKey, number>();
    const surveyed = new Set<number>();
    function need(id: ChunkKey, meters: number): void {
      if (meters < (needed.get(id) ?? Infinity)) needed.set(id, meters);
    }
    for (const slot of playerSlots(sim)) {
      const position = positionOf(sim, slot);
      if (terrain?.load) this.track(loadTerrainAround(terrain, position));
      if (!source) continue;
      const { x, y, cell } = position;
      if (!isIndoors(cell)) {
        visitChunksWithin(x, y, SIGHT_METERS.leave, need);
        for (const id of this.#wideHomes.near(position, SIGHT_METERS.leave)) need(id, distanceToChunk(id, x, y));
      } else if (!surveyed.has(cellKeyOf(position))) {
        surveyed.add(cellKeyOf(position));
        for (const id of this.#inSightOf(position)) need(id, id === chunkOf(position) ? 0 : distanceToChunk(id, x, y));
      }
    }
    return needed;
  }

  /** Adds what spectators see to what players need, to be loaded after it. */
  #addViews(needed: Map<ChunkKey, number>, spectators: Iterable<Position>): void {
    const { source } = this.#options;
    for (const id of this.#spectated) if (needed.has(id) || !this.#held.has(id)) this.#spectated.delete(id);
    for (const eye of source ? spectators : []) {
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
    const { source, inbox, chunks } = this.#options;
    if (!source) return;
    const supply = { ...this.#options, source };
    try {
      inbox.push({
        type: 'load',
        chunk: id,
        contents: await (chunks?.load(supply, id) ?? loadChunkContents(supply, id)),
      });
    } catch (error) {
      this.#held.delete(id);
      const { x, y } = originOf(id);
      throw new Error(`The chunk at ${x},${y} could not be read`, { cause: error });
    }
  }
}

/** As `chunksNeededAt` outdoors, but in no order and without making a list, since it is asked for every player. */
function visitChunksWithin(x: number, y: number, reach: number, visit: (id: ChunkKey, meters: number) => void): void {
  const gapTo = (at: number, line: number): number =>
    Math.max(0, line * CHUNK_METERS - at, at - (line + 1) * CHUNK_METERS);
  for (let column = chunkAlong(x - reach); column <= chunkAlong(x + reach); column++) {
    for (let row = chunkAlong(y - reach); row <= chunkAlong(y + reach); row++) {
      const meters = Math.sqrt(gapTo(x, column) ** 2 + gapTo(y, row) ** 2);
      if (meters <= reach) visit(chunkKey(column, row), meters);
    }
  }
}

async function loadTerrainAround(terrain: Terrain, { x, y }: Position): Promise<void> {
  for (const east of [0, -CELL_METERS, CELL_METERS]) {
    for (const north of [0, -CELL_METERS, CELL_METERS]) await terrain.load?.(x + east, y + north);
  }
}
