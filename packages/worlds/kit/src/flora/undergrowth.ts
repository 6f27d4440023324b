import { add, createRandom, times, type Vec3 } from '@portalspace/space';
import { between, noise, pick, polar, type Random, repeat } from '../maths.ts';
import { type Face, face, mapCorners, pointsOf, sheet } from '../mesh/faces.ts';
import type { Model, Prop } from '../mesh/prop.ts';
import { ball, beam, drum, lathe, profile } from '../mesh/solids.ts';
import { paintRock } from '../paint/rock.ts';
import { type Finish, tiled } from '../paint/materials.ts';
import { type ColorName, flat } from '../paint/swatches.ts';
import { blossom } from '../props/parts.ts';

const SMALL_UNTIL_METERS = 75;
const ROCK = tiled(paintRock, 5);

/** Lit like the ground that it grows from. */
export function blade(finish: Finish, random: Random, [x, y]: Vec3, height: number, halfWidth = 0.035): Face[] {
  const [east, north] = polar(360 * random(), halfWidth);
  const tip = add([x, y, height], polar(360 * random(), 0.3 * height));
  const faces = sheet(finish, [[x - east, y - north, -0.15], [x + east, y + north, -0.15], tip]);
  return mapCorners(faces, (corner) => ({ ...corner, normal: [0, 0, 1] }));
}

export function patch(seed: number, count: number, radius: number, plant: (random: Random, at: Vec3) => Face[]): Model {
  const random = createRandom(seed);
  const faces = repeat(count, () => plant(random, polar(360 * random(), radius * Math.sqrt(random()))));
  return { faces: faces.flat(), untilMeters: SMALL_UNTIL_METERS };
}

const flowerPatch = (colors: ColorName[]): Model =>
  patch(colors.length, 16, 1.4, (random, [x, y]) => {
    const height = between(random, 0.28, 0.55);
    return [
      ...lathe(flat.green, [x, y, 0], profile(0.018, -0.2, 0, height), 3),
      ...blade(flat.green, random, [x, y, 0], 0.3),
      ...blossom(pick(random, colors), [x, y, height]),
    ];
  });

export const daisies: Prop = () => flowerPatch(['white', 'gold']);
export const poppies: Prop = () => flowerPatch(['red', 'red', 'orange']);
export const bluebells: Prop = () => flowerPatch(['sky', 'violet', 'blue', 'violet']);
export const tussock: Prop = () =>
  patch(1, 36, 0.9, (random, at) => blade(flat.green, random, at, between(random, 0.3, 0.6)));
export const reeds: Prop = () =>
  patch(2, 30, 1.1, (random, at) =>
    blade(pick(random, [flat.moss, flat.straw]), random, at, between(random, 0.6, 1.3)),
  );

export const toadstools: Prop = () =>
  patch(3, 4, 0.5, (random, at) => {
    const size = between(random, 0.12, 0.24);
    return [
      ...lathe(flat.linen, at, profile(0.4 * size, -0.2, 0.25 * size, 1.3 * size), 5),
      ...lathe(flat.red, at, profile(0, 1.2 * size, size, 1.1 * size, 0.7 * size, 1.6 * size, 0, 1.8 * size), 7),
    ];
  });

export const haystack: Prop = () => ({
  faces: [
    ...lathe(flat.straw, [0, 0, 0], profile(1.2, -0.5, 1.35, 0.8, 1, 1.7, 0.4, 2.3, 0, 2.5), 9),
    ...drum(flat.oak, [0, 0, 2.3], 0.05, 0.7, 4),
  ],
  column: { radius: 1.2, height: 2.3 },
  untilMeters: 300,
});

export const stump: Prop = () => ({
  faces: [
    ...lathe(flat.walnut, [0, 0, 0], profile(0.7, -0.4, 0.45, 0.15, 0.4, 0.5), 7),
    ...lathe(flat.pine, [0, 0, 0], profile(0.4, 0.5, 0, 0.5), 7),
    ...beam(flat.walnut, [0.2, 0, 0.15], [0.9, 0.3, -0.15], 0.18),
  ],
  column: { radius: 0.45, height: 0.5 },
  untilMeters: SMALL_UNTIL_METERS,
});

/** A dented ball, in flat triangles. */
export function stone(seed: number, center: Vec3, radii: Vec3, sides: number, finish = ROCK): Face[] {
  return ball(finish, [0, 0, 0], radii, sides).flatMap((round) => {
    const [first, ...rest] = pointsOf(round).map((point) => {
      const dent = noise(seed, (2 * point[0] + point[2]) / radii[0], (2 * point[1] - point[2]) / radii[1]);
      return add(center, times(point, 0.75 + 0.45 * dent));
    });
    return rest.slice(1).map((point, i) => face(finish, [first, rest[i], point]));
  });
}

export const boulder: Prop = () => ({
  faces: [...stone(1, [0, 0, 0.4], [1.4, 1.25, 1.15], 7), ...stone(2, [1.2, 0.6, 0], [0.5, 0.6, 0.45], 5)],
  column: { radius: 1.1, height: 1.45 },
  untilMeters: 400,
});

export const crag: Prop = () => ({
  faces: [...stone(3, [0, 0, 0.9], [1.7, 1.5, 3.2], 6), ...stone(4, [0.8, -0.5, 0], [1.2, 1.2, 1.9], 5)],
  column: { radius: 1.5, height: 3.6 },
  untilMeters: 600,
});

export const pebbles: Prop = () =>
  patch(5, 4, 0.9, (random, at) => stone(5, at, [between(random, 0.2, 0.45), between(random, 0.2, 0.4), 0.2], 4));
