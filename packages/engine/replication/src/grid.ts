import type { Scene } from './scene.ts';

const SQUARE_METERS = 32;
/** The grid wraps around every 2 km. Far-off entities that share a square fail the distance test that follows. */
const SQUARES_PER_SIDE = 64;

/** An entity that reaches further from its position is seen by its nearest edge. */
export const WIDE_METERS = 16;

const NO_SQUARE = -1;

const squareAlong = (metres: number): number => Math.floor(metres / SQUARE_METERS);
const wrap = (square: number): number => square & (SQUARES_PER_SIDE - 1);

/** The live entities sorted by place, so that those near a point are a few runs of adjacent entries. */
export class EntityGrid {
  slot = new Int32Array(0);
  x = new Float64Array(0);
  y = new Float64Array(0);
  /** The slots of wide entities, which are in no square. */
  readonly wide: number[] = [];
  /** By slot, x and y. x is NaN unless distance alone decides who sees it from outdoors. */
  plainPlaces = new Float64Array(0);
  /** Filled by `findRuns`: pairs of a first entry and the entry after the last. */
  readonly runs = new Int32Array(4 * SQUARES_PER_SIDE);
  /** The first entry of each square, row by row. */
  readonly #starts = new Int32Array(SQUARES_PER_SIDE * SQUARES_PER_SIDE + 1);
  #squares = new Int32Array(0);

  readonly #scene: Scene;

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  #grow(entries: number): void {
    this.slot = new Int32Array(entries);
    this.x = new Float64Array(entries);
    this.y = new Float64Array(entries);
    this.plainPlaces = new Float64Array(2 * entries);
    this.#squares = new Int32Array(entries);
  }

  /** A counting sort. */
  rebuild(): void {
    const { x, y, extent, space, isHidden, isLive, slotsUsed } = this.#scene;
    if (isLive.length > this.slot.length) this.#grow(isLive.length);
    const starts = this.#starts.fill(0);
    const squares = this.#squares;
    const { plainPlaces, wide, slot: slots, x: xs, y: ys } = this;
    wide.length = 0;
    for (let slot = 0; slot < slotsUsed; slot++) {
      squares[slot] = NO_SQUARE;
      plainPlaces[2 * slot] = NaN;
      if (isLive[slot] === 0) continue;
      if (extent[slot] > WIDE_METERS) {
        wide.push(slot);
        continue;
      }
      squares[slot] = wrap(squareAlong(y[slot])) * SQUARES_PER_SIDE + wrap(squareAlong(x[slot]));
      starts[squares[slot]]++;
      if ((space[slot] | isHidden[slot]) === 0) plainPlaces[2 * slot] = x[slot];
      plainPlaces[2 * slot + 1] = y[slot];
    }
    for (let square = 1; square < starts.length; square++) starts[square] += starts[square - 1];
    for (let slot = 0; slot < slotsUsed; slot++) {
      if (squares[slot] === NO_SQUARE) continue;
      const entry = --starts[squares[slot]];
      slots[entry] = slot;
      xs[entry] = x[slot];
      ys[entry] = y[slot];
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
    return filled;
  }
}
