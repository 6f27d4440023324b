import { distance } from 'portalspace';
import type { Fighter } from '../combat/api.ts';
import { headingTo, spotAhead } from '../common/spots.ts';
import type { CustomBehaviour } from './api.ts';
import type { Options } from './peaceful.ts';
import type { BehaviourServices } from './services.ts';

export const SIGHT_METERS = 10;
/** A running player gets away from this. */
const LOPE = 0.6;
const HEELS_METERS = 1.2;
/** In a crowd it looks at only so many, nearest first, since each look is a ray. */
const LOOKS_MAX = 3;
/** After finding no way to its target, it takes no interest for this long. */
const SULK_SECONDS = 4;
const SAFE_METERS = 20;
const DASH_METERS = 8;
/** Straight away from the threat if there is room, else to one side. */
const ESCAPE_DEGREES = [0, 45, -45, 90, -90];

export function chase({ ctx, nearby, combat }: BehaviourServices, options: Options<'chase'>): CustomBehaviour {
  const { sight = SIGHT_METERS, speed = LOPE } = options;
  return (mind) => {
    const { entity } = mind;
    let chased: Fighter | undefined;
    let sulksUntil = 0;

    function look(): Fighter | undefined {
      const seen = nearby
        .within(entity.position, sight)
        .filter((player) => player.connected && player.ready && !player.traits.hidden)
        .slice(0, LOOKS_MAX)
        .find((player) => (combat?.canHurt(entity, player) ?? true) && ctx.world.canSee(entity, player));
      if (seen) ctx.ui.play(seen, { type: 'floater', at: entity, text: '!', color: '#ff6b5e' });
      return seen;
    }

    return () => {
      if (chased && mind.outcome === 'unreachable') {
        sulksUntil = ctx.time.seconds + SULK_SECONDS;
        mind.target = chased = undefined;
      }
      if (ctx.time.seconds < sulksUntil) return false;
      const target = (mind.target ??= sight > 0 ? look() : undefined);
      if (!target) return false;
      const isBeside = distance(entity.position, target.position) <= HEELS_METERS;
      if (target !== chased || (!mind.walking && !isBeside))
        mind.walk(target, { run: true, speed, within: HEELS_METERS });
      chased = target;
      return true;
    };
  };
}

export function attack({ combat }: BehaviourServices): CustomBehaviour {
  return (mind) => () => {
    const { entity, target } = mind;
    if (!target || !combat?.attack(entity, target)) return false;
    entity.face(target.position);
    return true;
  };
}

export function flee(
  { ctx, combat }: BehaviourServices,
  { below = 1, speed = LOPE }: Options<'flee'>,
): CustomBehaviour {
  return (mind) => () => {
    const { entity, target } = mind;
    const health = target && combat?.healthOf(entity);
    if (!target || (health && health.now > below * health.max)) return false;
    const from = entity.position;
    if (distance(from, target.position) > SAFE_METERS) {
      mind.target = undefined;
      return false;
    }
    if (mind.walking) return true;
    for (const turn of ESCAPE_DEGREES) {
      const spot = spotAhead(ctx, from, headingTo(target.position, from) + turn, DASH_METERS);
      if (distance(from, spot) < DASH_METERS / 3) continue;
      mind.walk(spot, { run: true, speed });
      return true;
    }
    // Cornered, it leaves the turn to whatever else it can do.
    return false;
  };
}

export function returnHome({ combat }: BehaviourServices, options: Options<'returnHome'>): CustomBehaviour {
  const { beyond = 25, speed = LOPE } = options;
  return (mind) => {
    const { entity } = mind;
    let isReturning = false;
    return () => {
      if (isReturning && !mind.walking) {
        isReturning = false;
        if (mind.outcome === 'unreachable') entity.teleport(mind.home);
        if (mind.outcome !== 'interrupted') combat?.heal(entity, Infinity);
      }
      if (!isReturning && distance(entity.position, mind.home) > beyond) {
        isReturning = true;
        mind.walk(mind.home, { run: true, speed, within: Math.min(1.5, beyond / 2) });
      }
      if (isReturning) mind.target = undefined;
      return isReturning;
    };
  };
}
