// Each chunk has a fixed set of sites, at each of which one thing may stand.
import {
  CHUNK_METERS,
  type ChunkKey,
  clamp,
  columnOf,
  type Placement,
  rotationOfHeading,
  rowOf,
  touchesChunk,
} from '@portalspace/space';
import { Cover, sharesAt, woodsAt } from '../cover.ts';
import { dice, noise } from '../noise.ts';
import { boundsOf, type LandDescription, type Relief } from '../relief.ts';
import { Growth, type Shaping } from '../shaping.ts';
import { Kind, modelOf } from './models.ts';

const SITES_PER_SIDE = 24;
const SITE_METERS = CHUNK_METERS / SITES_PER_SIDE;
export const SITES = SITES_PER_SIDE * SITES_PER_SIDE;
/** In three lists: the heights, with NaN for no ground; the z of the normals; and 1 where plants can grow. */
export const SITE_FLOATS = 3;
const CLEARING_METERS = 24;

const Salt = { east: 10, north: 11, kind: 12, variety: 13, heading: 14, scale: 15, pines: 16 } as const;

export interface Site {
  x: number;
  y: number;
  roll(salt: number): number;
}

/** Sites keep a little apart, so that there is always a way between two trees. */
export function siteOf(chunk: ChunkKey, index: number): Site {
  const column = columnOf(chunk) * SITES_PER_SIDE + Math.floor(index / SITES_PER_SIDE);
  const row = rowOf(chunk) * SITES_PER_SIDE + (index % SITES_PER_SIDE);
  const roll = (salt: number): number => dice(column, row, salt);
  const along = (line: number, salt: number): number => (line + 0.15 + 0.7 * roll(salt)) * SITE_METERS;
  return { x: along(column, Salt.east), y: along(row, Salt.north), roll };
}

type Chances = [kind: Kind, chance: number][];

// oxfmt-ignore
const SOWN: Record<number, Chances> = {
  [Growth.woods]: [[Kind.oak, 0.3], [Kind.birch, 0.12], [Kind.bush, 0.2], [Kind.tuft, 0.2]],
  [Growth.pines]: [[Kind.pine, 0.55], [Kind.boulder, 0.03], [Kind.tuft, 0.15]],
  [Growth.boulders]: [[Kind.boulder, 0.25], [Kind.tuft, 0.15]],
};
// oxfmt-ignore
const MEADOW: Chances = [[Kind.oak, 0.008], [Kind.boulder, 0.01], [Kind.bush, 0.03], [Kind.flowers, 0.14], [Kind.tuft, 0.4]];
const BARREN: Chances = [[Kind.boulder, 0.02]];

function naturalChances(description: LandDescription, { x, y }: Site, z: number, isGreen: boolean): Chances {
  if (!isGreen) return BARREN;
  if (woodsAt(x, y) < 0) return MEADOW;
  const cold = clamp(1 + (z - (description.relief?.snowMeters ?? Infinity)) / 70, 0, 1);
  return SOWN[noise(x / 230, y / 230, Salt.pines) + 0.7 * cold > 0.12 ? Growth.pines : Growth.woods];
}

function choose(chances: Chances, roll: number): Kind | undefined {
  let sum = 0;
  return chances.find(([, chance]) => (sum += chance) > roll)?.[0];
}

/** Nothing stands on a cliff, on a road or under water. */
export async function plantScenery(
  description: LandDescription,
  relief: Relief,
  chunk: ChunkKey,
  shaping: Shaping,
): Promise<Placement[]> {
  const { scenery = 0, sea = -Infinity, clearing: [clearX, clearY] = [Infinity, Infinity] } = description;
  if ((scenery === 0 && shaping.isEmpty) || !touchesChunk(boundsOf(description), chunk)) return [];
  const facts = await relief.loadSites(chunk);
  const placements: Placement[] = [];
  for (let index = 0; index < SITES; index++) {
    const site = siteOf(chunk, index);
    const { x, y, roll } = site;
    const [height, up, isFertile] = facts ? [0, 1, 2].map((list) => facts[list * SITES + index]) : [0, 1, 1];
    const z = shaping.heightAt(x, y, height);
    if (!(z >= sea) || up < 0.7) continue;
    const { type, scenery: growth } = shaping.vertexAt(x, y);
    const shares = shaping.paint(sharesAt(description, x, y, z, up), x, y);
    const isGreen = (isFertile > 0 || type === Cover.grass) && Math.max(...shares) < 0.4;
    const isNatural = growth === Growth.natural;
    const chances = isNatural ? naturalChances(description, site, z, isGreen) : (SOWN[growth] ?? []);
    const kind = choose(chances, roll(Salt.kind) / (isNatural ? scenery : 1));
    const isCleared =
      isNatural && (x - clearX) * (x - clearX) + (y - clearY) * (y - clearY) < CLEARING_METERS * CLEARING_METERS;
    const isSmall = kind === Kind.tuft || kind === Kind.flowers;
    if (kind === undefined || (isCleared && !isSmall) || (shares[3] > 0.2 && (isNatural || type !== Cover.earth)))
      continue;
    const size = roll(Salt.scale);
    placements.push({
      modelId: modelOf(kind, roll(Salt.variety)),
      origin: [x, y, z],
      rotation: rotationOfHeading(360 * roll(Salt.heading)),
      scale: kind === Kind.boulder ? 0.5 + 1.5 * size * size : 0.75 + 0.55 * size,
    });
  }
  return placements;
}
