import { roadOf } from '@portalspace/dats';
import { CELL_METERS, clamp } from '@portalspace/space';
import { rgbOf } from '@portalspace/space/scene';
import { SIDE, type Survey } from '../survey.ts';
import { forEachVertex } from './field.ts';
import { type Frame, pixelOf } from './frame.ts';
import { type Point, polygon, segment, type Shape, type Sheet } from './sheet.ts';

const SURFACE = rgbOf(0xf6e7c1);
const VERGE = rgbOf(0x7a5636);
const HALF_WIDTH_METERS = 3.6;

/** Roads join neighbouring road vertices, diagonally only where no other way does. A cell with four is paved. */
export function paintRoads(sheet: Sheet, frame: Frame, { words }: Survey): void {
  const isRoad = (vertex: number): boolean => roadOf(words[vertex] ?? 0) !== 0;
  const pointOf = (vertex: number): Point =>
    pixelOf(frame, (vertex % SIDE) * CELL_METERS, Math.floor(vertex / SIDE) * CELL_METERS);
  const shapes: Shape[] = [];
  forEachVertex(frame, (vertex) => {
    if (!isRoad(vertex) || vertex % SIDE === SIDE - 1) return;
    const join = (other: number): unknown => isRoad(other) && shapes.push(segment(pointOf(vertex), pointOf(other)));
    const east = vertex + 1;
    [vertex, east, vertex + SIDE].forEach(join);
    for (const step of [SIDE, -SIDE]) if (!isRoad(east) && !isRoad(vertex + step)) join(east + step);
    const cell = [vertex, east, east + SIDE, vertex + SIDE];
    const paving = cell.every(isRoad) && polygon(cell.map(pointOf));
    if (paving) shapes.push(paving);
  });
  const half = HALF_WIDTH_METERS / frame.metersPerPixel;
  if (frame.metersPerPixel > CELL_METERS) return sheet.wash(shapes, VERGE, 0.7, 0.45);
  sheet.wash(shapes, VERGE, 0.6, Math.max(half, 0.6) + clamp(half / 2, 0.6, 1));
  sheet.wash(shapes, SURFACE, 0.95, Math.max(half, 0.6));
}
