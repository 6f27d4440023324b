import { distance } from 'portalspace';
import { ahead, spotNear } from '../common/spots.ts';
import type { Behaviour, CustomBehaviour, Stop } from './api.ts';
import { type BehaviourServices, placeOf } from './services.ts';

export type Options<Name> = Extract<Behaviour, { do: Name }>;

const STROLL = 0.6;
/** After finding no way, it waits this long before it looks again. */
const RETRY_SECONDS = 5;

export function idle({ nearby }: BehaviourServices, { notice = 0 }: Options<'idle'>): CustomBehaviour {
  return ({ entity }) =>
    () => {
      const player = notice > 0 && nearby.within(entity.position, notice).at(0);
      if (player) entity.face(player.position);
      return true;
    };
}

/** While it pauses, the turn passes to the next behaviour. */
export function wander({ ctx }: BehaviourServices, options: Options<'wander'>): CustomBehaviour {
  const { radius = 5, pauseSeconds = 4, speed = STROLL } = options;
  const { time, random } = ctx;
  const pause = (): number => time.seconds + pauseSeconds * (0.5 + random.next());
  return (mind) => {
    let leavesAt = pause();
    let hasSetOff = false;
    return () => {
      if (hasSetOff && !mind.walking) {
        hasSetOff = false;
        if (mind.outcome !== 'interrupted') leavesAt = pause();
      }
      if (mind.walking || time.seconds < leavesAt || radius === 0) return mind.walking;
      const { home } = mind;
      // Outdoors a path leads round whatever is in the way. Indoors, what is behind a wall may be solid rock.
      const to = ctx.world.isIndoors(home)
        ? spotNear(ctx, home, radius)
        : ahead({ x: home.x, y: home.y }, 360 * random.next(), radius * Math.sqrt(random.next()));
      leavesAt = pause();
      hasSetOff = true;
      mind.walk(to, { speed });
      return true;
    };
  };
}

export function patrol({ ctx }: BehaviourServices, options: Options<'patrol'>): CustomBehaviour {
  const { pauseSeconds = 2, speed = STROLL } = options;
  const route = options.route.map((where) => placeOf(ctx, where));
  return (mind) => {
    let next = 0;
    let isOnLeg = false;
    let leavesAt = 0;
    return () => {
      if (mind.walking || route.length === 0) return mind.walking;
      if (isOnLeg && mind.outcome !== 'interrupted') {
        next = (next + 1) % route.length;
        leavesAt = ctx.time.seconds + (mind.outcome === 'arrived' ? pauseSeconds : RETRY_SECONDS);
        mind.home = mind.entity.position;
      }
      isOnLeg = ctx.time.seconds >= leavesAt;
      if (isOnLeg) mind.walk(route[next], { speed });
      return isOnLeg;
    };
  };
}

/** Before the day's first stop, it is still the last one's time. */
function stopAt(stops: readonly Stop[], hour: number): Stop | undefined {
  const inOrder = stops.toSorted((a, b) => a.hour - b.hour);
  return inOrder.findLast((stop) => stop.hour <= hour) ?? inOrder.at(-1);
}

export function routine({ ctx }: BehaviourServices, options: Options<'routine'>): CustomBehaviour {
  const { speed = 0.8, leash } = options;
  const stops = options.stops.map(({ hour, at }) => ({ hour, at: placeOf(ctx, at) }));
  return (mind) => {
    const { entity } = mind;
    let reached = leash === undefined ? stopAt(stops, ctx.time.hour) : undefined;
    let heading: Stop | undefined;
    let leavesAt = 0;
    if (reached) entity.teleport(reached.at);
    mind.home = entity.position;
    return () => {
      if (heading && !mind.walking) {
        if (mind.outcome === 'unreachable') leavesAt = ctx.time.seconds + RETRY_SECONDS;
        if (mind.outcome === 'arrived') {
          reached = heading;
          mind.home = entity.position;
          entity.face(placeOf(ctx, heading.at).heading ?? entity.heading);
        }
        heading = undefined;
      }
      if (leash !== undefined && distance(entity.position, mind.home) > leash) reached = undefined;
      const due = stopAt(stops, ctx.time.hour);
      if (!due || due === reached || ctx.time.seconds < leavesAt) return false;
      if (due !== heading) mind.walk(due.at, { speed });
      reached = undefined;
      heading = due;
      return true;
    };
  };
}
