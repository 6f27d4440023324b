import type { Vec3 } from '@portalspace/space';
import { outerWalls } from '../houses/house.ts';
import { combine, drawn, type Shape, solid } from '@portalspace/kit/mesh/faces';
import { boxOf, grown, NORTH, sidesOf, spanning } from '@portalspace/kit/mesh/panels';
import { ball, block, prism } from '@portalspace/kit/mesh/solids';
import { ASHLAR, FLAGSTONES, MOSSY_STONE } from '@portalspace/kit/paint/finishes';
import { flat, glowing } from '@portalspace/kit/paint/swatches';
import { wallTorch } from '@portalspace/kit/props/lamps';
import { bothSides } from '@portalspace/kit/props/parts';
import { createRoom, nameDoorway, nameRoom, outlineIn, type Room } from '@portalspace/kit/rooms/room';
import { railing } from '@portalspace/kit/rooms/stairs';
import { archIn, haunches } from './vaults.ts';

const VOLUME = boxOf([-3.75, -4.5, 0], [3.75, 6.5, 4.5]);
/** The hole in the tomb's floor. The stair starts down from its northern edge. */
export const STAIRWELL = boxOf([-1.75, -2.5, 0], [1.75, 3, 0]);

/** The one room above ground, with its door to the north. */
export function buildTomb(): { room: Room; shell: Shape } {
  const room = createRoom(VOLUME, { walls: MOSSY_STONE, floor: FLAGSTONES, ceiling: MOSSY_STONE, reveals: flat.stone });
  const door = { side: NORTH, outline: outlineIn(room, NORTH, 0, 2.5, [0, 3]) };
  room.gaps.push(door);
  nameRoom(room, 'tomb', 4.75);
  nameDoorway(room, 'tomb-door', door);
  const { min, max } = grown(STAIRWELL, [0.07, 0.07, 0]);
  const rail: Vec3[] = [[min[0], max[1], 0], min, [max[0], min[1], 0], max];
  room.fittings.push(haunches(room), archIn(door), ...rail.slice(1).map((end, i) => railing(rail[i], end)));
  room.objects.push(
    ...[-1, 1].map((side) => ({ prop: wallTorch, at: [3.5 * side, 1, 0] as Vec3, heading: -90 * side })),
  );

  const eaves = grown(spanning(VOLUME, 2, 4.5, 4.9), [0.4, 0.4, 0]);
  const pediment: Vec3[] = [
    [-4.15, 6.7, 4.9],
    [4.15, 6.7, 4.9],
    [0, 6.7, 7.2],
  ];
  const shell = combine([
    outerWalls(MOSSY_STONE, VOLUME, [room]),
    solid([...sidesOf(ASHLAR, eaves), ...prism(MOSSY_STONE, pediment, [0, -11.4, 0])]),
    solid(bothSides((side) => [1.7, 3.4].flatMap((x) => block(ASHLAR, [x * side, 6.66, 0], [0.7, 0.3, 4.5])))),
    drawn([
      ...block(ASHLAR, [0, 6.64, 3], [2.7, 0.26, 0.6]),
      ...ball(glowing.crystal, [0, 6.7, 5.75], [0.35, 0.12, 0.5], 4),
    ]),
  ]);
  return { room, shell };
}
