import {
  CELL_METERS,
  CELLS_PER_SIDE,
  type ChunkKey,
  chunkKey,
  columnOf,
  createGroundSample,
  type GroundPatch,
  type MapLooks,
  rowOf,
  sampleGround,
} from '@portalspace/space';

/** The ground at a corner of the outdoor cells. */
export interface Vertex {
  surface: number;
  height: number;
  isWater: boolean;
}

const Kind = { none: 0, land: 1, water: 2 } as const;
/** Vertices are kept in squares of 256 × 256, which take 0.45 MB each. */
const BLOCK_BITS = 8;
const BLOCK_MASK = (1 << BLOCK_BITS) - 1;
/** Past either of these, all is forgotten before the next tile. A world of 49 km each way stays within them. */
const BLOCKS_MAX = 64;
const CHUNKS_MAX = 0x10000;

class Block {
  readonly kinds = new Uint8Array(4 ** BLOCK_BITS);
  readonly surfaces = new Uint16Array(4 ** BLOCK_BITS);
  readonly heights = new Float32Array(4 ** BLOCK_BITS);
}

const slotOf = (east: number, north: number): number => ((north & BLOCK_MASK) << BLOCK_BITS) | (east & BLOCK_MASK);

/** The ground at every corner of the outdoor cells, counted from the origin, and filled in as it is asked for. */
export class Survey {
  /** Each building's x and y, for the chunks that have any. */
  readonly buildings = new Map<ChunkKey, [x: number, y: number][]>();
  readonly #blocks = new Map<number, Block>();
  readonly #read = new Set<ChunkKey>();
  readonly #loadGround: (chunk: ChunkKey) => Promise<GroundPatch | undefined>;
  readonly #looks: MapLooks;
  /** Vertices are asked for in rows, so most lie in the block of the one before. */
  #last: { column: number; row: number; block: Block | undefined } | undefined;
  readonly #vertex: Vertex = { surface: 0, height: 0.5, isWater: false };

  constructor(loadGround: (chunk: ChunkKey) => Promise<GroundPatch | undefined>, looks: MapLooks) {
    this.#loadGround = loadGround;
    this.#looks = looks;
  }

  async cover(chunks: ChunkKey[]): Promise<void> {
    if (this.#blocks.size > BLOCKS_MAX || this.#read.size > CHUNKS_MAX)
      for (const kept of [this.#blocks, this.#read, this.buildings]) kept.clear();
    for (const chunk of chunks) {
      if (this.#read.has(chunk)) continue;
      const ground = await this.#loadGround(chunk);
      const buildings = ground ? await this.#looks.buildingsIn(chunk) : [];
      if (ground) this.#keep(ground);
      if (buildings.length > 0) this.buildings.set(chunk, buildings);
      this.#read.add(chunk);
    }
    this.#last = undefined;
  }

  /** It will be read again when it is next needed. */
  forget(chunk: ChunkKey): void {
    this.#read.delete(chunk);
  }

  /** Nothing where there is no ground. The answer holds only until the next call. */
  at(east: number, north: number): Vertex | undefined {
    const column = east >> BLOCK_BITS;
    const row = north >> BLOCK_BITS;
    if (this.#last?.column !== column || this.#last.row !== row)
      this.#last = { column, row, block: this.#blocks.get(chunkKey(column, row)) };
    const { block } = this.#last;
    const slot = slotOf(east, north);
    if (!block || block.kinds[slot] === Kind.none) return undefined;
    this.#vertex.surface = block.surfaces[slot];
    this.#vertex.height = block.heights[slot];
    this.#vertex.isWater = block.kinds[slot] === Kind.water;
    return this.#vertex;
  }

  #keep(patch: GroundPatch): void {
    const { chunk, side, surfaces, water } = patch;
    const { waterLevel = -Infinity, surfaceAt } = this.#looks;
    const sample = createGroundSample();
    const [west, south] = [columnOf(chunk) * CELLS_PER_SIDE, rowOf(chunk) * CELLS_PER_SIDE];
    const nearest = (cells: number): number => Math.round((cells * side) / CELLS_PER_SIDE);
    for (let east = west; east <= west + CELLS_PER_SIDE; east++) {
      for (let north = south; north <= south + CELLS_PER_SIDE; north++) {
        const { z } = sampleGround(patch, east * CELL_METERS, north * CELL_METERS, sample);
        if (Number.isNaN(z)) continue;
        const key = chunkKey(east >> BLOCK_BITS, north >> BLOCK_BITS);
        let block = this.#blocks.get(key);
        if (!block) this.#blocks.set(key, (block = new Block()));
        const slot = slotOf(east, north);
        const vertex = nearest(east - west) * (side + 1) + nearest(north - south);
        block.kinds[slot] = water[vertex] || z < waterLevel ? Kind.water : Kind.land;
        block.surfaces[slot] =
          surfaceAt?.(surfaces[vertex], east * CELL_METERS, north * CELL_METERS) ?? surfaces[vertex];
        block.heights[slot] = z;
      }
    }
  }
}
