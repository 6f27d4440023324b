import { CELL_METERS } from '@portalspace/space';
import { length2, ramp } from '@portalspace/kit/maths';
import { blotches, type Canvas, paint } from '@portalspace/kit/paint/canvas';

const SIZE = 256;
/** Scenery keeps 5 m from the middle of a road, so this leaves it a verge. */
const ROAD_HALF_WIDTH_METERS = 3.4;

/**
 * Shows its layer where `distance`, of metres east and south of the cell's north-west corner, is under `reach`. The
 * outline wanders, but not at the cell's border, where it has to meet the next cell's.
 */
function mask(
  seed: number,
  { reach, wander, blur }: { reach: number; wander: number; blur: number },
  distance: (east: number, south: number) => number,
): Canvas {
  const bays = blotches(SIZE, seed, 4);
  const tufts = blotches(SIZE, seed + 1, 32, 32, 2);
  const meters = CELL_METERS / (SIZE - 1);
  const keptAt = (x: number, y: number): number => {
    const freedom = ramp(0, 40, Math.min(x, y, SIZE - 1 - x, SIZE - 1 - y));
    const offset = wander * freedom * bays(x, y) + blur * tufts(x, y);
    return ramp(-blur, blur, distance(x * meters, y * meters) + offset - reach);
  };
  return paint(SIZE, () => 0xffffff, keptAt);
}

const GROUND_EDGE = { reach: CELL_METERS / 2, wander: 3.5, blur: 1.8 };
const ROAD_EDGE = { reach: ROAD_HALF_WIDTH_METERS, wander: 0.5, blur: 0.45 };
const Corners = { northWest: 8, west: 9, northWestAndSouthEast: 10 };

export interface Mask {
  code: number;
  canvas: Canvas;
}

export const paintCornerMasks = (): Mask[] =>
  [20, 22, 24].map((seed) => ({
    code: Corners.northWest,
    canvas: mask(seed, GROUND_EDGE, (east, south) => 0.6 * length2(east, south) + 0.4 * (east + south)),
  }));

export const paintSideMasks = (): Mask[] =>
  [26, 28].map((seed) => ({ code: Corners.west, canvas: mask(seed, GROUND_EDGE, (east) => east) }));

export const paintRoadMasks = (): Mask[] => [
  { code: Corners.west, canvas: mask(30, ROAD_EDGE, (east) => east) },
  { code: Corners.northWestAndSouthEast, canvas: mask(32, ROAD_EDGE, (east, south) => Math.abs(east - south)) },
  { code: Corners.northWest, canvas: mask(34, ROAD_EDGE, (east, south) => east + south) },
];
