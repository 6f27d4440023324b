import type { Session, UiItem } from '@portalspace/client';
import { cosDegrees, headingOf, type Point, sinDegrees } from '@portalspace/space';
import { metersBetween } from '../cameras/camera.ts';
import { raised } from '../sight.ts';
import { cssColor } from './colors.ts';
import { type Box, nearestFreeBox } from './free-space.ts';
import { boxAbove, createSign, fillLayer, setText, type SignScene, topOf } from './signs.ts';

/** Only the nearest are shown. */
const MARKERS_MAX = 32;
/** Over a place, which is usually on the ground. */
const HOVER_METERS = 1.2;
/** The room that a marker leaves for an entity's name plate, and the size of its arrowhead. */
const PLATE_PIXELS = 48;
const PIN_PIXELS = 30;
/** A marker for a place that is out of view is this share of the screen from its middle. */
const REACH = { across: 0.8, down: 0.62 };

/** In CSS pixels. `degrees` is the way to turn, clockwise from up, for a place that is out of view. */
export function placeMarker(scene: SignScene, heading: number, at: Point): { x: number; y: number; degrees?: number } {
  const { eye, view, size } = scene;
  const middle = { x: size.clientWidth / 2, y: size.clientHeight / 2 };
  const spot = view.project(at);
  if (spot && Math.abs(spot.x - middle.x) < middle.x && Math.abs(spot.y - middle.y) < middle.y) return spot;
  const turn = headingOf(at.x - eye.x, at.y - eye.y) - heading;
  // As on a map, where up is ahead. The place's own direction could be into the floor or the ceiling.
  const [right, down] = [sinDegrees(turn), -cosDegrees(turn)];
  const stretch = 1 / Math.hypot(right / (REACH.across * middle.x), down / (REACH.down * middle.y));
  return { x: middle.x + right * stretch, y: middle.y + down * stretch, degrees: headingOf(right, -down) };
}

export const formatDistance = (meters: number): string =>
  meters < 999.5
    ? `${Math.round(meters)} m`
    : `${meters < 99_950 ? (meters / 1000).toFixed(1) : Math.round(meters / 1000).toLocaleString('en')} km`;

/** The avatar as the follow camera shows it. */
function boxOfAvatar({ clientWidth, clientHeight }: SignScene['size']): Box {
  const width = 0.14 * clientHeight;
  return { x: (clientWidth - width) / 2, y: 0.44 * clientHeight, width, height: 0.32 * clientHeight };
}

/**
 * `heading` is the camera's. Markers step aside from each other and from the parts of the HUD, which are `taken`.
 * Returns all that is taken now.
 */
export function showMarkers(
  layer: HTMLElement,
  { ui, me, entities }: Session,
  { heading, taken, ...scene }: SignScene & { heading: number; taken: readonly Box[] },
): Box[] {
  const markers = ui.items
    .filter((item): item is UiItem<'marker'> => item.type === 'marker')
    .map((marker) => {
      const entity = entities.get(marker.at.entityId ?? NaN);
      return { ...marker, entity, meters: metersBetween(me?.position ?? scene.eye, entity?.position ?? marker.at) };
    })
    .toSorted((a, b) => a.meters - b.meters)
    .slice(0, MARKERS_MAX);
  const signs = fillLayer(layer, markers.length, () => createSign('marker', 'name', 'distance', 'pin'));
  const spots = markers.map(({ at, entity, label, color, meters }, index) => {
    const spot = placeMarker(scene, heading, entity ? topOf(scene, entity) : raised(at, HOVER_METERS));
    const { children, classList, style } = signs[index];
    setText(children[0], label);
    setText(children[1], formatDistance(meters));
    classList.toggle('beyond', spot.degrees !== undefined);
    style.setProperty('--accent', cssColor(color));
    return { ...spot, lift: entity && spot.degrees === undefined ? PLATE_PIXELS : 0 };
  });
  const wanted = spots.map(({ x, y, lift }, index) => boxAbove(signs[index], { x, y: y - lift }));

  const screen = { width: scene.size.clientWidth, height: scene.size.clientHeight };
  const filled = [...taken];
  signs.forEach(({ style }, index) => {
    const { x, y, degrees } = spots[index];
    const avoided = me && degrees !== undefined ? [...filled, boxOfAvatar(scene.size)] : filled;
    const box = nearestFreeBox(wanted[index], avoided, screen);
    style.visibility = box ? '' : 'hidden';
    if (!box) return;
    filled.push(box);
    // One that has stepped aside still points at its place.
    const turn = degrees ?? headingOf(x - box.x - box.width / 2, box.y + box.height - PIN_PIXELS / 2 - y);
    style.setProperty('--turn', `${turn}deg`);
    style.transform = `translate(${box.x}px, ${box.y}px)`;
  });
  return filled;
}
