import type { Session } from '@portalspace/client';
import type { Point } from '@portalspace/space';
import { metersBetween } from '../cameras/camera.ts';

/** Anything faster is a teleport. */
const KMH_MAX = 400;

export interface Gauges {
  /** Whole kilometres an hour. */
  speed: number;
  hasFork: boolean;
}

/** Call the result several times a second. It gives nothing unless the player is driving, and a new object only for a change. */
export function createGauges(session: Pick<Session, 'me' | 'entities'>): () => Gauges | undefined {
  let last: { at: Point; ms: number; gauges: Gauges } | undefined;
  return () => {
    const ride = session.me?.ride;
    const vehicle = ride?.seat === 0 ? session.entities.get(ride.vehicleId) : undefined;
    if (!vehicle) return (last = undefined);
    const [at, ms] = [vehicle.position, performance.now()];
    const kmh = last ? (3600 * metersBetween(last.at, at)) / (ms - last.ms) : 0;
    const speed = kmh < KMH_MAX ? Math.floor(kmh + 0.2) : 0;
    const hasFork = vehicle.look?.vehicle?.fork !== undefined;
    const isSame = last?.gauges.speed === speed && last.gauges.hasFork === hasFork;
    last = { at, ms, gauges: isSame ? last!.gauges : { speed, hasFork } };
    return last.gauges;
  };
}
