const TILE_METERS = 32;
const NONE: ReadonlySet<never> = new Set();

const along = (meters: number): number => Math.floor(meters / TILE_METERS);
/** Tiles 1,000 km apart share a number, which costs only a distance test. */
const tileOf = (column: number, row: number): number => ((column & 0x7fff) << 15) | (row & 0x7fff);

function* tilesAround(x: number, y: number, radius: number): Generator<number> {
  for (let column = along(x - radius); column <= along(x + radius); column++)
    for (let row = along(y - radius); row <= along(y + radius); row++) yield tileOf(column, row);
}

/** Things by the squares of the map that they cover. */
export class Tiles<Item> {
  readonly #tiles = new Map<number, Set<Item>>();

  add(item: Item, x: number, y: number, radius = 0): void {
    for (const tile of tilesAround(x, y, radius))
      this.#tiles.set(tile, (this.#tiles.get(tile) ?? new Set<Item>()).add(item));
  }

  delete(item: Item, x: number, y: number, radius: number): void {
    for (const tile of tilesAround(x, y, radius)) {
      const items = this.#tiles.get(tile);
      if (items?.delete(item) && items.size === 0) this.#tiles.delete(tile);
    }
  }

  at(x: number, y: number): ReadonlySet<Item> {
    return this.#tiles.get(tileOf(along(x), along(y))) ?? NONE;
  }

  /** Adds to `found` all that may be within the radius. */
  collect(x: number, y: number, radius: number, found: Set<Item>): void {
    for (const tile of tilesAround(x, y, radius)) for (const item of this.#tiles.get(tile) ?? NONE) found.add(item);
  }
}
