// What the ground is made of, by its climate, height and slope.
import { clamp, lerp, rgbOf } from '@portalspace/space';
import { CELSIUS, MOISTURE } from '../land/climate.ts';
import type { Land, Spot } from '../land/land.ts';
import { noise, saltOf, smooth } from '../land/noise.ts';

/** `coverAt` fills it in place. */
export interface GroundCover {
  /** Of the turf. */
  color: Float64Array;
  /** Of rock, sand, snow and earth. Each shows where it is over a half. */
  shares: Float64Array;
  /** Over a half, there are woods. */
  woods: number;
  /** The air, with what rivers and the lie of the land add. */
  celsius: number;
  moisture: number;
}

export const Share = { rock: 0, sand: 1, snow: 2, earth: 3 } as const;

/** `normalZ` is 1 on level ground. */
export type CoverAt = (x: number, y: number, spot: Spot, normalZ: number, spacingMeters: number) => GroundCover;

const CELSIUS_KNOTS = [-3, 5, 14, 25];
const MOISTURE_KNOTS = [0.2, 0.45, 0.75];
/** For each of the first, a colour for each of the second. */
const TURFS = [
  [0x9c9678, 0x8c9268, 0x788e68],
  [0xa0a468, 0x729a4e, 0x5a8e4e],
  [0xb8b064, 0x80ac4a, 0x62a042],
  [0xd2a866, 0xb8ac54, 0x509e3c],
].map((colors) => colors.map(rgbOf));

/** Grass holds on to slopes of up to some 40 degrees. */
const ROCK_NORMAL_Z = 0.77;
const BEACH_METERS = 1.7;
/** Rivers water the land this far from their banks. */
const WATERED_METERS = 130;

const share = (pastLine: number): number => clamp(0.5 + pastLine, 0, 1);

/** Counted in knots, with a fraction. */
function placeAmong(knots: number[], value: number): number {
  let at = 0;
  while (at + 2 < knots.length && value > knots[at + 1]) at++;
  return at + clamp((value - knots[at]) / (knots[at + 1] - knots[at]), 0, 0.999);
}

function paintTurf({ color, celsius, moisture }: GroundCover): void {
  const warmth = placeAmong(CELSIUS_KNOTS, celsius);
  const wetness = placeAmong(MOISTURE_KNOTS, moisture);
  const colder = TURFS[warmth | 0];
  const warmer = TURFS[(warmth | 0) + 1];
  const drier = wetness | 0;
  for (let channel = 0; channel < 3; channel++) {
    const cold = lerp(colder[drier][channel], colder[drier + 1][channel], wetness - drier);
    color[channel] = lerp(
      cold,
      lerp(warmer[drier][channel], warmer[drier + 1][channel], wetness - drier),
      warmth - (warmth | 0),
    );
  }
}

/** Its answer holds only until the next call. */
export function createCover({ shape: { seed, sea }, airAt }: Land): CoverAt {
  const [broadSalt, patchSalt, woodSalt] = [40, 41, 42].map((use) => saltOf(seed, use));
  const [color, shares] = [new Float64Array(3), new Float64Array(4)];
  const cover: GroundCover = { color, shares, woods: 0.5, celsius: 0.5, moisture: 0.5 };
  /** It fades out where samples are too far apart to follow it. */
  const blotch = (x: number, y: number, meters: number, salt: number, spacingMeters: number): number =>
    spacingMeters < meters ? noise(x / meters, y / meters, salt) * smooth(meters, meters / 3, spacingMeters) : 0;

  return (x, y, { z, bank }, normalZ, spacingMeters) => {
    const air = airAt(x, y, z);
    const broad = blotch(x, y, 1500, broadSalt, spacingMeters);
    const patch = blotch(x, y, 140, patchSalt, spacingMeters);
    const copse = blotch(x, y, 430, woodSalt, spacingMeters);
    const celsius = (cover.celsius = air.celsius + 1.1 * copse + 0.5 * patch);
    const watered = 0.3 * smooth(WATERED_METERS, 0, bank) * (1.1 - air.moisture);
    const moisture = (cover.moisture = air.moisture + watered + 0.07 * broad + 0.09 * patch + 0.06 * copse);
    paintTurf(cover);

    const parched = smooth(CELSIUS.leaves - 3, CELSIUS.leaves + 3, celsius) * (MOISTURE.desert - moisture);
    const beach = (sea + BEACH_METERS - z) / 2.5;
    const bed = spacingMeters > 8 ? -1 : (1.2 + 2 * patch - bank) / 8;
    const desert = 9 * parched - 0.5 * smooth(CELSIUS.leaves + 3, CELSIUS.leaves - 3, celsius);
    const scree = 0.36 * smooth(CELSIUS.trees + 1, CELSIUS.ice, celsius) + 0.3 * smooth(-0.05, 0.1, parched);
    // From afar slopes seem gentler than they are.
    const steepness = ROCK_NORMAL_Z + 0.06 * smooth(8, 200, spacingMeters) - normalZ;
    shares[Share.rock] = share(3.6 * steepness + scree);
    shares[Share.sand] = share(Math.max(beach, bed, desert));
    shares[Share.snow] = share(Math.min((CELSIUS.ice + 1 - celsius) / 3.5, -beach, bank / 8));
    shares[Share.earth] = 0;

    const welcome = 1.5 * (Math.min(air.moisture + watered, 0.75) - MOISTURE.woods - 0.17);
    const wooded = share(1.3 * (0.6 * broad + 0.6 * copse + 0.25 * patch + welcome));
    const barren = Math.max(shares[Share.rock], shares[Share.sand], shares[Share.snow]);
    cover.woods = Math.min(wooded, 1.4 - 2 * barren, share((celsius - CELSIUS.trees) / 3), bank / 16);
    return cover;
  };
}
