import { CELL_METERS, clamp, type MapLooks, rgbOf } from '@portalspace/space';
import type { Survey } from '../survey.ts';
import { forEachVertex } from './field.ts';
import { pixelOf, type TileFrame } from './frame.ts';
import { type Point, polygon, segment, type Shape, type Sheet } from './sheet.ts';

/** A vertex, counted from the origin. */
type Corner = [east: number, north: number];

const SURFACE = rgbOf(0xf6e7c1);
const VERGE = rgbOf(0x7a5636);
const HALF_WIDTH_METERS = 3.6;

/** Roads join neighbouring road vertices, diagonally only where no other way does. A cell with four is paved. */
export function paintRoads(sheet: Sheet, frame: TileFrame, survey: Survey, looks: MapLooks): void {
  function isRoad([east, north]: Corner): boolean {
    const vertex = survey.at(east, north);
    return vertex !== undefined && looks.isRoad(vertex.surface);
  }
  const pointOf = ([east, north]: Corner): Point => pixelOf(frame, east * CELL_METERS, north * CELL_METERS);
  const shapes: Shape[] = [];
  forEachVertex(frame, survey, ({ surface }, _sample, x, y) => {
    if (!looks.isRoad(surface)) return;
    const [here, east, north]: Corner[] = [
      [x, y],
      [x + 1, y],
      [x, y + 1],
    ];
    const join = (other: Corner): unknown => isRoad(other) && shapes.push(segment(pointOf(here), pointOf(other)));
    [here, east, north].forEach(join);
    for (const step of [1, -1]) if (!isRoad(east) && !isRoad([x, y + step])) join([x + 1, y + step]);
    const cell: Corner[] = [here, east, [x + 1, y + 1], north];
    const paving = cell.every(isRoad) && polygon(cell.map(pointOf));
    if (paving) shapes.push(paving);
  });
  const half = HALF_WIDTH_METERS / frame.metersPerPixel;
  if (frame.metersPerPixel > CELL_METERS) return sheet.wash(shapes, VERGE, 0.7, 0.45);
  sheet.wash(shapes, VERGE, 0.6, Math.max(half, 0.6) + clamp(half / 2, 0.6, 1));
  sheet.wash(shapes, SURFACE, 0.95, Math.max(half, 0.6));
}
