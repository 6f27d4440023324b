import type { Pixels } from '@portalspace/space';
import { loadCodec } from './codec.ts';

/** 64 MiB once decoded. A larger image is taken for damage. */
export const IMAGE_PIXELS_MAX = 4096 * 4096;

export const isJpegFile = (data: Uint8Array): boolean => data[0] === 0xff && data[1] === 0xd8;
const isPngFile = (data: Uint8Array): boolean => data[0] === 0x89 && data[1] === 0x50;
const isWebpFile = (data: Uint8Array): boolean => String.fromCharCode(...data.subarray(8, 12)) === 'WEBP';

/** The codec reads many formats by their content. It is given only these. */
export function refuseOtherFormats(data: Uint8Array): void {
  if (![isJpegFile, isPngFile, isWebpFile].some((is) => is(data)))
    throw new Error('it is not a PNG, JPEG or WebP file');
}

/** Rejects with the cause, in one line. */
export async function decodeImageFile(data: Uint8Array, pixelsMax = IMAGE_PIXELS_MAX): Promise<Pixels> {
  refuseOtherFormats(data);
  const codec = await loadCodec();
  try {
    const { data: rgba, info } = await codec(data, {
      failOn: 'error',
      ignoreIcc: true,
      limitInputPixels: pixelsMax,
    })
      .toColourspace('srgb')
      .ensureAlpha()
      .raw()
      .toBuffer({ resolveWithObject: true });
    return { width: info.width, height: info.height, rgba };
  } catch (error) {
    throw new Error((error as Error).message.split('\n')[0], { cause: error });
  }
}
