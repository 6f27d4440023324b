import { type CollisionSpace, layerOf, TICK_SECONDS } from '@portalspace/mover';
import { chunkOf, isIndoors } from '@portalspace/space';
import { type RigidBody, speedOf } from './body.ts';
import { type BodyGrid, squareAlong, squareKey } from './grid.ts';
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
  /** The region that is simulating each square, where there are several. */
  readonly #claims = new Map<number, Region>();
  /** In the squares that are needed, but not among the movers. */
  readonly #neighbours = new Map<RigidBody, Region>();
  readonly #full = new Set<Region>();
  /** Counts the attempts to stage, of which a step may need several. */
  #pass = 0;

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
    for (const known of [this.#claims, this.#neighbours, this.#full]) known.clear();
    this.#pass++;
    const moving = new Set<RigidBody>();
    for (const body of candidates) {
      if (moving.size >= limit) break;
      if (!moving.has(body)) this.#move(body, this.#regionFor(body), moving);
    }
    let spare = 2 * limit - moving.size;
    for (const [body, region] of this.#neighbours) {
      if (moving.has(body) || this.#full.has(region)) continue;
      const canWake = !this.#awake.has(body) && !body.isHeld && body.joints.every(({ other }) => !other) && spare-- > 0;
      this.#guard(region, () => this.#place(body, region, canWake));
    }
    for (const region of this.#regions.open) {
      for (const body of region.residents) {
        if (body.neededStep === this.step && (moving.has(body) || this.#neighbours.has(body))) continue;
        if (this.#awake.has(body) || body.neededStep < this.step - LINGER_STEPS) region.dismiss(body);
      }
    }
  }

  /** Bodies that could meet must be in one region, so near a border a body joins those that came before it. */
  #regionFor(body: RigidBody): Region | undefined {
    const { centre, radius, position } = body;
    const needsChunk = isIndoors(position.cell) || !this.#space.terrain;
    if (body.isHeld || (needsChunk && !this.#space.has(chunkOf(position)))) return undefined;
    const layer = layerOf(this.#space, position);
    const [east, north] = [squareAlong(centre.x + radius), squareAlong(centre.y + radius)];
    for (let column = squareAlong(centre.x - radius); column <= east; column++) {
      for (let row = squareAlong(centre.y - radius); row <= north; row++) {
        const claimed = this.#claims.get(squareKey(column, row));
        if (claimed?.layer === layer && reaches(claimed.origin, body)) return claimed;
      }
    }
    return this.#regions.homeOf(body, this.step);
  }

  /** Bodies that are joined move together, whatever the limit. */
  #move(first: RigidBody, region: Region | undefined, moving: Set<RigidBody>): void {
    if (!region) return;
    region.neededStep = this.step;
    const group = first.joints.length === 0 ? [first] : joinedTo(first);
    this.#guard(region, () => {
      if (!group.every((body) => !body.isHeld && this.#cover(body, region))) return;
      for (const body of group) {
        if (body.placed?.isDynamic === false) this.thawed.push(body);
        const isNew = this.#place(body, region, true);
        if (isNew || !body.placed!.body.IsActive()) region.launch(body);
        moving.add(body);
        region.movers.push(body);
      }
    });
  }

  #guard(region: Region, work: () => void): void {
    try {
      work();
    } catch (error) {
      if (error instanceof RegionFull) this.#full.add(region);
      else if (!(error instanceof HeapFull)) throw error;
    }
  }

  /** Whether it needed a new Jolt body. */
  #place(body: RigidBody, region: Region, isDynamic: boolean): boolean {
    body.neededStep = this.step;
    if (body.placed?.region === region && body.placed.isDynamic === isDynamic) return false;
    body.placed?.region.dismiss(body);
    region.admit(body, isDynamic);
    return true;
  }

  /** Brings in the squares that a body could reach in a step. False if one of them is not loaded. */
  #cover({ centre, radius, velocity }: RigidBody, region: Region): boolean {
    const reach = radius + MARGIN_METERS + speedOf(velocity) * TICK_SECONDS;
    const [east, north] = [squareAlong(centre.x + reach), squareAlong(centre.y + reach)];
    for (let column = squareAlong(centre.x - reach); column <= east; column++) {
      for (let row = squareAlong(centre.y - reach); row <= north; row++) {
        const square = region.scenery.squareAt(column, row);
        if (!square.isLoaded) return false;
        const key = squareKey(column, row);
        if (square.neededPass === this.#pass) continue;
        square.neededPass = this.#pass;
        square.neededStep = this.step;
        region.obstacles.gather(column, row, this.step);
        if (!this.#claims.has(key)) this.#claims.set(key, region);
        for (const body of this.#grid.inSquare(column, row)) {
          const isHere = reaches(region.origin, body) && layerOf(this.#space, body.position) === region.layer;
          if (isHere && !this.#neighbours.has(body)) this.#neighbours.set(body, region);
        }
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
