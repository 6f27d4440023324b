import type { Session } from '@portalspace/client';
import { cosDegrees, headingOf } from '@portalspace/space';
import { type Camera, metersBetween } from './cameras/camera.ts';
import { raised, seesEntity } from './sight.ts';

export interface Prompt {
  entityId: number;
  text: string;
}

/** These follow the server's own check, so that what is offered is seldom refused. */
const EYE_METERS = 1.6;
const TARGET_METERS = [0.25, 1.2];

/** What the player would use now: of the things in reach and in sight, the nearest, favouring where they look. */
export function choosePrompt(
  { me, entities, space, ui }: Pick<Session, 'me' | 'entities' | 'space' | 'ui'>,
  { mode, aim }: Pick<Camera, 'mode' | 'aim'>,
): Prompt | undefined {
  if (!me || mode === 'fly' || ui.items.some(({ type }) => type === 'dialog')) return undefined;
  if (me.ride) {
    const { vehicleId } = me.ride;
    return entities.get(vehicleId)?.look?.prompt && { entityId: vehicleId, text: 'Get out' };
  }
  const feet = me.position;
  const offers = [...entities.values()].flatMap((entity) => {
    const { id, position, look } = entity;
    if (!look?.prompt || id === me.id) return [];
    const meters = metersBetween(feet, position);
    if (meters > look.prompt.reach) return [];
    const ahead = cosDegrees(headingOf(position.x - feet.x, position.y - feet.y) - aim.heading);
    return { entity, text: look.prompt.text, cost: meters * (2 - ahead) };
  });
  const best = offers
    .toSorted((a, b) => a.cost - b.cost)
    .find(({ entity }) => TARGET_METERS.some((meters) => seesEntity(space, raised(feet, EYE_METERS), entity, meters)));
  return best && { entityId: best.entity.id, text: best.text };
}
