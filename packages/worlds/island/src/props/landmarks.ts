import type { Vec3 } from '@portalspace/space';
import { stone } from '@portalspace/kit/flora/undergrowth';
import { polar, repeat, rotationAbout, steps, Y_AXIS } from '@portalspace/kit/maths';
import { type Face, moved, sheet, turned } from '@portalspace/kit/mesh/faces';
import type { Prop } from '@portalspace/kit/mesh/prop';
import { beam, block, faceted, lathe, profile, rectangle } from '@portalspace/kit/mesh/solids';
import { DARK_BOARDS, FIELDSTONE, FLOORBOARDS, PLASTER, ROOFING } from '@portalspace/kit/paint/finishes';
import { flat, glowing } from '@portalspace/kit/paint/swatches';
import { bothSides, lantern, ORIGIN } from '@portalspace/kit/props/parts';

export const cairn: Prop = () => ({
  faces: [
    ...repeat(4, (i) => stone(i, [0, 0, 0.1 + 0.5 * i], [1.1 - 0.24 * i, 1 - 0.2 * i, 0.5], 6)).flat(),
    ...beam(flat.walnut, ORIGIN, [0, 0, 4.6], 0.09),
    ...sheet(flat.red, [
      [0, 0, 4.5],
      [0, 0, 3.6],
      [1.7, 0.3, 4],
    ]),
  ],
  column: { radius: 0.9, height: 2 },
});

/** A ring that can be walked into, with a crystal floating over its middle. */
export const standingStones: Prop = () => {
  const stones = repeat(7, (i) => polar((360 * (i + 0.5)) / 7, 4.2, 0.6));
  return {
    faces: [
      ...stones.flatMap((at, i) => stone(i, at, [0.65, 0.65, 2.2 + 0.3 * (i % 3)], 6)),
      ...faceted(glowing.crystal, [0, 0, 2.8], profile(0, 0, 0.3, 0.5, 0, 1.2), 5),
    ],
    solid: stones.flatMap(([x, y]) => faceted(flat.stone, [x, y, -1], profile(0.55, 0, 0.45, 3.6, 0, 3.8), 6)),
    light: { at: [0, 0, 3.2], color: 0x58b8e0, intensity: 45, falloff: 10 },
  };
};

export const lighthouse: Prop = () => ({
  faces: [
    ...faceted(FIELDSTONE, ORIGIN, profile(3.6, -2, 3.3, 2, 0, 2.1), 10),
    ...repeat(5, (i) =>
      lathe(flat[i % 2 ? 'red' : 'white'], ORIGIN, profile(2.8 - 0.2 * i, 2 + 3 * i, 2.6 - 0.2 * i, 5 + 3 * i), 14),
    ).flat(),
    ...lathe(flat.iron, ORIGIN, profile(1.8, 16.4, 2.6, 17, 2.6, 17.7, 2.5, 17.2, 0, 17.2), 14),
    ...faceted(glowing.flame, ORIGIN, profile(1.3, 17.2, 1.3, 19.6), 8),
    ...repeat(8, (i) => block(flat.iron, polar(45 * i + 22.5, 1.3, 17.2), [0.14, 0.14, 2.4])).flat(),
    ...faceted(flat.red, ORIGIN, profile(0, 19.6, 1.9, 19.6, 0, 21.6), 8),
  ],
  column: { radius: 3.3, height: 21 },
});

/** It reaches north from the origin. Its piles end below the deepest bed that it can stand on. */
export const jetty: Prop = () => {
  const trestle = (y: number): Face[] => [
    ...block(flat.walnut, [0, y, -0.05], [2.7, 0.16, 0.2]),
    ...bothSides((side) => [
      ...lathe(flat.walnut, [1.25 * side, y, 0], profile(0.16, -5, 0.14, 1, 0, 1.04), 6),
      ...lathe(flat.straw, [1.25 * side, y, 0], profile(0.14, 0.6, 0.18, 0.64, 0.18, 0.78, 0.14, 0.82), 6),
      ...beam(flat.walnut, [1.25 * side, y, -0.1], [-1.25 * side, y, -2.2], 0.1),
    ]),
  ];
  return {
    faces: [
      ...block(FLOORBOARDS, [0, 10, 0.23], [2.5, 20, 0.12]),
      ...bothSides((side) => block(flat.walnut, [1.1 * side, 10, 0], [0.16, 19.9, 0.23])),
      ...block(FIELDSTONE, [0, 0.8, -1], [2.4, 1.5, 1.23]),
      ...repeat(5, (i) => trestle(4 + 3.9 * i)).flat(),
      ...beam(flat.walnut, [1.25, 19.6, 1], [1.25, 19.6, 2.5], 0.12),
      ...lantern([1.25, 19.6, 2.5]),
    ],
    solid: block(FLOORBOARDS, [0, 10, -1], [2.5, 20, 1.35]),
  };
};

function sail(): Face[] {
  const rungs = steps(1.6, 7.4, 0.85).flatMap((z) => beam(flat.oak, [-0.3, 0, z], [1.6, 0, z], 0.07));
  const cloth = sheet(
    flat.linen,
    rectangle(0.1, 1.6, 1.55, 7.4, 0).map(([x, z]): Vec3 => [x, -0.05, z]),
  );
  return [...beam(flat.walnut, ORIGIN, [0, 0, 7.6], 0.2), ...rungs, ...cloth];
}

export const windmill: Prop = () => ({
  faces: [
    ...faceted(FIELDSTONE, ORIGIN, profile(4, -1, 3.7, 3), 8),
    ...faceted(flat.walnut, ORIGIN, profile(3.7, 3, 3.95, 3, 3.95, 3.25, 3.6, 3.25), 8),
    ...faceted(PLASTER.cream, ORIGIN, profile(3.6, 3.25, 2.5, 10.5), 8),
    ...faceted(ROOFING.thatch, ORIGIN, profile(0, 10.5, 3.2, 10.2, 2.6, 12.2, 1.3, 13.6, 0, 14.4), 8),
    ...block(DARK_BOARDS, [0, 3.5, 0], [1.5, 0.3, 2.3]),
    ...repeat(4, (i) =>
      moved(
        [
          ...block(flat.walnut, [0, 2.9, 5.9], [0.9, 0.25, 1.2]),
          ...block(glowing.flame, [0, 2.94, 6.05], [0.6, 0.25, 0.9]),
        ],
        ORIGIN,
        90 * i,
      ),
    ).flat(),
    ...beam(flat.walnut, [0, 2, 11], [0, 4.3, 11], 0.45),
  ],
  solid: faceted(flat.stone, ORIGIN, profile(3.9, -1, 3.9, 3.25, 2.6, 11, 0, 14), 8),
  moving: {
    faces: repeat(4, (i) => turned(sail(), rotationAbout(Y_AXIS, 90 * i))).flat(),
    frames: repeat(360, (degrees) => ({ origin: [0, 4.1, 11], rotation: rotationAbout(Y_AXIS, degrees) })),
  },
});
