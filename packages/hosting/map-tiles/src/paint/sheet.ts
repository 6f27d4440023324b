import { TILE_PIXELS } from '@portalspace/protocol';
import { clamp, lerp, type Vec3 } from '@portalspace/space';

/** Red, green and blue from 0 to 1. */
export type Color = Vec3;

/** In pixels. */
export type Point = readonly [x: number, y: number];

/** A box of pixels, and how far each of them is outside the shape; negative inside. */
export interface Shape {
  corners: readonly Point[];
  distance(x: number, y: number): number;
}

/** The light comes from the north-west, as on printed maps. */
export const SUN: Vec3 = [-0.5, 0.5, Math.SQRT1_2];
export const INK: Color = [0.24, 0.17, 0.12];

export const mix = (a: Color, b: Color, share: number): Color => [
  lerp(a[0], b[0], share),
  lerp(a[1], b[1], share),
  lerp(a[2], b[2], share),
];

export function disc([x, y]: Point, radius: number): Shape {
  const corners: Point[] = [
    [x - radius, y - radius],
    [x + radius, y + radius],
  ];
  return { corners, distance: (px, py) => Math.sqrt((px - x) ** 2 + (py - y) ** 2) - radius };
}

export function segment(from: Point, to: Point): Shape {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const squared = dx * dx + dy * dy || 1;
  function distance(x: number, y: number): number {
    const along = clamp(((x - from[0]) * dx + (y - from[1]) * dy) / squared, 0, 1);
    return Math.sqrt((x - from[0] - along * dx) ** 2 + (y - from[1] - along * dy) ** 2);
  }
  return { corners: [from, to], distance };
}

/** Convex, either way round. Nothing if it is seen edge on. */
export function polygon(corners: Point[]): Shape | undefined {
  const next = (index: number): Point => corners[(index + 1) % corners.length];
  const area = corners.reduce((sum, [x, y], i) => sum + x * next(i)[1] - y * next(i)[0], 0);
  if (!(Math.abs(area) > 0.01)) return undefined;
  const edges = corners.flatMap(([x, y], i) => {
    const [dx, dy] = [next(i)[0] - x, next(i)[1] - y];
    const length = Math.hypot(dx, dy) * Math.sign(area);
    return length === 0 ? [] : [dy / length, -dx / length, (dx * y - dy * x) / length];
  });
  function distance(x: number, y: number): number {
    let most = -Infinity;
    for (let at = 0; at < edges.length; at += 3)
      most = Math.max(most, edges[at] * x + edges[at + 1] * y + edges[at + 2]);
    return most;
  }
  return { corners, distance };
}

/** Visits the pixels that a shape touches once it has grown by so many, with how much of each it covers. */
export function cover(
  shape: Shape,
  grown: number,
  visit: (pixel: number, share: number, x: number, y: number) => void,
): void {
  const span = (axis: number): [number, number] => {
    const values = shape.corners.map((corner) => corner[axis]);
    const [least, most] = [Math.min(...values) - grown, Math.max(...values) + grown];
    return [Math.max(0, Math.floor(least)), Math.min(TILE_PIXELS, Math.ceil(most))];
  };
  const [[left, right], [top, bottom]] = [span(0), span(1)];
  for (let y = top + 0.5; y < bottom; y++) {
    for (let x = left + 0.5; x < right; x++) {
      const share = 0.5 + grown - shape.distance(x, y);
      if (share > 0) visit((y - 0.5) * TILE_PIXELS + x - 0.5, Math.min(1, share), x, y);
    }
  }
}

/** One tile's pixels. */
export class Sheet {
  readonly rgba = new Uint8ClampedArray(4 * TILE_PIXELS * TILE_PIXELS).fill(255);

  /** Lays a colour over a pixel, brightened or darkened by `light`. */
  blend(pixel: number, color: Color, share: number, light = 1): void {
    const { rgba } = this;
    for (let channel = 0, at = 4 * pixel; channel < 3; channel++, at++)
      rgba[at] += (255 * light * color[channel] - rgba[at]) * share;
  }

  fill(shape: Shape, color: Color, grown = 0): void {
    cover(shape, grown, (pixel, share) => this.blend(pixel, color, share));
  }

  /** Where shapes overlap, the colour is laid only once. */
  wash(shapes: Shape[], color: Color, opacity: number, grown = 0): void {
    const mask = new Float32Array(TILE_PIXELS * TILE_PIXELS);
    for (const shape of shapes) cover(shape, grown, (pixel, share) => (mask[pixel] = Math.max(mask[pixel], share)));
    mask.forEach((share, pixel) => share > 0 && this.blend(pixel, color, share * opacity));
  }
}
