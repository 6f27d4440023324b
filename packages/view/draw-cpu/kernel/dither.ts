// Turns the picture's colours into the palette's. A colour that the palette lacks is mixed from four that it has, and
// Bayer's matrix says which of them each pixel takes.
import {
  addColors,
  addInts,
  areAllSet,
  gather,
  Ints,
  LANES,
  loadInts,
  masked,
  or,
  shiftDown,
  shiftUp,
  storeInts,
} from './lanes';
import { findNearest, prepareSearch, SEARCH_BYTES } from './palette';
import { BAYER, bottom, left, pixelAt, placeInMatrix, right, top } from './target';

export const PALETTE: usize = memory.data(1024, 16);
const SEARCH: usize = memory.data(SEARCH_BYTES, 16);
/** For each colour, at 5 bits a channel: its four opaque colours, darkest first, or zeros until they have been needed. */
const MIX_BYTES = 16 << 15;
const MIXES: usize = heap.alloc(MIX_BYTES);
const MISSED: usize = memory.data(16, 16);
/** For each place in the matrix: what is added before a colour is cut to 5 bits, and where its choice of the first mix is. */
const UNDITHERED: usize = 128;
const NUDGES: usize = memory.data(144, 16);
const CHOICES: usize = memory.data(144, 16);
for (let at: usize = 0; at < 144; at += 4) {
  const order = at < UNDITHERED ? load<i32>(BAYER + at) : 8;
  store<i32>(NUDGES + at, (order >> 1) * 0x010101);
  store<usize>(CHOICES + at, MIXES + (order & 12));
}
/** How much of the error so far each further colour makes up for. All of it would speckle the picture. */
let errorShare: f32 = 0;

/** Call once `PALETTE` has changed. With a `share` of 0, each colour becomes the nearest, with no dithering. */
export function usePalette(share: f32): void {
  errorShare = share;
  prepareSearch(SEARCH, PALETTE);
  memory.fill(MIXES, 0, MIX_BYTES);
}

function channelOf(cell: i32): f32 {
  return (cell & 31) === 31 ? 255 : f32(cell & 31) * 8;
}
function brightnessOf(color: i32): i32 {
  return 3 * (color & 0xff) + 6 * ((color >> 8) & 0xff) + ((color >> 16) & 0xff);
}

function fillMix(cell: i32): void {
  const mix = MIXES + 16 * cell;
  const red = channelOf(cell),
    green = channelOf(cell >> 5),
    blue = channelOf(cell >> 10);
  let redError: f32 = 0,
    greenError: f32 = 0,
    blueError: f32 = 0;
  for (let count: usize = 0; count < 4; count++) {
    const entry =
      PALETTE +
      4 *
        findNearest(
          SEARCH,
          red + errorShare * redError,
          green + errorShare * greenError,
          blue + errorShare * blueError,
        );
    redError += red - f32(load<u8>(entry));
    greenError += green - f32(load<u8>(entry, 1));
    blueError += blue - f32(load<u8>(entry, 2));
    const color = load<i32>(entry) | 0xff000000;
    let at = mix + 4 * count;
    for (; at > mix && brightnessOf(load<i32>(at - 4)) > brightnessOf(color); at -= 4)
      store<i32>(at, load<i32>(at - 4));
    store<i32>(at, color);
  }
}

function fillMixes(addresses: Ints): void {
  storeInts(MISSED, addresses);
  for (let lane = 0; lane < LANES; lane++) {
    const address = load<usize>(MISSED + 4 * lane);
    if (load<i32>(address) === 0) fillMix(i32((address - MIXES) >> 4));
  }
}

/** Writes the target's pixels to `out` as red, green, blue and alpha. It may write three more, which are junk. */
export function dither(out: usize): void {
  for (let y = top; y < bottom; y++, out += 4 * (right - left)) {
    const end = pixelAt(right, y),
      toOut = out - pixelAt(left, y);
    for (let pixel = pixelAt(left, y); pixel < end; pixel += 4 * LANES) {
      const place = errorShare > 0 ? placeInMatrix(pixel, y) : UNDITHERED;
      const color = addColors(loadInts(pixel), loadInts(NUDGES + place));
      const cell = or(
        or(shiftUp(masked(color, 0xf8), 1), shiftDown(masked(color, 0xf800), 2)),
        shiftDown(masked(color, 0xf80000), 5),
      );
      const addresses = addInts(loadInts(CHOICES + place), cell);
      let colors = gather(addresses);
      if (!areAllSet(colors)) {
        fillMixes(addresses);
        colors = gather(addresses);
      }
      storeInts(pixel + toOut, colors);
    }
  }
}
