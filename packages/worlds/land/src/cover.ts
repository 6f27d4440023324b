// What the ground is made of, by its height and slope.
import { clamp } from '@portalspace/space';
import { noise } from './noise.ts';
import type { LandDescription } from './relief.ts';

/** The `type` of a builder's edit. Stored edits hold these numbers. */
export const Cover = { natural: 0, grass: 1, rock: 2, sand: 3, snow: 4, earth: 5 } as const;

/** Each shows where it is over a half. Under them all is grass, or the painted image. */
export type Shares = [rock: number, sand: number, snow: number, earth: number];

/** Grass holds on to slopes of up to some 38 degrees. */
const ROCK_NORMAL_Z = 0.79;
const BEACH_METERS = 1.6;
/** Snow goes from none to whole over this many metres of height. */
const SNOW_BAND_METERS = 26;

const share = (pastLine: number): number => clamp(0.5 + pastLine, 0, 1);

export function sharesAt({ sea, relief }: LandDescription, x: number, y: number, z: number, normalZ: number): Shares {
  if (relief?.paintedTiles) return [0, 0, 0, 0];
  const aboveSnowLine = z - (relief?.snowMeters ?? Infinity);
  const drift = aboveSnowLine > -2 * SNOW_BAND_METERS ? 0.7 * noise(x / 45, y / 45, 1) : 0;
  // Under the snow line there is a belt of scree.
  const scree = 0.3 * clamp(1.6 + aboveSnowLine / SNOW_BAND_METERS, 0, 1);
  // A flat world is sandy only under water, since a beach would cover all of it.
  const beach = sea === undefined ? -1 : relief ? (sea + BEACH_METERS - z) / 3 : sea - z - 0.5;
  return [
    share(4.5 * (ROCK_NORMAL_Z - normalZ) + scree),
    share(beach),
    share(aboveSnowLine / SNOW_BAND_METERS + drift),
    0,
  ];
}

/** The one that lies on top. */
export function coverOf([rock, sand, snow, earth]: Shares): number {
  if (earth > 0.5) return Cover.earth;
  return rock > 0.5 ? Cover.rock : snow > 0.5 ? Cover.snow : sand > 0.5 ? Cover.sand : Cover.grass;
}

/** Above 0 there are woods. */
export const woodsAt = (x: number, y: number): number =>
  noise(x / 170, y / 170, 2) + 0.45 * noise(x / 55, y / 55, 3) - 0.08;

/** The bits of a value of `GroundPatch.surfaces`. */
export const SurfaceBits = { cover: 7, road: 8, wooded: 16 } as const;
