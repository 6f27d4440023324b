import { distance, type Place, type PluginContext, type SpawnedEntity } from 'portalspace';
import type { Nearby } from '../common/nearby.ts';
import { beside, sound } from './lake.ts';

const CHECK_SECONDS = 0.5;
/** There is no boat, and so no Jolt, until somebody is this near to the berth. */
const LAUNCH_METERS = 80;
/** Whoever is on foot this near to an empty berth gets another boat, up to the limit. */
const WAITING_METERS = 12;
const BOATS_MAX = 6;
const BERTH_METERS = 7;
/** A boat is abandoned when nobody has been this near to it for so long. */
const [ATTENDED_METERS, ABANDONED_SECONDS] = [40, 20];
/** Further than anyone sees. */
const FORGOTTEN_METERS = 250;
const DRAFT_METERS = 0.3;

/** Alongside the jetty's end, with its bow to the open water. An older island has a painted rowboat on the other side. */
export const berthOf = (shore: Place): Place => beside({ x: shore.x, y: shore.y, heading: shore.heading }, -2.6, 18);

/** Keeps a boat at the jetty for whoever comes. Returns the boats that are afloat. */
export function keepBoats(ctx: PluginContext, nearby: Nearby, shore: Place): ReadonlyMap<SpawnedEntity, unknown> {
  const berth = berthOf(shore);
  /** For how long each has been left alone. */
  const boats = new Map<SpawnedEntity, number>();

  ctx.time.every(CHECK_SECONDS, () => {
    const level = sound(ctx, berth);
    const home = { ...berth, z: typeof level === 'number' ? level - DRAFT_METERS : (shore.z ?? 0) };
    const isBerthFree = (but?: SpawnedEntity): boolean =>
      [...boats.keys()].every((boat) => boat === but || distance(boat.position, home) > BERTH_METERS);
    for (const boat of boats.keys()) if (!boat.exists) boats.delete(boat);
    for (const [boat, before] of boats) {
      const seconds = nearby.anyWithin(boat.position, ATTENDED_METERS) ? 0 : before + CHECK_SECONDS;
      boats.set(boat, seconds);
      if (seconds < ABANDONED_SECONDS) continue;
      if (typeof level !== 'number' || !isBerthFree(boat) || !nearby.anyWithin(home, FORGOTTEN_METERS)) {
        boats.delete(boat);
        boat.remove();
      } else if (distance(boat.position, home) > 1) boat.teleport(home);
    }
    const isWanted =
      boats.size === 0
        ? nearby.anyWithin(home, LAUNCH_METERS)
        : nearby.within(home, WAITING_METERS).some(({ vehicle }) => !vehicle);
    if (isWanted && typeof level === 'number' && boats.size < BOATS_MAX && isBerthFree())
      boats.set(ctx.entities.spawn({ archetype: 'boat', at: home, props: { returnSeconds: 0 } }), 0);
  });
  return boats;
}
