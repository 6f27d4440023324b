// Buildings, objects and trees, seen from above.
import {
  applyTransform,
  clamp,
  dot,
  GROWTH_METERS_MIN,
  type MapFigure,
  type Placement,
  planeOf,
  rgbOf,
  times,
  type Vec3,
} from '@portalspace/space';
import { pixelOf, type TileFrame } from './frame.ts';
import {
  type Color,
  cover,
  disc,
  INK,
  mix,
  type Point,
  polygon,
  segment,
  type Shape,
  type Sheet,
  SUN,
} from './sheet.ts';

export type Thing = Placement & { figure: MapFigure };

const SHADOW = rgbOf(0x23283f);
const HOUSE = rgbOf(0xb5532f);
/** A shadow reaches this far east and south for each metre of height. */
export const SHADOW_REACH = 0.3;
/** Most of a town's faces are smaller, and would cost much to change nothing. */
const FACE_PIXELS_MIN = 0.4;
/** A crown is not as wide everywhere as its longest branch. */
const CROWN_SHARE = 0.8;

/** Livelier than the ground, so that things stand out from it. */
export function vivid(color: Color): Color {
  const grey = (color[0] + color[1] + color[2]) / 3 + 0.01;
  return times(mix([grey, grey, grey], color, 1.05), 0.86 * grey ** -0.35);
}

export function paintTrees(sheet: Sheet, frame: TileFrame, scenery: Thing[]): void {
  const crowns = scenery
    .filter(({ figure, scale }) => figure.height * scale >= GROWTH_METERS_MIN)
    .map(({ figure, scale, origin: [x, y] }) => ({
      centre: pixelOf(frame, x, y),
      radius: clamp(CROWN_SHARE * figure.radius * scale, 0.5, 12) / frame.metersPerPixel,
      height: (figure.height * scale) / frame.metersPerPixel,
      color: vivid(figure.color),
      turn: x + y,
    }))
    .toSorted((a, b) => a.height - b.height);
  const shadows = crowns.map(({ centre: [x, y], radius, height }) => {
    const reach = Math.min(0.6 * SHADOW_REACH * height, 0.7 * radius);
    return disc([x + reach, y + reach], radius);
  });
  sheet.wash(shadows, SHADOW, 0.28);
  for (const { centre, radius, color, turn } of crowns) {
    const lobes = radius < 4 ? [] : Array.from({ length: 6 }, (_, i) => turn + (i * Math.PI) / 3);
    const around = (angle: number): Point => [
      centre[0] + 0.58 * radius * Math.cos(angle),
      centre[1] + 0.58 * radius * Math.sin(angle),
    ];
    const tufts = [
      ...lobes.map((angle) => ({ at: around(angle), size: 0.44 * radius })),
      { at: centre, size: radius * (lobes.length > 0 ? 0.6 : 1) },
    ];
    if (radius > 2) for (const { at, size } of tufts) sheet.fill(disc(at, size), times(color, 0.55), 0.7);
    for (const { at, size } of tufts) {
      cover(disc(at, size), 0, (pixel, share, x, y) => {
        const sunward = (centre[0] - x + centre[1] - y) / radius + (0.4 * (at[0] - x + at[1] - y)) / size;
        sheet.blend(pixel, color, share, 1 + 0.17 * sunward);
      });
    }
  }
}

interface Roof {
  shape: Shape;
  color: Color;
  height: number;
}

/** Its faces that look up, lit; and the shadows of those in the sun, which make up its own. */
function project(frame: TileFrame, thing: Thing): { roofs: Roof[]; shadows: Shape[] } {
  const roofs: Roof[] = [];
  const shadows: Shape[] = [];
  function shadowOf([x, y, z]: Vec3): Point {
    const reach = SHADOW_REACH * clamp(z - thing.origin[2], 0, 60);
    return pixelOf(frame, x + reach, y - reach);
  }
  const areaMin = FACE_PIXELS_MIN * (frame.metersPerPixel / thing.scale) ** 2;
  for (const face of thing.figure.faces) {
    if (face.area < areaMin) continue;
    const corners = face.corners.map((corner) => applyTransform(thing, times(corner, thing.scale)));
    const { normal } = planeOf(corners);
    const height = corners.reduce((sum, [, , z]) => sum + z, 0) / corners.length;
    const shadow = dot(normal, [-SHADOW_REACH, SHADOW_REACH, 1]) > 0 && polygon(corners.map(shadowOf));
    const shape = normal[2] > 0.05 && polygon(corners.map(([x, y]) => pixelOf(frame, x, y)));
    if (shadow) shadows.push(shadow);
    if (shape)
      roofs.push({ shape, height, color: times(vivid(face.color), 0.66 + 0.5 * Math.max(0, dot(normal, SUN))) });
  }
  return { roofs, shadows };
}

export function paintStructures(sheet: Sheet, frame: TileFrame, things: Thing[]): void {
  const projected = things.map((thing) => project(frame, thing));
  const roofs = projected.flatMap((thing) => thing.roofs).toSorted((a, b) => a.height - b.height);
  const shadows = projected.flatMap((thing) => thing.shadows);
  sheet.wash(shadows, SHADOW, 0.33, 0.3);
  const outlines = roofs.map(({ shape }) => shape);
  sheet.wash(outlines, INK, 0.8, frame.metersPerPixel > 1 ? 0.7 : 1.2);
  // Grown a little, or the seams between faces would show.
  for (const { shape, color } of roofs) sheet.fill(shape, color, 0.3);
}

/** From too far for roofs, each building is a dot, so that towns show. */
export function paintHouses(sheet: Sheet, frame: TileFrame, houses: [x: number, y: number][]): void {
  const dots = houses.map(([x, y]) => pixelOf(frame, x, y)).map((at) => segment(at, at));
  const radius = Math.max(0.9, 6 / frame.metersPerPixel);
  sheet.wash(dots, INK, 0.75, radius + 0.6);
  sheet.wash(dots, HOUSE, 1, radius);
}
