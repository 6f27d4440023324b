// The images of a planet's ground, which are procedural materials.
import { paintGround, paintMaterial, pixelsOf, recipeOf } from '@portalspace/kit/paint/recipe';
import { paintRock } from '@portalspace/kit/paint/rock';
import { WATER_IMAGE } from '@portalspace/land/water';
import { clamp, type Vec3 } from '@portalspace/space';
import { type LazyImage, type SceneHost, TILE_IMAGE_METERS, TileLayer } from '@portalspace/space/scene';
import { DRESSED_COVERS, type PlanetDescription } from '../description.ts';

const PIXELS = { least: 64, rock: 256, most: 512 };

export function groundImage({ materials }: PlanetDescription, host: SceneHost, layer: number): LazyImage {
  const cover = DRESSED_COVERS[layer] as (typeof DRESSED_COVERS)[number] | undefined;
  if (!cover) return WATER_IMAGE;
  const layerMeters = layer === TileLayer.rock ? TILE_IMAGE_METERS.rock : TILE_IMAGE_METERS.others;
  return {
    repeats: true,
    load({ pixels }) {
      // The material named `rock` is for walls, and on a mountain would look like masonry.
      if (cover === 'rock' && !materials?.rock && !host.materialNamed?.(cover))
        return Promise.resolve({ ...pixelsOf(paintRock()), fullPixels: PIXELS.rock });
      const recipe = recipeOf(host, materials?.[cover] ?? cover);
      const side = clamp(pixels, PIXELS.least, PIXELS.most);
      // The usual materials are best at their largest.
      const isChosen = (materials?.[cover] ?? host.materialNamed?.(cover)) !== undefined;
      const image = isChosen ? paintGround(recipe, layerMeters, side) : paintMaterial(recipe, side);
      return Promise.resolve({ ...image, fullPixels: PIXELS.most });
    },
  };
}

/** A material's mean colour. */
export function colorOfMaterial(host: SceneHost, name: string): Vec3 {
  const { rgba } = paintMaterial(recipeOf(host, name), 64);
  const color: Vec3 = [0, 0, 0];
  for (let at = 0; at < rgba.length; at++) if (at % 4 < 3) color[at % 4] += (4 * rgba[at]) / (255 * rgba.length);
  return color;
}
