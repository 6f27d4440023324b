// Draws a planet's roads, buildings and trees over its ground.
import type { MapFeatures, MapRoad } from '@portalspace/catalog/scenes';
import { type Bounds, clamp } from '@portalspace/space';
import { type Lens, type Spot, toPixels } from '../lens.ts';
import type { Pen } from '../pen.ts';

/** A tile's features as paths, in metres from its corner: a path's numbers have too few digits for the planet's. */
export interface Traced {
  origin: Spot;
  /** One for each kind and width. */
  roads: (Omit<MapRoad, 'name' | 'points'> & { path: Path2D })[];
  yards: Path2D;
  /** By colour. */
  roofs: Map<string, Path2D>;
  /** The half of each roof that faces away from the light. */
  shades: Path2D;
  trees: Path2D;
}

const ROOFS: Record<string, string> = {
  'roof-tiles': '#cf7d5a',
  slate: '#7d8ea8',
  shakes: '#9c8264',
  thatch: '#d8b66a',
};
const OTHER_ROOF = '#c4b49c';
/** `pixels` is the least width. The later ones are drawn over the earlier. */
const ROADS: Record<MapRoad['kind'], { fill: string; edge: string; pixels: number }> = {
  street: { fill: '#fffaf0', edge: '#a08c70', pixels: 0.9 },
  built: { fill: '#fffaf0', edge: '#8a7050', pixels: 1.8 },
  avenue: { fill: '#ffe6a8', edge: '#a8845a', pixels: 1.8 },
  highway: { fill: '#ffd98a', edge: '#a0733c', pixels: 1.8 },
};
const PAVEMENT = '#ddd3c0';
/** Gardens and houses reach this far from a street. */
const BUILT_UP = { color: '#ecdcb4', denseColor: '#dcb896', meters: 34 };
/** The metres a pixel at which houses are no longer drawn, and at which highways begin to fade and are gone. */
const SCALES = { houses: 4.7, thinning: 25, gone: 170 };

function pathIn<Key>(paths: Map<Key, Path2D>, key: Key): Path2D {
  if (!paths.has(key)) paths.set(key, new Path2D());
  return paths.get(key)!;
}

export function traceFeatures({ roads, yards, buildings, trees }: MapFeatures, { minX, minY }: Bounds): Traced {
  function trace(path: Path2D, points: Spot[], isClosed = true): void {
    for (const [at, { x, y }] of points.entries()) path[at === 0 ? 'moveTo' : 'lineTo'](x - minX, y - minY);
    if (isClosed) path.closePath();
  }
  const [paved, shades, crowns] = [new Path2D(), new Path2D(), new Path2D()];
  const [roofs, classes] = [new Map<string, Path2D>(), new Map<string, Traced['roads'][number]>()];
  for (const { kind, width, pavement, points } of roads) {
    const key = `${kind} ${width}`;
    if (!classes.has(key)) classes.set(key, { kind, width, pavement, path: new Path2D() });
    trace(classes.get(key)!.path, points, false);
  }
  for (const corners of yards) trace(paved, corners);
  for (const { roofing, corners } of buildings) {
    trace(pathIn(roofs, Object.hasOwn(ROOFS, roofing) ? ROOFS[roofing] : OTHER_ROOF), corners);
    const [a, b, c, d] = corners;
    const halfway = (from: Spot, to: Spot): Spot => ({ x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 });
    const eaves = a.x - a.y > d.x - d.y ? [a, b] : [d, c];
    trace(shades, [...eaves, halfway(b, c), halfway(a, d)]);
  }
  for (const { x, y, radius } of trees) {
    crowns.moveTo(x - minX + radius, y - minY);
    crowns.arc(x - minX, y - minY, radius, 0, 2 * Math.PI);
  }
  return { origin: { x: minX, y: minY }, roads: [...classes.values()], yards: paved, roofs, shades, trees: crowns };
}

export function drawFeatures(pen: Pen, lens: Lens, tiles: Traced[]): void {
  const { metersPerPixel: pixel } = lens;
  /** Neighbours share what crosses their border, so each layer is drawn for all of them before the next. */
  function drawLayer(draw: (tile: Traced) => void): void {
    for (const tile of tiles) {
      const { x, y } = toPixels(lens, tile.origin);
      pen.save();
      pen.transform(1 / pixel, 0, 0, -1 / pixel, x, y);
      pen.lineCap = 'round';
      draw(tile);
      pen.restore();
    }
  }
  const stroke = (path: Path2D, strokeStyle: string, lineWidth: number): void =>
    Object.assign(pen, { strokeStyle, lineWidth }).stroke(path);
  const fill = (path: Path2D, fillStyle: string): void => Object.assign(pen, { fillStyle }).fill(path);
  const thinness = clamp(Math.log(pixel / SCALES.thinning) / Math.log(SCALES.gone / SCALES.thinning), 0, 1);
  const widthOf = ({ kind, width }: Traced['roads'][number]): number =>
    Math.max(width, ROADS[kind].pixels * pixel * (1 - 0.6 * thinness));

  drawLayer(({ roads }) => {
    for (const { path } of roads.filter(({ pavement }) => pavement > 0))
      stroke(path, pixel > SCALES.houses ? BUILT_UP.denseColor : BUILT_UP.color, 2 * BUILT_UP.meters);
  });
  drawLayer(({ yards }) => fill(yards, PAVEMENT));
  drawLayer(({ roads }) => {
    for (const road of pixel < 2 ? roads.filter(({ pavement }) => pavement > 0) : [])
      stroke(road.path, PAVEMENT, road.width + 2 * road.pavement);
  });
  drawLayer(({ roads }) => {
    pen.globalAlpha = 1 - 0.75 * thinness;
    for (const road of roads.filter(({ kind }) => kind !== 'street' || pixel < SCALES.houses))
      stroke(road.path, ROADS[road.kind].edge, widthOf(road) + (road.pavement > 0 ? 1 : 1.5) * pixel);
  });
  for (const [kind, { fill: color }] of Object.entries(ROADS)) {
    drawLayer(({ roads }) => {
      pen.globalAlpha = 1 - 0.4 * thinness;
      for (const road of roads) if (road.kind === kind) stroke(road.path, color, widthOf(road));
    });
  }
  drawLayer(({ roofs, shades, trees }) => {
    for (const [color, path] of roofs) {
      if (pixel < 1.5) stroke(path, '#5a4030', 1.6 * pixel);
      fill(path, color);
    }
    fill(shades, 'rgb(43 30 60 / 20%)');
    stroke(trees, '#4c7a48', 1.4 * pixel);
    fill(trees, '#6fa35e');
  });
}
