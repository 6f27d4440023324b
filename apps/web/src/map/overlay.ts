// What the world map draws over its tiles.
import { CHUNK_METERS, chunkAt, formatChunk, originOf } from '@portalspace/space';
import { formatDistance } from '../hud/markers.ts';
import type { MapKit } from './kit.ts';
import type { NamedPlace } from './labels.ts';
import { type Lens, type Spot, toMeters, toPixels } from './lens.ts';
import { CREAM, drawGaze, drawLabel, drawSign, EMBER, fontOf, INK, type Pen, ROUTE } from './pen.ts';
import type { Labelled } from './planet/names.ts';
import { drawRoutes } from './route-line.ts';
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
const CAPTION_HEIGHT_PIXELS = 14;

const PIN_ROOM = { width: 14, height: 20 };

/** The compass rose and the scale. */
const furnitureOf = ({ height }: Lens): Labelled[] => [
  { x: 54, y: 58, width: 76, height: 90 },
  { x: 70, y: height - 24, width: 110, height: 24 },
];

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

function drawChunks(pen: Pen, lens: Lens, loaded: number[]): void {
  const side = CHUNK_METERS / lens.metersPerPixel;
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
      const label = formatChunk(chunkAt(inside.x, inside.y));
      drawLabel(pen, { x: x + 5 + 3 * label.length, y: y + 10 }, label);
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

/** Returns a function that draws a label, unless that would overlap one that it has drawn. */
function createCaptioner(pen: Pen, drawn: Labelled[]): (at: Spot, text: string, color: string) => void {
  return (at, text, color) => {
    const { width } = pen.measureText(text);
    const overlaps = (other: Labelled): boolean =>
      Math.abs(other.x - at.x) < (other.width + width) / 2 + 4 && Math.abs(other.y - at.y) < CAPTION_HEIGHT_PIXELS;
    if (drawn.some(overlaps)) return;
    drawn.push({ ...at, width, height: CAPTION_HEIGHT_PIXELS });
    drawLabel(pen, at, text, color);
  };
}

/** Returns the towns that it has named. */
export function drawOverlay(pen: Pen, lens: Lens, kit: MapKit, { places, live, picked, loaded }: Contents): Target[] {
  const at = (spot: Spot, down = 0): Spot => ({ x: toPixels(lens, spot).x, y: toPixels(lens, spot).y + down });
  const here = kit.here();
  if (loaded) drawChunks(pen, lens, loaded);
  if (!here.inDungeon) drawRoutes(pen, lens, kit);
  if (!here.inDungeon) drawGaze(pen, at(here.position), here.gaze, 46);

  const fonts = {
    major: fontOf(pen, 'bold 15px'),
    minor: fontOf(pen, 'italic bold 12px'),
    live: fontOf(pen, 'bold 12px'),
  };
  const taken: Labelled[] = [];
  for (const place of printedIn(lens, places)) {
    pen.font = place.isMajor ? fonts.major : fonts.minor;
    const isOutdoors = place.layer === 'outdoors';
    if (isOutdoors) drawSign(pen, at(place), { shape: 'dot', size: place.isMajor ? 2.5 : 1.8, color: INK });
    const label = at(place, place.isMajor ? -17 : isOutdoors ? -11 : 0);
    drawLabel(pen, label, place.title);
    if (kit.planet) taken.push({ ...label, width: pen.measureText(place.title).width, height: CAPTION_HEIGHT_PIXELS });
  }

  pen.font = fonts.live;
  const captions: Labelled[] = [];
  const caption = createCaptioner(pen, captions);
  for (const goal of here.inDungeon ? [] : kit.goals()) {
    drawSign(pen, at(goal.at), { shape: 'diamond', size: 6, color: goal.color, edge: INK });
    caption(at(goal.at, 19), goal.label, INK);
  }
  for (const { kind, color, title, ...spot } of live.filter((it) => !it.inDungeon && isInView(lens, it))) {
    drawSign(pen, at(spot), { shape: kind === 'player' ? 'dot' : 'pin', size: kind === 'player' ? 4.5 : 5.5, color });
    caption(at(spot, 16), title, color);
  }
  const goal = kit.planet?.navigator.journey?.goal;
  for (const pin of [goal, ...live.filter(({ kind }) => kind === 'pin')])
    if (pin) taken.push({ ...at(pin, -12), ...PIN_ROOM });
  const towns = kit.planet?.drawNames(pen, lens, [...taken, ...captions, ...furnitureOf(lens)]) ?? [];
  if (goal) drawSign(pen, at(goal), { shape: 'pin', size: 7, color: ROUTE });
  if (!here.inDungeon)
    drawSign(pen, at(here.position), { shape: 'arrow', size: 8, color: EMBER, heading: here.heading ?? here.gaze });
  if (picked && !picked.inDungeon) drawSign(pen, at(picked), { shape: 'pin', size: 9, color: EMBER });
  drawScale(pen, lens);
  return towns;
}
