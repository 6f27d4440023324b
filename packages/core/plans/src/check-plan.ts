import type { BuildingPlan, StoreyStyle } from '@portalspace/sdk';
import { type Cell, EDGES, type Flight, nameOfCell, PlanGrid, ROOM_USES, STAIR_MARKS, step } from './grid.ts';
import { roomsOfGrid } from './rectangles.ts';
import { boolean, color, faultInFields, integer, list, matching, materialName, number, oneOf } from './rules.ts';

/** Collision may overhang its chunk by 32 m, which is what bounds the grid. */
export const PLAN_LIMITS = { cells: 16, storeys: 8, rooms: 128 } as const;

export const PLAN_DEFAULTS = {
  walls: 'plaster',
  lining: 'plaster',
  floor: 'planks',
  trim: 'wood',
  roof: 'gable',
  roofing: 'roof-tiles',
  pitch: 45,
  accent: '#8a2f42',
} as const;

export interface PlanFault {
  /** A sentence without its full stop. */
  message: string;
  cell?: Cell;
}

const MARKS_MAX = 2 * PLAN_LIMITS.cells + 1;
const STYLE = {
  walls: materialName,
  lining: materialName,
  floor: materialName,
  trim: oneOf('timber', 'wood', 'stone'),
};
const STOREY = {
  rows: list(MARKS_MAX, matching(new RegExp(`^.{0,${MARKS_MAX}}$`), `a line of up to ${MARKS_MAX} characters`)),
  ...STYLE,
};
const PLAN = {
  storeys: list(PLAN_LIMITS.storeys),
  ...STYLE,
  roof: oneOf('gable', 'hip', 'flat'),
  roofing: materialName,
  pitch: number(15, 60),
  ridge: oneOf('north', 'east'),
  shutters: color,
  accent: color,
  sign: boolean,
  flowers: boolean,
  chimney: boolean,
  seed: integer(0, 9999),
};

const SIDES = ['north', 'east', 'south', 'west'];
const CELL_MARKS = `.${Object.keys(ROOM_USES).join('')}${STAIR_MARKS}`;
const spaced = (marks: string): string => Array.from(marks).join(' ');

const at = (cell: Cell, why: string): PlanFault => ({
  message: `Storey ${cell.storey + 1}, cell ${nameOfCell(cell)}: ${why}`,
  cell,
});

export function styleOf(plan: BuildingPlan, storey: number): Required<StoreyStyle> {
  const pick = <Key extends keyof StoreyStyle>(key: Key): Required<StoreyStyle>[Key] =>
    (plan.storeys[storey][key] ?? plan[key] ?? PLAN_DEFAULTS[key]) as Required<StoreyStyle>[Key];
  return { walls: pick('walls'), lining: pick('lining'), floor: pick('floor'), trim: pick('trim') };
}

/** The names that it gives. */
export function materialsOfPlan(plan: BuildingPlan): string[] {
  const names = [plan, ...plan.storeys].flatMap(({ walls, lining, floor }) => [walls, lining, floor]);
  return [...new Set([...names, plan.roofing])].filter((name) => name !== undefined);
}

function* faultsInMarks(grid: PlanGrid, cell: Cell): Generator<PlanFault> {
  const mark = grid.markAt(cell);
  if (mark !== ' ' && !CELL_MARKS.includes(mark))
    yield at(
      cell,
      `${JSON.stringify(mark)} is no kind of cell. Write a space or one of ${spaced(CELL_MARKS)}, with an edge between each two cells`,
    );
  for (const [side, name] of SIDES.entries()) {
    const edge = grid.markAt(cell, side);
    if (!Object.hasOwn(EDGES, edge))
      yield at(
        cell,
        `${JSON.stringify(edge)} on its ${name} side is no kind of edge. Write a space or one of - | D W G`,
      );
    else if (edge !== ' ' && !grid.isFloor(cell) && !grid.isFloor(step(cell, side)))
      yield at(cell, `the ${grid.edgeOf(cell, side)} on its ${name} side has no floor beside it. Write . in the cell`);
  }
}

/** A door that is one character off would otherwise be lost without a word. */
function* faultsInCorners({ storeys }: BuildingPlan, storey: number): Generator<PlanFault> {
  for (const [y, line] of storeys[storey].rows.entries()) {
    const x = y % 2 ? -1 : line.split('').findIndex((mark, along) => along % 2 === 0 && !'+-| '.includes(mark));
    if (x < 0) continue;
    const cell = { storey, column: Math.max(0, x / 2 - 1), row: Math.max(0, y / 2 - 1) };
    yield at(
      cell,
      `${JSON.stringify(line[x])} is on a corner of it, which takes only + - | or a space. Move it by one character`,
    );
  }
}

function* faultsInFlight(grid: PlanGrid, { foot, head, side }: Flight): Generator<PlanFault> {
  const mark = STAIR_MARKS[side];
  const up = (cell: Cell): Cell => ({ ...cell, storey: cell.storey + 1 });
  const isPassed = (cell: Cell, towards: number): boolean =>
    grid.isFloor(step(cell, towards)) && ['open', 'door'].includes(grid.edgeOf(cell, towards));
  if (grid.markAt(head) !== mark || grid.markAt(step(head, side)) === mark)
    yield at(foot, `stairs take exactly two cells of ${mark} in the line that they climb`);
  if (grid.edgeOf(foot, side) !== 'open') yield at(foot, 'there is a wall across these stairs');
  if (!isPassed(foot, (side + 2) % 4))
    yield at(foot, `these stairs need floor to the ${SIDES[(side + 2) % 4]} of them, with no wall between`);
  if (foot.storey + 1 === grid.storeys) yield at(head, 'these stairs lead nowhere. Add a storey above them');
  for (const well of [up(foot), up(head)]) {
    if (!grid.isFloor(well)) yield at(well, 'stairs come up here, so it must be inside the storey. Write . in it');
    const isStacked = grid.markAt(up(foot)) === mark && grid.markAt(up(head)) === mark;
    if (STAIR_MARKS.includes(grid.markAt(well)) && !isStacked)
      yield at(well, 'stairs over other stairs must lie on the same two cells, and climb the same way');
  }
  if (grid.edgeOf(up(foot), side) !== 'open') yield at(up(foot), 'there is a wall across the stairs that come up here');
  if (!isPassed(up(head), side))
    yield at(up(head), `the stairs that come up here need floor to the ${SIDES[side]}, with no wall between`);
}

function* faultsIn(value: unknown, hasMaterial: (name: string) => boolean): Generator<PlanFault> {
  const inPlan = faultInFields(value, PLAN, ['storeys']);
  if (inPlan) yield { message: `The plan is faulty: ${inPlan}` };
  const plan = value as BuildingPlan;
  for (const [index, storey] of plan.storeys.entries()) {
    const fault = faultInFields(storey, STOREY, ['rows']);
    if (fault) yield { message: `Storey ${index + 1}: ${fault}` };
  }
  const grid = new PlanGrid(plan);
  for (const storey of plan.storeys.keys()) {
    const cells = grid.cellsOn(storey);
    for (const cell of cells) yield* faultsInMarks(grid, cell);
    yield* faultsInCorners(plan, storey);
    if (!cells.some((cell) => grid.isFloor(cell)))
      yield { message: `Storey ${storey + 1} has no floor. Write . in a cell` };
  }
  for (const storey of plan.storeys.keys())
    for (const flight of grid.flightsOn(storey)) yield* faultsInFlight(grid, flight);
  const excess = roomsOfGrid(grid).at(PLAN_LIMITS.rooms);
  if (excess) {
    const { storey, column, row } = excess;
    yield at({ storey, column, row }, `a building may have ${PLAN_LIMITS.rooms} rooms, and this is one more`);
  }
  const unknown = materialsOfPlan(plan).find((name) => !hasMaterial(name));
  if (unknown) yield { message: `There is no material named ${unknown}` };
}

/** Why a value is no `BuildingPlan`. Each check relies on those before it, so only the first fault is looked for. */
export function faultInPlan(
  value: unknown,
  hasMaterial: (name: string) => boolean = () => true,
): PlanFault | undefined {
  const [first] = faultsIn(value, hasMaterial);
  return first;
}
