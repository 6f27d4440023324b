import type { Vec3 } from './math/shapes.ts';

/** Four bytes a pixel, top row first. */
export interface Pixels {
  width: number;
  height: number;
  rgba: Uint8Array;
}

/** From 0xAARRGGBB. */
export const rgbOf = (color: number): Vec3 => [
  ((color >> 16) & 255) / 255,
  ((color >> 8) & 255) / 255,
  (color & 255) / 255,
];
