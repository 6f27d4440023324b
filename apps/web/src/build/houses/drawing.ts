// What the pens do to a plan. A mark's `x` and `y` count the characters of its rows, so a cell's are both odd.
import { type BuildingPlan, type Cell, PlanGrid, STAIR_MARKS, step } from '@portalspace/plans';

export interface Mark {
  x: number;
  y: number;
}

export const markOfCell = ({ column, row }: Cell): Mark => ({ x: 2 * column + 1, y: 2 * row + 1 });

const markAt = (plan: BuildingPlan, storey: number, { x, y }: Mark): string => plan.storeys[storey].rows[y]?.[x] ?? ' ';

function redraw(
  plan: BuildingPlan,
  columns: number,
  rows: number,
  draw: (storey: number, mark: Mark) => string,
): BuildingPlan {
  const storeys = plan.storeys.map((style, storey) => {
    const line = (y: number): string =>
      Array.from({ length: 2 * columns + 1 }, (_, x) => draw(storey, { x, y })).join('');
    return { ...style, rows: Array.from({ length: 2 * rows + 1 }, (_, y) => line(y)) };
  });
  return { ...plan, storeys };
}

/** With an empty cell all round, to draw into. */
export function padded(plan: BuildingPlan): BuildingPlan {
  const { columns, rows } = new PlanGrid(plan);
  return redraw(plan, columns + 2, rows + 2, (storey, { x, y }) => markAt(plan, storey, { x: x - 2, y: y - 2 }));
}

export function withMark(plan: BuildingPlan, storey: number, { x, y }: Mark, mark: string): BuildingPlan {
  const { rows } = plan.storeys[storey];
  if (rows[y]?.[x] === undefined) return plan;
  const line = rows[y].slice(0, x) + mark + rows[y].slice(x + 1);
  return { ...plan, storeys: plan.storeys.with(storey, { ...plan.storeys[storey], rows: rows.with(y, line) }) };
}

/** Floor that is drawn beside a room joins it, so the walls that were only its outline go. */
export function withFloor(plan: BuildingPlan, cell: Cell, mark: string): BuildingPlan {
  const grid = new PlanGrid(plan);
  const { x, y } = markOfCell(cell);
  const edges = grid.isFloor(cell) ? [] : [0, 1, 2, 3].map((side) => markOfCell(step(cell, side, 0.5)));
  const opened = edges.reduce((drawn, edge) => withMark(drawn, cell.storey, edge, ' '), plan);
  return withMark(opened, cell.storey, { x, y }, mark);
}

/** Like the one below it, with windows in place of its outer doors and shop windows. */
export function withStorey(plan: BuildingPlan): BuildingPlan {
  const [grid, storey] = [new PlanGrid(plan), plan.storeys.length - 1];
  const below = plan.storeys[storey];
  const isOuter = (x: number, y: number): boolean =>
    [-1, 1].some(
      (way) => !grid.isFloor({ storey, column: (x - 1 + (x % 2 ? 0 : way)) / 2, row: (y - 1 + (y % 2 ? 0 : way)) / 2 }),
    );
  const rows = below.rows.map((row, y) =>
    row.replace(/[DG]/g, (mark, x: number) => (isOuter(x, y) ? 'W' : mark)).replace(/[a-z^<>]/g, '.'),
  );
  return { ...plan, storeys: [...plan.storeys, { ...(storey > 0 && below), rows }] };
}

/** The stairs that led to it go too. */
export function withoutTopStorey(plan: BuildingPlan): BuildingPlan {
  const [top, ...lower] = plan.storeys.slice(0, -1).toReversed();
  const rows = top.rows.map((row) => row.replace(/[v^<>]/g, '.'));
  return { ...plan, storeys: [...lower.toReversed(), { ...top, rows }] };
}

/** Stairs from a cell, and a storey for them to lead to if there is none. */
export function withStairs(plan: BuildingPlan, foot: Cell, side: number): BuildingPlan {
  const tall = foot.storey + 1 < plan.storeys.length ? plan : withStorey(plan);
  return [foot, step(foot, side)].reduce((drawn, cell) => withFloor(drawn, cell, STAIR_MARKS[side]), tall);
}

/** Rubbing out either half of some stairs leaves floor in place of both. */
export function withoutCell(plan: BuildingPlan, cell: Cell): BuildingPlan {
  const isHere = ({ column, row }: Cell): boolean => column === cell.column && row === cell.row;
  const flight = new PlanGrid(plan).flightsOn(cell.storey).find(({ foot, head }) => isHere(foot) || isHere(head));
  if (!flight) return withMark(plan, cell.storey, markOfCell(cell), ' ');
  return [flight.foot, flight.head].reduce((drawn, half) => withMark(drawn, cell.storey, markOfCell(half), '.'), plan);
}

/**
 * Cut down to its floor, with its outline drawn and no edge left in the open. `east` and `north` are how many cells its
 * middle has moved.
 */
export function tidied(plan: BuildingPlan): { plan: BuildingPlan; east: number; north: number } {
  const grid = new PlanGrid(plan);
  const floor = plan.storeys.flatMap((_, storey) => grid.cellsOn(storey).filter((cell) => grid.isFloor(cell)));
  const [[west, east], [north, south]] = (['column', 'row'] as const).map((axis) => {
    const lines = floor.length > 0 ? floor.map((cell) => cell[axis]) : [0];
    return [Math.min(...lines), Math.max(...lines) + 1];
  });
  function edgeAt(storey: number, x: number, y: number): string {
    const side = x % 2 ? 0 : 3;
    const cell = { storey, column: west + (x >> 1), row: north + (y >> 1) };
    if (!grid.isFloor(cell) && !grid.isFloor(step(cell, side))) return ' ';
    return grid.edgeOf(cell, side) === 'wall' ? (x % 2 ? '-' : '|') : grid.markAt(cell, side);
  }
  const drawn = redraw(plan, east - west, south - north, (storey, { x, y }) => {
    if (x % 2 && y % 2) return markAt(plan, storey, { x: x + 2 * west, y: y + 2 * north });
    if (x % 2 || y % 2) return edgeAt(storey, x, y);
    const [isAcross, isAlong] = [
      [1, 0],
      [0, 1],
    ].map(([dx, dy]) => [-1, 1].some((way) => edgeAt(storey, x + way * dx, y + way * dy) !== ' '));
    return isAcross && isAlong ? '+' : isAcross ? '-' : isAlong ? '|' : ' ';
  });
  const storeys = drawn.storeys.map((storey) => ({ ...storey, rows: storey.rows.map((row) => row.trimEnd()) }));
  return {
    plan: { ...drawn, storeys },
    east: (west + east - grid.columns) / 2,
    north: (grid.rows - north - south) / 2,
  };
}
