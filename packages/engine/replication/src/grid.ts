import type { Scene } from './scene.ts';

const SQUARE_METERS = 32;
/** The grid wraps around every 2 km. Far-off entities that share a square fail the distance test that follows. */
const SQUARES_PER_SIDE = 64;

/** An entity that reaches further from its position is seen by its nearest edge. */
const WIDE_METERS = 16;

/** Wide entities are listed after the last square. */
const WIDE = SQUARES_PER_SIDE * SQUARES_PER_SIDE;

const squareAlong = (metres: number): number => Math.floor(metres / SQUARE_METERS);
const wrap = (square: number): number => square & (SQUARES_PER_SIDE - 1);

/** The live entities sorted by place, so that those near a point are a few runs of adjacent entries. */
export class EntityGrid {
  slot = new Int32Array(0);
  x = new Float64Array(0);
  y = new Float64Array(0);
  /** 1 for an entity that is outdoors and hidden from nobody, so that distance alone decides who out there sees it. */
  isPlain = new Uint8Array(0);
  /** Room for a review to work in, a zero for each slot. All clients share it, so that it stays in the processor's cache. */
  marks = new Uint8Array(0);
  /** Filled by `findRuns`: pairs of a first entry and the entry after the last. */
  readonly runs = new Int32Array(4 * SQUARES_PER_SIDE);
  /** The first entry of each square, row by row. */
  readonly #starts = new Int32Array(WIDE + 2);
  #squares = new Int32Array(0);

  readonly #scene: Scene;

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  #grow(entries: number): void {
    this.slot = new Int32Array(entries);
    this.x = new Float64Array(entries);
    this.y = new Float64Array(entries);
    this.isPlain = new Uint8Array(entries);
    this.marks = new Uint8Array(entries);
    this.#squares = new Int32Array(entries);
  }

  /** A counting sort. */
  rebuild(): void {
    const { x, y, extent, space, isHidden, isLive, slotsUsed } = this.#scene;
    if (isLive.length > this.slot.length) this.#grow(isLive.length);
    const starts = this.#starts.fill(0);
    const squares = this.#squares;
    for (let slot = 0; slot < slotsUsed; slot++) {
      if (isLive[slot] === 0) continue;
      squares[slot] =
        extent[slot] > WIDE_METERS ? WIDE : wrap(squareAlong(y[slot])) * SQUARES_PER_SIDE + wrap(squareAlong(x[slot]));
      starts[squares[slot]]++;
    }
    for (let square = 1; square < starts.length; square++) starts[square] += starts[square - 1];
    for (let slot = 0; slot < slotsUsed; slot++) {
      if (isLive[slot] === 0) continue;
      const entry = --starts[squares[slot]];
      this.slot[entry] = slot;
      this.x[entry] = x[slot];
      this.y[entry] = y[slot];
      this.isPlain[entry] = space[slot] === 0 && isHidden[slot] === 0 ? 1 : 0;
    }
  }

  /** Finds the runs that cover a circle, and returns how much of `runs` they fill. */
  findRuns(x: number, y: number, radius: number): number {
    const { runs } = this;
    const starts = this.#starts;
    let filled = 0;
    for (let row = squareAlong(y - radius); row <= squareAlong(y + radius); row++) {
      const gap = Math.max(0, row * SQUARE_METERS - y, y - (row + 1) * SQUARE_METERS);
      const reach = Math.sqrt(Math.max(0, radius * radius - gap * gap));
      const base = wrap(row) * SQUARES_PER_SIDE;
      const first = wrap(squareAlong(x - reach));
      const last = wrap(squareAlong(x + reach));
      runs[filled++] = starts[base + first];
      if (last < first) {
        runs[filled++] = starts[base + SQUARES_PER_SIDE];
        runs[filled++] = starts[base];
      }
      runs[filled++] = starts[base + last + 1];
    }
    runs[filled++] = starts[WIDE];
    runs[filled++] = starts[WIDE + 1];
    for (let entry = starts[WIDE]; entry < starts[WIDE + 1]; entry++) this.#bringNear(entry, x, y);
    return filled;
  }

  /** Lists a wide entity at the point of its extent that is nearest to a viewer. */
  #bringNear(entry: number, x: number, y: number): void {
    const scene = this.#scene;
    const slot = this.slot[entry];
    const east = scene.x[slot] - x;
    const north = scene.y[slot] - y;
    const share = Math.max(0, 1 - scene.extent[slot] / Math.sqrt(east * east + north * north));
    this.x[entry] = x + east * share;
    this.y[entry] = y + north * share;
  }
}
