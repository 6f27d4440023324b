import { applyTransform } from '@portalspace/space';
import { type Interior, interiorOf, type RoomOutline, sphereAround } from '@portalspace/space/scene';
import { type Cell, loadCellShape } from '../cells.ts';
import type { Records } from '../records.ts';

export async function describeInterior(records: Records, cells: Cell[]): Promise<Interior> {
  const outlines = cells.map(async (cell): Promise<RoomOutline> => {
    const { id, seenOutside, planes, openings, visibleCells } = cell;
    const shape = await loadCellShape(records, cell);
    const { center, radius } = sphereAround(Array.from(shape?.vertices.values() ?? [], ({ position }) => position));
    return { id, seenOutside, planes, openings, visibleCells, center: applyTransform(cell, center), radius };
  });
  return interiorOf(await Promise.all(outlines));
}
