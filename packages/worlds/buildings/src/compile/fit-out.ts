// Stairs, joinery, a lamp and furniture for one room.
import { steps } from '@portalspace/kit/maths';
import { type Box, combine, drawn, type Face, movedShape, type Shape, sheet } from '@portalspace/kit/mesh/faces';
import {
  DOWN,
  edgeOf,
  extentOf,
  grown,
  middleOf,
  overlapOf,
  sideOf,
  sidesOf,
  spanning,
  WALLS,
} from '@portalspace/kit/mesh/panels';
import { named, plain } from '@portalspace/kit/paint/materials';
import { flat } from '@portalspace/kit/paint/swatches';
import { blueRug, redRug } from '@portalspace/kit/props/furniture';
import { chandelier } from '@portalspace/kit/props/lamps';
import { furnish } from '@portalspace/kit/rooms/furnish';
import { surround, wainscot } from '@portalspace/kit/rooms/joinery';
import { insideOf, type Placed, type Room } from '@portalspace/kit/rooms/room';
import { backOf as closeEnd, flight as buildFlight, railing } from '@portalspace/kit/rooms/stairs';
import { FURNISHINGS } from '@portalspace/kit/rooms/uses';
import {
  type BuildingPlan,
  cellsOf,
  type Flight,
  holds,
  PLAN_CELL_METERS,
  PLAN_DEFAULTS,
  type PlanGrid,
  rgbOfColor,
  ROOM_USES,
  type RoomUse,
  step,
  STOREY_METERS,
  styleOf,
} from '@portalspace/plans';
import { magnitude, subtract, type Vec3 } from '@portalspace/space';
import { above, backOf, boxOfCells, SIDES } from './boxes.ts';
import { type PlannedRoom, wellOf } from './rooms.ts';

/** Furniture leaves this much floor free around stairs. */
const PASSAGE_METERS = 1.5;
const RAIL_GAP_METERS = 0.07;
/** Half the length and the width of a rug. */
const RUG: Vec3 = [1.65, 1.25, 0];

const meet = (a: Box, b: Box): boolean => [0, 1].every((axis) => extentOf(overlapOf(a, b), axis) > 0);
const spotAt = (point: Vec3): Box => grown({ min: point, max: point }, [0.1, 0.1, 0]);

function stairsOf(grid: PlanGrid, flight: Flight, floor: string): Shape {
  const [well, towards] = [wellOf(grid, flight), WALLS[flight.side]];
  const [width, run, rise] = [extentOf(well, 1 - towards.axis), extentOf(well, towards.axis), STOREY_METERS];
  const size = { width, run, rise, treads: named(floor), risers: named('dark-planks') };
  const eastSide = (x: number): Face[] =>
    sheet(size.risers, [
      [x, 0, 0],
      [x, run, rise],
      [x, run, 0],
    ]);
  const isStacked = grid.markAt(above(flight.foot, -1)) === grid.markAt(flight.foot);
  const parts = [buildFlight(size), { faces: eastSide(width / 2 + 0.01), solid: eastSide(width / 2) }];
  const foot = sideOf(well, WALLS[backOf(flight.side)]);
  return movedShape(
    combine(isStacked ? parts : [...parts, closeEnd(size)]),
    [middleOf(foot, 0), middleOf(foot, 1), well.min[2] - rise],
    90 * flight.side,
  );
}

/** Around the well of the highest flight, wherever there is no wall. */
function railingsOf(grid: PlanGrid, flight: Flight): Shape[] {
  const cells = [flight.foot, flight.head].map((cell) => above(cell));
  if (grid.markAt(cells[0]) === grid.markAt(flight.foot)) return [];
  const rim = grown(wellOf(grid, flight), [RAIL_GAP_METERS, RAIL_GAP_METERS, 0]);
  const isOpen = (side: number): boolean =>
    (side === backOf(flight.side) ? [cells[0]] : cells).some((cell) =>
      ['open', 'door'].includes(grid.edgeOf(cell, side)),
    );
  return SIDES.filter((side) => side !== flight.side && isOpen(side))
    .map((side) => sideOf(rim, WALLS[side]))
    .map(({ min, max }) => railing(min, max));
}

/** They span the shorter way, and leave out the stairs. */
function joistsOf(room: Room, wells: Box[]): Face[] {
  const inside = insideOf(room);
  const axis = extentOf(inside, 0) > extentOf(inside, 1) ? 0 : 1;
  const ceiling = spanning(inside, 2, inside.max[2] - 0.18, inside.max[2]);
  return steps(inside.min[axis] + 0.1, inside.max[axis] - 0.1, 2)
    .map((along) => spanning(ceiling, axis, along - 0.1, along + 0.1))
    .filter((joist) => !wells.some((well) => meet(joist, well)))
    .flatMap((joist) => sidesOf(flat.leather, joist, [...WALLS.filter((wall) => wall.axis === axis), DOWN]));
}

const flightsIn = (grid: PlanGrid, { area }: PlannedRoom, storey: number): Flight[] =>
  grid.flightsOn(storey).filter(({ foot }) => holds(area, { ...foot, storey: area.storey }));

/** It hangs over the middle of the floor that has no stairs. In a room that is all stairs, it hangs over their foot. */
export function lampOf(grid: PlanGrid, room: PlannedRoom): Placed {
  const { area } = room;
  const flights = [...flightsIn(grid, room, area.storey), ...flightsIn(grid, room, area.storey - 1)];
  const wells = flights.map((flight) => grown(wellOf(grid, flight), [0.6, 0.6, 0]));
  const isClear = (point: Vec3): boolean => !wells.some((well) => meet(well, spotAt(point)));
  const clear = cellsOf(area)
    .map((cell) => grid.middleOf(cell))
    .filter(isClear);
  const mean = [0, 1, 2].map((axis) => clear.reduce((sum, point) => sum + point[axis], 0) / clear.length) as Vec3;
  const [nearest] = clear.toSorted((a, b) => magnitude(subtract(a, mean)) - magnitude(subtract(b, mean)));
  const [x, y] = nearest ? (isClear(mean) ? mean : nearest) : grid.middleOf(flights[0].foot);
  return { prop: chandelier, at: [x, y, insideOf(room).max[2]] };
}

function useOf(grid: PlanGrid, { area }: PlannedRoom): RoomUse | undefined {
  const uses: Partial<Record<string, RoomUse>> = ROOM_USES;
  return cellsOf(area)
    .map((cell) => uses[grid.markAt(cell)])
    .find(Boolean);
}

/** A room that is only to be `solid` needs no joinery. */
export type Purpose = 'drawn' | 'solid';

/** A copy of the room, with all that is in it. `index` is its place among the plan's rooms. */
export function fitOut(plan: BuildingPlan, grid: PlanGrid, bare: PlannedRoom, index: number, purpose: Purpose): Room {
  const room: Room = { ...bare, fittings: [], reserved: [], objects: [] };
  const { storey } = bare.area;
  const { floor, trim } = styleOf(plan, storey);
  const [up, down] = [flightsIn(grid, bare, storey), flightsIn(grid, bare, storey - 1)];
  const wells = [...up, ...down].map((flight) => wellOf(grid, flight));
  const inside = insideOf(room);
  const use = useOf(grid, bare);
  const lamp = lampOf(grid, bare);

  const curtains = plain(rgbOfColor(plan.accent ?? PLAN_DEFAULTS.accent));
  const framed = room.gaps.filter(({ side, outline }) => side.axis < 2 && extentOf(outline, 2) < 2.75);
  room.fittings.push(
    ...up.map((flight) => stairsOf(grid, flight, floor)),
    ...down.flatMap((flight) => railingsOf(grid, flight)),
  );
  if (purpose === 'drawn')
    room.fittings.push(
      drawn(framed.flatMap((gap) => surround(room, gap, curtains))),
      drawn(use && use !== 'store' ? wainscot(room) : []),
      drawn(trim === 'stone' ? [] : joistsOf(room, wells)),
    );
  // A lamp over stairs would hang in the way, so a room that is all stairs has only its light.
  if (!up.some((flight) => meet(wellOf(grid, flight), spotAt(lamp.at)))) room.objects.push(lamp);
  if (!use) return room;

  const under: Vec3 = [lamp.at[0], lamp.at[1], inside.min[2]];
  const rug = grown({ min: under, max: under }, RUG);
  const walls = WALLS.map((wall) => {
    const edge = edgeOf(inside, wall);
    return spanning(grown(inside, [5, 5, 0]), wall.axis, edge + 0.05 * wall.sign, edge + PLAN_CELL_METERS * wall.sign);
  });
  if (use !== 'store' && ![...walls, ...wells].some((box) => meet(box, rug)))
    room.objects.push({ prop: index % 2 ? redRug : blueRug, at: under });
  const landings = [
    ...up.map(({ foot, side }) => step(foot, backOf(side))),
    ...down.map(({ head, side }) => step(head, side)),
  ];
  room.reserved.push(
    ...walls,
    ...wells.map((well) => grown(well, [PASSAGE_METERS, PASSAGE_METERS, 0])),
    ...landings.map((cell) => boxOfCells(grid, [cell])),
  );
  furnish(room, FURNISHINGS[use], 131 * (plan.seed ?? 0) + index);
  return room;
}
