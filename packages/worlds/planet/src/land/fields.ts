// The planet's broad features. They lie in a warped copy of the map, in which rivers are straight lines on a lattice.
import { lerp } from '@portalspace/space';
import { memoByPlace } from './memo.ts';
import { fractal, noise, noisePair, saltOf, smooth } from './noise.ts';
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
/** For close samples, the first few bends are worked out only on a grid. That moves a point by under a metre. */
const WIDE = { bends: 3, gridMeters: 192 };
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

  const pair = new Float64Array(2);

  /** Moves a point by the bends from the `first` up to the `end`. */
  function bend(point: Warped, first: number, end: number, edge: number): Warped {
    for (let at = first; at < end; at++) {
      const meters = BENDS_METERS[at];
      // The edge stays where it is, so that the shore follows it.
      const reach = BEND_SHARES[at] * meters * (edge < meters ? smooth(0, meters, edge) : 1);
      noisePair(point.u / meters, point.v / meters, (bendSalt + at) | 0, pair);
      point.u += reach * pair[0];
      point.v += reach * pair[1];
    }
    return point;
  }

  /** The corners of a square of the grid, after the wide bends. */
  const cornersOf = memoByPlace(32, (column, row) =>
    [0, 1, 2, 3].map((corner) => {
      const [u, v] = [(column + (corner & 1)) * WIDE.gridMeters, (row + (corner >> 1)) * WIDE.gridMeters];
      return bend({ u, v }, 0, WIDE.bends, metersToEdge(u, v));
    }),
  );

  return {
    warp(x, y, spacingMeters, out) {
      let first = 0;
      let end = BENDS_METERS.length;
      while (end > 0 && BENDS_METERS[end - 1] < spacingMeters) end--;
      out.u = x;
      out.v = y;
      if (spacingMeters < WIDE.gridMeters / 4) {
        const column = Math.floor(x / WIDE.gridMeters);
        const row = Math.floor(y / WIDE.gridMeters);
        const s = x / WIDE.gridMeters - column;
        const t = y / WIDE.gridMeters - row;
        const at = cornersOf(column, row);
        out.u = lerp(lerp(at[0].u, at[1].u, s), lerp(at[2].u, at[3].u, s), t);
        out.v = lerp(lerp(at[0].v, at[1].v, s), lerp(at[2].v, at[3].v, s), t);
        first = WIDE.bends;
      }
      bend(out, first, end, metersToEdge(x, y));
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
