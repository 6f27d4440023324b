// Materials as records.
import { PixelFormat, SurfaceType } from '@portalspace/dat';
import type { Canvas } from '@portalspace/kit/paint/canvas';
import type { Material } from '@portalspace/kit/paint/materials';
import type { Library } from '../library.ts';

const ALPHA_BITS = {
  cut: SurfaceType.clipMap,
  blend: SurfaceType.alpha,
  add: SurfaceType.alpha | SurfaceType.additive,
};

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

/** Its Surface, which is made the first time that a mesh uses it. Cells and building shells leave plain colours undrawn. */
export function surfaceOf(library: Library, material: Material): number {
  const { paint, alpha, luminosity = 0 } = material;
  const type = paint
    ? SurfaceType.textured | (alpha ? ALPHA_BITS[alpha] : 0)
    : SurfaceType.plain | SurfaceType.translucent;
  return library.once(material, () => {
    if (!paint) return library.add('Surface', () => ({ type, color: 0, translucency: 1, luminosity, diffuse: 1 }));
    const textureId = library.once(paint, () => {
      const canvas = paint();
      return addTexture(library, canvas, canvas.alphas.includes(0) ? PixelFormat.a8r8g8b8 : PixelFormat.r8g8b8);
    });
    return library.add('Surface', () => ({ type, textureId, paletteId: 0, translucency: 0, luminosity, diffuse: 1 }));
  });
}
