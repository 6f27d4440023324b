import type { Vec3 } from '@portalspace/space';
import { stone } from '@portalspace/kit/flora/undergrowth';
import { hash, polar, repeat } from '@portalspace/kit/maths';
import { combine, drawn, type Face, moved, sheet, solid } from '@portalspace/kit/mesh/faces';
import type { Model, Prop } from '@portalspace/kit/mesh/prop';
import { boxOf, panel, UP } from '@portalspace/kit/mesh/panels';
import { ball, beam, block, faceted, lathe, prism, profile } from '@portalspace/kit/mesh/solids';
import { ASHLAR, MOSSY_STONE } from '@portalspace/kit/paint/finishes';
import { flat, glowing } from '@portalspace/kit/paint/swatches';
import { bothSides, boxed, candle, jar, ORIGIN } from '@portalspace/kit/props/parts';

const COURSE_METERS = 3.2 / 7;

/** Masonry whose top has fallen away unevenly. Heights are in courses, a metre apart. */
const masonry = (heights: number[]): Face[] =>
  heights.flatMap((height, i) =>
    block(MOSSY_STONE, [i + 0.5 - heights.length / 2, 0, 0], [1, 1.1, height * COURSE_METERS]).slice(1),
  );

export const tallWall: Prop = () => solid(masonry([5, 9, 12, 13, 13, 11, 10, 6]));
export const lowWall: Prop = () => solid(masonry([2, 4, 5, 5, 3, 4, 2, 1]));

export const archway: Prop = () => {
  const ring = repeat(8, (i) => {
    const outline = [
      [i, 2.5],
      [i + 1, 2.5],
      [i + 1, 3.6],
      [i, 3.6],
    ].map(([step, radius]): Vec3 => {
      const [x, z] = polar(22.5 * step - 90, radius);
      return [x, 0.65, 4 + z];
    });
    return prism(MOSSY_STONE, outline, [0, -1.3, 0]);
  });
  return combine([
    solid(bothSides((side) => block(MOSSY_STONE, [3.2 * side, 0, 0], [1.5, 1.5, 4]))),
    drawn(ring.flat()),
  ]);
};

export const brokenTower: Prop = () => {
  const heights = [30, 33, 33, 28, 24, 17, 12, 9, 14, 20, 25, 27];
  const stave = (height: number, i: number): Face[] => {
    const outline = [polar(30 * i, 3.2), polar(30 * i + 30, 3.2), polar(30 * i + 30, 4.3), polar(30 * i, 4.3)];
    const slit =
      height > 22 ? moved(block(flat.black, [0, 4.15, 6 + 2 * (i % 2)], [0.35, 0.1, 1.4]), ORIGIN, 30 * i + 15) : [];
    return [...prism(MOSSY_STONE, outline, [0, 0, height * COURSE_METERS]), ...slit];
  };
  return { faces: heights.flatMap(stave), column: { radius: 4.25, height: 14 } };
};

const columnOf = (height: number, top: Face[]): Model => ({
  faces: [
    ...block(flat.stone, ORIGIN, [1.2, 1.2, 0.35]),
    ...faceted(ASHLAR, ORIGIN, profile(0.5, 0.35, 0.43, height, 0, height + 0.1), 8),
    ...top,
  ],
  column: { radius: 0.55, height },
});
export const column: Prop = () => columnOf(4.6, block(flat.stone, [0, 0, 4.6], [1.15, 1.15, 0.35]));
export const brokenColumn: Prop = () => columnOf(1.9, beam(ASHLAR, [0.9, 0.5, 0.2], [2.4, 1.1, 0.15], 0.6));

export const rubble: Prop = () => ({
  faces: repeat(6, (i) => stone(i, polar(137 * i, 0.16 * i, 0.08), [0.42 - 0.04 * i, 0.34, 0.28 - 0.02 * i], 4)).flat(),
  untilMeters: 120,
});

export const gravestone: Prop = () =>
  boxed(
    [0.8, 0.25, 1],
    block(flat.stone, ORIGIN, [0.75, 0.2, 0.85]),
    ball(flat.stone, [0, 0, 0.85], [0.38, 0.11, 0.3]),
  );

export const sarcophagus: Prop = () =>
  boxed(
    [1.2, 2.4, 1],
    block(ASHLAR, ORIGIN, [1.05, 2.25, 0.8]),
    block(flat.stone, [0, 0, 0.8], [1.2, 2.4, 0.16]),
    ball(flat.bone, [0, 0.2, 1], [0.28, 0.75, 0.14]),
    ball(flat.bone, [0, -0.72, 1.08], 0.17),
    beam(flat.steel, [0, -0.3, 1.16], [0, 0.8, 1.1], 0.07, 0.03),
  );

export const urns: Prop = () => boxed([1.3, 0.7, 0.9], jar('clay', [-0.3, 0, 0], 1), jar('tan', [0.42, 0.05, 0], 0.65));

export const bones: Prop = () => ({
  faces: [
    ...ball(flat.bone, [0, 0, 0.13], [0.13, 0.15, 0.13]),
    ...bothSides((side) => ball(flat.black, [0.055 * side, 0.12, 0.15], 0.035, 4)),
    ...repeat(5, (i) => beam(flat.bone, polar(70 * i, 0.25, 0.03), polar(70 * i + 50, 0.6, 0.03), 0.05)).flat(),
  ],
});

export const banner: Prop = () => ({
  faces: [
    ...sheet(flat.wine, [
      [-0.55, 0.04, 3.6],
      [0.55, 0.04, 3.6],
      [0.55, 0.04, 1.6],
      [0, 0.04, 1.2],
      [-0.55, 0.04, 1.6],
    ]),
    ...ball(flat.gold, [0, 0.05, 2.6], [0.26, 0.03, 0.36], 4),
    ...beam(flat.gold, [-0.7, 0.04, 3.6], [0.7, 0.04, 3.6], 0.07),
  ],
});

export const altar: Prop = () =>
  boxed(
    [2.2, 1, 1.05],
    block(ASHLAR, ORIGIN, [2, 0.85, 0.9]),
    block(flat.stone, [0, 0, 0.9], [2.2, 1, 0.14]),
    block(flat.wine, [0, 0, 0.45], [0.7, 1.03, 0.6]),
    jar('gold', [0, 0, 1.05], 0.35),
    bothSides((side) => [...candle([0.65 * side, 0, 1.04]), ...candle([0.85 * side, -0.2, 1.04])]),
  );

export const throne: Prop = () =>
  boxed(
    [2, 1.6, 3],
    block(flat.iron, ORIGIN, [2, 1.6, 0.6]),
    block(flat.wine, [0, 0.1, 0.6], [1.3, 1.2, 0.18]),
    bothSides((side) => block(flat.iron, [0.82 * side, 0, 0.6], [0.36, 1.5, 0.6])),
    repeat(5, (i) =>
      faceted(
        flat[i % 2 ? 'gold' : 'iron'],
        [0.4 * i - 0.8, -0.6, 0.6],
        profile(0.28, 0, 0.28, 2.4 - 0.4 * Math.abs(i - 2), 0, 3 - 0.4 * Math.abs(i - 2)),
        4,
      ),
    ).flat(),
  );

export const hoard: Prop = () => ({
  faces: [
    ...lathe(flat.gold, ORIGIN, profile(1, 0, 0.55, 0.2, 0.2, 0.48, 0, 0.52), 9),
    ...repeat(8, (i) =>
      ball(
        glowing[i % 2 ? 'red' : 'crystal'],
        polar(100 * i, 0.3 + 0.08 * i, 0.42 - 0.05 * i),
        0.05 + 0.04 * hash(0, i, 1),
        4,
      ),
    ).flat(),
  ],
});

export const carpet: Prop = () => ({
  faces: [
    ...panel(flat.gold, boxOf([-1.3, -7, 0.01], [1.3, 7, 0.01]), UP, [], 1.5),
    ...panel(flat.wine, boxOf([-1.15, -7, 0.02], [1.15, 7, 0.02]), UP, [], 1.5),
  ],
});
