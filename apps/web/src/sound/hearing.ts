import { headingOf, type Point, sinDegrees } from '@portalspace/space';
import { metersBetween } from '../cameras/camera.ts';

export interface Listener {
  position: Point;
  /** Compass degrees. */
  heading: number;
}

export interface Heard {
  gain: number;
  /** From −1 on the left to 1. */
  pan: number;
  /** Multiplies its speed, and so its pitch. */
  rate?: number;
}

/** A sound to one side still reaches the other ear. */
const PAN_MAX = 0.8;
/** Nearer than this, a sound moves towards the middle, or the player's own would flip from ear to ear. */
const CLOSE_METERS = 2;

/** A sound with no place is heard in full. */
export function hear(
  { position, heading }: Listener,
  { volume, range }: { volume: number; range: number },
  at: Point | undefined,
): Heard {
  if (!at) return { gain: volume, pan: 0 };
  const meters = metersBetween(position, at);
  if (meters >= range) return { gain: 0, pan: 0 };
  const [east, north] = [at.x - position.x, at.y - position.y];
  const side = sinDegrees(headingOf(east, north) - heading) * Math.min(1, Math.hypot(east, north) / CLOSE_METERS);
  return { gain: volume * (1 - meters / range) ** 2, pan: PAN_MAX * side };
}
