import type { Pixels } from '@portalspace/space';
import { DatError } from '../errors.ts';
import type { Palette, RenderSurface } from '../records/materials.ts';
import { decodeDxt } from './dxt.ts';
import { isIndexed, PixelFormat, putArgb, widen565 } from './formats.ts';

export interface DecodeOptions {
  /** Needed for the indexed formats. */
  palette?: Palette;
  /** The image is used by a clip-map surface, which makes palette indices 0 to 7 transparent. */
  clipMap?: boolean;
}

const OPAQUE = 0xff000000;
const CLIPPED_INDICES = 8;

const word = (data: Uint8Array, at: number): number => data[at] | (data[at + 1] << 8);
const bgr = (data: Uint8Array, at: number): number => word(data, at) | (data[at + 2] << 16);
const grey = (data: Uint8Array, at: number): number => OPAQUE | (data[at] * 0x010101);

function widen4444(data: Uint8Array, at: number): number {
  const nibbles = word(data, at);
  return ((nibbles & 15) | ((nibbles & 0xf0) << 4) | ((nibbles & 0xf00) << 8) | ((nibbles & 0xf000) << 12)) * 17;
}

/** For each format stored pixel by pixel: its size, and how to get 0xAARRGGBB or a palette index. */
const plainFormats = new Map<number, { bytes: number; read(data: Uint8Array, at: number): number }>([
  [PixelFormat.r8g8b8, { bytes: 3, read: (data, at) => OPAQUE | bgr(data, at) }],
  [PixelFormat.a8r8g8b8, { bytes: 4, read: (data, at) => (data[at + 3] << 24) | bgr(data, at) }],
  [PixelFormat.r5g6b5, { bytes: 2, read: (data, at) => OPAQUE | widen565(word(data, at)) }],
  [PixelFormat.a4r4g4b4, { bytes: 2, read: widen4444 }],
  [PixelFormat.a8, { bytes: 1, read: grey }],
  [PixelFormat.landscapeAlpha, { bytes: 1, read: grey }],
  [PixelFormat.p8, { bytes: 1, read: (data, at) => data[at] }],
  [PixelFormat.index16, { bytes: 2, read: word }],
  [PixelFormat.landscapeRgb, { bytes: 3, read: (d, at) => OPAQUE | (d[at] << 16) | (d[at + 1] << 8) | d[at + 2] }],
]);

const dxtTileBytes = new Map<number, number>([
  [PixelFormat.dxt1, 8],
  [PixelFormat.dxt3, 16],
  [PixelFormat.dxt5, 16],
]);

function storedBytes({ format, width, height }: RenderSurface): number {
  const plain = plainFormats.get(format);
  if (plain) return width * height * plain.bytes;
  const tileBytes = dxtTileBytes.get(format);
  if (!tileBytes) throw new DatError('unsupported', `pixel format ${format} is not supported`);
  return Math.ceil(width / 4) * Math.ceil(height / 4) * tileBytes;
}

/** Throws a `DatError` unless the image has the bytes that its size and format call for. Not for JPEG. */
export function checkImageSize(image: RenderSurface): void {
  const { width, height, data } = image;
  const expected = storedBytes(image);
  if (expected === 0 || data.length !== expected) {
    throw new DatError('bad_value', `a ${width} × ${height} image needs ${expected} bytes, and has ${data.length}`);
  }
}

function paletteColor(index: number, { palette, clipMap }: DecodeOptions): number {
  if (clipMap && index < CLIPPED_INDICES) return 0;
  const color = palette?.colors[index];
  if (color !== undefined) return color;
  throw new DatError('bad_value', palette ? `colour ${index} is beyond its palette` : 'its palette is missing');
}

/**
 * Checks an image and makes room for its pixels, so that a large one can be decoded a few rows at a time. `top` must
 * be a multiple of four, and `bottom` is exclusive.
 */
export function createRowDecoder(
  image: RenderSurface,
  options: DecodeOptions = {},
): { pixels: Pixels; decodeRows(top: number, bottom: number): void } {
  const { format, width, height, data } = image;
  checkImageSize(image);
  const rgba = new Uint8Array(width * height * 4);
  const plain = plainFormats.get(format);
  const indexed = isIndexed(format);

  function decodeRows(top: number, bottom: number): void {
    if (!plain) {
      const tiles = data.subarray(storedBytes({ ...image, height: top }));
      return decodeDxt(format, tiles, width, bottom - top, rgba.subarray(top * width * 4));
    }
    for (let pixel = top * width; pixel < bottom * width; pixel++) {
      const value = plain.read(data, pixel * plain.bytes);
      putArgb(rgba, pixel, indexed ? paletteColor(value, options) : value);
    }
  }

  return { pixels: { width, height, rgba }, decodeRows };
}

/**
 * Decodes every format but JPEG, whose `data` is a complete file for an image codec. The one-channel formats come
 * out as opaque grey.
 */
export function decodePixels(image: RenderSurface, options: DecodeOptions = {}): Pixels {
  const { pixels, decodeRows } = createRowDecoder(image, options);
  decodeRows(0, image.height);
  return pixels;
}
