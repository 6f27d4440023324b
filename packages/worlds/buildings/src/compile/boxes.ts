// From a plan's cells to boxes in metres.
import { type Box, boxAround } from '@portalspace/kit/mesh/faces';
import { grown, sideOf, spanning, WALLS } from '@portalspace/kit/mesh/panels';
import {
  type Cell,
  cellsOf,
  type Edge,
  PLAN_CELL_METERS,
  type PlanGrid,
  STOREY_METERS,
  type StoreyStyle,
} from '@portalspace/plans';
import type { Rectangle } from '@portalspace/plans';

export const SIDES = [0, 1, 2, 3];
export const backOf = (side: number): number => (side + 2) % 4;
export const above = (cell: Cell, storeys = 1): Cell => ({ ...cell, storey: cell.storey + storeys });

/** From the floor of these cells to the next. */
export function boxOfCells(grid: PlanGrid, cells: Cell[]): Box {
  const floor = grown(boxAround(cells.map((cell) => grid.middleOf(cell))), [
    PLAN_CELL_METERS / 2,
    PLAN_CELL_METERS / 2,
    0,
  ]);
  return spanning(floor, 2, floor.min[2], floor.min[2] + STOREY_METERS);
}

export const boxOfArea = (grid: PlanGrid, area: Rectangle): Box => boxOfCells(grid, cellsOf(area));

/** Cells that lie in a line along one of their sides, in runs of neighbours for which `keyOf` is the same. */
export function runsAlong<Key>(cells: Cell[], side: number, keyOf: (cell: Cell) => Key | undefined): [Key, Cell[]][] {
  const [line, along] = side % 2 ? (['column', 'row'] as const) : (['row', 'column'] as const);
  const runs: [Key, Cell[]][] = [];
  for (const cell of cells.toSorted((a, b) => a[line] - b[line] || a[along] - b[along])) {
    const key = keyOf(cell);
    if (key === undefined) continue;
    const [lastKey, run] = runs.at(-1) ?? [];
    const last = run?.at(-1);
    if (lastKey === key && last?.[line] === cell[line] && last[along] === cell[along] - 1) run!.push(cell);
    else runs.push([key, [cell]]);
  }
  return runs;
}

const SIZES = {
  door: { width: 1.75, sill: 0, head: 2.5 },
  window: { width: 1.25, sill: 1.125, head: 2.375 },
  tallWindow: { width: 1.125, sill: 1, head: 2.625 },
  shopfront: { width: 1.875, sill: 0.625, head: 2.5 },
};

/** The flat outline of a door or a window in one side of a cell. Nothing for any other edge. */
export function outlineOf(grid: PlanGrid, cell: Cell, side: number, trim: StoreyStyle['trim']): Box | undefined {
  const edge: Edge = grid.edgeOf(cell, side);
  if (edge === 'open' || edge === 'wall') return undefined;
  const { width, sill, head } = SIZES[edge === 'window' && trim === 'stone' ? 'tallWindow' : edge];
  const [wall, middle] = [WALLS[side], grid.middleOf(cell)];
  const across = 1 - wall.axis;
  const strip = spanning(
    sideOf(boxOfCells(grid, [cell]), wall),
    across,
    middle[across] - width / 2,
    middle[across] + width / 2,
  );
  return spanning(strip, 2, middle[2] + sill, middle[2] + head);
}
