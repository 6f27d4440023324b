import { type CollisionSpace, layerOf, TICK_SECONDS, tileAlong } from '@portalspace/mover';
import { chunkOf, isIndoors } from '@portalspace/space';
import { type RigidBody, speedOf } from './body.ts';
import { type BodyGrid } from './grid.ts';
import { HeapFull } from './jolt/shapes.ts';
import type { Region } from './region.ts';
import { isOutgrown, isSmall, reaches, type Regions } from './regions.ts';
import { RegionFull } from './statics/fixed.ts';

/** Beyond where a body can be after a step. It covers a car's wheels, and a sleeper that the step wakes. */
const MARGIN_METERS = 1;
/** What awake bodies have left behind stays in Jolt for two seconds. */
const LINGER_STEPS = 60;
const SWEEP_PERIOD_STEPS = 30;

/** Puts into Jolt what a step needs: the bodies that are to move, and all that they could meet. */
export class Staging {
  step = 0;
  /** Those that were held still for others to meet, and are now to move. Whoever reads this empties it. */
  readonly thawed: RigidBody[] = [];
  readonly #space: CollisionSpace;
  readonly #regions: Regions;
  readonly #grid: BodyGrid;
  readonly #awake: ReadonlySet<RigidBody>;
  /** The squares that the movers could reach, in the order in which they were needed. */
  readonly #needed: { region: Region; column: number; row: number }[] = [];
  readonly #full = new Set<Region>();
  /** Counts the attempts to stage, of which a step may need several. */
  #pass = 0;
  #moverCount = 0;

  constructor(space: CollisionSpace, regions: Regions, grid: BodyGrid, awake: ReadonlySet<RigidBody>) {
    this.#space = space;
    this.#regions = regions;
    this.#grid = grid;
    this.#awake = awake;
  }

  /** Stages the first `limit` of the candidates that can move. As many sleepers again may be woken by them. */
  stage(candidates: Iterable<RigidBody>, limit: number): void {
    this.step++;
    for (const region of this.#regions.open) {
      region.scenery.refresh();
      region.obstacles.refresh(this.step - LINGER_STEPS);
    }
    this.#sweep();
    for (;;) {
      this.#stageOnce(candidates, limit);
      const outgrown = this.#regions.open.filter((each) => isOutgrown(each) || (isSmall(each) && this.#full.has(each)));
      for (const region of outgrown) this.#regions.enlarge(region);
      // Without room on the heap for a large one, its bodies wait.
      if (!outgrown.some(({ origin }) => this.#regions.open.some((region) => region.origin === origin))) return;
    }
  }

  #stageOnce(candidates: Iterable<RigidBody>, limit: number): void {
    for (const region of this.#regions.open) region.movers.length = 0;
    this.#needed.length = this.#moverCount = 0;
    this.#full.clear();
    this.#pass++;
    for (const body of candidates) {
      if (this.#moverCount >= limit) break;
      if (!this.#isMover(body)) this.#move(body, this.#regionFor(body));
    }
    const neighbours = this.#findNeighbours();
    let spare = 2 * limit - this.#moverCount;
    for (const [body, region] of neighbours) {
      if (this.#full.has(region)) continue;
      const canWake = !this.#awake.has(body) && !body.isHeld && body.joints.every(({ other }) => !other) && spare-- > 0;
      try {
        this.#place(body, region, canWake);
      } catch (error) {
        this.#noteLackOfRoom(region, error);
      }
    }
    for (const region of this.#regions.open) {
      for (const body of region.residents) {
        if (body.neededStep === this.step && (this.#isMover(body) || neighbours.has(body))) continue;
        if (this.#awake.has(body) || body.neededStep < this.step - LINGER_STEPS) region.dismiss(body);
      }
    }
  }

  #isMover({ movingPass }: RigidBody): boolean {
    return movingPass === this.#pass;
  }

  /** Those in the needed squares that are not among the movers. */
  #findNeighbours(): Map<RigidBody, Region> {
    const neighbours = new Map<RigidBody, Region>();
    for (const { region, column, row } of this.#needed) {
      for (const body of this.#grid.inSquare(column, row)) {
        if (this.#isMover(body) || neighbours.has(body) || !reaches(region.origin, body)) continue;
        if (layerOf(this.#space, body.position) === region.layer) neighbours.set(body, region);
      }
    }
    return neighbours;
  }

  /** The first region to have needed a square in this pass. */
  #claimantOf(column: number, row: number): Region | undefined {
    let first = Infinity;
    for (const { scenery } of this.#regions.open) {
      const square = scenery.knownAt(column, row);
      if (square?.neededPass === this.#pass) first = Math.min(first, square.order);
    }
    return first === Infinity ? undefined : this.#needed[first].region;
  }

  /** Bodies that could meet must be in one region, so near a border a body joins those that came before it. */
  #regionFor(body: RigidBody): Region | undefined {
    const { centre, radius, position } = body;
    const needsChunk = isIndoors(position.cell) || !this.#space.terrain;
    if (body.isHeld || (needsChunk && !this.#space.has(chunkOf(position)))) return undefined;
    const layer = layerOf(this.#space, position);
    const own = this.#regions.open.length === 1 ? this.#regions.open[0] : undefined;
    if (own?.layer === layer && body.origin === own.origin && reaches(own.origin, body)) return own;
    const [east, north] = [tileAlong(centre.x + radius), tileAlong(centre.y + radius)];
    for (let column = tileAlong(centre.x - radius); column <= east; column++) {
      for (let row = tileAlong(centre.y - radius); row <= north; row++) {
        const claimed = this.#claimantOf(column, row);
        if (claimed?.layer === layer && reaches(claimed.origin, body)) return claimed;
      }
    }
    return this.#regions.homeOf(body, this.step);
  }

  /** Bodies that are joined move together, whatever the limit. */
  #move(first: RigidBody, region: Region | undefined): void {
    if (!region) return;
    region.neededStep = this.step;
    const group = first.joints.length === 0 ? [first] : joinedTo(first);
    try {
      for (const body of group) if (body.isHeld || !this.#cover(body, region)) return;
      for (const body of group) {
        if (body.placed?.isDynamic === false) this.thawed.push(body);
        this.#place(body, region, true);
        if (!body.placed!.isActive) region.launch(body);
        body.movingPass = this.#pass;
        this.#moverCount++;
        region.movers.push(body);
      }
    } catch (error) {
      this.#noteLackOfRoom(region, error);
    }
  }

  /** Throws any other error again. */
  #noteLackOfRoom(region: Region, error: unknown): void {
    if (error instanceof RegionFull) this.#full.add(region);
    else if (!(error instanceof HeapFull)) throw error;
  }

  #place(body: RigidBody, region: Region, isDynamic: boolean): void {
    body.neededStep = this.step;
    if (body.placed?.region === region && body.placed.isDynamic === isDynamic) return;
    body.placed?.region.dismiss(body);
    region.admit(body, isDynamic);
  }

  /** Brings in the squares that a body could reach in a step. False if one of them is not loaded. */
  #cover({ centre, radius, velocity }: RigidBody, region: Region): boolean {
    const reach = radius + MARGIN_METERS + speedOf(velocity) * TICK_SECONDS;
    const [east, north] = [tileAlong(centre.x + reach), tileAlong(centre.y + reach)];
    for (let column = tileAlong(centre.x - reach); column <= east; column++) {
      for (let row = tileAlong(centre.y - reach); row <= north; row++) {
        const square = region.scenery.squareAt(column, row);
        if (!square.isLoaded) return false;
        if (square.neededPass === this.#pass) continue;
        square.neededPass = this.#pass;
        square.neededStep = this.step;
        square.order = this.#needed.push({ region, column, row }) - 1;
        region.obstacles.gather(column, row, this.step);
      }
    }
    return true;
  }

  #sweep(): void {
    if (this.step % SWEEP_PERIOD_STEPS !== 0) return;
    const since = this.step - LINGER_STEPS;
    for (const region of this.#regions.open.filter(({ neededStep }) => neededStep < since)) this.#regions.close(region);
    for (const region of this.#regions.open) region.scenery.sweep(since);
  }
}

/** A body, and all that joints lead to from it. */
export function joinedTo(first: RigidBody): RigidBody[] {
  const group = new Set([first]);
  for (const { joints } of group) for (const { body, other } of joints) group.add(body).add(other ?? body);
  return [...group];
}
