import { DatError, decodePixels, type RenderSurface } from '@portalspace/dat';
import type { Pixels } from '@portalspace/space';
import type { Records } from '../records.ts';
import type { ImageUse } from './materials.ts';

async function loadColors(records: Records, { baseId, ranges }: NonNullable<ImageUse['dye']>): Promise<number[]> {
  const ids = [baseId, ...ranges.map(({ paletteId }) => paletteId)];
  const [base, ...others] = await Promise.all(ids.map((id) => records.get('Palette', id)));
  const colors = [...(base?.colors ?? [])];
  ranges.forEach(({ start, count }, i) => {
    others[i]?.colors.slice(start, start + count).forEach((color, at) => (colors[start + at] = color));
  });
  return colors;
}

/**
 * Decodes a recoloured texture from its records: the server would have to encode it anew for each outfit. It takes the
 * smallest image that has `pixels` a side, else the largest. Nothing, if there is none that is sound.
 */
export async function loadDyedPixels(
  records: Records,
  { textureId, clipMap, dye }: ImageUse,
  pixels: number,
): Promise<(Pixels & { hasLarger: boolean }) | undefined> {
  const texture = await records.get('SurfaceTexture', textureId);
  if (!texture || !dye) return undefined;
  const left = [...texture.images];
  let image: RenderSurface | undefined;
  while (left.length > 0 && (!image || Math.max(image.width, image.height) < pixels)) {
    const found = await records.find('RenderSurface', left.pop()!);
    if (found.ok) image = found.value;
  }
  try {
    const palette = { id: dye.baseId, colors: await loadColors(records, dye) };
    return image && { ...decodePixels(image, { palette, clipMap }), hasLarger: left.length > 0 };
  } catch (error) {
    if (error instanceof DatError) return undefined;
    throw error;
  }
}
