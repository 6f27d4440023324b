export const PixelFormat = {
  r8g8b8: 20,
  a8r8g8b8: 21,
  r5g6b5: 23,
  a4r4g4b4: 26,
  a8: 28,
  p8: 41,
  index16: 101,
  landscapeRgb: 243,
  landscapeAlpha: 244,
  jpeg: 500,
  dxt1: 0x31545844,
  dxt3: 0x33545844,
  dxt5: 0x35545844,
} as const;

export function isIndexed(format: number): boolean {
  return format === PixelFormat.p8 || format === PixelFormat.index16;
}

/** Widens by repeating the top bits, so that full intensity stays full. Returns 0xRRGGBB. */
export function widen565(word: number): number {
  const r = word >> 11;
  const g = (word >> 5) & 63;
  const b = word & 31;
  return (((r << 3) | (r >> 2)) << 16) | (((g << 2) | (g >> 4)) << 8) | (b << 3) | (b >> 2);
}

/** Stores a colour 0xAARRGGBB as the bytes R, G, B, A. */
export function putArgb(rgba: Uint8Array, pixel: number, argb: number): void {
  rgba[4 * pixel] = argb >>> 16;
  rgba[4 * pixel + 1] = argb >>> 8;
  rgba[4 * pixel + 2] = argb;
  rgba[4 * pixel + 3] = argb >>> 24;
}
