// Fits the picture's palette to what has been seen of the world, and fits it again when that has changed.
import { coarsen, errorsOf, fitPalette, type Histogram, PALETTE_COLORS } from './palette.ts';

/** Takes colours from a picture before it is dithered. It answers with a new palette, if one is due. */
export type PaletteKeeper = (samples: Uint32Array) => Uint32Array | undefined;

/** What was seen counts for this much of what it did at each later look, and is forgotten below a weight. */
const MEMORY = 0.85;
const WEIGHT_MIN = 0.3;
/** A palette stays while a picture's error is within this of the error that it started with. */
const TOLERANCE = { times: 1.3, plus: 1.5 };
/** Colours that are not in view get a few places, so that what turns up next can be mixed from them. */
const SPARE = { levels: [0, 88, 168, 255], weight: 0.002 };

function errorOf(seen: Histogram, palette: Uint32Array): number {
  const errors = errorsOf([...seen.keys()], palette);
  const weights = [...seen.values()];
  const sum = weights.reduce((total, weight, i) => total + weight * errors[i] * errors[i], 0);
  return Math.sqrt(sum / weights.reduce((a, b) => a + b, 0));
}

/** With `isExact`, every colour in view counts alike and none is remembered, which makes the largest error least. */
export function createPaletteKeeper(isExact: boolean): PaletteKeeper {
  const history: Histogram = new Map();
  let fitted: { palette: Uint32Array; error: number } | undefined;

  return (samples) => {
    const seen: Histogram = new Map();
    for (const sample of samples) seen.set(coarsen(sample), isExact ? 1 : (seen.get(coarsen(sample)) ?? 0) + 1);
    for (const [color, weight] of history) {
      if (isExact || weight < WEIGHT_MIN) history.delete(color);
      else history.set(color, weight * MEMORY);
    }
    for (const [color, weight] of seen) history.set(color, (history.get(color) ?? 0) + weight);
    const limit = fitted && (isExact ? fitted.error + 0.01 : TOLERANCE.times * fitted.error + TOLERANCE.plus);
    if (fitted && errorOf(seen, fitted.palette) <= limit!) return undefined;

    const { levels, weight } = SPARE;
    const spare = levels.flatMap((red) =>
      levels.flatMap((green) => levels.map((blue) => red | (green << 8) | (blue << 16))),
    );
    const palette = fitPalette(
      new Map([...spare.map((color) => [color, weight] as const), ...history]),
      PALETTE_COLORS,
    );
    fitted = { palette, error: errorOf(seen, palette) };
    return palette;
  };
}
