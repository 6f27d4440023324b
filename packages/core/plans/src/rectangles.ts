// A room must be convex, and a roof is a rectangle, so a plan's floor is cut into rectangles.
import { type Cell, type PlanGrid, step } from './grid.ts';

/** Its north-west cell, and its size in cells. */
export interface Rectangle extends Cell {
  columns: number;
  rows: number;
}

export const holds = (area: Rectangle, { storey, column, row }: Cell): boolean =>
  storey === area.storey &&
  column >= area.column &&
  column < area.column + area.columns &&
  row >= area.row &&
  row < area.row + area.rows;

/** Row by row. */
export const cellsOf = ({ storey, column, row, columns, rows }: Rectangle): Cell[] =>
  Array.from({ length: columns * rows }, (_, at) => ({
    storey,
    column: column + (at % columns),
    row: row + Math.floor(at / columns),
  }));

interface Cutting {
  /** Whether a rectangle may reach from a cell over one of its sides. */
  joins?(cell: Cell, side: number): boolean;
  accepts?(area: Rectangle): boolean;
}

const [NORTH, WEST] = [0, 3];

/** Covers cells of one storey with rectangles, the largest first. */
export function cutIntoRectangles(
  cells: Cell[],
  { joins = () => true, accepts = () => true }: Cutting = {},
): Rectangle[] {
  const keyOf = ({ column, row }: Cell): number => row * 256 + column;
  const left = new Map(cells.map((cell) => [keyOf(cell), cell]));
  const found: Rectangle[] = [];
  while (left.size > 0) {
    let best: Rectangle | undefined;
    for (const corner of left.values()) {
      for (let rows = 1, columnsMax = Infinity; columnsMax > 0; rows++) {
        let columns = 0;
        for (let cell = step(corner, NORTH, 1 - rows); columns < columnsMax; cell = step(cell, WEST, -1)) {
          if (!left.has(keyOf(cell)) || (rows > 1 && !joins(cell, NORTH)) || (columns > 0 && !joins(cell, WEST))) break;
          if (++columns * rows <= (best ? best.columns * best.rows : 0)) continue;
          const area = { ...corner, columns, rows };
          if (accepts(area)) best = area;
        }
        columnsMax = columns;
      }
    }
    found.push(best!);
    for (const cell of cellsOf(best!)) left.delete(keyOf(cell));
  }
  return found;
}

/** A larger space becomes several rooms with arches between them, each with its own lamp. */
const ROOM_CELLS_MAX = 6;

/** For a plan whose stairs are sound. No room has a wall in it, or half of a flight or of its well. */
export function roomsOfGrid(grid: PlanGrid): Rectangle[] {
  return Array.from({ length: grid.storeys }, (_, storey) => {
    const flights = [...grid.flightsOn(storey - 1), ...grid.flightsOn(storey)];
    return cutIntoRectangles(
      grid.cellsOn(storey).filter((cell) => grid.isFloor(cell)),
      {
        joins: (cell, side) => grid.edgeOf(cell, side) === 'open',
        accepts: (area) =>
          Math.max(area.columns, area.rows) <= ROOM_CELLS_MAX &&
          flights.every(({ foot, head }) => holds(area, { ...foot, storey }) === holds(area, { ...head, storey })),
      },
    );
  }).flat();
}
