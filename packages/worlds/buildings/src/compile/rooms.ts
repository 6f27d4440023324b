// The bare rooms of a plan, and the openings between them. It is all that a chunk needs, and is quick to make.
import type { Box } from '@portalspace/kit/mesh/faces';
import { grown, sideOf, spanning, UP, WALLS } from '@portalspace/kit/mesh/panels';
import { named } from '@portalspace/kit/paint/materials';
import { flat } from '@portalspace/kit/paint/swatches';
import { connect, createRoom, type Room, WALL_METERS } from '@portalspace/kit/rooms/room';
import {
  type BuildingPlan,
  type Cell,
  cellsOf,
  type Flight,
  holds,
  type PlanGrid,
  type Rectangle,
  roomsOfGrid,
  step,
  styleOf,
} from '@portalspace/plans';
import { above, backOf, boxOfArea, boxOfCells, outlineOf, runsAlong, SIDES } from './boxes.ts';

export interface PlannedRoom extends Room {
  area: Rectangle;
}

/** Where two parts of one space meet, there is a beam this far below the floor above. */
const ARCH_DROP_METERS = 0.5;

/** The hole that a flight needs in the floor above it. The flight lies straight below. */
export function wellOf(grid: PlanGrid, { foot, head }: Flight): Box {
  return grown(sideOf(boxOfCells(grid, [foot, head]), UP), [-WALL_METERS, -WALL_METERS, 0]);
}

function archOf(grid: PlanGrid, cells: Cell[], side: number): Box {
  const whole = sideOf(boxOfCells(grid, cells), WALLS[side]);
  const across = 1 - WALLS[side].axis;
  const narrowed = spanning(whole, across, whole.min[across] + WALL_METERS, whole.max[across] - WALL_METERS);
  return spanning(narrowed, 2, whole.min[2], whole.max[2] - ARCH_DROP_METERS);
}

/** In the order of `roomsOfGrid`. */
export function layOutRooms(plan: BuildingPlan, grid: PlanGrid): PlannedRoom[] {
  const rooms = roomsOfGrid(grid).map((area): PlannedRoom => {
    const { lining, floor, trim } = styleOf(plan, area.storey);
    const ceiling = named(trim === 'stone' ? 'white-plaster' : 'planks');
    const finishes = { walls: named(lining), floor: named(floor), ceiling, reveals: flat.oak };
    return { ...createRoom(boxOfArea(grid, area), finishes), area };
  });
  const roomAt = (cell: Cell): PlannedRoom | undefined => rooms.find(({ area }) => holds(area, cell));

  for (const room of rooms) {
    const { trim } = styleOf(plan, room.area.storey);
    for (const side of SIDES) {
      const rim = cellsOf(room.area).filter((cell) => !holds(room.area, step(cell, side)));
      // Of two rooms, the one to the south or the west makes the openings of both.
      const isMaker = side < backOf(side);
      for (const cell of rim) {
        const [outline, to] = [outlineOf(grid, cell, side, trim), roomAt(step(cell, side))];
        if (!outline || (to && !isMaker)) continue;
        const isWindow = grid.edgeOf(cell, side) !== 'door';
        room.gaps.push({ side: WALLS[side], outline, to, isWindow });
        to?.gaps.push({ side: WALLS[backOf(side)], outline, to: room, isWindow });
      }
      const beyond = (cell: Cell): Room | undefined =>
        isMaker && grid.edgeOf(cell, side) === 'open' ? roomAt(step(cell, side)) : undefined;
      for (const [to, cells] of runsAlong(rim, side, beyond)) connect(room, WALLS[side], to, archOf(grid, cells, side));
    }
  }
  for (let storey = 0; storey < grid.storeys; storey++) {
    for (const flight of grid.flightsOn(storey))
      connect(roomAt(flight.foot)!, UP, roomAt(above(flight.foot))!, wellOf(grid, flight));
  }
  return rooms;
}
