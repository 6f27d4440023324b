// The way that a player has chosen on the map, kept up as they travel.
import type { Way } from '@portalspace/catalog/scenes';
import { lengthOfLine, nearestOnLine, partOfLine, type Point } from '@portalspace/space';
import { formatDistance } from '../../hud/markers.ts';
import { apart, type Spot } from '../lens.ts';

/** A change brings a new object. */
export interface Journey {
  goal: Spot & { title: string };
  /** What is left of the way along roads. Empty while there is none. */
  points: Point[];
  /** Its length, or why there is none. */
  summary: string;
  /** The same in a few letters. */
  brief: string;
}

export interface Navigator {
  readonly journey: Journey | undefined;
  start(goal: Journey['goal'], from: Spot): void;
  end(): void;
  /** Call it as the traveller moves. It shortens the way, and finds another if they have left it. */
  follow(at: Spot): void;
  /** The roads may have changed. */
  reconsider(): void;
}

/** Whoever is this much further from the way than when it was found has left it. */
const STRAY_METERS = 30;
const ARRIVAL_METERS = 20;
/** The way is shortened after each step of this length. */
const STEP_METERS = 2;
/** Where there was no way, one is looked for again from this far off. */
const RETRY_METERS = 500;
/** A way is not looked for more often than this, and "Arrived" shows for this long. */
const MS = { between: 1500, arrived: 6000 };

function excuseOf({ code, metersMax }: Extract<Way, { ok: false }>): Pick<Journey, 'summary' | 'brief'> {
  return code === 'too-far'
    ? { summary: `Too far: a route reaches ${metersMax / 1000} km`, brief: 'Too far' }
    : { summary: 'No road leads there from here', brief: 'No route' };
}

export function createNavigator(
  findWay: (from: Spot, to: Spot) => Promise<Way>,
  now = () => performance.now(),
): Navigator {
  let journey: Journey | undefined;
  /** The last search: where from, when it ended, and how far that was from the road. */
  let search = { from: { x: 0, y: 0 }, endedMs: 0, offMeters: 0, isStale: false };
  let followed: Spot | undefined;
  let arrivedMs: number | undefined;

  function along(goal: Journey['goal'], points: Point[]): Journey {
    const [brief, beyond] = [formatDistance(lengthOfLine(points)), apart(points.at(-1)!, goal)];
    const rest = beyond > STRAY_METERS ? `, then ${formatDistance(beyond)} off the road` : '';
    return { goal, points, brief, summary: `${brief} by road${rest}` };
  }

  async function find(goal: Journey['goal'], { x, y }: Spot): Promise<void> {
    const own = { from: { x, y }, endedMs: Infinity, offMeters: 0, isStale: false };
    search = own;
    const way = await findWay(own.from, { x: goal.x, y: goal.y }).catch(() => undefined);
    if (search !== own || !journey || arrivedMs !== undefined) return;
    Object.assign(own, { endedMs: now(), offMeters: way?.ok ? apart(way.points[0], own.from) : 0 });
    followed = undefined;
    if (way) journey = way.ok ? along(goal, way.points) : { goal, points: [], ...excuseOf(way) };
    else own.isStale = true;
  }

  /** Returns whether the way still holds. */
  function advance({ goal, points }: Journey, at: Spot): boolean {
    if (points.length === 0) return apart(at, search.from) < RETRY_METERS;
    if (followed && apart(followed, at) < STEP_METERS) return true;
    const nearest = nearestOnLine(points, at);
    // Leaving the road's end for the goal is not straying.
    const isNearGoal = apart(at, goal) <= apart(points.at(-1)!, goal) + STRAY_METERS;
    if (nearest.meters > search.offMeters + STRAY_METERS && !isNearGoal) return false;
    search.offMeters = Math.min(search.offMeters, nearest.meters);
    followed = { x: at.x, y: at.y };
    if (nearest.along > 0) journey = along(goal, partOfLine(points, nearest.along, Infinity));
    return true;
  }

  return {
    get journey() {
      return journey;
    },
    start({ x, y, title }, from) {
      journey = { goal: { x, y, title }, points: [], summary: 'Finding the way…', brief: '…' };
      arrivedMs = undefined;
      void find(journey.goal, from);
    },
    end: () => void (journey = undefined),
    follow(at) {
      if (!journey) return;
      const { goal } = journey;
      if (arrivedMs !== undefined) journey = now() - arrivedMs < MS.arrived ? journey : undefined;
      else if (apart(at, goal) < ARRIVAL_METERS) {
        arrivedMs = now();
        journey = { goal, points: [], summary: 'You have arrived', brief: 'Arrived' };
      } else if ((!advance(journey, at) || search.isStale) && now() - search.endedMs > MS.between) void find(goal, at);
    },
    reconsider: () => void (search.isStale = true),
  };
}
