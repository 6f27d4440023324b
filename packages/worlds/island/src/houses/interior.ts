import { STOREY_METERS } from '@portalspace/plans';
import type { Vec3 } from '@portalspace/space';

import { type Box, movedShape } from '@portalspace/kit/mesh/faces';
import {
  boxOf,
  EAST,
  edgeOf,
  extentOf,
  type Facing,
  grown,
  middleOf,
  NORTH,
  SOUTH,
  spanning,
  UP,
  WALLS,
} from '@portalspace/kit/mesh/panels';
import { DARK_BOARDS, FIELDSTONE, FLAGSTONES, FLOORBOARDS, PLASTER } from '@portalspace/kit/paint/finishes';
import { flat } from '@portalspace/kit/paint/swatches';

import { furnish } from '@portalspace/kit/rooms/furnish';
import {
  connect,
  createRoom,
  insideOf,
  type Lining,
  nameDoorway,
  nameRoom,
  outlineIn,
  type Room,
} from '@portalspace/kit/rooms/room';
import { backOf, type Flight, flight, railing } from '@portalspace/kit/rooms/stairs';
import { decorate } from './decor.ts';
import type { HousePlan } from './plan.ts';
import { type RoomUse, USES } from './uses.ts';

const SIDE_ROOM_METERS = 5;
/** Upper storeys overhang the street by this much. */
const JETTY_METERS = 0.5;
const DOOR = { width: 1.75, height: 2.5 };
const WINDOW = { width: 1.25, sill: 1.125, head: 2.375, spacing: 3.4 };
const STAIRS: Flight = { width: 1.625, run: 4.75, rise: STOREY_METERS, treads: FLOORBOARDS, risers: DARK_BOARDS };
const LANDING_METERS = 1.875;

const LIVING: Lining = { walls: PLASTER.cream, floor: FLOORBOARDS, ceiling: FLOORBOARDS, reveals: flat.oak };
const CELLAR: Lining = { walls: FIELDSTONE, floor: FLAGSTONES, ceiling: DARK_BOARDS, reveals: flat.oak };

/** The outside of a storey; the cellar is −1. */
export function storeyBox({ width, depth }: HousePlan, level: number): Box {
  const front = depth / 2 + (level > 0 ? JETTY_METERS : 0);
  return boxOf([-width / 2, -depth / 2, level * STOREY_METERS], [width / 2, front, (level + 1) * STOREY_METERS]);
}

function roomsOfStorey(plan: HousePlan, level: number, uses: RoomUse[]): Room[] {
  const box = storeyBox(plan, level);
  const lining = level < 0 ? CELLAR : LIVING;
  if (uses.length === 1) return [createRoom(box, lining)];
  const partition = box.max[0] - SIDE_ROOM_METERS;
  const [main, side] = [box.min[0], box.max[0]].map((end) => createRoom(spanning(box, 0, end, partition), lining));
  connect(main, EAST, side, outlineIn(main, EAST, 0.5, DOOR.width, [box.min[2], box.min[2] + DOOR.height]));
  return [main, side];
}

/** Every flight climbs eastwards along the back wall, one above the other, so a flight down opens under the flight up. */
function addStairs(below: Room, above: Room, isLowest: boolean, isHighest: boolean): void {
  const [west, south, floor] = insideOf(below).min;
  const foot = west + LANDING_METERS;
  const well = boxOf(
    [foot, south, floor + STAIRS.rise],
    [foot + STAIRS.run, south + STAIRS.width, floor + STAIRS.rise],
  );
  connect(below, UP, above, well);
  const shapes = [flight(STAIRS), ...(isLowest ? [backOf(STAIRS)] : [])];
  below.fittings.push(...shapes.map((shape) => movedShape(shape, [foot, middleOf(well, 1), floor], 90)));
  const corner: Vec3 = [foot - 0.07, well.max[1] + 0.07, well.max[2]];
  if (isHighest)
    above.fittings.push(
      railing([corner[0], south, corner[2]], corner),
      railing(corner, [well.max[0], corner[1], corner[2]]),
    );
  for (const room of [below, above]) room.reserved.push(grown(well, [LANDING_METERS, 1.4, 0]));
}

function addOutlets(room: Room, outside: Box, hasDoor: boolean): void {
  const floor = room.volume.min[2];
  const hasStairs = room.gaps.some(({ side }) => side.axis === 2);
  const isOpen = (wall: Facing): boolean =>
    edgeOf(room.volume, wall) === edgeOf(outside, wall) && !(wall === SOUTH && hasStairs);
  for (const side of WALLS.filter(isOpen)) {
    const length = extentOf(room.volume, 1 - side.axis);
    const count = side === NORTH && length > 7 ? 3 : Math.floor(length / WINDOW.spacing);
    for (let i = 0; i < count; i++) {
      const along = Math.round(8 * (room.volume.min[1 - side.axis] + (length * (i + 0.5)) / count)) / 8;
      const isDoor = hasDoor && side === NORTH && i === 1;
      const outline = isDoor
        ? outlineIn(room, side, along, DOOR.width, [floor, floor + DOOR.height])
        : outlineIn(room, side, along, WINDOW.width, [floor + WINDOW.sill, floor + WINDOW.head]);
      room.gaps.push({ side, outline, isWindow: !isDoor });
    }
  }
}

/** The rooms of a house, joined, lit and furnished. The first has the front door. */
export function roomsOf(plan: HousePlan, seed: number): Room[] {
  const storeys = plan.storeys.map((uses, level) => roomsOfStorey(plan, level, uses));
  const cellar = plan.cellar ? roomsOfStorey(plan, -1, [plan.cellar]) : [];
  const stack = [...cellar, ...storeys.map(([main]) => main)];
  stack.slice(1).forEach((above, i) => addStairs(stack[i], above, i === 0, i === stack.length - 2));
  storeys.forEach((rooms, level) =>
    rooms.forEach((room) => addOutlets(room, storeyBox(plan, level), room === storeys[0][0])),
  );
  const rooms = [...storeys.flat(), ...cellar];
  const uses = [...plan.storeys.flat(), plan.cellar ?? []].flat();
  rooms.forEach((room, i) => {
    room.reserved.push(grown(spanning(spanning(room.volume, 0, middleOf(room.volume, 0)), 1, -2, 0), [0.7, 0.7, 0]));
    decorate(room, room.lining === LIVING ? plan.shutters : undefined);
    furnish(room, USES[uses[i]], seed + i);
  });
  nameRoom(rooms[0], '', 0);
  for (const door of rooms[0].gaps.filter(({ to, isWindow }) => !to && !isWindow)) nameDoorway(rooms[0], 'door', door);
  if (storeys.length > 1) nameRoom(storeys[1][0], 'upstairs', 0);
  if (plan.cellar) nameRoom(cellar[0], 'cellar', 0);
  return rooms;
}
