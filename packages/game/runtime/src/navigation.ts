import type { Logger } from '@portalspace/common';
import {
  type Area,
  type Box,
  describeArea,
  layerOf,
  OVERHANG_METERS,
  type Square,
  SURFACE_LAYER,
} from '@portalspace/mover';
import type { Pathfinder, Surveyor } from '@portalspace/nav';
import { positionOf, type Simulation, type Walk } from '@portalspace/sim';
import { cellKeyOf, type Position } from '@portalspace/space';
import { Beelines } from './beelines.ts';
import type { Inbox } from './inbox.ts';
import { ChangeWatch, isObstacle, listObstacles, mayCross } from './nav-changes.ts';
import { type Plan, planWalk } from './path-plans.ts';
import type { Streaming } from './streaming.ts';

/** Walks beyond it wait their turn, oldest first. Each waits at most once, so no queue is longer than the walkers are many. */
const QUERIES_PER_TICK_MAX = 32;
const QUERIES_UNANSWERED_MAX = 128;
/** What stays loaded around a walker, and how often that is seen to. */
const AROUND_WALKER_METERS = 48;
const HOLD_PERIOD_TICKS = 30;
/** How soon walkers learn of a door that has shut. It also bounds how often something that glides renews their paths. */
const WATCH_PERIOD_TICKS = 10;

/** `listObstacles` and `isObstacle` are for a pathfinder that serves several worlds, which differ only in those. */
export type StartPathfinder = (
  survey: Surveyor,
  onDeath: (error: Error) => void,
  listObstacles: () => Box[],
) => Omit<Pathfinder, 'forget'> & { forget(box: Box, isObstacle?: boolean): void };

export interface NavigationOptions {
  sim: Simulation;
  inbox: Inbox;
  streaming: Streaming;
  log: Logger;
  /** Without it, nothing can be walked to. */
  startPathfinder?: StartPathfinder;
}

/** Answers the walkers that want a path. Paths are found between ticks, and enter the simulation through the inbox. */
export class Navigation {
  readonly #options: NavigationOptions;
  readonly #pathfinder: ReturnType<StartPathfinder> | undefined;
  readonly #beelines: Beelines;
  readonly #watch = new ChangeWatch();
  readonly #waiting = new Set<Walk>();
  readonly #asked = new Set<Walk>();
  readonly #work = new Set<Promise<unknown>>();
  #isClosed = false;

  constructor(options: NavigationOptions) {
    this.#options = options;
    this.#beelines = new Beelines(options.sim);
    this.#pathfinder = options.startPathfinder?.(
      (square) => this.#survey(square).catch(this.#report),
      (error) => options.log.warn({ err: error }, 'The path-finding worker stopped, and another takes its place'),
      () => listObstacles(options.sim),
    );
  }

  /** Call once a tick, just after the inbox was flushed. */
  update(): void {
    const { sim } = this.#options;
    const { walking } = sim.walkers;
    if (walking.size === 0) return this.#waiting.clear();
    if (sim.tick % HOLD_PERIOD_TICKS === 0) this.#holdSurroundings();
    if (sim.tick % WATCH_PERIOD_TICKS === 0) this.#passOnChanges();
    for (const walk of walking.values()) if (walk.wantsPath) this.#takeUp(walk);
    const batch: Walk[] = [];
    for (const walk of this.#waiting) {
      if (batch.length === QUERIES_PER_TICK_MAX || this.#asked.size === QUERIES_UNANSWERED_MAX) break;
      this.#waiting.delete(walk);
      if (walking.get(walk.id) !== walk) continue;
      this.#asked.add(walk);
      batch.push(walk);
    }
    if (batch.length === 0) return;
    this.#passOnChanges();
    this.#track(this.#ask(batch));
  }

  /** x, y and z of the corners of the navmesh's triangles near a place, for the inspector. */
  async outline(from: Position, outlineMeters: number): Promise<number[]> {
    this.#passOnChanges();
    const layer = layerOf(this.#options.sim.space, from);
    return (await this.#pathfinder?.find({ layer, from, to: from, slack: 0, outlineMeters })) ?? [];
  }

  /** Resolves when no path is being looked for. */
  async idle(): Promise<void> {
    while (this.#work.size > 0) await Promise.all(this.#work);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#pathfinder?.close();
    await this.idle();
  }

  #takeUp(walk: Walk): void {
    if (this.#asked.has(walk) || this.#waiting.has(walk)) return;
    const path = this.#pathfinder && this.#beelines.find(walk);
    if (path) this.#options.inbox.push(path);
    else this.#waiting.add(walk);
  }

  #track(work: Promise<unknown>): void {
    const tracked = work.catch(this.#report).finally(() => this.#work.delete(tracked));
    this.#work.add(tracked);
  }

  readonly #report = (error: unknown): undefined => {
    this.#options.log.error({ err: error }, 'A path could not be looked for');
    return undefined;
  };

  #holdSurroundings(): void {
    const { sim, streaming } = this.#options;
    const positions = Array.from(sim.walkers.walking.values(), ({ slot }) => positionOf(sim, slot));
    const byCell = new Map(positions.map((position) => [cellKeyOf(position), position]));
    for (const position of byCell.values()) this.#track(streaming.cover(position, AROUND_WALKER_METERS));
  }

  #passOnChanges(): void {
    const { sim } = this.#options;
    const reconsider = (obstacle: Box): void => {
      for (const walk of sim.walkers.walking.values()) {
        const isDue = sim.tick - walk.pathTick >= WATCH_PERIOD_TICKS && !this.#asked.has(walk);
        if (isDue && mayCross(walk, obstacle)) this.#waiting.add(walk);
      }
    };
    for (const box of this.#watch.chunkChanges(sim)) this.#pathfinder?.forget(box);
    for (const box of this.#watch.obstacleChanges(sim, reconsider)) this.#pathfinder?.forget(box, true);
  }

  async #survey(square: Square): Promise<Area> {
    const { sim, streaming } = this.#options;
    const { x, y, meters, layer } = square;
    for (const east of layer === SURFACE_LAYER ? [0, meters] : []) {
      for (const north of [0, meters]) await streaming.cover({ x: x + east, y: y + north }, OVERHANG_METERS);
    }
    this.#passOnChanges(); // or a collider that only this survey saw would never be forgotten
    return describeArea(sim.space, square, (id) => isObstacle(sim, id));
  }

  /** One after another, so that the order of the queries never depends on the disk. */
  async #ask(batch: Walk[]): Promise<void> {
    const { sim, streaming } = this.#options;
    for (const walk of batch) {
      if (this.#isClosed) return;
      this.#track(this.#answer(walk, await planWalk(sim, streaming, walk).catch(this.#report)));
    }
  }

  async #answer(walk: Walk, plan: Plan | undefined): Promise<void> {
    const corners = plan && !this.#isClosed ? await this.#pathfinder?.find(plan.query).catch(this.#report) : undefined;
    const { id, number } = walk;
    this.#options.inbox.push(
      plan && corners
        ? { type: 'path', id, walk: number, corners, goal: plan.goal }
        : { type: 'endWalk', id, walk: number, outcome: 'unreachable' },
    );
    this.#asked.delete(walk);
  }
}
