import { loadJolt, type RigidBody } from '@portalspace/bodies';
import { chunksNeededAt } from '@portalspace/mover';
import { TICKS_PER_SECOND } from '@portalspace/protocol';
import type { Simulation } from '@portalspace/sim';
import { cellKeyOf, type ChunkKey } from '@portalspace/space';
import type { Inbox } from './inbox.ts';
import type { Streaming } from './streaming.ts';

const SURVEY_PERIOD_TICKS = 10;
/** More than the fastest body goes between two surveys, and the size of the largest. */
const AHEAD_METERS = 96;
/** Bodies that no player is near have at most this many chunks loaded for them. The farthest wait their turn. */
const CHUNKS_MAX = 128;
/** As long as `Streaming` keeps a chunk. */
const LINGER_TICKS = 20 * TICKS_PER_SECOND;
const RETRY_TICKS = 10 * TICKS_PER_SECOND;

/** Loads what rigid bodies need: Jolt for the first of them, and the ground under those that are awake. */
export class BodyLoads {
  readonly #sim: Simulation;
  readonly #inbox: Inbox;
  readonly #streaming: Streaming;
  /** The chunks that were loaded for bodies, and when each was last needed. */
  readonly #loaded = new Map<ChunkKey, number>();
  #nextTryTick = 0;
  #surveyedTick = -1;
  /** How many of this tick's changes have been looked at. */
  #followed = 0;

  constructor(sim: Simulation, inbox: Inbox, streaming: Streaming) {
    this.#sim = sim;
    this.#inbox = inbox;
    this.#streaming = streaming;
  }

  /** Call whenever commands have been applied, so that a new body's loads start before the next tick. */
  update(): void {
    const { physics, tick, changes, hasJolt } = this.#sim;
    if (physics.bodies.size === 0) return;
    if (!hasJolt && tick >= this.#nextTryTick) this.#streaming.track(this.#sendJolt());
    if (tick % SURVEY_PERIOD_TICKS === 0 && tick !== this.#surveyedTick) {
      this.#surveyedTick = tick;
      for (const [key, needed] of this.#loaded) if (tick - needed > LINGER_TICKS) this.#loaded.delete(key);
      this.#cover([...physics.awake].toSorted((a, b) => (a.rank ?? 0) - (b.rank ?? 0)));
    }
    const put = changes.slice(this.#followed).flatMap((change) => {
      const isPut = change.type === 'spawned' || change.type === 'teleported' || change.type === 'restyled';
      return (isPut && physics.bodies.get(change.id)) || [];
    });
    this.#followed = changes.length;
    this.#cover(put);
  }

  /** Call when the simulation has cleared its changes. */
  endTick(): void {
    this.#followed = 0;
  }

  async #sendJolt(): Promise<void> {
    this.#nextTryTick = Infinity;
    try {
      await loadJolt();
      // A world's first bodies may lie on floors whose models are still being compiled.
      await this.#streaming.solids;
      this.#inbox.push({ type: 'jolt' });
    } catch (error) {
      this.#nextTryTick = this.#sim.tick + RETRY_TICKS;
      throw error;
    }
  }

  #cover(bodies: RigidBody[]): void {
    const { space, tick } = this.#sim;
    const cells = new Set<number>();
    const kept = new Set<ChunkKey>();
    for (const { position } of bodies) {
      if (cells.has(cellKeyOf(position))) continue;
      cells.add(cellKeyOf(position));
      this.#streaming.keepTerrain(position);
      const needed = chunksNeededAt(position, AHEAD_METERS, space).filter((key) => !kept.has(key));
      const isNew = (key: ChunkKey): boolean => !space.has(key) && !this.#loaded.has(key);
      if (this.#loaded.size >= CHUNKS_MAX && needed.some(isNew)) continue;
      for (const key of needed) {
        if (!space.has(key) || this.#loaded.has(key)) this.#loaded.set(key, tick);
        kept.add(key);
        this.#streaming.keep(key);
      }
    }
  }
}
