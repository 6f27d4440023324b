// The plants that the island lacks.
import { broadleaf, LEAF, shrub } from '@portalspace/kit/flora/trees';
import { blade, patch } from '@portalspace/kit/flora/undergrowth';
import { between, pick, polar, repeat, Z_AXIS } from '@portalspace/kit/maths';
import { type Face, mapCorners, moved, sheet, stretched } from '@portalspace/kit/mesh/faces';
import type { Model, Prop } from '@portalspace/kit/mesh/prop';
import { beam, faceted, lathe, profile } from '@portalspace/kit/mesh/solids';
import { plain } from '@portalspace/kit/paint/materials';
import { add, normalize, times, type Vec3 } from '@portalspace/space';

interface Frond {
  length: number;
  width: number;
  /** How steeply it starts, as rise over run, and by what share of its length its tip then hangs. */
  rise: number;
  droop: number;
  /** Pairs of leaflets. */
  pairs: number;
}

/** It arches northwards from the origin, and is lit as if it lay level. */
function frond(color: number, { length, width, rise, droop, pairs }: Frond): Face[] {
  const spine = (way: number): Vec3 => [0, length * way, length * way * (rise - (rise + droop) * way)];
  const leaflets = repeat(pairs, (i) => {
    const [from, to] = [spine(i / pairs), spine((i + 1) / pairs)];
    const spread = width * (1 - 0.75 * Math.abs((2 * (i + 0.5)) / pairs - 0.8));
    return [-1, 1].flatMap((side) =>
      sheet(plain(color), [from, to, add(to, [side * spread, 0.1 * width, -0.45 * spread])]),
    );
  });
  return mapCorners(leaflets.flat(), (corner) => ({
    ...corner,
    normal: normalize(add(times(corner.normal, 0.35), Z_AXIS)),
  }));
}

const PALM_GREENS = [0x4f9438, 0x63a640, 0x3f8238];

export const palm: Prop = () => {
  const ringAt = (way: number): Vec3 => [1.3 * way * way, 0, -1 + 9.4 * way];
  const top = ringAt(1);
  const trunk = (rings: number, sides: number): Face[] =>
    repeat(rings, (i) => {
      const [from, to] = [ringAt(i / rings), ringAt((i + 1) / rings)];
      const [radius, height] = [0.3 - (0.13 * i) / rings, to[2] - from[2]];
      const upright = lathe(plain(i % 2 ? 0x94764e : 0x856843), from, profile(0.9 * radius, 0, radius, height), sides);
      return mapCorners(upright, ({ position, ...rest }) => ({
        ...rest,
        position: add(position, [((to[0] - from[0]) * (position[2] - from[2])) / height, 0, 0]),
      }));
    }).flat();
  const crown = (count: number, pairs: number, width: number): Face[] =>
    repeat(count, (i) => {
      const shape = {
        length: 3.7 - 0.5 * (i % 3),
        width,
        rise: 0.35 + 0.5 * (i % 3),
        droop: 0.5 - 0.32 * (i % 3),
        pairs,
      };
      return moved(frond(PALM_GREENS[i % 3], shape), top, 137.5 * i);
    }).flat();
  return {
    faces: [...trunk(9, 6), ...crown(15, 8, 0.8)],
    untilMeters: 70,
    far: [{ faces: [...trunk(2, 3), ...crown(7, 2, 1.5)], untilMeters: Infinity }],
  };
};

function flattened(model: Model, scales: Vec3): Model {
  const far = model.far?.map((level) => ({ ...level, faces: stretched(level.faces, scales) }));
  return { ...model, faces: stretched(model.faces, scales), far };
}

export const acacia: Prop = () =>
  flattened(
    broadleaf({ ...LEAF, length: 12, width: 7, colors: [0x6a8a36, 0x84a040, 0x9cb04c] }, 0.28, {
      z: 14,
      radius: 4.3,
      halfHeight: 1.6,
    }),
    [1.1, 1.1, 0.42],
  );

export const kapok: Prop = () =>
  flattened(
    broadleaf({ ...LEAF, length: 24, width: 13, colors: [0x2f7432, 0x3f8c36, 0x58a23e], bark: 0x8a7a62 }, 0.65, {
      z: 18,
      radius: 6,
      halfHeight: 3.6,
    }),
    [1.08, 1.08, 0.76],
  );

export const dryBush: Prop = () => shrub({ ...LEAF, length: 14, width: 6, colors: [0x8a8c4a, 0xa3a05a, 0x7a8a52] });

export const cactus: Prop = () => {
  const skin = plain(0x5c9052);
  const stem = (at: Vec3, radius: number, height: number): Face[] =>
    faceted(
      skin,
      at,
      profile(0, -radius, radius, 0, radius, height, 0.65 * radius, height + 0.7 * radius, 0, height + radius),
      7,
    );
  const arm = (east: number, z: number, height: number): Face[] => [
    ...beam(skin, [0, 0, z - 0.15], [east, 0, z], 0.34),
    ...stem([east, 0, z], 0.22, height),
  ];
  return { faces: [...stem([0, 0, -0.8], 0.34, 4.6), ...arm(0.85, 1.5, 1.4), ...arm(-0.8, 2.1, 1.1)] };
};

export const fern: Prop = () => ({
  faces: repeat(8, (i) => {
    const shape = { length: 0.8 + 0.12 * (i % 3), width: 0.2, rise: 1.2 + 0.4 * (i % 2), droop: -0.25, pairs: 5 };
    return moved(frond(PALM_GREENS[i % 3], shape), [0, 0, 0], 137.5 * i);
  }).flat(),
});

/** A few tufts. */
function sward(colors: number[], height: number): Model {
  const finishes = colors.map(plain);
  return patch(colors[0], 6, 1.3, (random, at) =>
    repeat(5, () =>
      blade(
        pick(random, finishes),
        random,
        add(at, polar(360 * random(), 0.13)),
        height * between(random, 0.55, 1),
        0.06,
      ),
    ).flat(),
  );
}

export const grass: Prop = () => sward([0x5c9a3e, 0x6aa444, 0x78aa48, 0x4f8c3a], 0.42);
export const dryGrass: Prop = () => sward([0xb8ac5c, 0xcabc70, 0xa4a256], 0.6);
