import { steps } from '@portalspace/kit/maths';
import { drawn, type Face } from '@portalspace/kit/mesh/faces';
import { boxOf, DOWN, EAST, grown, middleOf, sidesOf, SOUTH, UP, WALLS, WEST } from '@portalspace/kit/mesh/panels';
import { type ColorName, flat } from '@portalspace/kit/paint/swatches';
import { blueRug, redRug } from '@portalspace/kit/props/furniture';
import { chandelier } from '@portalspace/kit/props/lamps';
import { surround, wainscot } from '@portalspace/kit/rooms/joinery';
import { insideOf, type Room } from '@portalspace/kit/rooms/room';

/** Joists, which stop short of a stairwell, and corner posts. */
function timbers(room: Room): Face[] {
  const inside = insideOf(room);
  const { min, max } = inside;
  const south = room.gaps.find(({ side }) => side === UP)?.outline.max[1] ?? min[1];
  const joists = steps(min[0] + 0.1, max[0] - 0.1, 2).flatMap((x) =>
    sidesOf(flat.leather, boxOf([x - 0.1, south, max[2] - 0.18], [x + 0.1, max[1], max[2]]), [WEST, EAST, SOUTH, DOWN]),
  );
  const post = (x: number, y: number): Face[] =>
    sidesOf(flat.leather, grown(boxOf([x, y, min[2]], [x, y, max[2]]), [0.15, 0.15, 0]), WALLS);
  return [...joists, ...[min[0], max[0]].flatMap((x) => [...post(x, min[1]), ...post(x, max[1])])];
}

/** Timbers and a lamp; and for a room with curtains, which is to say any but a cellar, panelling and a rug. */
export function decorate(room: Room, curtains: ColorName | undefined): void {
  const inside = insideOf(room);
  const [x, y] = [middleOf(inside, 0), middleOf(inside, 1) + 0.5];
  room.fittings.push(drawn(timbers(room)));
  room.objects.push({ prop: chandelier, at: [x, y, inside.max[2]] });
  if (!curtains) return;
  const surrounds = room.gaps.filter(({ side }) => side.axis < 2).flatMap((gap) => surround(room, gap, flat[curtains]));
  room.fittings.push(drawn([...wainscot(room), ...surrounds]));
  room.objects.push({ prop: room.gaps.length % 2 ? redRug : blueRug, at: [x, y, inside.min[2]] });
}
