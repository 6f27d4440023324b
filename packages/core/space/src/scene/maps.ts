// Gives the maps of finishes their images' numbers.
import { type Finish, type MapRole, NEUTRAL_MAPS } from '../finish.ts';
import { type SceneHost, solidImage } from './images.ts';
import type { MeshFinishes } from './mesh.ts';

/** Takes a map's place among its file's images. */
export type NumberMap = (textureId: number, role: MapRole) => number;

export function numberMapsThrough(host: SceneHost): NumberMap {
  return (textureId, role) =>
    host.numberImage(`${textureId} map`, {
      repeats: true,
      async load(quality) {
        // Lossy WebP halves the resolution of hue, which is where a normal map has its slopes.
        const lossless = quality.lossless || role === 'normal';
        const texture = { textureId, paletteId: 0, clipMap: false, alpha: 'ignore' } as const;
        return (await host.fetchTexture(texture, { ...quality, lossless })) ?? solidImage(...NEUTRAL_MAPS[role]);
      },
    });
}

/** The finish of a paint that has one, as a mesh holds it. A map that is also the paint's colour is loaded once. */
export function numberMaps<Paint extends { image: number; finish?: Finish }>(
  paint: Paint,
  numberImage: (paint: Paint) => number,
  numberMap: NumberMap,
): Finish {
  const maps = Object.entries(paint.finish!.maps).map(([role, { image, isSecond }]) => [
    role,
    { image: image === paint.image ? numberImage(paint) : numberMap(image, role as MapRole), isSecond },
  ]);
  return { ...paint.finish!, maps: Object.fromEntries(maps) as Finish['maps'] };
}

export function mapsOf(finishes: MeshFinishes | undefined): number[] | undefined {
  const images = finishes?.table.flatMap(({ maps }) => Object.values(maps).flatMap(({ image }) => image || []));
  return images && [...new Set(images)];
}
