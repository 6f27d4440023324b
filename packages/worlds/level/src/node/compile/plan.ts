// The level seen from above, for the map.
import { deflateSync } from 'node:zlib';
import { decodeModelImage, type ModelImage } from '@portalspace/gltf';
import type { WholeScene } from '@portalspace/gltf/scene';
import { type Bounds, clamp, type MapPlan, type Pixels } from '@portalspace/space';
import { type Crossing, type Grid, gridOver, rasterize } from './raster.ts';
import { Flag, type Soup, trianglesWith } from './soup.ts';

/** A pixel of the nearest map tiles. */
const PIXEL_METERS = 48 / 256;
const PIXELS_PER_SIDE_MAX = 2048;
const SWATCH_PIXELS = 64;
/** Indoors, the map shows the level as if it were cut off this far under the ceiling. */
const CUT_METERS = 0.3;
/** A drop of this much from one pixel to the next is outlined. */
const LEDGE_METERS = 0.5;
/** The light comes from the north-west, and a shadow reaches this far for each metre of height. */
const SHADOW_REACH = 0.3;
const SHADE = { ledge: 0.5, shadow: 0.74, cutWall: 0.3 };

async function swatchOf(image: ModelImage): Promise<Uint8Array> {
  const { width, height, rgba }: Pixels = await decodeModelImage(image);
  const along = (at: number, pixels: number): number => Math.floor(((at + 0.5) * pixels) / SWATCH_PIXELS);
  return new Uint8Array(4 * SWATCH_PIXELS ** 2).map((_, at) => {
    const [x, y] = [(at >> 2) % SWATCH_PIXELS, Math.floor((at >> 2) / SWATCH_PIXELS)];
    return rgba[4 * (along(y, height) * width + along(x, width)) + (at & 3)];
  });
}

/** Darkens ledges, slopes that look away from the light, and what lies in shadow. */
function shade(rgba: Uint8ClampedArray, heights: Float32Array, { columns, rows, meters }: Grid): void {
  const heightAt = (column: number, row: number): number =>
    column >= 0 && column < columns && row >= 0 && row < rows ? heights[row * columns + column] : -Infinity;
  const shadowed = new Float32Array(heights.length);
  for (let row = rows - 1; row >= 0; row--) {
    for (let column = 0; column < columns; column++) {
      const cell = row * columns + column;
      const z = heights[cell];
      const cast = column > 0 && row < rows - 1 ? shadowed[cell + columns - 1] - meters / SHADOW_REACH : -Infinity;
      shadowed[cell] = Math.max(z, cast);
      if (z === -Infinity) continue;
      const [west, east] = [heightAt(column - 1, row), heightAt(column + 1, row)];
      const [south, north] = [heightAt(column, row - 1), heightAt(column, row + 1)];
      const isLedge = z - Math.min(west, east, south, north) > LEDGE_METERS + 2 * meters;
      const slope = clamp((east - west + south - north) / meters, -2.5, 2.5);
      const light = isLedge ? SHADE.ledge : cast > z ? SHADE.shadow : 1 + 0.09 * slope;
      for (let channel = 0; channel < 3; channel++) rgba[4 * cell + channel] *= light;
    }
  }
}

export async function drawPlan(soup: Soup, scene: WholeScene, bounds: Bounds, ceiling: number): Promise<MapPlan> {
  const swatches: (Uint8Array | undefined)[] = [];
  for (const image of scene.images) swatches.push(image && (await swatchOf(image)));
  const grid = gridOver(bounds, PIXEL_METERS, PIXELS_PER_SIDE_MAX);
  const heights = new Float32Array(grid.columns * grid.rows).fill(-Infinity);
  const rgba = new Uint8ClampedArray(4 * heights.length);
  const drawn = trianglesWith(soup, Flag.drawn);
  const cut = ceiling - CUT_METERS;

  function blend(values: ArrayLike<number>, size: number, part: number, { triangle, second, third }: Crossing): number {
    const at = (corner: number): number => values[size * soup.corners[3 * triangle + corner] + part];
    return (1 - second - third) * at(0) + second * at(1) + third * at(2);
  }
  function texelOf(crossing: Crossing, axis: number): number {
    const share = blend(soup.uvs, 2, axis, crossing);
    return Math.floor((share - Math.floor(share)) * SWATCH_PIXELS) % SWATCH_PIXELS;
  }
  /** For each pixel, the lowest face of a body above the cut, and whether it is a top, so that the cut is inside. */
  const above = new Map<number, { z: number; isTop: boolean }>();

  rasterize(soup, drawn, grid, (crossing) => {
    const { cell, triangle, z, up } = crossing;
    if (z > cut && !(soup.flags[triangle] & Flag.sheet) && z < (above.get(cell)?.z ?? Infinity))
      above.set(cell, { z, isTop: up > 0 });
    if (z > cut || z <= heights[cell] || (up < 0 && !(soup.flags[triangle] & Flag.twoSided))) return;
    const { image, alpha } = scene.paints[soup.paints[triangle]];
    const swatch = swatches[image - 1];
    const texel = swatch ? 4 * (texelOf(crossing, 1) * SWATCH_PIXELS + texelOf(crossing, 0)) : 0;
    const valueOf = (channel: number): number =>
      (blend(soup.colors, 4, channel, crossing) * (swatch?.[texel + channel] ?? 255)) / 255;
    if (alpha !== 'ignore' && valueOf(3) < 128) return;
    heights[cell] = z;
    for (let channel = 0; channel < 3; channel++) rgba[4 * cell + channel] = valueOf(channel);
    rgba[4 * cell + 3] = 255;
  });
  for (const [cell, { isTop }] of above) {
    if (!isTop) continue;
    heights[cell] = cut;
    rgba.fill(255 * SHADE.cutWall, 4 * cell, 4 * cell + 3)[4 * cell + 3] = 255;
  }
  shade(rgba, heights, grid);
  return { ...grid, deflated: deflateSync(rgba) };
}
