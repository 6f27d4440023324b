import { hash, polar, repeat } from '@portalspace/kit/maths';
import { drawn, type Face, moved, stretched, turned } from '@portalspace/kit/mesh/faces';
import { ball, beam, block, drum, faceted, lathe, profile } from '@portalspace/kit/mesh/solids';
import { flat } from '@portalspace/kit/paint/swatches';
import { bothSides, fire, ORIGIN, trestle } from '@portalspace/kit/props/parts';
import { joint, pitch, type Puppet, roll, ROOT, wave, yaw } from './puppet.ts';

// The goods and the workplaces of the town's trades. Each stands on the origin, and is used from ahead.

const still = (...faces: Face[][]): Puppet => ({ parts: [drawn(faces.flat())] });

function sack(): Puppet {
  const cloth = [
    ...lathe(flat.linen, ORIGIN, profile(0, 0, 0.22, 0, 0.24, 0.12, 0.23, 0.36, 0.17, 0.48, 0.04, 0.55)),
    ...lathe(flat.oak, ORIGIN, profile(0.06, 0.53, 0.055, 0.57), 6),
    ...bothSides((side) =>
      turned(ball(flat.linen, [0, 0, 0.07], [0.045, 0.05, 0.08], 4), roll(40 * side), [0, 0, 0.55]),
    ),
    ...bothSides((side) => ball(flat.gold, [0, 0.21 * side, 0.25], [0.05, 0.025, 0.12], 4)),
  ];
  return still(stretched(cloth, [0.95, 0.75, 1]));
}

const sheaf = (): Puppet =>
  still(
    lathe(flat.straw, ORIGIN, profile(0, 0, 0.19, 0, 0.1, 0.36, 0.19, 0.66, 0, 0.7)),
    lathe(flat.leather, ORIGIN, profile(0.12, 0.32, 0.12, 0.4)),
    repeat(7, (i) => ball(flat.gold, polar(60 * i, i < 6 ? 0.15 : 0, 0.74), [0.06, 0.06, 0.13], 4)).flat(),
  );

/** Its handle is 0.42 m up. */
const wicker = (): Face[] => [
  ...lathe(flat.pine, ORIGIN, profile(0, 0, 0.15, 0, 0.21, 0.17, 0.18, 0.17, 0, 0.12)),
  ...bothSides((side) => beam(flat.oak, [0, 0.195 * side, 0.16], [0, 0.03 * side, 0.42], 0.028)),
];

const basket = (): Puppet =>
  still(
    wicker(),
    [-1, 0, 1].flatMap((i) => [
      ...ball(flat.orange, [0.11 * i, 0, 0.24 - 0.04 * Math.abs(i)], [0.065, 0.15, 0.06]),
      ...bothSides((end) =>
        ball(flat.straw, [0.11 * i, 0.05 * end, 0.285 - 0.04 * Math.abs(i)], [0.04, 0.014, 0.014], 4),
      ),
    ]),
  );

function creel(): Puppet {
  const fish = [
    ...ball(flat.sky, ORIGIN, [0.055, 0.03, 0.15]),
    ...stretched(faceted(flat.blue, [0, 0, 0.11], profile(0, 0, 0.075, 0.12, 0, 0.09), 4), [1, 0.3, 1]),
  ];
  return still(
    wicker(),
    [-1, 0, 1].flatMap((i) => turned(fish, roll(35 * i), [0.09 * i, 0.05 * i, 0.22])),
  );
}

/** Its top is 0.45 m up. */
const bench = (): Puppet => still(trestle(flat.oak, ORIGIN, [1.9, 0.6, 0.45]));

const oven = (): Puppet => ({
  ...still(
    faceted(flat.stone, ORIGIN, profile(0.95, 0, 0.95, 0.7, 0, 0.7), 8),
    lathe(flat.clay, ORIGIN, profile(0.85, 0.7, 0.8, 1.1, 0.55, 1.45, 0, 1.6), 10),
    drum(flat.clay, [0, -0.3, 1.4], 0.14, 0.6, 6),
    bothSides((side) => block(flat.stone, [0.33 * side, 0.72, 0.7], [0.14, 0.36, 0.42])),
    block(flat.stone, [0, 0.68, 1.12], [0.8, 0.44, 0.12]),
    block(flat.black, [0, 0.72, 0.7], [0.54, 0.24, 0.42]),
    fire([0, 0.86, 0.71], 0.3),
    beam(flat.pine, [1.05, 0.5, 0], [0.8, 0.25, 1.5], 0.04),
    ball(flat.pine, [0.78, 0.23, 1.62], [0.13, 0.03, 0.18]),
  ),
  column: { radius: 0.95, height: 1.6 },
});

/** The upper stone turns while it plays the motion of one who toils. */
const millstone = (): Puppet => ({
  parts: [
    drawn([
      ...faceted(flat.walnut, ORIGIN, profile(0.5, 0, 0.5, 0.45, 0, 0.45), 8),
      ...drum(flat.stone, [0, 0, 0.45], 0.62, 0.16, 12),
      ...ball(flat.white, [0.3, 0.55, 0], [0.22, 0.2, 0.1]),
    ]),
    drawn([
      ...drum(flat.steel, [0, 0, 0.62], 0.52, 0.16, 12),
      ...ball(flat.straw, [0, 0, 0.78], [0.14, 0.14, 0.06]),
      ...drum(flat.pine, [0.38, 0, 0.78], 0.03, 0.28, 5),
    ]),
  ],
  repertoire: {
    idle: { frames: 1, fps: 1, poseAt: () => [ROOT, ROOT] },
    toil: { frames: 10, fps: 9, poseAt: (phase) => [ROOT, joint(ROOT, ORIGIN, yaw(360 * phase))] },
  },
  column: { radius: 0.62, height: 0.8 },
});

/** Five metres by three. */
function wheat(): Puppet {
  const tuft = (i: number): Face[] => {
    const [x, y] = [0.42 * (i % 12) - 2.3 + 0.2 * hash(1, i, 0), 0.46 * Math.floor(i / 12) - 1.4 + 0.2 * hash(2, i, 0)];
    const top = 0.7 + 0.25 * hash(3, i, 0);
    return [
      ...lathe(flat.straw, [x, y, 0], profile(0.03, 0, 0.1, top), 4),
      ...lathe(flat.gold, [x, y, top], profile(0.1, 0, 0.13, 0.1, 0, 0.34), 4),
    ];
  };
  return {
    parts: [drawn(block(flat.leather, [0, 0.08, -0.1], [5.3, 3.4, 0.14])), drawn(repeat(84, tuft).flat())],
    repertoire: {
      idle: { frames: 8, fps: 2, poseAt: (phase) => [ROOT, joint(ROOT, ORIGIN, pitch(1.2 * wave(phase)))] },
    },
  };
}

function pond(): Puppet {
  const reed = (i: number): Face[] => {
    const [x, y] = polar(150 + 9 * i, 2 - 0.3 * hash(4, i, 0));
    const top = 0.9 + 0.4 * hash(5, i, 0);
    return [...drum(flat.moss, [x, y, 0.2], 0.018, top, 3), ...drum(flat.walnut, [x, y, top], 0.04, 0.22, 4)];
  };
  const stone = (i: number): Face[] =>
    moved(
      ball(flat[i % 3 ? 'stone' : 'steel'], [0, 2.4, 0.12], [0.46, 0.28, 0.24 + 0.1 * hash(6, i, 0)], 5),
      ORIGIN,
      20 * i,
    );
  return {
    ...still(
      lathe(flat.blue, ORIGIN, profile(2.4, 0, 2.4, 0.2, 0, 0.2), 18),
      repeat(18, stone).flat(),
      repeat(8, reed).flat(),
      repeat(4, (i) => drum(flat.green, polar(100 * i + 40, 0.7 + 0.3 * i, 0.2), 0.2, 0.015, 7)).flat(),
      ball(flat.rose, polar(140, 1, 0.25), [0.08, 0.08, 0.06], 4),
    ),
    column: { radius: 2.6, height: 1 },
  };
}

export const TRADES = {
  sack,
  sheaf,
  'bread-basket': basket,
  creel,
  trestle: bench,
  oven,
  millstone,
  wheat,
  pond,
};
