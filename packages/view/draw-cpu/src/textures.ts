// The images in a kernel's memory, as indices into 256 colours that are fitted to all of them.
import { makeMipmaps, makeNoise, type Mipmaps } from '@portalspace/frame';
import type { Kernel } from './kernel.ts';
import { CLOUDS_IMAGE, DISC_IMAGE, FIRST_TERRAIN_IMAGE, OWN_PIXELS, WAVES_IMAGE, WHITE } from './layout.ts';
import { coarsen, errorsOf, fitPalette, type Histogram } from './palette.ts';

export interface Textures {
  /** Without `mipmaps`, it is released. */
  change(image: number, mipmaps: Mipmaps | undefined): void;
  /** Call before drawing. It indexes the images that have come, and all of them if it must fit the colours again. */
  settle(): void;
}

interface Held {
  mipmaps: Mipmaps;
  address: number;
  colors: Histogram;
}

/** An image is known by some pixels of its levels up to this size: details, and the blends of them that show from afar. */
const SAMPLED = { pixels: 64, step: 17 };
/** Terrain fills much of the picture. */
const TERRAIN_WEIGHT = 4;
/** The colours are fitted again when a new image's error is over this, and over that of any image at the last fit. */
const ERROR_MAX = 7;
/** Fitting takes a few frames' time, so it waits this many frames for more images, unless one is this many times over. */
const FRAMES_BETWEEN_FITS = 90;
const URGENT_EXCESS = 1.6;
/** The kernel reads two texels at a time. */
const PADDING_BYTES = 2;

const sideOf = (level: Uint8Array): number => Math.sqrt(level.length / 4);

function colorsOf(mipmaps: Mipmaps, weight: number, isExact: boolean): Histogram {
  const colors: Histogram = new Map();
  for (const level of mipmaps.filter((each) => sideOf(each) <= SAMPLED.pixels))
    for (let at = 0; at < level.length; at += 4 * SAMPLED.step) {
      const alpha = level[at + 3];
      if (alpha < 64) continue;
      const channelOf = (i: number): number => Math.min(255, (255 * level[at + i]) / alpha);
      const exact = channelOf(0) | (channelOf(1) << 8) | (channelOf(2) << 16);
      const color = isExact ? exact : coarsen(exact);
      colors.set(color, (colors.get(color) ?? 0) + weight);
    }
  return colors;
}

function errorOf({ colors }: Held, palette: Uint32Array): number {
  const errors = errorsOf([...colors.keys()], palette);
  return Math.sqrt(errors.reduce((sum, error) => sum + error * error, 0) / Math.max(1, errors.length));
}

function allocate(kernel: Kernel, image: number, side: number): number {
  const address = kernel.allocate(4 * side * side + PADDING_BYTES);
  kernel.write(address, Uint16Array.of(side));
  kernel.setImage(image, address);
  return address;
}

/** Our own images hold two channels as they are, in place of an index and an alpha. */
function putChannels(kernel: Kernel, image: number, mipmaps: Mipmaps, first: number): void {
  const address = allocate(kernel, image, sideOf(mipmaps[0]));
  for (const level of mipmaps) {
    const [all, pairs] = [new Uint16Array(level.buffer), new Uint16Array(level.length / 4)];
    for (let i = 0; i < pairs.length; i++) pairs[i] = all[2 * i + first / 2];
    kernel.write(address + pairs.byteLength, pairs);
  }
}

function putOwnImages(kernel: Kernel): void {
  const mipmapsOf = (rgba: Uint8Array): Mipmaps =>
    makeMipmaps({ width: sideOf(rgba), height: sideOf(rgba), rgba }, OWN_PIXELS, { repeats: true });
  const noise = mipmapsOf(makeNoise(OWN_PIXELS / 2));
  putChannels(kernel, WAVES_IMAGE, noise, 0);
  putChannels(kernel, CLOUDS_IMAGE, noise, 2);
  const disc = new Uint8Array(4 * OWN_PIXELS * OWN_PIXELS);
  const offCenter = (line: number): number => (2 * line + 1) / OWN_PIXELS - 1;
  for (let pixel = 0; pixel < OWN_PIXELS * OWN_PIXELS; pixel++) {
    const inside = Math.max(0, 1 - offCenter(pixel % OWN_PIXELS) ** 2 - offCenter(Math.floor(pixel / OWN_PIXELS)) ** 2);
    disc[4 * pixel] = WHITE;
    disc[4 * pixel + 1] = Math.round(255 * inside * inside);
  }
  putChannels(kernel, DISC_IMAGE, mipmapsOf(disc), 0);
}

/** With `isExact`, colours are not rounded first, and are fitted again as soon as any image comes. */
export function createTextures(kernel: Kernel, isExact: boolean): Textures {
  const held = new Map<number, Held>();
  const fresh = new Set<number>();
  let fitted: { palette: Uint32Array; errorMax: number } | undefined;
  /** The worst error of an image since the last fit, over what was allowed. */
  let excess = Infinity;
  let framesSinceFit = 0;
  putOwnImages(kernel);

  function index(image: number): void {
    const { mipmaps, address } = held.get(image)!;
    for (const level of mipmaps) {
      const pixels = kernel.copyIn(level);
      kernel.indexPixels(address, pixels, level.length / 4, image >= FIRST_TERRAIN_IMAGE);
      kernel.release(pixels);
    }
  }

  function fit(): void {
    const all: Histogram = new Map([[0, 1]]);
    for (const { colors } of held.values())
      for (const [color, weight] of colors) all.set(color, (all.get(color) ?? 0) + weight);
    const palette = Uint32Array.of(...fitPalette(all, WHITE), 0xffffff);
    fitted = { palette, errorMax: Math.max(ERROR_MAX, ...Array.from(held.values(), (it) => errorOf(it, palette))) };
    excess = framesSinceFit = 0;
    kernel.write(kernel.addressOf('TEXTURE_COLORS'), palette);
    kernel.useTextureColors();
    for (const image of held.keys()) fresh.add(image);
  }

  return {
    change(image, mipmaps) {
      kernel.release(held.get(image)?.address ?? 0);
      kernel.setImage(image, 0);
      held.delete(image);
      fresh.delete(image);
      if (!mipmaps) return;
      const colors = colorsOf(mipmaps, image >= FIRST_TERRAIN_IMAGE ? TERRAIN_WEIGHT : 1, isExact);
      held.set(image, { mipmaps, colors, address: allocate(kernel, image, sideOf(mipmaps[0])) });
      fresh.add(image);
    },
    settle() {
      for (const image of fresh)
        excess = Math.max(
          excess,
          fitted && !isExact ? errorOf(held.get(image)!, fitted.palette) / fitted.errorMax : Infinity,
        );
      if (excess > (++framesSinceFit > FRAMES_BETWEEN_FITS ? 1 : URGENT_EXCESS)) fit();
      for (const image of fresh) index(image);
      fresh.clear();
    },
  };
}
