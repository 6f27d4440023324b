import { chunkAlong, type ChunkKey, chunkKey, columnOf, type Point, rowOf } from '@portalspace/space';
import { type Clutter, mergeClutter } from '../load/clutter.ts';
import type { ChunkCollision } from '../load/collision.ts';
import { Lawn } from './lawn.ts';

/** Beyond so many, all are forgotten. Only a `terrain` lets a body stand on more squares than are loaded. */
const PLOTS_MAX = 16_384;
const WRAP = 16;

/** One chunk's square of the world. */
export interface Plot {
  readonly column: number;
  readonly row: number;
  readonly chunk: ChunkCollision | undefined;
  /** Its own and what its neighbours' overhangs add, once a body has walked here. */
  clutter: Clutter | undefined;
  /** Likewise. */
  lawn: Lawn | undefined;
}

/** Finds what lies at a point outdoors. A step asks several times. */
export class Plots {
  readonly #chunks: ReadonlyMap<ChunkKey, ChunkCollision>;
  readonly #byKey = new Map<ChunkKey, Plot>();
  /** The latest for each place on a grid that wraps around, which is far quicker to ask than the map. */
  readonly #recent = Array.from<Plot | undefined>({ length: WRAP * WRAP });

  constructor(chunks: ReadonlyMap<ChunkKey, ChunkCollision>) {
    this.#chunks = chunks;
  }

  at({ x, y }: Pick<Point, 'x' | 'y'>): Plot {
    const column = chunkAlong(x);
    const row = chunkAlong(y);
    const at = (column & (WRAP - 1)) * WRAP + (row & (WRAP - 1));
    const plot = this.#recent[at];
    if (plot !== undefined && plot.column === column && plot.row === row) return plot;
    return (this.#recent[at] = this.#find(column, row));
  }

  clutterOf(plot: Plot): Clutter {
    return (plot.clutter ??= mergeClutter((east, north) => {
      return this.#chunks.get(chunkKey(plot.column + east, plot.row + north))?.clutter;
    }));
  }

  lawnOf(plot: Plot): Lawn {
    return (plot.lawn ??= new Lawn(plot.chunk?.isBottomless ? undefined : plot.chunk?.ground));
  }

  /** Call when a chunk has come or gone. */
  forgetAround(key: ChunkKey): void {
    this.#recent.fill(undefined);
    for (const east of [-1, 0, 1])
      for (const north of [-1, 0, 1]) this.#byKey.delete(chunkKey(columnOf(key) + east, rowOf(key) + north));
  }

  #find(column: number, row: number): Plot {
    const key = chunkKey(column, row);
    let plot = this.#byKey.get(key);
    if (!plot) {
      if (this.#byKey.size >= PLOTS_MAX) this.#byKey.clear();
      this.#byKey.set(key, (plot = { column, row, chunk: this.#chunks.get(key), clutter: undefined, lawn: undefined }));
    }
    return plot;
  }
}
