// What stands in a town: a row of buildings along each street, and the lamps, trees and paving between them.
import { type BuildingKind, type Climate, townPlan } from '@portalspace/buildings';
import { between, pick, type Random } from '@portalspace/kit/maths';
import { type BuildingPlan, type BuildingSite, FLOOR_LIFT_METERS, PlanGrid, sizeOfPlan } from '@portalspace/plans';
import { type Bounds, type Door, headingOf, metersBetween, type Point, type Road, type Town } from '@portalspace/space';
import type { Plant } from '../flora/plants.ts';
import type { Job } from '../roads/jobs.ts';
import { type Frame, MOUTH_METERS, PAVEMENT_METERS, pointIn, ROAD_METERS, turned } from '../roads/laid.ts';
import { type Arm, boundsOfSpots, overlap, STEPS, widened } from '../roads/squares.ts';
import type { FIXTURES } from './fixtures.ts';
import { CELLS, type Grid } from './grid.ts';

type FixtureKind = keyof typeof FIXTURES | Plant;

export interface Fixture {
  kind: FixtureKind;
  position: Point;
  heading: number;
}

/** A paved rectangle, counter-clockwise from above. */
export interface Yard {
  material: 'paving' | 'cobbles' | 'gravel';
  corners: Point[];
}

export interface Townscape {
  climate: Climate;
  sites: BuildingSite[];
  doors: Door[];
  fixtures: Fixture[];
  yards: Yard[];
}

interface Quarter {
  kinds: BuildingKind[];
  /** From the pavement to a house's front, and between neighbours. */
  setback: number;
  gap: [number, number];
  isPaved?: boolean;
}

const QUARTERS = {
  centre: { kinds: ['shop', 'shop', 'shop', 'block', 'block', 'inn'], setback: 1.8, gap: [1, 1.4], isPaved: true },
  inner: { kinds: ['house', 'house', 'house', 'block', 'shop'], setback: 3, gap: [1.6, 3.5] },
  outer: { kinds: ['cottage', 'cottage', 'house'], setback: 5, gap: [4, 12] },
  green: { kinds: ['cottage', 'house', 'house', 'shop', 'inn'], setback: 4, gap: [3, 8] },
} satisfies Record<string, Quarter>;

/** From a street's middle to the back of its pavement. */
const FRONTAGE_METERS = ROAD_METERS / 2 + PAVEMENT_METERS;
const PLOT_METERS = { least: 7.5, widest: 17.5, deepest: 12.5 };
const LAMPS = { apartMeters: 26, fromKerbMeters: 0.5, fromCornerMeters: 15 };
/** The first lines a square. */
const TREES: Record<Climate, Plant[]> = {
  temperate: ['cherry', 'oak', 'maple', 'birch'],
  cold: ['birch', 'pine'],
  dry: ['palm', 'acacia'],
  tropical: ['palm'],
};
const PARK_SHARE = 0.07;
/** A block's corner at which each side starts, when the block is on the left. */
const SIDE_STARTS = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];

const rectangleIn = (frame: Frame, { minX, minY, maxX, maxY }: Bounds): Point[] => [
  pointIn(frame, minX, minY),
  pointIn(frame, maxX, minY),
  pointIn(frame, maxX, maxY),
  pointIn(frame, minX, maxY),
];

/** How far east of its middle a plan's front door is. */
function doorOffsetOf(plan: BuildingPlan): number {
  const grid = new PlanGrid(plan);
  const cell = grid.cellsOn(0).find((each) => grid.edgeOf(each, 0) === 'door');
  return cell ? grid.middleOf(cell)[0] : 0;
}

/** One side of a block: u runs along its street, and v into the block. */
interface Side {
  road: Road;
  arm: Arm;
  meters: number;
  inWorld: Frame;
  /** The same axes, in the town's own u and v. */
  inTown: Frame;
}

class Builder {
  readonly made: Townscape;
  readonly #town: Town;
  readonly #grid: Grid;
  readonly #random: Random;
  /** How many houses each side of each street has so far. */
  readonly #numbers = new Map<string, number>();

  constructor(town: Town, grid: Grid, climate: Climate, random: Random) {
    this.made = { climate, sites: [], doors: [], fixtures: [], yards: [] };
    this.#town = town;
    this.#grid = grid;
    this.#random = random;
  }

  /** A block, or the outskirts beyond a street. */
  fillCell(i: number, j: number): void {
    const grid = this.#grid;
    const sides = ([0, 2, 1, 3] as const).flatMap((arm) => this.#sideOf(i, j, arm) ?? []);
    if (sides.length === 0) return;
    for (const side of sides) this.#lightStreet(side);
    const lines = {
      minX: grid.lineAt(0, i),
      minY: grid.lineAt(1, j),
      maxX: grid.lineAt(0, i + 1),
      maxY: grid.lineAt(1, j + 1),
    };
    const inside = widened(lines, -FRONTAGE_METERS);
    const quarter = this.#quarterOf(lines, grid.hasBlock(i, j));
    const taken: Bounds[] = [];
    if (i === 0 && j === 0) return this.#laySquare(inside, sides, quarter.isPaved ?? false);
    if (grid.hasBlock(i, j) && !quarter.isPaved && this.#random() < PARK_SHARE)
      return this.#laySquare(inside, sides, false);
    for (const side of sides) this.#buildRow(side, quarter, taken, i === 0 && j === -1);
    if (quarter.isPaved) this.made.yards.push({ material: 'paving', corners: rectangleIn(grid, inside) });
    else if (grid.hasBlock(i, j)) this.#plant(inside, taken, 9);
  }

  #sideOf(i: number, j: number, arm: Arm): Side | undefined {
    const grid = this.#grid;
    const [ci, cj] = [i + SIDE_STARTS[arm][0], j + SIDE_STARTS[arm][1]];
    const road = grid.streetAt(ci, cj, arm)?.road;
    if (!road) return undefined;
    const [u, v] = [grid.lineAt(0, ci), grid.lineAt(1, cj)];
    return {
      road,
      arm,
      meters: metersBetween(road.points[0], road.points.at(-1)!),
      inWorld: turned({ origin: pointIn(grid, u, v), across: grid.across }, arm),
      inTown: { origin: { x: u, y: v, z: 0 }, across: STEPS[arm] },
    };
  }

  #quarterOf({ minX, minY, maxX, maxY }: Bounds, isBlock: boolean): Quarter {
    const { size, radius } = this.#town;
    const out = metersBetween({ x: 0, y: 0 }, { x: (minX + maxX) / 2, y: (minY + maxY) / 2 }) / radius;
    if (size === 'hamlet' || size === 'village') return out < 0.4 ? QUARTERS.green : QUARTERS.outer;
    return !isBlock || out > 0.68 ? QUARTERS.outer : out < 0.4 ? QUARTERS.centre : QUARTERS.inner;
  }

  #fix(kind: FixtureKind, frame: Frame, u: number, v: number): void {
    const heading = headingOf(frame.across.y, -frame.across.x);
    this.made.fixtures.push({ kind, position: pointIn(frame, u, v), heading });
  }

  /** Each side has lamps from its own start, so that those across the street fall between them. */
  #lightStreet({ inWorld, meters }: Side): void {
    const span = meters - 2 * LAMPS.fromCornerMeters;
    const count = Math.max(1, Math.round(span / LAMPS.apartMeters));
    for (let at = 0; at < count; at++)
      this.#fix(
        'lamp',
        inWorld,
        LAMPS.fromCornerMeters + (span * at) / (count - 0.5),
        ROAD_METERS / 2 + LAMPS.fromKerbMeters,
      );
  }

  #buildRow(side: Side, { kinds, setback, gap, isPaved }: Quarter, taken: Bounds[], facesSquare: boolean): void {
    const random = this.#random;
    const front = FRONTAGE_METERS + setback;
    const end = side.meters - MOUTH_METERS;
    let hasHall = !facesSquare || side.arm !== 2;
    for (let start = MOUTH_METERS; start + PLOT_METERS.least <= end;) {
      const kind = !hasHall && start > end / 4 ? 'hall' : pick(random, kinds);
      const room = Math.min(PLOT_METERS.widest, end - start);
      const variety = Math.floor(random() * 0x10000);
      const plan = townPlan({ kind, climate: this.made.climate, width: room, depth: PLOT_METERS.deepest, variety });
      const { width, depth } = sizeOfPlan(plan);
      const footprint = { minX: start, minY: front, maxX: start + width, maxY: front + depth };
      const inTown = boundsOfSpots(rectangleIn(side.inTown, footprint));
      if (width > room || taken.some((other) => overlap(widened(other, 1), inTown))) {
        start += 2;
        continue;
      }
      hasHall ||= kind === 'hall';
      taken.push(inTown);
      // It faces the street, so its own east is back along it.
      const door = start + width / 2 - doorOffsetOf(plan);
      this.#build(side, plan, kind, footprint, door);
      const path = { minX: door - 0.8, minY: FRONTAGE_METERS, maxX: door + 0.8, maxY: front };
      if (!isPaved) this.made.yards.push({ material: 'cobbles', corners: rectangleIn(side.inWorld, path) });
      start += width + between(random, ...gap);
    }
  }

  #build({ road, arm, inWorld }: Side, plan: BuildingPlan, kind: string, footprint: Bounds, door: number): void {
    const { minX, minY, maxX, maxY } = footprint;
    const { x, y, z } = pointIn(inWorld, (minX + maxX) / 2, (minY + maxY) / 2);
    const heading = headingOf(inWorld.across.y, -inWorld.across.x);
    this.made.sites.push({ plan, x, y, z: z + FLOOR_LIFT_METERS, heading });
    const isOdd = arm < 2;
    const count = (this.#numbers.get(`${road.name} ${isOdd}`) ?? 0) + 1;
    this.#numbers.set(`${road.name} ${isOdd}`, count);
    this.made.doors.push({
      address: `${2 * count - Number(isOdd)} ${road.name}`,
      kind,
      position: pointIn(inWorld, door, minY - 0.8),
      heading,
      pavement: pointIn(inWorld, door, FRONTAGE_METERS - PAVEMENT_METERS / 2),
      road: road.id,
      stop: pointIn(inWorld, door, ROAD_METERS / 4),
    });
  }

  /** A paved square, or a green with two paths across it. */
  #laySquare(inside: Bounds, sides: Side[], isPaved: boolean): void {
    const grid = this.#grid;
    const { minX, minY, maxX, maxY } = inside;
    const [u, v] = [(minX + maxX) / 2, (minY + maxY) / 2];
    const middle = { minX: u - 7, minY: v - 7, maxX: u + 7, maxY: v + 7 };
    const paths = [
      middle,
      { minX, minY: v - 1.2, maxX: middle.minX, maxY: v + 1.2 },
      { minX: middle.maxX, minY: v - 1.2, maxX, maxY: v + 1.2 },
      { minX: u - 1.2, minY, maxX: u + 1.2, maxY: middle.minY },
      { minX: u - 1.2, minY: middle.maxY, maxX: u + 1.2, maxY },
    ];
    for (const part of isPaved ? [inside] : paths)
      this.made.yards.push({ material: isPaved ? 'cobbles' : 'gravel', corners: rectangleIn(grid, part) });
    this.#fix('fountain', grid, u, v);
    for (const { arm, inWorld, meters } of sides) {
      const around = turned({ origin: pointIn(grid, u, v), across: grid.across }, arm);
      this.#fix('lamp', around, 6.2, 6.2);
      for (const along of [-3.6, 3.6]) this.#fix('bench', around, along, 6.2);
      for (const share of isPaved ? [0.25, 0.4, 0.6, 0.75] : [])
        this.#fix(TREES[this.made.climate][0], inWorld, share * meters, FRONTAGE_METERS + 3);
    }
    if (!isPaved) this.#plant(inside, paths, 20);
  }

  #plant(inside: Bounds, taken: Bounds[], tries: number): void {
    const { minX, minY, maxX, maxY } = widened(inside, -3);
    for (let tried = 0; tried < tries; tried++) {
      const [u, v] = [between(this.#random, minX, maxX), between(this.#random, minY, maxY)];
      const crown = { minX: u - 3.5, minY: v - 3.5, maxX: u + 3.5, maxY: v + 3.5 };
      if (taken.some((other) => overlap(other, crown))) continue;
      taken.push(widened(crown, -1.5));
      this.#fix(pick(this.#random, TREES[this.made.climate]), this.#grid, u, v);
    }
  }
}

export function* buildTown(town: Town, grid: Grid, climate: Climate, random: Random): Job<Townscape> {
  const builder = new Builder(town, grid, climate, random);
  for (const [i, j] of CELLS) {
    const before = builder.made.sites.length;
    builder.fillCell(i, j);
    yield 1 + 15 * (builder.made.sites.length - before);
  }
  return builder.made;
}
