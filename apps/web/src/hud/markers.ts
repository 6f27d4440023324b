import type { Session, UiItem } from '@portalspace/client';
import { cosDegrees, headingOf, type Point, sinDegrees } from '@portalspace/world';
import { metersBetween } from '../cameras/camera.ts';
import { raised } from '../sight.ts';
import { cssColor } from './colors.ts';
import { createSign, fillLayer, setText, type SignScene, topOf } from './signs.ts';

/** Only the nearest are shown. */
const MARKERS_MAX = 32;
/** Over a place, which is usually on the ground. */
const HOVER_METERS = 1.2;
/** Markers stay within this share of the screen, from its middle, clear of most of the HUD. */
const REACH = { across: 0.8, down: 0.62 };

/** In CSS pixels. `degrees` is the way to turn, clockwise from up, for a place that is out of view. */
export function placeMarker(scene: SignScene, heading: number, at: Point): { x: number; y: number; degrees?: number } {
  const { eye, view, size } = scene;
  const middle = { x: size.clientWidth / 2, y: size.clientHeight / 2 };
  const spot = view.project(at);
  if (spot && Math.abs(spot.x - middle.x) < middle.x && Math.abs(spot.y - middle.y) < middle.y) return spot;
  const turn = headingOf(at.x - eye.x, at.y - eye.y) - heading;
  const [right, down] = spot ? [spot.x - middle.x, spot.y - middle.y] : [sinDegrees(turn), -cosDegrees(turn)];
  const stretch = 1 / Math.hypot(right / (REACH.across * middle.x), down / (REACH.down * middle.y));
  return { x: middle.x + right * stretch, y: middle.y + down * stretch, degrees: headingOf(right, -down) };
}

export const formatDistance = (meters: number): string =>
  meters < 999.5 ? `${Math.round(meters)} m` : `${(meters / 1000).toFixed(1)} km`;

/** `heading` is the camera's. */
export function showMarkers(
  layer: HTMLElement,
  { ui, me, entities }: Session,
  scene: SignScene,
  heading: number,
): void {
  const markers = ui.items
    .filter((item): item is UiItem<'marker'> => item.type === 'marker')
    .map((marker) => {
      const entity = entities.get(marker.at.entityId ?? NaN);
      return { ...marker, entity, meters: metersBetween(me?.position ?? scene.eye, entity?.position ?? marker.at) };
    })
    .toSorted((a, b) => a.meters - b.meters)
    .slice(0, MARKERS_MAX);
  fillLayer(layer, markers.length, () => createSign('marker', 'name', 'distance', 'pin')).forEach((sign, index) => {
    const { at, entity, label, color, meters } = markers[index];
    const { x, y, degrees } = placeMarker(scene, heading, entity ? topOf(scene, entity) : raised(at, HOVER_METERS));
    setText(sign.children[0], label);
    setText(sign.children[1], formatDistance(meters));
    sign.classList.toggle('beyond', degrees !== undefined);
    sign.classList.toggle('over-plate', degrees === undefined && entity !== undefined);
    sign.style.setProperty('--accent', cssColor(color));
    sign.style.setProperty('--turn', `${degrees ?? 180}deg`);
    sign.style.transform = `translate(${x}px, ${y}px) translate(-50%, -100%)`;
  });
}
