import type { Vec3 } from '@portalspace/space';
import { type Face, face, moved } from '../mesh/faces.ts';
import {
  edgeOf,
  extentOf,
  grown,
  headingOfWall,
  middleOf,
  opposite,
  panel,
  sideOf,
  spanning,
  WALLS,
} from '../mesh/panels.ts';
import { DARK_BOARDS } from '../paint/finishes.ts';
import type { Finish } from '../paint/materials.ts';
import { flat } from '../paint/swatches.ts';
import { bothSides } from '../props/parts.ts';
import { type Gap, insideOf, type Room } from './room.ts';

const WAINSCOT_METERS = 1;
/** A surround stands off its wall, so it overlaps its opening, or a sliver of wall would show between them. */
const LIP_METERS = 0.08;

export function wainscot(room: Room): Face[] {
  const inside = insideOf(room);
  const dado = grown(spanning(inside, 2, inside.min[2], inside.min[2] + WAINSCOT_METERS), [-0.02, -0.02, 0]);
  return WALLS.flatMap((wall) => {
    const holes = room.gaps.filter(({ side }) => side === wall).map(({ outline }) => outline);
    return panel(DARK_BOARDS, sideOf(dado, wall), opposite(wall), holes, 2.5);
  });
}

/** A frame round a doorway, or a pelmet and a pair of curtains at a window. */
export function surround(room: Room, { side, outline, isWindow }: Gap, curtains: Finish): Face[] {
  const [half, height] = [extentOf(outline, 1 - side.axis) / 2, extentOf(outline, 2)];
  const strip = (finish: Finish, y: number, outlineXZ: number[][]): Face =>
    face(
      finish,
      outlineXZ.map(([x, z]): Vec3 => [x, y, z]),
    );
  const head = strip(flat.leather, 0.06, [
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
    return [strip(isWindow ? curtains : flat.leather, 0.05, sign > 0 ? points.toReversed() : points)];
  });
  const origin = [middleOf(outline, 0), middleOf(outline, 1), outline.min[2]].with(
    side.axis,
    edgeOf(insideOf(room), side),
  );
  return moved([head, ...jambs], origin as Vec3, headingOfWall(opposite(side)));
}
