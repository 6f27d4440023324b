import type { Vec3 } from '@portalspace/space';
import { steps } from '../maths.ts';
import { drawn, type Face, face, moved } from '../mesh/faces.ts';
import {
  boxOf,
  DOWN,
  EAST,
  edgeOf,
  extentOf,
  grown,
  headingOfWall,
  middleOf,
  opposite,
  panel,
  sideOf,
  sidesOf,
  SOUTH,
  spanning,
  UP,
  WALLS,
  WEST,
} from '../mesh/panels.ts';
import { DARK_BOARDS } from '../paint/finishes.ts';
import { type ColorName, flat } from '../paint/swatches.ts';
import { blueRug, redRug } from '../props/furniture.ts';
import { chandelier } from '../props/lamps.ts';
import { bothSides } from '../props/parts.ts';
import { type Gap, insideOf, type Room } from '../rooms/room.ts';

const WAINSCOT_METERS = 1;
/** A surround stands off its wall, so it overlaps its opening, or a sliver of wall would show between them. */
const LIP_METERS = 0.08;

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

function wainscot(room: Room): Face[] {
  const inside = insideOf(room);
  const dado = grown(spanning(inside, 2, inside.min[2], inside.min[2] + WAINSCOT_METERS), [-0.02, -0.02, 0]);
  return WALLS.flatMap((wall) => {
    const holes = room.gaps.filter(({ side }) => side === wall).map(({ outline }) => outline);
    return panel(DARK_BOARDS, sideOf(dado, wall), opposite(wall), holes, 2.5);
  });
}

/** A frame round a doorway, or a pelmet and a pair of curtains at a window. */
function surround(room: Room, { side, outline, isWindow }: Gap, curtains: ColorName): Face[] {
  const [half, height] = [extentOf(outline, 1 - side.axis) / 2, extentOf(outline, 2)];
  const strip = (color: ColorName, y: number, outlineXZ: number[][]): Face =>
    face(
      flat[color],
      outlineXZ.map(([x, z]): Vec3 => [x, y, z]),
    );
  const head = strip('leather', 0.06, [
    [half + 0.3, height - LIP_METERS],
    [-half - 0.3, height - LIP_METERS],
    [-half - 0.3, height + 0.2],
    [half + 0.3, height + 0.2],
  ]);
  const jambs = bothSides((sign) => {
    const edge = isWindow
      ? [
          [-LIP_METERS, -0.2],
          [0.3, -0.2],
          [0.28, height],
          [-0.22, height],
        ]
      : [
          [-LIP_METERS, 0],
          [0.18, 0],
          [0.18, height],
          [-LIP_METERS, height],
        ];
    const points = edge.map(([x, z]) => [sign * (half + x), z]);
    return [strip(isWindow ? curtains : 'leather', 0.05, sign > 0 ? points.toReversed() : points)];
  });
  const origin = [middleOf(outline, 0), middleOf(outline, 1), outline.min[2]].with(
    side.axis,
    edgeOf(insideOf(room), side),
  );
  return moved([head, ...jambs], origin as Vec3, headingOfWall(opposite(side)));
}

/** Timbers and a lamp; and for a room with curtains, which is to say any but a cellar, panelling and a rug. */
export function decorate(room: Room, curtains: ColorName | undefined): void {
  const inside = insideOf(room);
  const [x, y] = [middleOf(inside, 0), middleOf(inside, 1) + 0.5];
  room.fittings.push(drawn(timbers(room)));
  room.objects.push({ prop: chandelier, at: [x, y, inside.max[2]] });
  if (!curtains) return;
  const surrounds = room.gaps.filter(({ side }) => side.axis < 2).flatMap((gap) => surround(room, gap, curtains));
  room.fittings.push(drawn([...wainscot(room), ...surrounds]));
  room.objects.push({ prop: room.gaps.length % 2 ? redRug : blueRug, at: [x, y, inside.min[2]] });
}
