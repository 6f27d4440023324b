import { PixelFormat, SurfaceType, type Uv } from '@portalspace/dat';
import { cross, dot, normalize, type Vec3 } from '@portalspace/space';
import type { Library } from '../library.ts';
import { Z_AXIS } from '../maths.ts';
import type { Canvas } from './canvas.ts';

/** Becomes one Surface, the first time that a mesh uses it. */
export interface Material {
  /** Absent on `OPENING` alone. Materials with the same function share one texture. */
  paint?: () => Canvas;
  /** `SurfaceType` bits. */
  type: number;
  luminosity?: number;
  repeats?: boolean;
}

/** A material, and how it lies on a face. */
export interface Finish {
  material: Material;
  uvAt(position: Vec3, faceNormal: Vec3, normal: Vec3): Uv;
}

/** Fills a door or a window. Cells and building shells leave plain colours undrawn. */
export const OPENING: Finish = { material: { type: SurfaceType.plain | SurfaceType.translucent }, uvAt: () => [0, 0] };

/** A texture that repeats every `meters`, upright on walls and slopes. */
export function tiled(paint: () => Canvas, meters: number): Finish {
  return {
    material: { paint, type: SurfaceType.textured, repeats: true },
    uvAt(position, faceNormal) {
      if (Math.abs(faceNormal[2]) > 0.99) return [position[0] / meters, -position[1] / meters];
      const right = normalize(cross(Z_AXIS, faceNormal));
      return [dot(position, right) / meters, dot(position, cross(right, faceNormal)) / meters];
    },
  };
}

function encode({ colors, alphas }: Canvas, format: number): Uint8Array {
  if (format === PixelFormat.landscapeAlpha) return Uint8Array.from(alphas);
  const stride = format === PixelFormat.a8r8g8b8 ? 4 : 3;
  const data = new Uint8Array(stride * colors.length);
  for (let i = 0, at = 0; i < colors.length; i++, at += stride) {
    data[at] = colors[i];
    data[at + 1] = colors[i] >> 8;
    data[at + 2] = colors[i] >> 16;
    if (stride === 4) data[at + 3] = alphas[i];
  }
  return data;
}

/** Returns a SurfaceTexture. The format is `r8g8b8`, `a8r8g8b8` or `landscapeAlpha`. */
export function addTexture(library: Library, canvas: Canvas, format: number): number {
  const image = { category: 0, width: canvas.size, height: canvas.size, format, data: encode(canvas, format) };
  const imageId = library.add('RenderSurface', (id) => ({ id, ...image }));
  return library.add('SurfaceTexture', (id) => ({ id, category: 0, kind: 2, images: [imageId] }));
}

export function surfaceOf(library: Library, material: Material): number {
  const { paint, type, luminosity = 0 } = material;
  return library.once(material, () => {
    if (!paint) return library.add('Surface', () => ({ type, color: 0, translucency: 1, luminosity, diffuse: 1 }));
    const textureId = library.once(paint, () => {
      const canvas = paint();
      return addTexture(library, canvas, canvas.alphas.includes(0) ? PixelFormat.a8r8g8b8 : PixelFormat.r8g8b8);
    });
    return library.add('Surface', () => ({ type, textureId, paletteId: 0, translucency: 0, luminosity, diffuse: 1 }));
  });
}
