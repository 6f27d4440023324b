// Road markings are painted into the asphalt's image, where mipmaps keep them steady at any distance.
import { paintMaterial, recipeOf } from '@portalspace/kit/paint/recipe';
import { clamp, lerp } from '@portalspace/space';
import type { LazyImage, SceneHost } from '@portalspace/space/scene';
import { CROSSING_METERS, ROAD_METERS } from './laid.ts';
import { type Marking, ZEBRA_METERS } from './paving.ts';

const PIXELS = 512;
const ASPHALT_PIXELS = 256;
const PAINT = [232, 230, 218];
/** In metres: left, top, right and bottom. Down is along the road, away from the junction for a zebra. */
type Stripe = [number, number, number, number];

const MIDDLE = ROAD_METERS / 2;
const along = (at: number, from = -1, to = ROAD_METERS + 1): Stripe => [at - 0.08, from, at + 0.08, to];
const STRIPES: Record<Marking, Stripe[]> = {
  bare: [],
  highway: [along(0.35), along(ROAD_METERS - 0.35), along(MIDDLE, 2, 5.5)],
  street: [along(MIDDLE, 1, 3), along(MIDDLE, 5, 7)],
  zebra: [
    ...Array.from({ length: ROAD_METERS }, (_, at): Stripe => [at + 0.25, 0.3, at + 0.75, CROSSING_METERS - 0.2]),
    [0.2, ZEBRA_METERS - 0.45, MIDDLE, ZEBRA_METERS - 0.12],
  ],
};

/** The share of a pixel that lies between two edges. */
const coverOf = (pixel: number, from: number, to: number): number =>
  clamp(Math.min(pixel + 1, to) - Math.max(pixel, from), 0, 1);

export function markingImage(host: SceneHost, marking: Marking): LazyImage {
  return {
    repeats: true,
    load() {
      const recipe = recipeOf(host, 'asphalt');
      const asphalt = paintMaterial(recipe, ASPHALT_PIXELS);
      const scale = (Math.max(1, Math.round(ROAD_METERS / recipe.meters)) * asphalt.width) / PIXELS;
      const texels = new Uint32Array(asphalt.rgba.slice().buffer);
      const from = (pixel: number): number => Math.floor(pixel * scale) % asphalt.width;
      const tiled = new Uint32Array(PIXELS * PIXELS).map(
        (_, at) => texels[from(Math.floor(at / PIXELS)) * asphalt.width + from(at % PIXELS)],
      );
      const rgba = new Uint8Array(tiled.buffer);
      for (const stripe of STRIPES[marking]) {
        const [left, top, right, bottom] = stripe.map((meters) => clamp(meters / ROAD_METERS, 0, 1) * PIXELS);
        for (let y = Math.floor(top); y < bottom; y++) {
          for (let x = Math.floor(left); x < right; x++) {
            const cover = 0.88 * coverOf(x, left, right) * coverOf(y, top, bottom);
            const at = 4 * (y * PIXELS + x);
            for (const [channel, paint] of PAINT.entries()) rgba[at + channel] = lerp(rgba[at + channel], paint, cover);
          }
        }
      }
      return Promise.resolve({ width: PIXELS, height: PIXELS, rgba, fullPixels: PIXELS });
    },
  };
}
