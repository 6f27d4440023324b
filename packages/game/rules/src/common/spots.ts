import { distance, type PluginContext, type Point, type Position } from 'portalspace';

/** Low enough to meet furniture, and high enough to pass over a step. */
const KNEE_METERS = 0.65;
const ELBOW_ROOM_METERS = 0.7;
const DROP_METERS_MAX = 8;

export const raised = (at: Position, meters: number): Position => ({ ...at, z: at.z + meters });

/** Compass degrees. */
export const headingTo = (from: Point, to: Point): number => (Math.atan2(to.x - from.x, to.y - from.y) * 180) / Math.PI;

/** Level with `from`. */
export function ahead<At extends Pick<Point, 'x' | 'y'>>(from: At, heading: number, meters: number): At {
  const radians = (heading * Math.PI) / 180;
  return { ...from, x: from.x + meters * Math.sin(radians), y: from.y + meters * Math.cos(radians) };
}

/** The floor so many metres from a position, or short of whatever is in the way. With no floor there, the position. */
export function spotAhead({ world }: PluginContext, from: Position, heading: number, meters: number): Position {
  const knee = raised(from, KNEE_METERS);
  const free = distance(knee, world.trace(knee, ahead(knee, heading, meters + ELBOW_ROOM_METERS)));
  const over = world.trace(knee, ahead(knee, heading, Math.max(0, free - ELBOW_ROOM_METERS)));
  const floor = world.trace(over, raised(over, -DROP_METERS_MAX));
  return over.z - floor.z < DROP_METERS_MAX - KNEE_METERS ? { ...floor, cell: over.cell } : from;
}

/** Evenly spread over a disc, as far as walls allow. */
export const spotNear = (ctx: PluginContext, centre: Position, radius: number): Position =>
  spotAhead(ctx, centre, 360 * ctx.random.next(), radius * Math.sqrt(ctx.random.next()));
