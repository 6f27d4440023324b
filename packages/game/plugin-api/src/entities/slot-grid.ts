import type { Simulation } from '@portalspace/sim';

const SQUARE_METERS = 32;
/** The grid wraps around after this many squares. Those who share one by chance cost only a test of distance. */
const WRAP = 64;

const along = (meters: number): number => Math.floor(meters / SQUARE_METERS);
const squareOf = (column: number, row: number): number => (column & (WRAP - 1)) * WRAP + (row & (WRAP - 1));

/** The simulation's entities by where they stand. Filling it reads only typed arrays, and allocates nothing. */
export class SlotGrid {
  readonly #sim: Simulation;
  readonly #first = new Int32Array(WRAP * WRAP);
  #next = new Int32Array();

  constructor(sim: Simulation) {
    this.#sim = sim;
  }

  fill(): void {
    const { x, y } = this.#sim.components.Transform;
    if (this.#next.length < x.length) this.#next = new Int32Array(x.length);
    this.#first.fill(-1);
    for (let slot = this.#sim.slotsUsed - 1; slot >= 0; slot--) {
      const square = squareOf(along(x[slot]), along(y[slot]));
      this.#next[slot] = this.#first[square];
      this.#first[square] = slot;
    }
  }

  /** Visits the ids of all that may be within the radius. Some may have been removed. */
  visit(x: number, y: number, radius: number, visit: (id: number) => void): void {
    const { Identity, Transform } = this.#sim.components;
    const [west, south] = [along(x - radius), along(y - radius)];
    for (let east = 0; east <= along(x + radius) - west; east++) {
      for (let north = 0; north <= along(y + radius) - south; north++) {
        for (let slot = this.#first[squareOf(west + east, south + north)]; slot >= 0; slot = this.#next[slot]) {
          if (Math.abs(Transform.x[slot] - x) <= radius && Math.abs(Transform.y[slot] - y) <= radius)
            visit(Identity.id[slot]);
        }
      }
    }
  }
}
