import { type Lens, type Spot, toPixels } from './lens.ts';
import { INK, type Pen } from './pen.ts';

/** A way along the ground, as a bold line with a dark edge. */
export function drawRoute(pen: Pen, lens: Lens, points: readonly Spot[], color: string, lineWidth = 4): void {
  const path = new Path2D();
  let last: Spot | undefined;
  for (const point of points) {
    const at = toPixels(lens, point);
    if (last && point !== points.at(-1) && Math.abs(at.x - last.x) + Math.abs(at.y - last.y) < 1) continue;
    path.lineTo(at.x, at.y);
    last = at;
  }
  pen.save();
  Object.assign(pen, { lineCap: 'round', strokeStyle: INK, lineWidth: lineWidth + 2 }).stroke(path);
  Object.assign(pen, { strokeStyle: color, lineWidth }).stroke(path);
  pen.restore();
}
