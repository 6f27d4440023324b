// The planet's broad features. They lie in a warped copy of the map, in which rivers are straight lines on a lattice.
import { fractal, noise, saltOf, smooth } from './noise.ts';
import { metersToEdge, type Shape } from './shape.ts';

/** A point of the warped map, in metres. */
export interface Warped {
  u: number;
  v: number;
}

export interface Fields {
  /** Bends shorter than `spacingMeters` are left out. */
  warp(x: number, y: number, spacingMeters: number, out: Warped): void;
  /** Above 0 there is land. It is about 0.1 some tens of kilometres inland. */
  inlandAt(u: number, v: number): number;
  /** From 0 in the lowlands to 1 in the heart of a range. */
  upliftAt(u: number, v: number): number;
  /** From 0 on plains to 1 in hill country. */
  hillinessAt(u: number, v: number): number;
}

/** Wavelengths. Each bend is too gentle to fold the map, and so are all of them, one after another. */
const BENDS_METERS = [140_000, 41_000, 12_500, 3900, 1150, 370];
const BEND_SHARES = [0.14, 0.17, 0.21, 0.23, 0.21, 0.13];
/** The continents sink into the sea over this distance from the edge. */
const RIM = { seaMeters: 2000, landMeters: 9000 };
const RANGE_METERS = 70_000;
const ISLAND_METERS = 17_000;

export function createFields({ seed, land, continents }: Shape): Fields {
  const [bendSalt, coastSalt, islandSalt, shoalSalt, rangeSalt, beltSalt, hillSalt] = [0, 1, 2, 3, 4, 5, 6].map((use) =>
    saltOf(seed, use),
  );
  const continentMeters = 1400 * continents;
  // The noise is about normally distributed, and this is about the inverse of that.
  const tilt = 2 * land - 1;
  const rise = tilt * (0.6 + 0.32 * tilt * tilt);
  let coastOctaves = 1;
  for (let meters = continentMeters; meters > 9000; meters /= 2) coastOctaves++;

  return {
    warp(x, y, spacingMeters, out) {
      const edge = metersToEdge(x, y);
      for (let bend = 0; bend < BENDS_METERS.length && BENDS_METERS[bend] > spacingMeters; bend++) {
        const meters = BENDS_METERS[bend];
        // The edge stays where it is, so that the shore follows it.
        const reach = BEND_SHARES[bend] * meters * smooth(0, meters, edge);
        x += reach * noise(x / meters, y / meters, (bendSalt + 2 * bend) | 0);
        y += reach * noise(x / meters + 0.5, y / meters + 0.5, (bendSalt + 2 * bend + 1) | 0);
      }
      out.u = x;
      out.v = y;
    },
    inlandAt(u, v) {
      const edge = metersToEdge(u, v);
      if (edge < RIM.seaMeters) return -0.03;
      const main = rise + fractal(u / continentMeters, v / continentMeters, coastSalt, coastOctaves, 0.57);
      const shoal = smooth(0.05, 0.45, noise(u / 170_000, v / 170_000, shoalSalt)) * smooth(0.15, -0.05, main);
      const islands = shoal > 0 ? 0.22 * fractal(u / ISLAND_METERS, v / ISLAND_METERS, islandSalt, 2, 0.5) - 0.03 : 0;
      const inland = main + shoal * (islands - main);
      return Math.min(inland, -0.03 + (0.1 * (edge - RIM.seaMeters)) / (RIM.landMeters - RIM.seaMeters));
    },
    upliftAt(u, v) {
      const belt = smooth(-0.45, 0.05, noise(u / (1.3 * RANGE_METERS), v / (1.3 * RANGE_METERS), beltSalt));
      if (belt === 0) return 0;
      return belt * smooth(0.26, 0.03, Math.abs(fractal(u / RANGE_METERS, v / RANGE_METERS, rangeSalt, 2, 0.3)));
    },
    hillinessAt: (u, v) => smooth(-0.5, 0.5, noise(u / 14_000, v / 14_000, hillSalt)),
  };
}
