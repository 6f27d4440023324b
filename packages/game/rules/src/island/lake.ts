// Finds open water off the jetty. Lakes differ from seed to seed, and a plugin knows only the ground that is loaded.
import type { Place, PluginContext, Position } from 'portalspace';
import { ahead } from '../common/spots.ts';

const JETTY_METERS = 22;
const SOUNDING_METERS = 10;
/** All of this is loaded while somebody stands at the jetty's end. */
const SURVEY_METERS = 190;
const DEPTH_METERS_MIN = 0.8;

/** A spot on the surface, and how far it is from the nearest shallows. */
export interface OpenWater extends Position {
  radius: number;
}

/** So many metres to the right of a place, and ahead of it. */
export function beside<At extends Place>(place: At, right: number, forward: number): At {
  const { heading = 0 } = place;
  return ahead(ahead(place, heading, forward), heading + 90, right);
}

/** The height of the surface, where a boat would float. */
export function sound({ world }: PluginContext, { x, y }: Place): number | 'shallow' | 'unknown' {
  const bed = world.groundAt(x, y);
  if (!bed) return 'unknown';
  const level = world.waterAt({ x, y, z: bed.z, cell: 0 }) ?? -Infinity;
  return level - bed.z >= DEPTH_METERS_MIN ? level : 'shallow';
}

/** The widest circle that can be sailed to from the jetty. Nothing, until enough of the lake is loaded. */
export function surveyLake(ctx: PluginContext, shore: Place): OpenWater | undefined {
  const end = beside(shore, 0, JETTY_METERS);
  const spotOf = ([east, north]: number[]): Place => ({
    x: end.x + SOUNDING_METERS * east,
    y: end.y + SOUNDING_METERS * north,
  });
  const queue = new Map([['0,0', [0, 0]]]);
  const deep: number[][] = [];
  const rim = [[0, 0]];
  let z = 0;
  for (const [east, north] of queue.values()) {
    const isTooFar = SOUNDING_METERS * Math.hypot(east, north) > SURVEY_METERS;
    const level = isTooFar ? 'shallow' : sound(ctx, spotOf([east, north]));
    if (level === 'unknown') return undefined;
    (level === 'shallow' ? rim : deep).push([east, north]);
    if (level === 'shallow') continue;
    z = level;
    for (const step of [-1, 1])
      queue.set(`${east + step},${north}`, [east + step, north]).set(`${east},${north + step}`, [east, north + step]);
  }
  let best = { at: [0, 0], room: 0 };
  for (const at of deep) {
    const room = Math.sqrt(Math.min(...rim.map(([east, north]) => (east - at[0]) ** 2 + (north - at[1]) ** 2)));
    if (room > best.room) best = { at, room };
  }
  return { ...spotOf(best.at), z, cell: 0, radius: SOUNDING_METERS * best.room };
}
