import type { ClientEntity } from '@portalspace/client';
import { combineRotations, rotationOfHeading, turnBetween } from '@portalspace/space';
import { easing } from './cameras/camera.ts';

const TURN_HALF_LIFE_SECONDS = 0.04;

/** The player's avatar changes its way at once, and is drawn swinging round to it. Call the result once a frame. */
export function createFacing(): (me: ClientEntity, nowMs: number) => ClientEntity {
  let shown: ClientEntity | undefined;
  let shownMs = 0;
  return (me, nowMs) => {
    const from = me.ride ? me.heading : (shown?.heading ?? me.heading);
    const turn = turnBetween(from, me.heading) * easing((nowMs - shownMs) / 1000, TURN_HALF_LIFE_SECONDS);
    const heading = (from + turn + 360) % 360;
    const rotation = combineRotations(rotationOfHeading(heading - me.heading), me.rotation);
    shownMs = nowMs;
    // Like any entity, it is one object that changes in place.
    return (shown = Object.assign(shown ?? {}, me, { heading, rotation }));
  };
}
