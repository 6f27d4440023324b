import type { Session } from '@portalspace/client';
import { sweepSphere } from '@portalspace/mover';
import { clamp } from '@portalspace/space';
import { metersBetween } from '../cameras/camera.ts';
import { raised, seesEntity } from '../sight.ts';
import { cssColor } from './colors.ts';
import { type Box, overlap } from './free-space.ts';
import { boxAbove, createSign, fillLayer, heightOf, setText, type SignScene, topOf } from './signs.ts';

/** Only the nearest are shown, since each costs a ray. */
const LABELS_MAX = 48;
/** One that is on a wall or on the ground is seen if the ray gets this near. */
const SLACK_METERS = 0.5;
/** The room that a label leaves for an entity's name plate. */
const PLATE_PIXELS = 44;
/** Over this share of its range, it fades away. */
const FADE_SHARE = 0.15;

/** One that would lie under something that is `taken`, or under a nearer one, is not shown. */
export function showLabels(
  layer: HTMLElement,
  { ui, entities }: Session,
  scene: SignScene,
  taken: readonly Box[],
): void {
  const { eye, space, view, size } = scene;
  const labels = ui.items
    .flatMap((label) => {
      if (label.type !== 'label') return [];
      const entity = entities.get(label.at.entityId ?? NaN);
      if (!entity && label.at.entityId !== undefined) return [];
      const at = entity ? topOf(scene, entity) : label.at;
      const meters = metersBetween(eye, at);
      const spot = meters < label.range && view.project(at);
      if (!spot || spot.x < 0 || spot.x > size.clientWidth || spot.y < 0 || spot.y > size.clientHeight) return [];
      const lift = entity?.name && !entity.look?.plate?.hidden ? PLATE_PIXELS : 0;
      return { ...label, entity, at, meters, x: spot.x, y: spot.y - lift, scale: clamp(1.15 - meters / 80, 0.7, 1) };
    })
    .toSorted((a, b) => a.meters - b.meters)
    .slice(0, LABELS_MAX)
    .filter(({ entity, at }) => {
      if (entity) return seesEntity(space, eye, entity, heightOf(scene, entity));
      const end = raised(at, SLACK_METERS / 2);
      return metersBetween(sweepSphere(space, eye, end, 0).position, end) <= SLACK_METERS;
    });
  const signs = fillLayer(layer, labels.length, () => createSign('world-label'));
  signs.forEach((sign, index) => {
    setText(sign, labels[index].text);
    if (sign.dataset.size !== labels[index].size) sign.dataset.size = labels[index].size;
  });
  const boxes = signs.map((sign, index) => boxAbove(sign, labels[index], labels[index].scale));
  const filled = [...taken];
  signs.forEach(({ style }, index) => {
    const { x, y, scale, meters, range, color } = labels[index];
    const isShown = !filled.some((other) => overlap(boxes[index], other));
    if (isShown) filled.push(boxes[index]);
    style.opacity = String(isShown ? Math.min(1, (1 - meters / range) / FADE_SHARE) : 0);
    style.setProperty('--accent', cssColor(color));
    style.transform = `translate(${x}px, ${y}px) translate(-50%, -100%) scale(${scale})`;
  });
}
