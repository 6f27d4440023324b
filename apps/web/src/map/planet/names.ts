// Prints the names of a planet's towns and streets, the most important first, and none over another.
import type { MapFeatures, MapRoad } from '@portalspace/catalog/scenes';
import type { Town } from '@portalspace/space';
import { apart, type Lens, type Spot, toPixels } from '../lens.ts';
import { CREAM, drawLabel, drawSign, fontOf, INK, type Pen } from '../pen.ts';

/** The room that something takes, in pixels around its middle. */
export interface Labelled extends Spot {
  width: number;
  height: number;
}

/** `metersPerPixelMax` is how wide a map still names one that is not its district's chief. */
const TOWNS: Record<Town['size'], { font: string; dot: number; metersPerPixelMax: number }> = {
  city: { font: 'bold 15px', dot: 3.4, metersPerPixelMax: 160 },
  town: { font: 'bold 13px', dot: 2.8, metersPerPixelMax: 90 },
  village: { font: '13px', dot: 2.2, metersPerPixelMax: 55 },
  hamlet: { font: 'italic 12px', dot: 1.8, metersPerPixelMax: 35 },
};
const CHIEF_RANK = 8;
/** A town that is drawn smaller than this has a dot. */
const DOTTED_RADIUS_PIXELS = 9;
const STREETS = { metersPerPixelMax: 1.1, apartPixels: 320, font: '11px', color: '#5a4836' };
const LINE_PIXELS = 16;
const GAP_PIXELS = 10;

const isFree = (taken: Labelled[], box: Labelled): boolean =>
  !taken.some(
    ({ x, y, width, height }) =>
      2 * Math.abs(x - box.x) < width + box.width && 2 * Math.abs(y - box.y) < height + box.height,
  );

/** Takes the room, if it is free. */
const claim = (taken: Labelled[], box: Labelled): boolean => isFree(taken, box) && taken.push(box) > 0;

const isInView = ({ width, height }: Lens, { x, y }: Spot, margin: number): boolean =>
  Math.min(x, y, width - x, height - y) > -margin;

function drawTowns(pen: Pen, lens: Lens, towns: MapFeatures['towns'], taken: Labelled[]): Town[] {
  const [named, labels]: [Town[], Labelled[]] = [[], []];
  const fonts = new Map(Object.values(TOWNS).map(({ font }) => [font, fontOf(pen, font)]));
  for (const town of towns.toSorted((a, b) => b.rank - a.rank || a.position.x - b.position.x)) {
    const [{ font, dot, metersPerPixelMax }, at] = [TOWNS[town.size], toPixels(lens, town.position)];
    if (!isInView(lens, at, 100) || (town.rank < CHIEF_RANK && lens.metersPerPixel > metersPerPixelMax)) continue;
    if (named.some(({ position }) => apart(position, town.position) === 0)) continue;
    pen.font = fonts.get(font)!;
    const radius = town.radius / lens.metersPerPixel;
    const [isDotted, spot] = [radius < DOTTED_RADIUS_PIXELS, { ...at, width: 2 * dot, height: 2 * dot }];
    if (isDotted && !isFree(labels, spot)) continue;
    const room = { width: pen.measureText(town.name).width + GAP_PIXELS, height: LINE_PIXELS };
    // Over a small town, and in the middle of one that fills the map.
    const rise = Math.max(13, radius < 70 ? 0.9 * radius + 8 : 22);
    const label = [-rise, rise + 3]
      .map((down) => ({ ...room, x: at.x, y: at.y + down }))
      .find((box) => claim(taken, box));
    if (!label) continue;
    labels.push(label);
    if (isDotted) {
      drawSign(pen, at, { shape: 'dot', size: dot, color: CREAM, edge: INK });
      taken.push(spot);
    }
    drawLabel(pen, label, town.name);
    named.push(town);
  }
  return named;
}

function drawStreets(pen: Pen, lens: Lens, roads: MapRoad[], taken: Labelled[]): void {
  pen.font = fontOf(pen, STREETS.font);
  const printed: (Spot & { name: string })[] = [];
  for (const { name, points } of roads) {
    const width = pen.measureText(name).width;
    for (let at = 1; at < points.length; at++) {
      const [from, to] = [toPixels(lens, points[at - 1]), toPixels(lens, points[at])];
      const middle = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
      if (apart(from, to) < 0.7 * width || !isInView(lens, middle, 0)) continue;
      if (printed.some((other) => other.name === name && apart(other, middle) < STREETS.apartPixels)) continue;
      const angle = Math.atan((to.y - from.y) / (to.x - from.x));
      const [across, down] = [Math.cos(angle), Math.sin(angle)].map((share) => Math.abs(share) * width + GAP_PIXELS);
      if (!claim(taken, { ...middle, width: across, height: down })) continue;
      printed.push({ ...middle, name });
      pen.save();
      pen.translate(middle.x, middle.y);
      pen.rotate(angle);
      drawLabel(pen, { x: 0, y: 0 }, name, STREETS.color);
      pen.restore();
    }
  }
}

/** Keeps clear of what is `taken`, and adds to it. Returns the towns that it has named. */
export function drawNames(pen: Pen, lens: Lens, tiles: MapFeatures[], taken: Labelled[]): Town[] {
  const [towns, roads] = [tiles.flatMap((tile) => tile.towns), tiles.flatMap((tile) => tile.roads)];
  const named = drawTowns(pen, lens, towns, taken);
  if (lens.metersPerPixel <= STREETS.metersPerPixelMax) drawStreets(pen, lens, roads, taken);
  return named;
}
