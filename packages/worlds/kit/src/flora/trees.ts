import { add, createRandom, cross, normalize, subtract, times, type Vec3 } from '@portalspace/space';
import { between, polar, type Random, repeat, Z_AXIS } from '../maths.ts';
import { type Face, mapCorners } from '../mesh/faces.ts';
import type { Model, Prop } from '../mesh/prop.ts';
import { ball, beam, lathe, profile, type Profile } from '../mesh/solids.ts';
import type { Canvas } from '../paint/canvas.ts';
import { BARK, CLUMP, type Leaves, paintPlant } from '../paint/foliage.ts';
import type { Finish, Material } from '../paint/materials.ts';

const NEAR_METERS = 90;
const MIDDLE_METERS = 260;
const FAR_METERS = 900;

/** Only the fringe is cut out. From afar a cut-out's pixels blur with the clear ones around them, and would vanish. */
interface Foliage {
  solid: Material;
  fringe: Material;
}

function foliageOf(leaves: Leaves): Foliage {
  const paint = (): Canvas => paintPlant(leaves);
  return {
    solid: { paint },
    fringe: { paint, alpha: 'cut' },
  };
}

const barkOf = (material: Material, height: number): Finish => ({
  material,
  uvAt: ([, , z], _face, [east]) => [
    (BARK.from + BARK.to + east * (BARK.to - BARK.from)) / 2,
    0.9 - (0.8 * z) / height,
  ],
});

/** The clump, laid on a round thing: from above for `tilt` 0, and at a slant for more, so that its sides are not streaked. */
const clumpOn = (material: Material, radius: number, reach: number, tilt: number): Finish => ({
  material,
  uvAt(position) {
    const [x, y, z] = times(position, reach / radius);
    return [CLUMP.u + (1 - 0.3 * tilt) * x + 0.3 * tilt * y, CLUMP.v + (1 - 0.6 * tilt) * y - 0.7 * tilt * z];
  },
});

/** A clump that is seen from both sides, turned any way. */
function card(material: Material, random: Random, center: Vec3, radius: number): Face[] {
  const facing = normalize(polar(360 * random(), 1, between(random, -0.8, 0.8)));
  const right = normalize(cross(Z_AXIS, facing));
  const up = cross(facing, right);
  const corners = [45, 315, 225, 135].map((heading) => {
    const [x, y] = polar(heading, Math.SQRT2);
    const position = add(center, add(times(right, radius * x), times(up, radius * y)));
    return {
      position,
      normal: facing,
      uv: [CLUMP.u + CLUMP.radius * x, CLUMP.v - CLUMP.radius * y] as [number, number],
    };
  });
  return [corners, corners.toReversed()].map((wound) => ({ material, corners: wound }));
}

/** Lights a crown as one soft mass, whatever way its pieces face. */
const softened = (faces: Face[], heart: Vec3): Face[] =>
  mapCorners(faces, (corner) => ({
    ...corner,
    normal: normalize(add(normalize(subtract(corner.position, heart)), [0, 0, 0.35])),
  }));

interface Crown {
  /** The height of its middle. */
  z: number;
  radius: number;
  halfHeight: number;
}

function lobesOf(random: Random, { z, radius, halfHeight }: Crown): Vec3[] {
  const ring = repeat(5, (i) =>
    polar(72 * i + 40 * random(), 0.52 * radius, z + halfHeight * between(random, -0.5, 0.15)),
  );
  return [...ring, [0, 0, z + 0.5 * halfHeight]];
}

function leafy(foliage: Foliage, random: Random, lobes: Vec3[], radius: number, cards: number, sides: number): Face[] {
  return lobes.flatMap((lobe) => [
    ...ball(clumpOn(foliage.solid, 1, 0.9 * CLUMP.radius, 1), lobe, 0.85 * radius, sides),
    ...repeat(cards, (i) => {
      const offset = polar((360 * (i + random())) / cards, 0.62 * radius, between(random, -0.5, 0.7) * radius);
      return card(foliage.fringe, random, add(lobe, offset), 0.8 * radius);
    }).flat(),
  ]);
}

export function broadleaf(leaves: Leaves, girth: number, crown: Crown): Model {
  const foliage = foliageOf(leaves);
  const random = createRandom(leaves.colors[0]);
  const bark = barkOf(foliage.solid, crown.z + crown.halfHeight);
  const lobes = lobesOf(random, crown);
  const heart: Vec3 = [0, 0, crown.z - 0.3 * crown.halfHeight];
  const fork: Vec3 = [0, 0, 0.7 * (crown.z - crown.halfHeight)];
  const stem = (sides: number): Face[] => lathe(bark, [0, 0, 0], profile(1.2 * girth, -1, 0.6 * girth, crown.z), sides);
  const mass = clumpOn(foliage.solid, 1, CLUMP.solidRadius, 1);
  return {
    faces: [
      ...lathe(
        bark,
        [0, 0, 0],
        profile(2 * girth, -1, 1.5 * girth, 0, girth, 0.6, 0.8 * girth, fork[2], 0.4 * girth, crown.z),
        7,
      ),
      ...lobes.slice(0, 4).flatMap((lobe) => beam(bark, fork, lobe, 0.6 * girth).slice(1, -1)),
      ...softened(leafy(foliage, random, lobes, 0.56 * crown.radius, 7, 5), heart),
    ],
    column: { radius: girth, height: crown.z },
    untilMeters: NEAR_METERS,
    far: [
      {
        faces: [...stem(4), ...softened(leafy(foliage, random, lobes, 0.74 * crown.radius, 0, 4), heart)],
        untilMeters: MIDDLE_METERS,
      },
      {
        faces: [
          ...stem(3),
          ...ball(mass, [0, 0, crown.z], [1.1 * crown.radius, 1.1 * crown.radius, 1.1 * crown.halfHeight], 4),
        ],
        untilMeters: FAR_METERS,
      },
    ],
  };
}

function conifer(leaves: Leaves, height: number, radius: number): Model {
  const foliage = foliageOf(leaves);
  const stem = (sides: number): Face[] =>
    lathe(barkOf(foliage.solid, height), [0, 0, 0], profile(0.45, -1, 0.15, 0.6 * height), sides);
  // Each skirt shows the whole clump from above, so its hem is ragged. The second band is its underside.
  const skirts = (count: number, sides: number, isRagged = false): Face[] =>
    repeat(count, (i) => {
      const reach = isRagged ? CLUMP.radius : CLUMP.solidRadius;
      const hem = radius * (1 - (0.8 * i) / count);
      const z = height * (0.18 + (0.7 * i) / count);
      const tip = i === count - 1 ? height - z : Math.min(height - z, (1.7 * height) / count);
      const outline: Profile = isRagged
        ? profile(0, 0.3 * tip, hem, 0, 0.5 * hem, 0.36 * tip, 0, tip)
        : profile(0.85 * hem, 0, 0, tip);
      return lathe(clumpOn(isRagged ? foliage.fringe : foliage.solid, hem, reach, 0), [0, 0, z], outline, sides);
    }).flat();
  return {
    faces: [...stem(6), ...skirts(6, 9, true)],
    column: { radius: 0.38, height: 0.6 * height },
    untilMeters: NEAR_METERS,
    far: [
      { faces: [...stem(3), ...skirts(4, 6)], untilMeters: MIDDLE_METERS },
      { faces: skirts(2, 5), untilMeters: FAR_METERS },
    ],
  };
}

export function shrub(leaves: Leaves): Model {
  const random = createRandom(leaves.colors[1]);
  const lobes = repeat(3, (i) => polar(120 * i, 0.45, 0.35 + 0.12 * i));
  return { faces: softened(leafy(foliageOf(leaves), random, lobes, 0.62, 4, 4), [0, 0, -0.2]), untilMeters: 150 };
}

export const LEAF = { length: 17, width: 10, disorder: 70, bark: 0x6e5138 };
const NEEDLE = { length: 34, width: 5, disorder: 16, bark: 0x5e4230 };

export const oak: Prop = () =>
  broadleaf({ ...LEAF, colors: [0x4c8636, 0x5f9a3e, 0x74aa46] }, 0.5, { z: 7.2, radius: 4.3, halfHeight: 3.2 });
export const birch: Prop = () =>
  broadleaf({ ...LEAF, colors: [0x7ca63e, 0x98bc4c, 0xb0c85a], bark: 0xe4e0d2 }, 0.24, {
    z: 6.8,
    radius: 2.6,
    halfHeight: 3.4,
  });
export const maple: Prop = () =>
  broadleaf({ ...LEAF, colors: [0xc8702c, 0xe09a34, 0xc8502e, 0xe8b644] }, 0.4, {
    z: 6.4,
    radius: 3.6,
    halfHeight: 2.9,
  });
export const cherry: Prop = () =>
  broadleaf({ ...LEAF, colors: [0xe49ab0, 0xf6c4d0, 0xfbe2e4], length: 12 }, 0.28, {
    z: 4.7,
    radius: 2.8,
    halfHeight: 1.8,
  });
export const pine: Prop = () => conifer({ ...NEEDLE, colors: [0x2f6440, 0x3d7a48, 0x4f8a4c] }, 13, 3.5);
export const snowPine: Prop = () => conifer({ ...NEEDLE, colors: [0xa8c0c0, 0xf2f6fa, 0x3d6a52, 0xe0eaf2] }, 9, 2.7);
export const bush: Prop = () => shrub({ ...LEAF, colors: [0x457c36, 0x5a943e, 0x6fa446], length: 22, width: 13 });
export const roseBush: Prop = () =>
  shrub({ ...LEAF, colors: [0x417638, 0x528a3e, 0x5f9644, 0x528a3e, 0xe8708a], length: 17, width: 14 });
