import { MAP_SEA_COLOR, TILE_PIXELS } from '@portalspace/protocol';
import { clamp, rgbOf } from '@portalspace/space';
import type { Field } from './field.ts';
import type { TileFrame } from './frame.ts';
import { type Color, INK, mix, type Sheet, SUN } from './sheet.ts';

const SEA = rgbOf(MAP_SEA_COLOR);
const SHALLOWS = rgbOf(0x8cc6c6);
const FOAM = rgbOf(0xe4f2e4);
const SUNLIT = rgbOf(0xfff3cf);
const SHADE = rgbOf(0x2b2f4d);
const PAPER = rgbOf(0xf3e2bd);
/** Above a half, so that a river one vertex wide stays whole where it runs diagonally. */
const COAST = 0.54;
/** Metres between contour lines, by how many metres a pixel is at most. */
const CONTOURS = [
  [0.4, 2],
  [1.5, 5],
  [3, 10],
  [6, 20],
];

/** A colour of the world as it is printed: lighter, and a little towards the paper. */
export function printed([red, green, blue]: Color): Color {
  const lift = (red + green + blue + 0.01) ** -0.3 * 1.27;
  return mix([red * lift, green * lift, blue * lift], PAPER, 0.24).map((part) => Math.min(1, part)) as Color;
}

/** How much a value changes from one pixel to the next. */
function steepnessAt(values: Float32Array, pixel: number): number {
  const across = pixel % TILE_PIXELS > 0 ? pixel - 1 : pixel + 1;
  const along = pixel >= TILE_PIXELS ? pixel - TILE_PIXELS : pixel + TILE_PIXELS;
  return Math.sqrt((values[pixel] - values[across]) ** 2 + (values[pixel] - values[along]) ** 2) + 1e-6;
}

/** How much of a pixel a line covers, whose middle is so many pixels away. */
const line = (pixels: number, width: number): number => clamp(width / 2 + 0.5 - Math.abs(pixels), 0, 1);

/** Land in its own colours with relief and contour lines, and water that pales towards the shore. */
export function paintGround(sheet: Sheet, { metersPerPixel, stride }: TileFrame, field: Field): void {
  const { red, green, blue, dry, height, east, north, shore, hollow } = field;
  const interval = CONTOURS.find(([most]) => metersPerPixel <= most)?.[1];
  // Averaging flattens slopes, so distant relief is stretched.
  const relief = 1.7 * stride ** 0.4;
  const land: Color = [0, 0, 0];

  function paintLand(pixel: number, share: number): void {
    land[0] = red[pixel] / dry[pixel];
    land[1] = green[pixel] / dry[pixel];
    land[2] = blue[pixel] / dry[pixel];
    sheet.blend(pixel, land, share);
    const [x, y] = [relief * east[pixel], relief * north[pixel]];
    const light = (SUN[2] - x * SUN[0] - y * SUN[1]) / Math.sqrt(x * x + y * y + 1) - SUN[2] - 0.8 * hollow[pixel];
    if (light > 0) sheet.blend(pixel, SUNLIT, share * Math.min(0.55, 1.2 * light));
    else sheet.blend(pixel, SHADE, (share * 0.75 * light) / (light - 0.65));
    if (!interval) return;
    const rise = steepnessAt(height, pixel);
    // Off the round numbers, at which whole plains lie.
    const steps = (height[pixel] + 0.3) / interval;
    const nearest = Math.round(steps);
    const strength = (nearest % 5 === 0 ? 0.24 : 0.12) * clamp(interval / rise / 6, 0, 1);
    sheet.blend(pixel, INK, share * strength * line(((steps - nearest) * interval) / rise, 1));
  }

  for (let pixel = 0; pixel < dry.length; pixel++) {
    const inland = (dry[pixel] - COAST) / steepnessAt(dry, pixel);
    if (inland < 0.5) {
      sheet.blend(pixel, SEA, 1);
      sheet.blend(pixel, SHALLOWS, clamp(2 * shore[pixel], 0, 1) ** 0.7);
      if (interval) sheet.blend(pixel, FOAM, 0.35 * line((shore[pixel] - 0.12) / steepnessAt(shore, pixel), 0.8));
      sheet.blend(pixel, FOAM, (interval ? 0.6 : 0.2) * line(inland + 1.5, 2));
    }
    if (inland > -0.5 && dry[pixel] > 0.05) paintLand(pixel, Math.min(1, inland + 0.5));
    sheet.blend(pixel, INK, (interval ? 0.45 : 0.25) * line(inland, 1));
  }
}
