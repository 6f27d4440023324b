// Draws the rows of a frame's storeys.
import { hash, repeat } from '@portalspace/kit/maths';
import type { Frame } from './frames.ts';

/** The east room is this many cells wide. */
const SIDE_COLUMNS = 2;

class Sheet {
  readonly #marks: string[][];

  constructor(columns: number, rows: number) {
    this.#marks = repeat(2 * rows + 1, () => repeat(2 * columns + 1, () => ' '));
  }

  get rows(): string[] {
    return this.#marks.map((row) => row.join('').trimEnd());
  }

  /** Halves are edges: 0.5, 0 is the east side of the first cell. */
  mark(column: number, row: number, mark: string): void {
    this.#marks[2 * row + 1][2 * column + 1] = mark;
  }

  /** Floor with a wall around it. The ends are inclusive. */
  room(west: number, north: number, east: number, south: number, use: string): void {
    for (let column = west - 0.5; column <= east + 0.5; column += 0.5) {
      for (let row = north - 0.5; row <= south + 0.5; row += 0.5) {
        const [isSide, isEnd] = [column < west || column > east, row < north || row > south];
        const isCell = Number.isInteger(column) && Number.isInteger(row);
        this.mark(column, row, isSide && isEnd ? '+' : isSide ? '|' : isEnd ? '-' : isCell ? '.' : ' ');
      }
    }
    this.mark(east, north, use);
  }
}

export function draftStorey(frame: Frame, storey: number, seed: number): string[] {
  const { columns, rows, uses, hasWing } = frame;
  const [main, side] = uses[storey];
  const sheet = new Sheet(columns, rows);
  const [east, south] = [columns - 1 - (uses[0].length > 1 ? SIDE_COLUMNS : 0), rows - 1];
  const sideNorth = hasWing ? 1 : 0;
  sheet.room(0, 0, east, south, main);
  if (side) {
    sheet.room(east + 1, sideNorth, columns - 1, south, side);
    sheet.mark(east + 0.5, 1, 'D');
  }

  // Every flight lies over the last: along the back wall if that is long enough, and else along the west one.
  const isAlongBack = east >= 3;
  const hasStairs = uses.length > 1;
  if (storey < uses.length - 1) {
    for (const along of [1, 2]) {
      if (isAlongBack) sheet.mark(along, south, '>');
      else sheet.mark(0, along, 'v');
    }
  }
  const isByStairs = (column: number, row: number): boolean =>
    hasStairs && (isAlongBack ? row === south && [1, 2].includes(column) : column === 0 && [1, 2].includes(row));

  const last = side ? columns - 1 : east;
  const isShop = (column: number): boolean => storey === 0 && 'st'.includes(column > east ? side : main);
  for (let column = 0; column <= last; column++) {
    sheet.mark(column, (column > east ? sideNorth : 0) - 0.5, isShop(column) ? 'G' : 'W');
    // Tall furniture needs some bare wall.
    if (!isByStairs(column, south) && column % 2 === last % 2) sheet.mark(column, south + 0.5, 'W');
  }
  for (let row = 0; row <= south; row++) {
    const isGlazed = rows % 2 ? row % 2 === 1 : row === 0 || row === south;
    if (isGlazed && !isByStairs(0, row)) sheet.mark(-0.5, row, 'W');
    if (isGlazed && !(hasWing && storey > 0) && (!side || row >= sideNorth)) sheet.mark(last + 0.5, row, 'W');
  }
  if (storey === 0) sheet.mark(Math.floor((east + Math.round(hash(seed, 0, 0))) / 2), -0.5, 'D');
  return sheet.rows;
}
