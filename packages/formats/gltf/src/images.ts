import { decodeImageFile, encodePng, encodeWebp } from '@portalspace/images';
import type { MapRole, Pixels } from '@portalspace/space';
import { decodeKtx2, isKtx2 } from './ktx2.ts';
import { BadModel } from './limits.ts';

/** A texture as one material uses it, in a form that is quick to decode. */
export interface ModelImage {
  bytes: Uint8Array;
  /** With it, alpha below it becomes 0 and the rest 255. */
  cutoff?: number;
}

/** The same, as the file has it. */
export interface StoredImage extends ModelImage {
  name: string;
  /** Its pixels are meant to show as sharp squares. */
  isPixelated: boolean;
  /** Its alpha means nothing. */
  isOpaque: boolean;
  /** For a map: the first use that is made of it. */
  role?: MapRole;
}

/** 256 MiB once decoded, which only the compiler's process has to hold. */
const STORED_PIXELS_MAX = 8192 * 8192;
/** No browser is sent more than this, so a larger texture is reduced to it. */
const SIDE_MAX = 2048;
/** The renderer smooths every texture, so pixel art is enlarged towards this size. */
const PIXELATED_SIDE = 512;

function enlarge({ width, height, rgba }: Pixels, times: number): Pixels {
  const large = new Uint8Array(rgba.length * times * times).map((_, at) => {
    const [x, y] = [(at >> 2) % (width * times), (at >> 2) / (width * times)];
    return rgba[4 * (Math.floor(y / times) * width + Math.floor(x / times)) + (at & 3)];
  });
  return { width: width * times, height: height * times, rgba: large };
}

/** Proves that it can be read, and does the slow part of that once. */
export async function compileImage({ name, bytes, cutoff, isPixelated, isOpaque }: StoredImage): Promise<ModelImage> {
  const decode = isKtx2(bytes) ? decodeKtx2 : decodeImageFile;
  const pixels = await decode(bytes, STORED_PIXELS_MAX).catch((error: Error) => {
    throw new BadModel(`its texture ${name} cannot be read: ${error.message}`);
  });
  const side = Math.max(pixels.width, pixels.height);
  if (side > SIDE_MAX)
    return { bytes: (await encodeWebp(pixels, { sizeMax: SIDE_MAX, opaque: isOpaque })).bytes, cutoff };
  const times = isPixelated ? Math.floor(PIXELATED_SIDE / side) : 1;
  if (times > 1) return { bytes: await encodePng(enlarge(pixels, times)), cutoff };
  return { bytes: isKtx2(bytes) ? await encodePng(pixels) : bytes, cutoff };
}

/** One pixel of one colour. */
export async function plainImage(rgb: number[]): Promise<ModelImage> {
  return { bytes: await encodePng({ width: 1, height: 1, rgba: Uint8Array.of(...rgb, 255) }) };
}

export async function decodeModelImage({ bytes, cutoff }: ModelImage): Promise<Pixels> {
  const pixels = await decodeImageFile(bytes);
  const { rgba } = pixels;
  if (cutoff !== undefined) for (let at = 3; at < rgba.length; at += 4) rgba[at] = rgba[at] < cutoff ? 0 : 255;
  return pixels;
}
