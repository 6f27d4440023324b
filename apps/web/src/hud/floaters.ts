import type { ClientEntity, Effect } from '@portalspace/client';
import { sweepSphere } from '@portalspace/mover';
import type { Point } from '@portalspace/space';
import { raised, seesEntity } from '../sight.ts';
import { cssColor } from './colors.ts';
import { createSign, heightOf, type SignScene } from './signs.ts';

/** As long as the `float` animation in signs.css. */
const LIFE_MS = 1500;
/** Past this many, the oldest makes way. */
const FLOATERS_MAX = 32;
/** As a share of an entity's height. */
const START_HEIGHT = 0.75;
/** Over a place, or over where an entity was. */
const HOVER_METERS = 1;
/** Each drifts to another side, in turn, so that several at one place can be read. In `em`. */
const DRIFTS = [1, -1.2, 0.2, 2, -2];

interface Floater {
  sign: HTMLElement;
  entityId: number;
  at: Point;
  endMs: number;
}

/** Call the result each frame, with the floaters that have come since the last. */
export function createFloaters(
  layer: HTMLElement,
): (begun: Effect<'floater'>[], entities: ReadonlyMap<number, ClientEntity>, scene: SignScene, nowMs: number) => void {
  const floaters: Floater[] = [];
  let count = 0;

  return (begun, entities, scene, nowMs) => {
    const { space, eye, view } = scene;
    for (const { at: anchor, text, color } of begun) {
      const { entityId = NaN } = anchor;
      const entity = entities.get(entityId);
      const at = raised(anchor, HOVER_METERS);
      const isSeen = entity
        ? seesEntity(space, eye, entity, START_HEIGHT * heightOf(scene, entity))
        : sweepSphere(space, eye, at, 0).fraction === 1;
      if (!isSeen) continue;
      const sign = layer.appendChild(createSign('floater', 'name'));
      sign.children[0].textContent = text;
      sign.style.setProperty('--accent', cssColor(color));
      sign.style.setProperty('--drift', `${DRIFTS[count++ % DRIFTS.length]}em`);
      floaters.push({ sign, entityId, at, endMs: nowMs + LIFE_MS });
    }
    while (floaters.length > FLOATERS_MAX || (floaters[0]?.endMs ?? Infinity) < nowMs) floaters.shift()!.sign.remove();
    for (const floater of floaters) {
      const entity = entities.get(floater.entityId);
      if (entity) floater.at = raised(entity.position, START_HEIGHT * heightOf(scene, entity));
      const spot = view.project(floater.at);
      floater.sign.style.visibility = spot ? '' : 'hidden';
      if (spot) floater.sign.style.transform = `translate(${spot.x}px, ${spot.y}px) translate(-50%, -50%)`;
    }
  };
}
