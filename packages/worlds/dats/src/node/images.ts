import { formatId } from '@portalspace/common';
import {
  createRowDecoder,
  DatError,
  type DecodeOptions,
  isIndexed,
  PixelFormat,
  type RenderSurface,
} from '@portalspace/dat';
import type { Pixels } from '@portalspace/space';
import type { Records } from '../records.ts';
import { decodeImageFile, IMAGE_PIXELS_MAX, inStrips, isJpegFile } from '@portalspace/images';

interface DecodedImage extends Pixels {
  indexed: boolean;
}

/** What a Surface says about the indexed image that it uses. */
interface PaletteChoice {
  /** Replaces the image's own palette, unless it is 0. */
  paletteId?: number;
  clipMap?: boolean;
}

/** Work is cut up by rows, so a row must be short. */
const SIDE_MAX = 8192;

async function decodeJpeg(data: Uint8Array): Promise<Pixels> {
  if (!isJpegFile(data)) throw new DatError('bad_value', 'its data is not a JPEG file');
  return decodeImageFile(data).catch(({ message }: Error) => {
    throw new DatError('bad_value', `its JPEG data cannot be read (${message})`);
  });
}

async function decodeStored(image: RenderSurface, options: DecodeOptions): Promise<Pixels> {
  const { width, height } = image;
  if (width * height > IMAGE_PIXELS_MAX || Math.max(width, height) > SIDE_MAX) {
    throw new DatError('too_large', `it claims to be ${width} × ${height} pixels`);
  }
  const { pixels, decodeRows } = createRowDecoder(image, options);
  await inStrips(image, decodeRows);
  return pixels;
}

/** Decodes a RenderSurface of any format. If that fails, the cause is reported and the result is `undefined`. */
export async function decodeImage(
  records: Records,
  image: RenderSurface,
  { paletteId, clipMap }: PaletteChoice = {},
): Promise<DecodedImage | undefined> {
  const indexed = isIndexed(image.format);
  const chosenId = indexed && (paletteId || image.paletteId);
  const palette = chosenId ? await records.get('Palette', chosenId) : undefined;
  if (chosenId && !palette) return undefined;
  try {
    const isJpeg = image.format === PixelFormat.jpeg;
    return { ...(await (isJpeg ? decodeJpeg(image.data) : decodeStored(image, { palette, clipMap }))), indexed };
  } catch (error) {
    if (!(error instanceof DatError)) throw error;
    records.report('RenderSurface', image.id, `cannot be decoded: ${error.message}`);
    return undefined;
  }
}

/** Decodes the best image of a SurfaceTexture that is present and sound. The first is often not installed. */
export async function decodeTexture(
  records: Records,
  textureId: number,
  choice: PaletteChoice = {},
): Promise<DecodedImage | undefined> {
  const texture = await records.get('SurfaceTexture', textureId);
  if (!texture) return undefined;
  let allMissing = true;
  for (const imageId of texture.images) {
    const found = await records.find('RenderSurface', imageId);
    const decoded = found.ok && (await decodeImage(records, found.value, choice));
    if (decoded) return decoded;
    allMissing &&= !found.ok && found.code === 'missing';
  }
  if (allMissing) {
    const listed = texture.images.slice(0, 4).map(formatId).join(', ') || 'none';
    records.report('SurfaceTexture', textureId, `has no image in these dats (it lists ${listed})`);
  }
  return undefined;
}
