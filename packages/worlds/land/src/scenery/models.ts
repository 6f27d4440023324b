// Land's own trees and rocks. They are made by formula, so they are never downloaded.
import {
  add,
  type CollisionGeometry,
  cosDegrees,
  type ModelKey,
  type ModelLibrary,
  rgbOf,
  sinDegrees,
  times,
  type Vec3,
} from '@portalspace/space';
import { dice } from '../noise.ts';
import { blade, type Face, lathe, lump } from './faces.ts';

export const Kind = { pine: 0, oak: 1, birch: 2, boulder: 3, bush: 4, tuft: 5, flowers: 6 } as const;
export type Kind = (typeof Kind)[keyof typeof Kind];

const VARIETIES = 3;

/** `roll`, from 0 up to 1, chooses the variety. */
export const modelOf = (kind: Kind, roll: number): ModelKey => 1 + kind * VARIETIES + Math.floor(roll * VARIETIES);

interface Recipe {
  /** For each variety. */
  colors: number[];
  facesOf(color: Vec3, seed: number, isFar: boolean): Face[];
  /** The radius of a trunk, or its own faces. Without either, bodies pass through it. */
  solid?: number | 'faces';
}

const [BARK, PALE_BARK, STEM] = [0x6b4f38, 0xe2ddd0, 0x6d9a45].map(rgbOf);
/** A trunk goes on under the ground, which may slope, or be drawn roughly from afar. */
const ROOT_METERS = 2;
const TRUNK_METERS = 5;

function trunk(radius: number, height: number, color: Vec3, seed: number, isFar: boolean): Face[] {
  const ring = (z: number, share: number): { center: Vec3; radius: number } => ({
    center: [0, 0, z],
    radius: radius * share,
  });
  const rings = isFar
    ? [ring(-ROOT_METERS, 1.4), ring(height, 0.8)]
    : [ring(-ROOT_METERS, 2.2), ring(0.6, 1), ring(height, 0.65)];
  return lathe(rings, isFar ? 3 : 6, color, seed);
}

function pine(color: Vec3, seed: number, isFar: boolean): Face[] {
  const tiers = isFar ? 2 : 5;
  const height = 10.5 + 3 * dice(seed, 0, 30);
  const boughs = Array.from({ length: tiers }, (_, tier) => {
    const way = tier / tiers;
    const z = 2.4 + way * (height - 2.4);
    const top = Math.min(height, z + (height - 2.4) * (0.22 + 1 / tiers));
    const rings = [
      { center: [0, 0, z + 0.5] as Vec3, radius: 0 },
      { center: [0, 0, z] as Vec3, radius: 2.9 * (1 - 0.85 * way), notch: isFar ? 0 : 0.25 },
      { center: [0, 0, top] as Vec3, radius: 0 },
    ];
    return lathe(rings.slice(isFar ? 1 : 0), isFar ? 6 : 10, times(color, 0.88 + 0.3 * way), seed + 7 * tier);
  });
  return [...trunk(0.3, 3.5, BARK, seed, isFar), ...boughs.flat()];
}

/** The heights and radii of the rings that stand in for a crown from afar. */
const FAR_CROWN = [
  [-1.05, 0],
  [-0.55, 1.4],
  [0.5, 1.1],
  [1.05, 0],
];

/** A large lump, with smaller ones around it. */
function crown(center: Vec3, radii: Vec3, count: number, color: Vec3, seed: number, isFar: boolean): Face[] {
  if (isFar) {
    const rings = FAR_CROWN.map(([z, share]) => ({
      center: add(center, [0, 0, z * radii[2]]),
      radius: share * radii[0],
    }));
    return lathe(rings, 5, color, seed);
  }
  const around = Array.from({ length: count }, (_, index) => {
    const degrees = (360 * (index + 0.5 * dice(index, seed, 31))) / count;
    const drop = dice(index, seed, 32);
    const offset: Vec3 = [
      0.8 * radii[0] * cosDegrees(degrees),
      0.8 * radii[1] * sinDegrees(degrees),
      -0.55 * drop * radii[2],
    ];
    return lump(add(center, offset), times(radii, 0.66), times(color, 1.04 - 0.16 * drop), seed + 11 * index + 1);
  });
  return [...lump(center, radii, times(color, 1.08), seed), ...around.flat()];
}

/** Blades that lean outwards, each with a head if it has a `blossom`. */
function clump(color: Vec3, seed: number, blossom?: Vec3): Face[] {
  return Array.from({ length: blossom ? 7 : 14 }, (_, index) => {
    const degrees = 137.5 * index;
    const outwards = (meters: number, z: number): Vec3 => [
      meters * cosDegrees(degrees),
      meters * sinDegrees(degrees),
      z,
    ];
    const spread = (blossom ? 0.7 : 0.3) * dice(index, seed, 33);
    const tip = outwards(1.3 * spread + 0.08, 0.3 + 0.25 * dice(index, seed, 34));
    const stalk = blade(
      outwards(spread, -0.25),
      tip,
      blossom ? 0.025 : 0.06,
      degrees,
      times(color, 0.85 + 0.03 * index),
    );
    return blossom ? [...stalk, ...lump(tip, [0.055, 0.055, 0.035], blossom, index, true)] : stalk;
  }).flat();
}

const RECIPES: Record<Kind, Recipe> = {
  [Kind.pine]: { colors: [0x35694a, 0x3f7449, 0x2f6150], facesOf: pine, solid: 0.32 },
  [Kind.oak]: {
    colors: [0x5b9440, 0x4c8742, 0x74a044],
    facesOf: (color, seed, isFar) => [
      ...trunk(0.42, 5, BARK, seed, isFar),
      ...crown([0, 0, 6.2], [2.9, 2.9, 2.4], 4, color, seed, isFar),
    ],
    solid: 0.42,
  },
  [Kind.birch]: {
    colors: [0x94b84e, 0x86b253, 0xd2b04a],
    facesOf: (color, seed, isFar) => [
      ...trunk(0.19, 5.5, PALE_BARK, seed, isFar),
      ...crown([0, 0, 6.6], [1.6, 1.6, 2.6], 3, color, seed, isFar),
    ],
    solid: 0.2,
  },
  [Kind.boulder]: {
    colors: [0x96948e, 0x8a8a88, 0x9d968a],
    facesOf: (color, seed) => lump([0, 0, 0.1], [1.3, 1, 0.95], color, seed),
    solid: 'faces',
  },
  [Kind.bush]: {
    colors: [0x4f8a40, 0x64963f, 0x477f48],
    facesOf: (color, seed, isFar) => crown([0, 0, 0.4], [0.75, 0.75, 0.65], 2, color, seed, isFar),
  },
  [Kind.tuft]: { colors: [0x76a648, 0x8cae4e, 0xaab35c], facesOf: (color, seed) => clump(color, seed) },
  [Kind.flowers]: { colors: [0xfaf6ea, 0xf4d244, 0xc58ae0], facesOf: (color, seed) => clump(STEM, seed, color) },
};

const recipeOf = (model: ModelKey): Recipe | undefined => RECIPES[Math.floor((model - 1) / VARIETIES) as Kind];

/** Nothing if there is no such model. */
export function facesOfModel(model: ModelKey, isFar = false): Face[] | undefined {
  const recipe = recipeOf(model);
  return recipe?.facesOf(rgbOf(recipe.colors[(model - 1) % VARIETIES]), model, isFar);
}

export function boundsOfModel(model: ModelKey): [Vec3, Vec3] | undefined {
  const corners = facesOfModel(model)?.flatMap((face) => face.corners);
  const extreme = (pick: typeof Math.min): Vec3 =>
    [0, 1, 2].map((axis) => pick(...corners!.map((it) => it[axis]))) as Vec3;
  return corners && [extreme(Math.min), extreme(Math.max)];
}

function collisionOf(model: ModelKey): CollisionGeometry | undefined {
  const solid = recipeOf(model)?.solid;
  if (solid === undefined) return undefined;
  if (solid === 'faces')
    return { triangles: Float32Array.from(facesOfModel(model)!.flatMap(({ corners }) => corners.flat())), rounds: [] };
  const base: Vec3 = [0, 0, -ROOT_METERS];
  return {
    triangles: new Float32Array(),
    rounds: [{ base, height: ROOT_METERS + TRUNK_METERS, radius: solid, rounding: 0 }],
  };
}

export const SCENERY_MODELS: ModelLibrary = {
  loadCollision: (model) => Promise.resolve(collisionOf(model)),
  loadBounds: (model) => Promise.resolve(boundsOfModel(model)),
};
