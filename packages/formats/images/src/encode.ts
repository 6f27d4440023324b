import type { Pixels } from '@portalspace/space';
import type { Sharp } from 'sharp';
import { bleedColors } from './bleed.ts';
import { loadCodec } from './codec.ts';
import { reduce } from './reduce.ts';
import { inStrips } from './strips.ts';

interface WebpOptions {
  /** The most pixels on the longer side. */
  sizeMax: number;
  /** Drops the alpha channel, and keeps the colours under it. */
  opaque?: boolean;
  lossless?: boolean;
}

const LOSSY_QUALITY = 82;
/** Lossy coding saves little on so few pixels, and each of its errors is magnified on screen. */
const TINY_PIXELS = 32 * 32;
/** A reduced image is replaced when the viewer comes near, so it must be smaller still to be worth keeping exact. */
const TINY_REDUCED_PIXELS = 16 * 16;

async function openPixels({ width, height, rgba }: Pixels): Promise<Sharp> {
  return (await loadCodec())(rgba, { raw: { width, height, channels: 4 } });
}

export async function encodePng(pixels: Pixels): Promise<Uint8Array> {
  return (await openPixels(pixels)).png().toBuffer();
}

function makeOpaque(pixels: Pixels): Promise<void> {
  const { width, rgba } = pixels;
  return inStrips(pixels, (top, bottom) => {
    for (let pixel = top * width; pixel < bottom * width; pixel++) rgba[4 * pixel + 3] = 255;
  });
}

/** Reduces an image to fit, and encodes it. Alpha is always coded without loss. May change `pixels`. */
export async function encodeWebp(
  pixels: Pixels,
  { sizeMax, opaque, lossless }: WebpOptions,
): Promise<{ bytes: Uint8Array<ArrayBuffer>; width: number; height: number }> {
  const scale = Math.min(1, sizeMax / Math.max(pixels.width, pixels.height));
  const [width, height] = [pixels.width, pixels.height].map((side) => Math.max(1, Math.round(side * scale)));

  if (opaque) await makeOpaque(pixels);
  const image = scale < 1 ? await reduce(pixels, width, height) : pixels;
  if (!opaque) await bleedColors(image);

  const bytes = await (
    await openPixels(image)
  )
    .webp({
      lossless: lossless || width * height <= (scale < 1 ? TINY_REDUCED_PIXELS : TINY_PIXELS),
      quality: LOSSY_QUALITY,
      smartSubsample: true,
      exact: true,
    })
    .toBuffer();
  return { bytes: new Uint8Array(bytes), width, height };
}
