import { blob, f32, list, struct, u32, u8 } from '../layout.ts';
import { isIndexed } from '../pixels/formats.ts';

export const SurfaceType = {
  plain: 0x1,
  textured: 0x2,
  clipMap: 0x4,
  translucent: 0x10,
  alpha: 0x100,
  invertedAlpha: 0x200,
  additive: 0x10000,
} as const;

/** A material. It is the one record that does not store its own id. */
export interface Surface {
  type: number;
  /** A SurfaceTexture; present with `textured` or `clipMap`. */
  textureId?: number;
  /** 0 means the image's own. */
  paletteId?: number;
  /** 0xAARRGGBB, of which the alpha is unused; present without a texture. */
  color?: number;
  /** One minus the opacity. */
  translucency: number;
  luminosity: number;
  diffuse: number;
}

export interface SurfaceTexture {
  id: number;
  category: number;
  kind: number;
  /** RenderSurfaces, best first. The first is often only in the high-resolution dat. */
  images: number[];
}

/** An image, top row first. A JPEG's `width` and `height` may be 0. */
export interface RenderSurface {
  id: number;
  category: number;
  width: number;
  height: number;
  format: number;
  data: Uint8Array;
  paletteId?: number;
}

export interface Palette {
  id: number;
  /** 0xAARRGGBB. */
  colors: number[];
}

const hasTexture = (type: number): boolean => (type & (SurfaceType.textured | SurfaceType.clipMap)) !== 0;

export const surface = struct<Surface>({
  type: u32,
  textureId: ({ type }) => (hasTexture(type) ? u32 : undefined),
  paletteId: ({ type }) => (hasTexture(type) ? u32 : undefined),
  color: ({ type }) => (hasTexture(type) ? undefined : u32),
  translucency: f32,
  luminosity: f32,
  diffuse: f32,
});

export const surfaceTexture = struct<SurfaceTexture>({ id: u32, category: u32, kind: u8, images: list(u32) });

export const renderSurface = struct<RenderSurface>({
  id: u32,
  category: u32,
  width: u32,
  height: u32,
  format: u32,
  data: blob,
  paletteId: ({ format }) => (isIndexed(format) ? u32 : undefined),
});

export const palette = struct<Palette>({ id: u32, colors: list(u32) });
