// What the world map draws over its tiles.
import { formatLandblock, LANDBLOCK_METERS, landblockAt, originOf } from '@portalspace/world';
import { formatDistance } from '../hud/markers.ts';
import type { MapKit } from './kit.ts';
import type { NamedPlace } from './labels.ts';
import { type Lens, type Spot, toMeters, toPixels } from './lens.ts';
import { CREAM, drawGaze, drawLabel, drawSign, EMBER, fontOf, INK, type Pen } from './pen.ts';
import { type Target, targetOfPlace } from './targets.ts';

export interface Contents {
  places: NamedPlace[];
  live: Target[];
  picked: Target | undefined;
  /** Absent while the grid is off. */
  loaded: number[] | undefined;
}

/** Beyond the edge by more than this, no part of a label shows. */
const MARGIN_PIXELS = 120;
/** Among more players than this, names would be a blot. */
const NAMED_PLAYERS_MAX = 30;

function isInView(lens: Lens, spot: Spot): boolean {
  const { x, y } = toPixels(lens, spot);
  return Math.min(x, y, lens.width - x, lens.height - y) > -MARGIN_PIXELS;
}

const printedIn = (lens: Lens, places: NamedPlace[]): NamedPlace[] =>
  places.filter((place) => lens.metersPerPixel <= place.metersPerPixelMax && isInView(lens, place));

/** The players, pins and places that a lens shows. */
export function targetsIn(lens: Lens, { live, places }: Contents): Target[] {
  return [...live.filter((it) => !it.inDungeon && isInView(lens, it)), ...printedIn(lens, places).map(targetOfPlace)];
}

function drawLandblocks(pen: Pen, lens: Lens, loaded: number[]): void {
  const side = LANDBLOCK_METERS / lens.metersPerPixel;
  Object.assign(pen, { fillStyle: 'rgb(255 170 40 / 26%)', strokeStyle: 'rgb(176 74 36 / 80%)', lineWidth: 1 });
  for (const { x, y } of loaded.map((id) => toPixels(lens, originOf(id)))) {
    pen.fillRect(x, y - side, side, side);
    pen.strokeRect(x, y - side, side, side);
  }
  if (side < 24) return;
  const origin = toPixels(lens, { x: 0, y: 0 });
  const [left, top] = [origin.x, origin.y].map((pixels) => (pixels % side) - side);
  pen.fillStyle = 'rgb(61 42 30 / 22%)';
  for (let x = left; x < lens.width; x += side) pen.fillRect(Math.round(x), 0, 1, lens.height);
  for (let y = top; y < lens.height; y += side) pen.fillRect(0, Math.round(y), lens.width, 1);
  pen.font = '10px monospace';
  for (let x = left; side >= 96 && x < lens.width; x += side) {
    for (let y = top; y < lens.height; y += side) {
      const inside = toMeters(lens, { x: x + side / 2, y: y + side / 2 });
      const id = landblockAt(inside.x, inside.y);
      if (id !== undefined) drawLabel(pen, { x: x + 23, y: y + 10 }, formatLandblock(id).slice(0, 6));
    }
  }
}

function drawScale(pen: Pen, { metersPerPixel, height }: Lens): void {
  const most = 110 * metersPerPixel;
  const unit = 10 ** Math.floor(Math.log10(most));
  const meters = unit * [5, 2, 1].find((count) => count * unit <= most)!;
  const [left, top, width] = [16, height - 20, meters / metersPerPixel];
  pen.fillStyle = INK;
  pen.fillRect(left - 1, top - 1, width + 2, 6);
  pen.fillStyle = CREAM;
  for (const quarter of [0, 2]) pen.fillRect(left + (quarter * width) / 4, top, width / 4, 4);
  pen.font = fontOf(pen, '12px');
  drawLabel(pen, { x: left + width / 2, y: top - 10 }, formatDistance(meters));
}

export function drawOverlay(pen: Pen, lens: Lens, kit: MapKit, { places, live, picked, loaded }: Contents): void {
  const at = (spot: Spot, down = 0): Spot => ({ x: toPixels(lens, spot).x, y: toPixels(lens, spot).y + down });
  if (loaded) drawLandblocks(pen, lens, loaded);

  const fonts = { major: fontOf(pen, 'bold 15px'), minor: fontOf(pen, 'italic 13px'), live: fontOf(pen, 'bold 12px') };
  for (const place of printedIn(lens, places)) {
    pen.font = place.isMajor ? fonts.major : fonts.minor;
    if (place.isMajor) drawSign(pen, at(place), { shape: 'dot', size: 2.5, color: INK });
    drawLabel(pen, at(place, place.isMajor ? -17 : 0), place.title);
  }

  pen.font = fonts.live;
  const shown = live.filter((target) => !target.inDungeon && isInView(lens, target));
  const isCrowded = shown.filter(({ kind }) => kind === 'player').length > NAMED_PLAYERS_MAX;
  for (const { kind, color, title, ...spot } of shown.toReversed()) {
    drawSign(pen, at(spot), { shape: kind === 'player' ? 'dot' : 'pin', size: kind === 'player' ? 4.5 : 5.5, color });
    if (kind !== 'player' || !isCrowded) drawLabel(pen, at(spot, kind === 'player' ? 15 : 10), title, color);
  }

  const here = kit.here();
  if (!here.inDungeon) {
    for (const goal of kit.goals()) {
      drawSign(pen, at(goal.at), { shape: 'diamond', size: 6, color: goal.color, edge: INK });
      drawLabel(pen, at(goal.at, 18), goal.label);
    }
    drawGaze(pen, at(here.position), here.gaze, 46);
    drawSign(pen, at(here.position), { shape: 'arrow', size: 8, color: EMBER, heading: here.heading ?? here.gaze });
  }
  if (picked && !picked.inDungeon) drawSign(pen, at(picked), { shape: 'pin', size: 9, color: EMBER });
  drawScale(pen, lens);
}
