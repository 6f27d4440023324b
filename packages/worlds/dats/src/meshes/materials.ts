import { type Surface, SurfaceType } from '@portalspace/dat';
import { rgbOf } from '@portalspace/space';
import { type Material, MaterialFlag, type ServedTexture } from '@portalspace/space/scene';
import type { PaletteRange } from '../outfit.ts';
import type { Records } from '../records.ts';

/** A SurfaceTexture, and all that decides how its pixels come out. */
export interface ImageUse extends ServedTexture {
  repeats: boolean;
  /** For an indexed image on a dressed model: the palette to use, and the changes to it. */
  dye?: { baseId: number; ranges: PaletteRange[] };
}

/** Where meshes are built from. */
export interface MeshSource {
  records: Records;
  /** The same use must always get the same number, from 1 to 65,535. Vertices refer to their image by it. */
  numberImage(use: ImageUse): number;
}

const TRANSLUCENCY_MIN = 0.0002;
const PLAIN: Material = { image: 0, color: [1, 1, 1], opacity: 1, luminosity: 0, diffuse: 1, flags: 0 };
export const BROKEN: Material = { ...PLAIN, color: [1, 0, 1] };
export const SHUTTER: Material = { ...PLAIN, color: [0.13, 0.11, 0.1], diffuse: 0, flags: MaterialFlag.shutter };

export function materialOf(surface: Surface, repeats: boolean, source: MeshSource): Material {
  const { type, textureId, paletteId = 0, luminosity, diffuse } = surface;
  const translucent = (type & SurfaceType.translucent) !== 0 || surface.translucency > TRANSLUCENCY_MIN;
  const additive = (type & SurfaceType.additive) !== 0;
  const byAlpha = (type & SurfaceType.alpha) !== 0;
  const clipMap = (type & SurfaceType.clipMap) !== 0;
  const blended = translucent || additive || byAlpha;
  const flags =
    (repeats ? 0 : MaterialFlag.clamps) | (additive ? MaterialFlag.additive : 0) | (blended ? MaterialFlag.blended : 0);
  const common = { opacity: translucent ? 1 - surface.translucency : 1, luminosity, diffuse, flags };
  if (textureId === undefined) return { ...PLAIN, ...common, color: rgbOf(surface.color ?? 0) };
  const alpha = clipMap && !blended ? 'cut' : clipMap || byAlpha ? 'keep' : 'ignore';
  return { ...PLAIN, ...common, image: source.numberImage({ textureId, paletteId, clipMap, alpha, repeats }) };
}
