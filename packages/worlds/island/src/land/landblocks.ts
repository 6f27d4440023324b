import { writeRecord } from '@portalspace/dat';
import { infoRecordId, landblockOf, terrainRecordId, vertexIndex, VERTICES_PER_SIDE } from '@portalspace/dats';
import { CELLS_PER_SIDE } from '@portalspace/space';
import type { Grid } from './grid.ts';
import type { Layout } from './layout.ts';

/** Cuts the grid into LandBlock records. `cell` must already hold the info records, because each block says if it has one. */
export function addLandblocks(
  cell: Map<number, Uint8Array>,
  { size, firstColumn, firstRow }: Layout,
  grid: Grid,
): void {
  const terrain: number[] = [];
  const height: number[] = [];
  for (let column = 0; column < size; column++) {
    for (let row = 0; row < size; row++) {
      const corner = (column * grid.side + row) * CELLS_PER_SIDE;
      for (let x = 0; x < VERTICES_PER_SIDE; x++) {
        for (let y = 0; y < VERTICES_PER_SIDE; y++) {
          terrain[vertexIndex(x, y)] = grid.words[corner + x * grid.side + y];
          height[vertexIndex(x, y)] = grid.heights[corner + x * grid.side + y];
        }
      }
      const landblock = landblockOf(firstColumn + column, firstRow + row);
      const id = terrainRecordId(landblock);
      cell.set(id, writeRecord('LandBlock', { id, hasInfo: cell.has(infoRecordId(landblock)), terrain, height }));
    }
  }
}
