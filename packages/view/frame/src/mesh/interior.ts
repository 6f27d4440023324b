import { applyFrame, type Plane, type Vec3 } from '@portalspace/space';
import { type Cell, loadCellShape, type Opening, OUTDOORS, type Records } from '@portalspace/dats';
import { sphereAround } from './model.ts';

export interface RoomOpening extends Opening {
  center: Vec3;
  radius: number;
}

/** What deciding visibility needs to know of a cell, in world metres. */
export interface Room {
  id: number;
  seenOutside: boolean;
  /** No chain of openings leads from it to the outdoors. */
  sealed: boolean;
  planes: Plane[];
  openings: RoomOpening[];
  visibleCells: number[];
  center: Vec3;
  radius: number;
}

/** A landblock's rooms, by cell id. */
export type Interior = Map<number, Room>;

/** Rooms are meshed, sent and dropped this many at a time, so that a large dungeon is never loaded whole. */
const CELLS_PER_WING = 32;

/** A wing is a run of cells, named by the id that its first would have. */
export const wingOf = (cell: number): number => cell - (cell % CELLS_PER_WING);

function reachedFromOutdoors(cells: Cell[]): Set<number> {
  const leadingTo = new Map<number, number[]>();
  for (const { id, openings } of cells) {
    for (const { to } of openings) leadingTo.set(to, [...(leadingTo.get(to) ?? []), id]);
  }
  const reached = new Set([OUTDOORS]);
  for (const id of reached) for (const from of leadingTo.get(id) ?? []) reached.add(from);
  return reached;
}

export async function describeInterior(records: Records, cells: Cell[]): Promise<Interior> {
  const open = reachedFromOutdoors(cells);
  const rooms = cells.map(async (cell): Promise<[number, Room]> => {
    const { id, seenOutside, planes, visibleCells } = cell;
    const shape = await loadCellShape(records, cell);
    const { center, radius } = sphereAround(Array.from(shape?.vertices.values() ?? [], ({ position }) => position));
    const openings = cell.openings.map((opening) => ({ ...opening, ...sphereAround(opening.corners) }));
    const bounds = { center: applyFrame(cell, center), radius };
    return [id, { id, seenOutside, sealed: !open.has(id), planes, openings, visibleCells, ...bounds }];
  });
  return new Map(await Promise.all(rooms));
}
