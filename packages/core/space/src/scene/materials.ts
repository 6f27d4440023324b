import type { Vec3 } from '../math/shapes.ts';

/** Bits that the vertex shader reads. A `shutter` fills a doorway or window for as long as the rooms are not drawn. */
export const MaterialFlag = { clamps: 1, additive: 2, shutter: 4, blended: 8 } as const;
/** More of those bits, for a `skinned` mesh or a piece alone, whose image can wrap differently along u and v. */
export const WrapFlags = {
  repeat: [0, 0],
  clamp: [16, 32],
  mirror: [64, 128],
} as const;

export interface Material {
  /** 0 for none. */
  image: number;
  color: Vec3;
  opacity: number;
  luminosity: number;
  diffuse: number;
  flags: number;
}
