import { DatError, parseRecord } from '@portalspace/dat';
import {
  CELLS_PER_SIDE,
  columnOf,
  infoRecordId,
  type ChunkKey,
  LANDBLOCKS_PER_SIDE,
  originOf,
  rowOf,
  terrainRecordId,
} from '@portalspace/space';
import { type Records, type RecordSource, vertexIndex, VERTICES_PER_SIDE } from '@portalspace/dats';

/** Terrain vertices along a side of the largest world. */
export const SIDE = LANDBLOCKS_PER_SIDE * CELLS_PER_SIDE + 1;
/** In `words`, where there is no landblock. No real word has bit 8 set, as the survey clears the unused ones. */
export const NO_GROUND = 0x100;
const USED_BITS = 0xf87f;

/** The whole world's terrain in 12 MB, filled in as it is asked for. Vertex (x, y) is element `y * SIDE + x`. */
export class Survey {
  readonly words = new Uint16Array(SIDE * SIDE).fill(NO_GROUND);
  /** Indices into the region's height table. */
  readonly heights = new Uint8Array(SIDE * SIDE);
  /** Each building's x and y, for the landblocks that have any. */
  readonly buildings = new Map<ChunkKey, [x: number, y: number][]>();
  readonly #isRead = new Uint8Array(0x10000);
  readonly #source: RecordSource;
  readonly #records: Records;

  constructor(source: RecordSource, records: Records) {
    this.#source = source;
    this.#records = records;
  }

  async cover(landblocks: ChunkKey[]): Promise<void> {
    for (const id of landblocks) if (!this.#isRead[id]) await this.#read(id);
  }

  /** It will be read again when it is next needed. */
  forget(id: ChunkKey): void {
    this.#isRead[id] = 0;
  }

  /** Around the cache of records, which 65,000 landblocks would only churn. */
  async #read(id: ChunkKey): Promise<void> {
    try {
      const bytes = await this.#source.read('cell', terrainRecordId(id));
      const block = bytes && parseRecord('LandBlock', bytes);
      for (let x = 0; block && x < VERTICES_PER_SIDE; x++) {
        for (let y = 0; y < VERTICES_PER_SIDE; y++) {
          const at = (rowOf(id) * CELLS_PER_SIDE + y) * SIDE + columnOf(id) * CELLS_PER_SIDE + x;
          this.words[at] = block.terrain[vertexIndex(x, y)] & USED_BITS;
          this.heights[at] = block.height[vertexIndex(x, y)];
        }
      }
      if (block?.hasInfo) await this.#readBuildings(id);
    } catch (error) {
      // The server reports damage when someone goes there.
      if (!(error instanceof DatError)) throw error;
    }
    this.#isRead[id] = 1;
  }

  async #readBuildings(id: ChunkKey): Promise<void> {
    const info = await this.#records.find('LandBlockInfo', infoRecordId(id));
    const corner = originOf(id);
    const origins = info.ok ? info.value.buildings.map(({ frame }) => frame.origin) : [];
    if (origins.length > 0)
      this.buildings.set(
        id,
        origins.map(([x, y]) => [corner.x + x, corner.y + y]),
      );
  }
}
