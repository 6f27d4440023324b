import { chunkAlong, type ChunkKey, chunkKey, columnOf, type Point, rowOf } from '@portalspace/space';
import { type Clutter, mergeClutter } from '../load/clutter.ts';
import type { ChunkCollision } from '../load/collision.ts';

/** Beyond so many, all are forgotten. Only a `terrain` lets a body stand on more squares than are loaded. */
const PLOTS_MAX = 16_384;

/** One chunk's square of the world. */
export interface Plot {
  readonly column: number;
  readonly row: number;
  readonly chunk: ChunkCollision | undefined;
  /** Its own and what its neighbours' overhangs add, once a body has walked here. */
  clutter: Clutter | undefined;
}

/** Finds what lies at a point outdoors. A step asks several times, and the next body is most often in the same square. */
export class Plots {
  readonly #chunks: ReadonlyMap<ChunkKey, ChunkCollision>;
  readonly #byKey = new Map<ChunkKey, Plot>();
  #last: Plot | undefined;

  constructor(chunks: ReadonlyMap<ChunkKey, ChunkCollision>) {
    this.#chunks = chunks;
  }

  at({ x, y }: Pick<Point, 'x' | 'y'>): Plot {
    const column = chunkAlong(x);
    const row = chunkAlong(y);
    const last = this.#last;
    return last !== undefined && last.column === column && last.row === row ? last : this.#find(column, row);
  }

  clutterOf(plot: Plot): Clutter {
    return (plot.clutter ??= mergeClutter((east, north) => {
      return this.#chunks.get(chunkKey(plot.column + east, plot.row + north))?.clutter;
    }));
  }

  /** Call when a chunk has come or gone. */
  forgetAround(key: ChunkKey): void {
    this.#last = undefined;
    for (const east of [-1, 0, 1])
      for (const north of [-1, 0, 1]) this.#byKey.delete(chunkKey(columnOf(key) + east, rowOf(key) + north));
  }

  #find(column: number, row: number): Plot {
    const key = chunkKey(column, row);
    let plot = this.#byKey.get(key);
    if (!plot) {
      if (this.#byKey.size >= PLOTS_MAX) this.#byKey.clear();
      this.#byKey.set(key, (plot = { column, row, chunk: this.#chunks.get(key), clutter: undefined }));
    }
    return (this.#last = plot);
  }
}
