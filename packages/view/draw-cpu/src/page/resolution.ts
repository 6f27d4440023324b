// Chooses how large the rasteriser's pixels are, so that it keeps to 30 frames a second.

export interface Resolution {
  /** The picture's size, for a canvas that has this many of the screen's pixels. */
  sizeFor(width: number, height: number, pixelsMax: number): { width: number; height: number };
  /** Takes how long a picture took. */
  note(ms: number): void;
}

/** The side of one of its pixels, in the screen's. Whole numbers keep them all alike. */
const SIDES = [1, 1.5, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16];
const FIRST_PIXELS = 640 * 480;
/** With fewer, the time goes on triangles and no longer on pixels. */
const PIXELS_MIN = 280 * 160;
/** Of the 33 ms, the page needs some to describe the next frame. A finer picture must promise to stay well within it. */
const SLOW_MS = 27;
const QUICK_MS = 22;
const FRAMES_JUDGED = 15;

/** With a `fixedSide`, only `pixelsMax` makes them any larger. */
export function createResolution(fixedSide: number | undefined): Resolution {
  const sides = fixedSide ? [fixedSide, ...SIDES.filter((side) => side > fixedSide)] : SIDES;
  let budget = fixedSide ? Infinity : FIRST_PIXELS;
  let times: number[] = [];
  /** The pixels of the last picture, and of the next finer and coarser. */
  let last = { own: budget, finer: Infinity, coarser: 0 };

  return {
    sizeFor(width, height, pixelsMax) {
      const pixelsAt = (side: number): number => Math.ceil(width / side) * Math.ceil(height / side);
      const found = sides.findIndex((side) => pixelsAt(side) <= Math.min(budget, pixelsMax));
      const step = found < 0 ? sides.length - 1 : found;
      const [finer, own, coarser] = [sides[step - 1] ?? 0, sides[step], sides[step + 1] ?? Infinity].map(pixelsAt);
      last = { own, finer: finer <= pixelsMax ? finer : Infinity, coarser };
      return { width: Math.ceil(width / sides[step]), height: Math.ceil(height / sides[step]) };
    },
    note(ms) {
      if (fixedSide || times.push(ms) < FRAMES_JUDGED) return;
      const usualMs = times.toSorted((a, b) => a - b)[FRAMES_JUDGED >> 1];
      times = [];
      if (usualMs > SLOW_MS && last.coarser >= PIXELS_MIN) budget = last.coarser;
      else if ((usualMs * last.finer) / last.own < QUICK_MS) budget = last.finer;
    },
  };
}
