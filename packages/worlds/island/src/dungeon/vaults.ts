import type { Vec3 } from '@portalspace/space';
import { steps } from '@portalspace/kit/maths';
import { drawn, type Face, face, moved, type Shape, solid } from '@portalspace/kit/mesh/faces';
import { edgeOf, extentOf, headingOfWall, middleOf, WALLS } from '@portalspace/kit/mesh/panels';
import { block, faceted, prism, profile } from '@portalspace/kit/mesh/solids';
import { flat } from '@portalspace/kit/paint/swatches';
import { bothSides, fourCorners } from '@portalspace/kit/props/parts';
import { type Gap, insideOf, type Room, WALL_METERS } from '@portalspace/kit/rooms/room';

const HAUNCH_METERS = 0.7;
const PILLAR_INSET_METERS = 3.25;

/** Slopes between the walls and the ceiling, which make a box read as a vault. */
export function haunches(room: Room): Shape {
  const inside = insideOf(room);
  const top = inside.max[2];
  const faces = WALLS.flatMap((wall) => {
    const xs = steps(-extentOf(inside, 1 - wall.axis) / 2, extentOf(inside, 1 - wall.axis) / 2, 2);
    const strip = xs.slice(1).map((x, i) =>
      face(room.lining.ceiling, [
        [xs[i], 0, top - HAUNCH_METERS],
        [x, 0, top - HAUNCH_METERS],
        [x, -HAUNCH_METERS, top],
        [xs[i], -HAUNCH_METERS, top],
      ]),
    );
    const origin = [middleOf(inside, 0), middleOf(inside, 1), 0].with(wall.axis, edgeOf(inside, wall)) as Vec3;
    return moved(strip, origin, headingOfWall(wall));
  });
  return solid(faces);
}

/** Jambs, and corner stones that turn a square opening into an arch. */
export function archIn({ side, outline }: Gap): Shape {
  const [half, height] = [extentOf(outline, 1 - side.axis) / 2, extentOf(outline, 2)];
  const depth = WALL_METERS + 0.08;
  const shoulder = (sign: number): Face[] => {
    const corners: Vec3[] = [
      [sign * half, 0, height - 0.65],
      [sign * half, 0, height],
      [sign * (half - 0.75), 0, height],
    ];
    return prism(flat.stone, sign > 0 ? corners : corners.toReversed(), [0, -depth, 0]);
  };
  const faces = bothSides((sign) => [
    ...shoulder(sign),
    ...block(flat.stone, [sign * (half + 0.16), -depth + 0.05, 0], [0.32, 0.1, height]),
  ]);
  return drawn(moved(faces, [middleOf(outline, 0), middleOf(outline, 1), outline.min[2]], headingOfWall(side)));
}

/** Four pillars, if the room is large enough to walk round them. */
export function addPillars(room: Room): void {
  const inside = insideOf(room);
  const [x, y] = [0, 1].map((axis) => extentOf(inside, axis) / 2 - PILLAR_INSET_METERS);
  if (Math.min(x, y) < 2) return;
  const height = extentOf(inside, 2);
  const outline = profile(0.62, 0, 0.62, 0.4, 0.45, 0.55, 0.42, height / 2, 0.42, height - 0.9, 0.85, height);
  const footAt = (east: number, north: number): Vec3 => [
    middleOf(inside, 0) + east * x,
    middleOf(inside, 1) + north * y,
    inside.min[2],
  ];
  room.fittings.push({
    faces: fourCorners((east, north) => faceted(room.lining.walls, footAt(east, north), outline, 8)),
    solid: fourCorners((east, north) => faceted(flat.stone, footAt(east, north), profile(0.6, 0, 0.6, height), 6)),
  });
  for (const [east, north] of [
    [-1, -1],
    [-1, 1],
    [1, -1],
    [1, 1],
  ]) {
    const [footX, footY] = footAt(east, north);
    room.reserved.push({ min: [footX - 1, footY - 1, 0], max: [footX + 1, footY + 1, 0] });
  }
}
