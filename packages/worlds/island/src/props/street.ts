import { lerp, type Vec3 } from '@portalspace/space';
import { hash, polar, repeat, rotationAbout, steps, Y_AXIS } from '@portalspace/kit/maths';
import { type Face, moved, sheet, turned } from '@portalspace/kit/mesh/faces';
import type { Model, Prop } from '@portalspace/kit/mesh/prop';
import { ball, beam, block, faceted, lathe, profile, rectangle } from '@portalspace/kit/mesh/solids';
import { DARK_BOARDS, FIELDSTONE, FLOORBOARDS, ROOFING } from '@portalspace/kit/paint/finishes';
import { type ColorName, flat } from '@portalspace/kit/paint/swatches';
import { CANDLELIGHT } from '@portalspace/kit/props/lamps';
import {
  blossom,
  bothSides,
  boxed,
  BRIGHT,
  cask,
  fourCorners,
  jar,
  lantern,
  ORIGIN,
} from '@portalspace/kit/props/parts';

export const well: Prop = () => ({
  faces: [
    ...faceted(FIELDSTONE, ORIGIN, profile(1.3, 0, 1.25, 0.85), 10),
    ...faceted(flat.stone, ORIGIN, profile(1.25, 0.85, 1.36, 0.85, 1.36, 1, 0.95, 1, 0.95, 0.6), 10),
    ...lathe(flat.blue, ORIGIN, profile(0.95, 0.65, 0, 0.65), 10),
    ...bothSides((side) => block(flat.walnut, [1.1 * side, 0, 1], [0.16, 0.16, 2.1])),
    ...bothSides((side) => beam(ROOFING.tile, [0, 1.25 * side, 2.5], [0, 0, 3.45], 3, 0.12)),
    ...beam(flat.oak, [-1.35, 0, 2.05], [1.35, 0, 2.05], 0.14),
    ...beam(flat.bone, [0, 0, 1.6], [0, 0, 2.05], 0.03),
    ...lathe(flat.oak, [0, 0, 1.3], profile(0, 0, 0.15, 0, 0.2, 0.3, 0, 0.25)),
  ],
  column: { radius: 1.35, height: 3.3 },
});

function stallOf(stripe: ColorName, goods: (at: Vec3, index: number) => Face[]): Model {
  const awning = repeat(7, (i) => {
    const cloth = flat[i % 2 ? 'linen' : stripe];
    const [west, east] = [0.5 * i - 1.75, 0.5 * i - 1.25];
    const slope = rectangle(west, -0.9, east, 1.3, 0).map(([x, y]): Vec3 => [x, y, 2.7 - 0.25 * y]);
    const fringe = [
      [west, 0],
      [east, 0],
      [east, -0.15],
      [west + 0.25, -0.28],
      [west, -0.15],
    ];
    return [
      ...sheet(cloth, slope),
      ...sheet(
        cloth,
        fringe.map(([x, z]): Vec3 => [x, 1.3, 2.375 + z]),
      ),
    ];
  });
  return boxed(
    [3.2, 1.5, 2.6],
    awning.flat(),
    fourCorners((east, north) => block(flat.oak, [1.55 * east, 0.7 * north, 0], [0.1, 0.1, 2.69 - 0.18 * north])),
    block(DARK_BOARDS, [0, 0.2, 0], [3, 1, 0.85]),
    repeat(3, (tray) => [
      ...block(flat.pine, [tray - 1, 0.25, 0.85], [0.88, 0.9, 0.1]),
      ...repeat(6, (i) => goods([tray - 1.26 + 0.26 * (i % 3), 0.08 + 0.34 * (i % 2), 0.95], tray)).flat(),
    ]).flat(),
  );
}
export const fruitStall: Prop = () =>
  stallOf('red', ([x, y, z], tray) =>
    ball(flat[(['red', 'green', 'orange'] as const)[tray]], [x, y, z + 0.1], 0.13, 4),
  );
export const potteryStall: Prop = () =>
  stallOf('blue', (at, tray) => jar((['clay', 'teal', 'bone'] as const)[tray], at, 0.3));
export const flowerStall: Prop = () =>
  stallOf('green', ([x, y, z], tray) => [
    ...lathe(flat.green, [x, y, z], profile(0.12, 0, 0, 0.3), 4),
    ...blossom(BRIGHT[2 * tray], [x, y, z + 0.3]),
  ]);

const wheel = (radius: number): Face[] => [
  ...lathe(
    flat.walnut,
    ORIGIN,
    profile(radius - 0.1, 0, radius, 0, radius, 0.08, radius - 0.1, 0.08, radius - 0.1, 0),
    10,
  ),
  ...repeat(3, (i) =>
    beam(flat.oak, polar(60 * i, radius - 0.05, 0.04), polar(60 * i, 0.05 - radius, 0.04), 0.06),
  ).flat(),
];

export const cart: Prop = () =>
  boxed(
    [1.8, 2.4, 1.2],
    block(FLOORBOARDS, [0, 0, 0.6], [1.4, 2.3, 0.5]),
    ball(flat.straw, [0, -0.3, 1.1], [0.72, 0.85, 0.5]),
    cask([0.1, 0.68, 0.6]),
    bothSides((side) => turned(wheel(0.6), rotationAbout(Y_AXIS, 90 * side), [0.74 * side, -0.2, 0.6])),
    bothSides((side) => beam(flat.oak, [0.55 * side, 1, 0.65], [0.45 * side, 2.4, 0.04], 0.08)),
  );

export const FENCE_METERS = 4;
export const fence: Prop = () => ({
  ...boxed(
    [FENCE_METERS, 0.16, 1],
    repeat(2, (i) => block(flat.oak, [2 * i - 1, 0, 0], [0.15, 0.15, 1.1 + 0.06 * i])).flat(),
    [0.42, 0.86].flatMap((z) => beam(flat.pine, [-FENCE_METERS / 2, 0, z], [FENCE_METERS / 2, 0, z], 0.06, 0.13)),
  ),
  untilMeters: 200,
});

export const vegetableBed: Prop = () => ({
  faces: [
    ...block(flat.walnut, ORIGIN, [3.4, 2.2, 0.1]),
    ...repeat(12, (i) =>
      ball(
        flat[i < 4 ? 'orange' : i < 8 ? 'green' : 'moss'],
        [0.8 * (i % 4) - 1.2, 0.7 * Math.floor(i / 4) - 0.7, 0.22],
        [0.25, 0.25, 0.15 + 0.08 * hash(0, i, 0)],
        5,
      ),
    ).flat(),
  ],
  untilMeters: 120,
});

export const signpost: Prop = () => {
  const arm = (heading: number, i: number): Face[] => {
    const outline: Vec3[] = [
      [0, 0, 0],
      [0.85, 0, 0],
      [1.05, 0, 0.13],
      [0.85, 0, 0.26],
      [0, 0, 0.26],
    ];
    return moved(
      [...sheet(flat.pine, outline), ...block(flat.walnut, [0.48, 0, 0.1], [0.55, 0.02, 0.05])],
      [0, 0, 2.25 - 0.33 * i],
      heading,
    );
  };
  return {
    faces: [...block(flat.walnut, [0, 0, -0.3], [0.15, 0.15, 3]), ...[10, 170, 265].flatMap(arm)],
    column: { radius: 0.15, height: 2.7 },
  };
};

/** A string of pennants that sags between two points. */
function bunting(from: Vec3, to: Vec3): Face[] {
  const points = steps(0, 1, 1 / 22).map(
    (t) => from.map((value, axis) => lerp(value, to[axis], t) - (axis === 2 ? 4 * t * (1 - t) : 0)) as Vec3,
  );
  return points.slice(1).flatMap((end, i) => {
    const tip = end.map((value, axis) => (value + points[i][axis]) / 2 - (axis === 2 ? 0.5 : 0)) as Vec3;
    return sheet(flat[(['red', 'gold', 'sky', 'linen', 'green'] as const)[i % 5]], [points[i], end, tip]);
  });
}

/** Four poles on the corners of a square, with pennants strung between them. */
export const buntingSquare: Prop = () => ({
  faces: fourCorners((east, north) => [
    ...lathe(flat.linen, [9 * east, 9 * north, 0], profile(0.11, 0, 0.06, 6.2), 6),
    ...lantern([9 * east, 9 * north, 6.2]),
    ...bunting([9 * east, 9 * north, 6], [-9 * north, 9 * east, 6]),
  ]),
  solid: fourCorners((east, north) => block(flat.linen, [9 * east, 9 * north, 0], [0.2, 0.2, 6])),
  // One light stands for the four lanterns.
  light: { at: [0, 0, 7], color: CANDLELIGHT, intensity: 70, falloff: 16 },
  untilMeters: 250,
});

export const planter: Prop = () => ({
  faces: [
    ...faceted(FIELDSTONE, ORIGIN, profile(1.3, 0, 1.3, 0.45, 1.1, 0.45), 8),
    ...lathe(flat.moss, ORIGIN, profile(1.1, 0.42, 0.7, 0.62, 0, 0.7)),
    ...repeat(34, (i) =>
      blossom(
        (['red', 'white', 'rose', 'gold', 'violet'] as const)[i % 5],
        polar(137.5 * i, 0.18 * Math.sqrt(i + 1), 0.84 - 0.007 * i),
      ),
    ).flat(),
  ],
  column: { radius: 1.25, height: 0.65 },
  untilMeters: 150,
});
