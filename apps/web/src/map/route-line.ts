import type { MapKit } from './kit.ts';
import { type Lens, type Spot, toPixels } from './lens.ts';
import { INK, type Pen, ROUTE } from './pen.ts';

/** A way along the ground, as a bold line with a dark edge. */
function drawRoute(pen: Pen, lens: Lens, points: readonly Spot[], color: string, lineWidth = 4): void {
  const path = new Path2D();
  let last: Spot | undefined;
  for (const point of points) {
    const at = toPixels(lens, point);
    if (last && point !== points.at(-1) && Math.abs(at.x - last.x) + Math.abs(at.y - last.y) < 1) continue;
    path.lineTo(at.x, at.y);
    last = at;
  }
  pen.save();
  Object.assign(pen, { lineCap: 'round', strokeStyle: INK, lineWidth: 1.5 * lineWidth }).stroke(path);
  Object.assign(pen, { strokeStyle: color, lineWidth }).stroke(path);
  pen.restore();
}

/** Plugins' routes, and over them the player's own, which is thin where it leaves the road. */
export function drawRoutes(pen: Pen, lens: Lens, kit: MapKit): void {
  for (const { route, color } of kit.goals()) if (route) drawRoute(pen, lens, route, color);
  const { points, goal } = kit.planet?.navigator.journey ?? {};
  if (!goal || !points?.length) return;
  drawRoute(pen, lens, [points.at(-1)!, goal], ROUTE, 1.5);
  drawRoute(pen, lens, points, ROUTE);
}
