import decodeWebp, { init as loadDecoder } from '@jsquash/webp/decode.js';
import { type AssetImage, fetchImage } from '@portalspace/client';
import { type ImageUse, loadDyedPixels, makeMipmaps, type Mipmaps, premultiply, solidPixels } from '@portalspace/frame';
import type { Pixels } from '@portalspace/space';
import type { OpenLibrary } from './library.ts';

export interface ImageOrder {
  /** The most pixels a side to download. */
  fetchPixels: number;
  /** The side of the array layer that it will fill. */
  layerPixels: number;
  lossless: boolean;
}

export interface LoadedImage {
  mipmaps: Mipmaps;
  /** The longer side as stored. Fetching more brings nothing. */
  fullPixels: number;
}

const INDEXED_CUTOFF = 100;
const MAGENTA = solidPixels(255, 0, 255);
const WHITE = solidPixels(255, 255, 255);

/** Not by way of a canvas: browsers that resist fingerprinting scramble what is read back from one. */
async function decode({ bytes }: AssetImage): Promise<Pixels> {
  const { width, height, data } = await decodeWebp(bytes.slice().buffer).catch(async (error: unknown) => {
    await loadDecoder(); // the link may have dropped while it was fetched, and the image will be asked for again
    throw error;
  });
  return { width, height, rgba: new Uint8Array(data.buffer) };
}

/** A reduced image's alpha is the share of it that is solid, so there the line is drawn at a half. */
function cutoffFor({ width, fullWidth, indexed }: AssetImage): number {
  return width < fullWidth ? 128 : indexed ? INDEXED_CUTOFF : 200;
}

/** Texture 0 is white. One that is missing or damaged is magenta, and is reported. */
export async function loadImage(library: OpenLibrary, use: ImageUse, order: ImageOrder): Promise<LoadedImage> {
  const { textureId, paletteId, clipMap, alpha } = use;
  const { fetchPixels: sizeMax, layerPixels, lossless } = order;
  const dyed = use.dye && (await loadDyedPixels(library.records, use, sizeMax));
  if (dyed) {
    if (alpha === 'ignore') for (let at = 3; at < dyed.rgba.length; at += 4) dyed.rgba[at] = 255;
    premultiply(dyed, alpha === 'cut' ? INDEXED_CUTOFF : undefined);
    const fullPixels = (dyed.hasLarger ? 2 : 1) * Math.max(dyed.width, dyed.height);
    return { mipmaps: makeMipmaps(dyed, layerPixels, use), fullPixels };
  }
  const request = { textureId, paletteId, clipMap, opaque: alpha === 'ignore', sizeMax, lossless };
  const image = textureId === 0 ? undefined : await fetchImage(library.address, request);
  if (!image) {
    if (textureId !== 0) library.records.report('SurfaceTexture', textureId, 'is missing or damaged');
    return { mipmaps: makeMipmaps(textureId === 0 ? WHITE : MAGENTA, layerPixels, use), fullPixels: 1 };
  }
  const pixels = await decode(image);
  premultiply(pixels, alpha === 'cut' ? cutoffFor(image) : undefined);
  return { mipmaps: makeMipmaps(pixels, layerPixels, use), fullPixels: Math.max(image.fullWidth, image.fullHeight) };
}
