// Reads the rows of a plan.
import type { BuildingPlan } from '@portalspace/sdk';

export const PLAN_CELL_METERS = 2.5;
/** From floor to floor. */
export const STOREY_METERS = 3.5;

/** The letters that furnish a room. */
export const ROOM_USES = {
  p: 'parlour',
  k: 'kitchen',
  b: 'bedroom',
  h: 'cottage',
  o: 'study',
  s: 'shop',
  t: 'taproom',
  c: 'store',
} as const;
export type RoomUse = (typeof ROOM_USES)[keyof typeof ROOM_USES];

/** By side. Sides count clockwise from 0 for north. */
export const STAIR_MARKS = '^>v<';
export const EDGES = { ' ': 'open', '-': 'wall', '|': 'wall', D: 'door', W: 'window', G: 'shopfront' } as const;
export type Edge = (typeof EDGES)[keyof typeof EDGES];

/** Each counts from 0: up from the ground, east, and south. */
export interface Cell {
  storey: number;
  column: number;
  row: number;
}

/** Stairs on two cells, which climb from `foot` towards `side`. */
export interface Flight {
  foot: Cell;
  head: Cell;
  side: number;
}

const EASTWARDS = [0, 1, 0, -1];
const SOUTHWARDS = [-1, 0, 1, 0];

export const step = ({ storey, column, row }: Cell, side: number, cells = 1): Cell => ({
  storey,
  column: column + cells * EASTWARDS[side],
  row: row + cells * SOUTHWARDS[side],
});

/** As on a chessboard, but from the top: `B3` is the second column and the third row. */
export const nameOfCell = ({ column, row }: Omit<Cell, 'storey'>): string =>
  `${String.fromCharCode(65 + column)}${row + 1}`;

/** A plan's cells and edges. Its origin is the middle of the grid, on the ground floor. */
export class PlanGrid {
  readonly columns: number;
  readonly rows: number;
  readonly storeys: number;
  readonly #plan: BuildingPlan;
  readonly #flights = new Map<number, Flight[]>();

  constructor(plan: BuildingPlan) {
    this.#plan = plan;
    this.storeys = plan.storeys.length;
    this.columns = Math.max(...plan.storeys.flatMap(({ rows }) => rows.map((row) => row.length))) >> 1;
    this.rows = Math.max(...plan.storeys.map(({ rows }) => rows.length)) >> 1;
  }

  /** The character of a cell, or of the edge on one side of it. */
  markAt({ storey, column, row }: Cell, side?: number): string {
    const line = 2 * row + 1 + (side === undefined ? 0 : SOUTHWARDS[side]);
    // A negative index is looked up as a name, which is far slower.
    if (storey < 0 || line < 0) return ' ';
    const text = this.#plan.storeys[storey]?.rows[line] ?? '';
    return text.charAt(2 * column + 1 + (side === undefined ? 0 : EASTWARDS[side])) || ' ';
  }

  isFloor(cell: Cell): boolean {
    return this.markAt(cell) !== ' ';
  }

  /** Where the floor ends there is a wall, whether or not it is drawn. */
  edgeOf(cell: Cell, side: number): Edge {
    const edge = EDGES[this.markAt(cell, side) as keyof typeof EDGES];
    return edge === 'open' && this.isFloor(cell) !== this.isFloor(step(cell, side)) ? 'wall' : edge;
  }

  /** Row by row, floor or not. */
  cellsOn(storey: number): Cell[] {
    const { columns, rows } = this;
    return Array.from({ length: columns * rows }, (_, at) => ({
      storey,
      column: at % columns,
      row: Math.floor(at / columns),
    }));
  }

  /** Those that start on a storey. */
  flightsOn(storey: number): readonly Flight[] {
    const known = this.#flights.get(storey);
    if (known) return known;
    const flights = this.cellsOn(storey).flatMap((foot) => {
      const side = STAIR_MARKS.indexOf(this.markAt(foot));
      const isFoot = side >= 0 && this.markAt(step(foot, side, -1)) !== this.markAt(foot);
      return isFoot ? [{ foot, head: step(foot, side), side }] : [];
    });
    this.#flights.set(storey, flights);
    return flights;
  }

  /** The middle of a cell's floor, in metres east, north and up from the origin. */
  middleOf({ storey, column, row }: Cell): [number, number, number] {
    const [x, y] = [column + 0.5 - this.columns / 2, this.rows / 2 - row - 0.5];
    return [x * PLAN_CELL_METERS, y * PLAN_CELL_METERS, storey * STOREY_METERS];
  }
}

/** Of its whole grid, in metres: from west to east, and from north to south. */
export function sizeOfPlan(plan: BuildingPlan): { width: number; depth: number } {
  const { columns, rows } = new PlanGrid(plan);
  return { width: columns * PLAN_CELL_METERS, depth: rows * PLAN_CELL_METERS };
}
