// Numbers the images that meshes refer to, and makes each ready for the GPU.
import decodeWebp, { init as loadDecoder } from '@jsquash/webp/decode.js';
import { type AssetImage, type AssetLibrary, fetchImage } from '@portalspace/client';
import { makeMipmaps, type Mipmaps, premultiply } from '@portalspace/frame';
import type { Pixels } from '@portalspace/space';
import { type SceneHost, type ImageQuality, INDEXED_ALPHA_CUTOFF, type LazyImage } from '@portalspace/space/scene';

export interface ImageOrder extends ImageQuality {
  /** The side of the array layer that it will fill. */
  layerPixels: number;
}

export interface LoadedImage {
  mipmaps: Mipmaps;
  /** The longer side as stored. Fetching more brings nothing. */
  fullPixels: number;
}

/** A vertex names its image in 16 bits. Retail dats have a tenth as many surfaces; any beyond are drawn untextured. */
const IMAGES_MAX = 0xffff;

const numbers = new Map<string, number>();
/** Image `n` is entry `n − 1`. */
const images: LazyImage[] = [];

export const imageNumbered = (image: number): LazyImage => images[image - 1];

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
  return width < fullWidth ? 128 : indexed ? INDEXED_ALPHA_CUTOFF : 200;
}

/** Small images that are fetched through one host at about the same time share a request. */
export function createSceneHost(library: AssetLibrary): SceneHost {
  return {
    onProblem: (message) => console.warn(message),
    numberImage(name, image) {
      const key = library.url + name;
      if (!numbers.has(key) && images.length < IMAGES_MAX) numbers.set(key, images.push(image));
      return numbers.get(key) ?? 0;
    },
    async fetchTexture({ textureId, paletteId, clipMap, alpha }, { pixels: sizeMax, lossless }) {
      const image = await fetchImage(library, {
        textureId,
        paletteId,
        clipMap,
        opaque: alpha === 'ignore',
        sizeMax,
        lossless,
      });
      if (!image) return undefined;
      const alphaCutoff = alpha === 'cut' ? cutoffFor(image) : undefined;
      return { ...(await decode(image)), alphaCutoff, fullPixels: Math.max(image.fullWidth, image.fullHeight) };
    },
  };
}

export async function loadImage(lazy: LazyImage, order: ImageOrder): Promise<LoadedImage> {
  const image = await lazy.load(order);
  premultiply(image, image.alphaCutoff);
  return { mipmaps: makeMipmaps(image, order.layerPixels, lazy), fullPixels: image.fullPixels };
}
