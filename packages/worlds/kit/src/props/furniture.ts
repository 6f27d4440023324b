import { hash, polar, repeat } from '../maths.ts';
import { type Face, moved, stretched } from '../mesh/faces.ts';
import type { Model, Prop } from '../mesh/prop.ts';
import { ball, beam, block, drum, faceted, lathe, profile } from '../mesh/solids.ts';
import { DARK_BOARDS, FIELDSTONE, FLOORBOARDS } from '../paint/finishes.ts';
import { type ColorName, flat } from '../paint/swatches.ts';
import { bothSides, boxed, BRIGHT, candle, cask, fire, fourCorners, jar, ORIGIN, trestle } from './parts.ts';

export const diningTable: Prop = () =>
  boxed(
    [1.9, 1.7, 0.8],
    trestle(FLOORBOARDS, ORIGIN, [1.9, 0.9, 0.8]),
    bothSides((side) => trestle(flat.oak, [0, 0.72 * side, 0], [1.7, 0.32, 0.46])),
    bothSides((side) => [
      ...drum(flat.linen, [0.5 * side, 0.2 * side, 0.8], 0.16, 0.025),
      ...jar('steel', [0.55 * side, -0.15 * side, 0.8], 0.17),
    ]),
    ball(flat.tan, [0.5, 0.2, 0.86], [0.12, 0.07, 0.06]),
    candle([0, 0, 0.8]),
  );

export const roundTable: Prop = () => ({
  faces: [
    ...lathe(flat.pine, ORIGIN, profile(0.32, 0, 0.08, 0.12, 0.08, 0.72, 0.55, 0.72, 0.55, 0.8, 0, 0.8), 10),
    ...repeat(3, (i) =>
      lathe(flat.oak, polar(120 * i + 30, 0.72), profile(0.16, 0, 0.09, 0.38, 0.2, 0.38, 0.2, 0.46, 0, 0.46), 6),
    ).flat(),
    ...jar('clay', [0.2, 0.1, 0.8], 0.26),
    ...candle([-0.15, -0.1, 0.8]),
  ],
  column: { radius: 0.7, height: 0.8 },
});

const bedOf = (blanket: ColorName): Model =>
  boxed(
    [1.3, 2.2, 0.55],
    block(flat.oak, [0, 0, 0.15], [1.25, 2.1, 0.2]),
    block(flat.linen, [0, 0, 0.35], [1.15, 2.05, 0.16]),
    block(flat[blanket], [0, 0.3, 0.28], [1.29, 1.45, 0.28]),
    block(flat.white, [0, -0.38, 0.3], [1.31, 0.22, 0.28]),
    ball(flat.white, [0, -0.76, 0.56], [0.4, 0.22, 0.1]),
    bothSides((end) => block(flat.oak, [0, 1.06 * end, 0.2], [1.2, 0.07, 0.65 - 0.18 * end])),
    fourCorners((east, north) => block(flat.walnut, [0.62 * east, 1.05 * north, 0], [0.11, 0.11, 0.95 - 0.17 * north])),
  );
export const redBed: Prop = () => bedOf('red');
export const blueBed: Prop = () => bedOf('blue');

function shelvesOf(stock: (x: number, z: number, index: number) => Face[], perShelf: number): Model {
  const shelf = (level: number): Face[] => [
    ...block(flat.oak, [0, 0, 0.1 + 0.5 * level], [1.5, 0.42, 0.05]),
    ...repeat(level < 4 ? perShelf : 0, (i) =>
      stock((1.3 * (i + 0.5)) / perShelf - 0.65, 0.15 + 0.5 * level, i + 3 * level),
    ).flat(),
  ];
  const sides = bothSides((side) => block(flat.walnut, [0.76 * side, 0, 0], [0.07, 0.45, 2.2]));
  return boxed([1.6, 0.45, 2.2], repeat(5, shelf).flat(), sides, block(DARK_BOARDS, [0, -0.2, 0], [1.5, 0.04, 2.15]));
}
const tint = (index: number): ColorName => BRIGHT[index % BRIGHT.length];
export const bookcase: Prop = () =>
  shelvesOf((x, z, i) => block(flat[tint(i)], [x, 0.02, z], [0.14, 0.26, 0.26 + 0.14 * hash(1, i, 0)]).slice(2), 8);
export const jarShelves: Prop = () =>
  shelvesOf((x, z, i) => jar(tint(i), [x, 0.04, z], 0.22 + 0.14 * hash(2, i, 0)), 3);
export const breadShelves: Prop = () =>
  shelvesOf((x, z) => ball(flat.tan, [x, 0.03, z + 0.08], [0.17, 0.13, 0.1], 5), 3);

export const wardrobe: Prop = () =>
  boxed(
    [1.3, 0.6, 2.1],
    block(DARK_BOARDS, ORIGIN, [1.25, 0.55, 2]),
    block(flat.walnut, [0, 0, 2], [1.38, 0.64, 0.1]),
    bothSides((side) => [
      ...block(flat.teal, [0.3 * side, 0.28, 0.2], [0.5, 0.03, 1.65]),
      ...ball(flat.gold, [0.1 * side, 0.31, 1], 0.035, 4),
    ]),
  );

export const chest: Prop = () =>
  boxed(
    [1, 0.6, 0.58],
    block(DARK_BOARDS, ORIGIN, [1, 0.58, 0.42]),
    block(flat.oak, [0, 0, 0.42], [1.04, 0.62, 0.16]),
    bothSides((side) => block(flat.iron, [0.32 * side, 0, 0], [0.08, 0.64, 0.6])),
    block(flat.gold, [0, 0.31, 0.33], [0.12, 0.04, 0.16]),
  );

export const hearth: Prop = () => ({
  ...boxed(
    [2, 0.8, 3.25],
    bothSides((side) => block(FIELDSTONE, [0.78 * side, 0, 0], [0.44, 0.8, 1.2])),
    block(flat.black, [0, -0.3, 0], [1.2, 0.2, 1.2]),
    block(flat.walnut, [0, 0.04, 1.2], [2.15, 0.88, 0.16]),
    block(FIELDSTONE, [0, -0.08, 1.36], [1.6, 0.64, 1.89]),
    beam(flat.walnut, [-0.4, 0.2, 0.07], [0.4, 0.05, 0.07], 0.14),
    fire([0, 0.1, 0.1], 0.75),
    bothSides((side) => candle([0.9 * side, 0.3, 1.36])),
  ),
  light: { at: [0, 1, 0.7], color: 0xc06420, intensity: 5, falloff: 4 },
});

export const counter: Prop = () =>
  boxed(
    [2.8, 0.8, 1.05],
    block(DARK_BOARDS, ORIGIN, [2.6, 0.65, 0.97]),
    block(flat.pine, [0, 0, 0.97], [2.8, 0.8, 0.08]),
    repeat(4, (i) =>
      jar(i % 2 ? 'steel' : 'moss', [0.5 * i - 1, 0.1 - 0.2 * (i % 2), 1.05], 0.3 - 0.12 * (i % 2)),
    ).flat(),
    candle([1.1, 0, 1.05]),
  );

export const desk: Prop = () =>
  boxed(
    [1.5, 0.75, 0.8],
    trestle(DARK_BOARDS, ORIGIN, [1.5, 0.75, 0.8]),
    block(flat.wine, [0, 0.05, 0.8], [0.52, 0.36, 0.02]),
    bothSides((side) => block(flat.linen, [0.125 * side, 0.05, 0.82], [0.23, 0.32, 0.03])),
    candle([0.55, -0.15, 0.8]),
  );

export const pew: Prop = () =>
  boxed(
    [2, 0.5, 0.5],
    trestle(flat.oak, ORIGIN, [2, 0.5, 0.48]),
    block(flat.oak, [0, -0.22, 0.62], [2, 0.06, 0.32]),
    bothSides((side) => block(flat.walnut, [0.88 * side, -0.2, 0.48], [0.09, 0.08, 0.5])),
  );

export const anvil: Prop = () =>
  boxed(
    [0.9, 0.6, 0.9],
    drum(flat.walnut, ORIGIN, 0.36, 0.5),
    stretched(
      faceted(flat.iron, ORIGIN, profile(0.24, 0.5, 0.12, 0.66, 0.26, 0.78, 0.26, 0.9, 0, 0.9), 4),
      [1.8, 0.8, 1],
    ),
    beam(flat.steel, [0.3, 0, 0.85], [0.58, 0, 0.87], 0.1, 0.06),
  );

export const barrel: Prop = () => ({ faces: cask(ORIGIN), column: { radius: 0.45, height: 1.05 } });

const crate = (size: number): Face[] => [
  ...block(FLOORBOARDS, ORIGIN, [size, size, size]),
  ...fourCorners((east, north) =>
    block(flat.walnut, [(east * size) / 2.1, (north * size) / 2.1, 0], [0.1, 0.1, size + 0.02]),
  ),
];
export const crates: Prop = () =>
  boxed(
    [1.7, 0.9, 0.9],
    moved(crate(0.85), [-0.4, 0, 0]),
    moved(crate(0.65), [0.48, 0, 0], 12),
    moved(crate(0.5), [-0.35, 0, 0.85], 25),
  );

export const sacks: Prop = () =>
  boxed(
    [1.1, 0.6, 0.55],
    bothSides((side) =>
      lathe(
        flat.bone,
        [0.28 * side, 0, 0],
        profile(0.24, 0, 0.31, 0.25, 0.24, 0.52, 0.07, 0.64, 0.13, 0.74 + 0.03 * side, 0, 0.7),
        7,
      ),
    ),
  );

export const pottedPlant: Prop = () => ({
  faces: [
    ...jar('clay', ORIGIN, 0.55),
    ...repeat(5, (i) => ball(flat[i % 2 ? 'moss' : 'green'], polar(72 * i, 0.14, 0.68 + 0.05 * i), 0.17, 5)).flat(),
  ],
  column: { radius: 0.25, height: 0.55 },
});

/** A landscape, for a wall. */
export const painting: Prop = () => ({
  faces: [
    ...block(flat.gold, [0, 0, 1.5], [1.1, 0.05, 0.8]),
    ...block(flat.sky, [0, 0.01, 1.57], [0.96, 0.05, 0.66]),
    ...block(flat.green, [0, 0.03, 1.57], [0.96, 0.05, 0.2]),
    ...stretched(faceted(flat.white, [-0.15, 2, 1.77], profile(0.4, 0, 0, 0.36), 4), [1, 0.02, 1]),
  ],
});

function rugOf(...colors: ColorName[]): Model {
  const ring = (color: ColorName, i: number): Face[] =>
    lathe(
      flat[color],
      [0, 0, 0.015],
      profile(1.25 * (1 - i / colors.length), 0, 1.25 * (1 - (i + 1) / colors.length), 0),
      14,
    );
  return { faces: stretched(colors.flatMap(ring), [1.3, 1, 1]) };
}
export const redRug: Prop = () => rugOf('wine', 'straw', 'red', 'wine', 'red', 'straw');
export const blueRug: Prop = () => rugOf('navy', 'bone', 'teal', 'navy', 'blue', 'bone');
