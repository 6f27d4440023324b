import {
  type Box,
  type CollisionSpace,
  createBody,
  createCollisionSpace,
  loadCollision,
  LOWER_SPHERE_HEIGHT,
  paceOf,
  type Square,
  stepBody,
  sweepSphere,
  TICK_SECONDS,
} from '@portalspace/mover';
import {
  chunkAt,
  emptyChunk,
  headingOf,
  lerp,
  NO_ROTATION,
  outdoorCellAt,
  type Point,
  type Position,
} from '@portalspace/space';
import type { Surveyor } from './pathfinder.ts';
import { surfacesOf } from './surfaces.ts';
import { squareOf, type Tile, TILE_METERS } from './tiles.ts';

/** The side of a square of the grid. It is a little under the mover's longest stride. */
export const PACE_METERS = 0.23;
/** Two spots in one square that differ by less than this in height are one. */
const STOREY_METERS = 0.3;
/** A body with no floor this near under its middle hangs on an edge. */
const FIRM_METERS = 0.3;
/** How far beyond an edge it may be. A body falls at 0.48 m, and a walker strays a little from its path. */
const HANGING_METERS_MAX = 0.42;
const STEPS_AT_EDGE = 3;
/** Each tile has a space of its own, in whose first chunk it starts this far from the corner. */
const INSET_METERS = 64;
const ORIGIN = { x: 0, y: 0, z: 0 };
const SIDES = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];

/** Where a body has stood, in one square of the grid. */
export interface Spot extends Point {
  isFirm: boolean;
  /** Those that it can walk to, once that has been asked. */
  neighbours?: Spot[];
}

interface Patch {
  square: Square;
  space: CollisionSpace;
}

const along = (meters: number): number => Math.round(meters / PACE_METERS);
const tileAt = ({ x, y }: Point): Tile => ({ x: Math.floor(x / TILE_METERS), y: Math.floor(y / TILE_METERS) });
const keyOf = (point: Point): string => Object.values(tileAt(point)).join();

function localIn({ square }: Patch, point: Point): Position {
  const [x, y] = [point.x - square.x + INSET_METERS, point.y - square.y + INSET_METERS];
  return { x, y, z: point.z, cell: outdoorCellAt(x, y) };
}

async function spaceOf(survey: Surveyor, square: Square): Promise<CollisionSpace> {
  const area = await survey(square);
  const corners: number[] = [];
  for (const { corners: polygon } of area ? surfacesOf(area, square) : [])
    for (let i = 2; i < polygon.length; i++)
      for (const [x, y, z] of [polygon[0], polygon[i - 1], polygon[i]]) corners.push(x - square.x, y - square.y, z);
  const models = {
    loadCollision: () => Promise.resolve({ triangles: Float32Array.from(corners), rounds: [] }),
    loadBounds: () => Promise.resolve(undefined),
  };
  const space = createCollisionSpace();
  space.add(
    await loadCollision(models, {
      ...emptyChunk(chunkAt(INSET_METERS, INSET_METERS)),
      isBottomless: true,
      scenery: [{ modelId: 1, origin: [INSET_METERS, INSET_METERS, 0], rotation: NO_ROTATION, scale: 1 }],
    }),
  );
  return space;
}

function stepTo(patch: Patch, from: Point, x: number, y: number): Spot | undefined {
  const start = localIn(patch, from);
  const body = createBody(start);
  body.grounded = true;
  body.speed = Math.hypot(x - from.x, y - from.y) / (paceOf(body, false) * TICK_SECONDS);
  const heading = headingOf(x - from.x, y - from.y);
  stepBody(body, { forward: 1, strafe: 0, heading, run: false, jump: false }, patch.space);
  if (!body.grounded) return undefined;
  const middle = { x: body.x, y: body.y, z: body.z + LOWER_SPHERE_HEIGHT, cell: body.cell };
  const below = { ...middle, z: body.z - FIRM_METERS };
  const isFirm = sweepSphere(patch.space, middle, below, 0).fraction < 1;
  if (!isFirm && sweepSphere(patch.space, middle, below, HANGING_METERS_MAX).fraction === 1) return undefined;
  return { x: from.x + body.x - start.x, y: from.y + body.y - start.y, z: body.z, isFirm };
}

/** Learns where a body can go by having the mover try it, so it misses no gap, ledge or step that a player can use. */
export class Footwork {
  readonly #patches = new Map<string, Patch>();
  readonly #spots = new Map<string, Spot[]>();
  readonly #layer: number;
  readonly #survey: Surveyor;

  constructor(layer: number, survey: Surveyor) {
    this.#layer = layer;
    this.#survey = survey;
  }

  get tileCount(): number {
    return this.#patches.size;
  }

  get squareCount(): number {
    return this.#spots.size;
  }

  overlaps({ minX, minY, maxX, maxY }: Box): boolean {
    return [...this.#patches.values()].some(
      ({ square: { x, y, meters } }) => x <= maxX && y <= maxY && x + meters >= minX && y + meters >= minY,
    );
  }

  has(point: Point): boolean {
    return this.#patches.has(keyOf(point));
  }

  async load(point: Point): Promise<void> {
    const square = squareOf({ layer: this.#layer, origin: ORIGIN }, tileAt(point));
    this.#patches.set(keyOf(point), { square, space: await spaceOf(this.#survey, square) });
  }

  /** Where a body stands after a pace to an x and y. Nothing if it falls or nearly does, or if `from` is not loaded. */
  stride(from: Spot, x: number, y: number): Spot | undefined {
    const patch = this.#patches.get(keyOf(from));
    if (!patch) return undefined;
    let at = stepTo(patch, from, x, y);
    if (!at || (from.isFirm && at.isFirm)) return at;
    // One long step can pass over the middle of a gap, into which a walker's short ones would sink.
    at = from;
    for (let left = STEPS_AT_EDGE; at && left > 0; left--)
      at = stepTo(patch, at, lerp(at.x, x, 1 / left), lerp(at.y, y, 1 / left));
    return at;
  }

  neighboursOf(spot: Spot): Spot[] {
    return (spot.neighbours ??= SIDES.flatMap(([east, north]) => {
      const next = this.stride(spot, (along(spot.x) + east) * PACE_METERS, (along(spot.y) + north) * PACE_METERS);
      return next ? this.#known(next) : [];
    }).filter((next) => next !== spot));
  }

  #known(spot: Spot): Spot {
    const key = `${along(spot.x)},${along(spot.y)}`;
    const storeys = this.#spots.get(key) ?? [];
    const known = storeys.find(({ z }) => Math.abs(z - spot.z) < STOREY_METERS);
    if (!known) this.#spots.set(key, [...storeys, spot]);
    return known ?? spot;
  }
}
