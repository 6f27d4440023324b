import type { Vec3 } from '@portalspace/space';
import { boxAround, movedShape } from '@portalspace/kit/mesh/faces';
import {
  DOWN,
  EAST,
  edgeOf,
  extentOf,
  type Facing,
  headingOfWall,
  middleOf,
  opposite,
  overlapOf,
  SOUTH,
  WALLS,
} from '@portalspace/kit/mesh/panels';
import { FLAGSTONES } from '@portalspace/kit/paint/finishes';
import { flat } from '@portalspace/kit/paint/swatches';
import { wallTorch } from '@portalspace/kit/props/lamps';
import type { Structure } from '../rooms/cells.ts';
import { furnish } from '@portalspace/kit/rooms/furnish';
import {
  connect,
  createRoom,
  insideOf,
  nameRoom,
  outlineIn,
  type Room,
  WALL_METERS,
} from '@portalspace/kit/rooms/room';
import { flight } from '@portalspace/kit/rooms/stairs';
import { type Level, LEVELS } from './levels.ts';
import { buildTomb, STAIRWELL } from './tomb.ts';
import { addPillars, archIn, haunches } from './vaults.ts';

const TILE_METERS = 4;
/** Puts the first stair under the tomb's stairwell. */
const MAP_WEST = -7.5 * TILE_METERS;
const MAP_NORTH = STAIRWELL.max[1] + WALL_METERS + 6 * TILE_METERS;
const LEVEL_METERS = 6;
const HEIGHTS = { passage: 4, chamber: 5.5 };
const ARCH = { width: 2.5, height: 3 };
const STAIR_RUN_METERS = 9;

const floorOf = (depth: number): number => -LEVEL_METERS * (depth + 1);

function createCell({ map, walls }: Level, mark: string, floor: number, top: number): Room {
  const corners = map.flatMap((row, y) =>
    [...row.matchAll(new RegExp(mark, 'g'))].flatMap(({ index: x }): Vec3[] => [
      [MAP_WEST + x * TILE_METERS, MAP_NORTH - y * TILE_METERS, floor],
      [MAP_WEST + (x + 1) * TILE_METERS, MAP_NORTH - (y + 1) * TILE_METERS, top],
    ]),
  );
  return createRoom(boxAround(corners), { walls, floor: FLAGSTONES, ceiling: walls, reveals: flat.stone });
}

/** Opens an arch in the middle of what two cells share of one wall, if they share any. */
function join(from: Room, side: Facing, to: Room, floor: number): void {
  const shared = overlapOf(from.volume, to.volume);
  if (edgeOf(from.volume, side) !== edgeOf(to.volume, opposite(side)) || extentOf(shared, 1 - side.axis) <= 0) return;
  connect(
    from,
    side,
    to,
    outlineIn(from, side, middleOf(shared, 1 - side.axis), ARCH.width, [floor, floor + ARCH.height]),
  );
}

/** Stairs go down to the south or the east. The first has no headroom of its own at the top, where the tomb is. */
function createStair(depth: number): { room: Room; down: Facing } {
  const floor = floorOf(depth);
  const room = createCell(
    LEVELS[depth],
    String(depth + 1),
    floor,
    floor + LEVEL_METERS + (depth > 0 ? HEIGHTS.passage : 0),
  );
  const inside = insideOf(room);
  const down = extentOf(inside, 0) > extentOf(inside, 1) ? EAST : SOUTH;
  const up = opposite(down);
  const pointAt = (meters: number, z: number): Vec3 =>
    [middleOf(inside, 0), middleOf(inside, 1), z].with(up.axis, edgeOf(inside, up) + down.sign * meters) as Vec3;
  const stairs = flight({
    width: TILE_METERS - 2 * WALL_METERS,
    run: STAIR_RUN_METERS,
    rise: LEVEL_METERS,
    treads: FLAGSTONES,
    risers: room.lining.walls,
  });
  room.fittings.push(movedShape(stairs, pointAt(STAIR_RUN_METERS, floor), headingOfWall(up)));
  for (const at of [pointAt(4, floor + 3.3), pointAt(10, floor)]) {
    room.objects.push({
      prop: wallTorch,
      at: at.with(1 - up.axis, inside.min[1 - up.axis]) as Vec3,
      heading: 90 * up.axis,
    });
  }
  return { room, down };
}

function buildLevel(level: Level, depth: number): { rooms: Room[]; dress(): void } {
  const floor = floorOf(depth);
  const marks = [...new Set(level.map.join('').match(/[a-z]/gi))].toSorted();
  const rooms = marks.map((mark) =>
    createCell(level, mark, floor, floor + (mark in level.chambers ? HEIGHTS.chamber : HEIGHTS.passage)),
  );
  for (const from of rooms) for (const to of rooms) for (const side of WALLS.slice(0, 2)) join(from, side, to, floor);

  const dressRoom = (room: Room, i: number): void => {
    const chamber = level.chambers[marks[i]];
    room.fittings.push(haunches(room));
    addPillars(room);
    furnish(room, chamber ?? level.passage, i);
    if (chamber?.name) nameRoom(room, chamber.name);
  };
  return { rooms, dress: () => rooms.forEach(dressRoom) };
}

/** A tomb, and three levels beneath it. */
export function buildDungeon(): Structure {
  const tomb = buildTomb();
  const levels = LEVELS.map(buildLevel);
  const stairs = LEVELS.map((_, depth) => createStair(depth));
  connect(tomb.room, DOWN, stairs[0].room, STAIRWELL);
  stairs.forEach(({ room, down }, depth) => {
    for (const above of levels[depth - 1]?.rooms ?? []) join(room, opposite(down), above, floorOf(depth - 1));
    for (const below of levels[depth].rooms) join(room, down, below, floorOf(depth));
  });
  const underground = levels.flatMap(({ rooms }, depth) => [stairs[depth].room, ...rooms]);
  for (const room of underground) room.fittings.push(...room.gaps.filter(({ side }) => side.axis < 2).map(archIn));
  for (const { dress } of levels) dress();
  return { shell: tomb.shell, rooms: [tomb.room, ...underground], objects: [] };
}
