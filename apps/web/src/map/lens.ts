import { type MapOverview, TILE_LEVEL_MAX, tileMeters } from '@portalspace/protocol';
import { clamp } from '@portalspace/space';

export interface Spot {
  x: number;
  y: number;
}

/** Which part of the world a map shows: the point in its middle, its scale, and its size in CSS pixels. */
export interface Lens extends Spot {
  metersPerPixel: number;
  width: number;
  height: number;
}

/** What a map may show. `spanMeters` is how much of that at once, if its tiles are not the server's. */
export type Extent = MapOverview['bounds'] & { spanMeters?: number };

const METERS_PER_PIXEL_MIN = 0.15;
/** A map shows no more than this of a larger world, since there are no coarser tiles. */
const SPAN_METERS_MAX = 2 * tileMeters(TILE_LEVEL_MAX);

export const toPixels = (lens: Lens, { x, y }: Spot): Spot => ({
  x: lens.width / 2 + (x - lens.x) / lens.metersPerPixel,
  y: lens.height / 2 - (y - lens.y) / lens.metersPerPixel,
});

export const toMeters = (lens: Lens, { x, y }: Spot): Spot => ({
  x: lens.x + (x - lens.width / 2) * lens.metersPerPixel,
  y: lens.y - (y - lens.height / 2) * lens.metersPerPixel,
});

export const apart = (a: Spot, b: Spot): number => Math.hypot(a.x - b.x, a.y - b.y);

/** The middle and the length of a stretch, or of as much of it around `at` as a map can show. */
function spanOf(
  least: number,
  most: number,
  at: number,
  spanMeters = SPAN_METERS_MAX,
): [middle: number, meters: number] {
  const meters = Math.min(most - least, spanMeters);
  return [clamp(at, least + meters / 2, most - meters / 2), meters];
}

/** Shows all of the bounds, or as much as it can. */
export function fitted(lens: Lens, { west, south, east, north, spanMeters }: Extent): Lens {
  const [[x, across], [y, along]] = [spanOf(west, east, lens.x, spanMeters), spanOf(south, north, lens.y, spanMeters)];
  return { ...lens, x, y, metersPerPixel: Math.max(across / lens.width, along / lens.height) };
}

/** What was under the pixel `from` ends up under `to`, `factor` times as large. The middle stays within the bounds. */
export function moved(lens: Lens, bounds: Extent, from: Spot, to: Spot, factor = 1): Lens {
  const widest = Math.max(METERS_PER_PIXEL_MIN, 1.25 * fitted(lens, bounds).metersPerPixel);
  const scaled = { ...lens, metersPerPixel: clamp(lens.metersPerPixel / factor, METERS_PER_PIXEL_MIN, widest) };
  const [held, landed] = [toMeters(lens, from), toMeters(scaled, to)];
  return {
    ...scaled,
    x: clamp(lens.x + held.x - landed.x, bounds.west, bounds.east),
    y: clamp(lens.y + held.y - landed.y, bounds.south, bounds.north),
  };
}

/** Shows all of some spots, with room around them. */
export function framing(lens: Lens, spots: readonly Spot[]): Lens {
  const [xs, ys] = [spots.map(({ x }) => x), spots.map(({ y }) => y)];
  const [west, east, south, north] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  const metersPerPixel = Math.max(0.5, (1.3 * (east - west)) / lens.width, (1.6 * (north - south)) / lens.height);
  return { ...lens, x: (west + east) / 2, y: (south + north) / 2, metersPerPixel };
}

/** Part of the way from one to the other, such that a point that both show in one place stays there. */
export function between(from: Lens, to: Lens, share: number): Lens {
  // The scale changes by factors, or a long zoom would be over in its first frame.
  const factor = to.metersPerPixel / from.metersPerPixel;
  const covered = Math.abs(factor - 1) < 1e-6 ? share : (factor ** share - 1) / (factor - 1);
  const part = (name: keyof Lens): number => from[name] + (to[name] - from[name]) * covered;
  return { ...to, x: part('x'), y: part('y'), metersPerPixel: part('metersPerPixel') };
}
