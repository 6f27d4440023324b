import { PixelFormat, putArgb, widen565 } from './formats.ts';

const OPAQUE = 0xff000000;

/** The weighted mean of two colours 0xRRGGBB. */
function mix(a: number, b: number, weightA: number, weightB: number): number {
  let mixed = 0;
  for (let shift = 0; shift < 24; shift += 8) {
    const sum = ((a >> shift) & 255) * weightA + ((b >> shift) & 255) * weightB;
    mixed |= Math.round(sum / (weightA + weightB)) << shift;
  }
  return mixed;
}

/** The four colours of a tile. Only DXT1 has the mode with three colours and a transparent one. */
function readColors(data: Uint8Array, at: number, mayBeTransparent: boolean, colors: Uint32Array): void {
  const word0 = data[at] | (data[at + 1] << 8);
  const word1 = data[at + 2] | (data[at + 3] << 8);
  const c0 = widen565(word0);
  const c1 = widen565(word1);
  const threeColors = mayBeTransparent && word0 <= word1;
  colors[0] = OPAQUE | c0;
  colors[1] = OPAQUE | c1;
  colors[2] = OPAQUE | mix(c0, c1, threeColors ? 1 : 2, 1);
  colors[3] = threeColors ? 0 : OPAQUE | mix(c0, c1, 1, 2);
}

function dxt3Alpha(data: Uint8Array, at: number, texel: number): number {
  return ((data[at + (texel >> 1)] >> (4 * (texel & 1))) & 15) * 17;
}

function dxt5Alpha(data: Uint8Array, at: number, texel: number): number {
  const a0 = data[at];
  const a1 = data[at + 1];
  const byte = at + 2 + ((3 * texel) >> 3);
  const s = ((data[byte] | (data[byte + 1] << 8)) >> ((3 * texel) & 7)) & 7;
  if (s < 2) return s === 0 ? a0 : a1;
  if (a0 > a1) return Math.round(((8 - s) * a0 + (s - 1) * a1) / 7);
  return s < 6 ? Math.round(((6 - s) * a0 + (s - 1) * a1) / 5) : s === 6 ? 0 : 255;
}

/** Unpacks S3TC tiles into `rgba`. Texels beyond the image's edge are dropped. */
export function decodeDxt(format: number, data: Uint8Array, width: number, height: number, rgba: Uint8Array): void {
  const alphaOf = format === PixelFormat.dxt1 ? undefined : format === PixelFormat.dxt3 ? dxt3Alpha : dxt5Alpha;
  const colors = new Uint32Array(4);
  let tile = 0;
  for (let top = 0; top < height; top += 4) {
    for (let left = 0; left < width; left += 4) {
      const colorAt = alphaOf ? tile + 8 : tile;
      readColors(data, colorAt, !alphaOf, colors);
      for (let y = 0; y < 4 && top + y < height; y++) {
        for (let x = 0; x < 4 && left + x < width; x++) {
          const pixel = (top + y) * width + left + x;
          putArgb(rgba, pixel, colors[(data[colorAt + 4 + y] >> (2 * x)) & 3]);
          if (alphaOf) rgba[4 * pixel + 3] = alphaOf(data, tile, 4 * y + x);
        }
      }
      tile = colorAt + 8;
    }
  }
}
