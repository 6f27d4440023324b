import type { GameTime } from '@portalspace/dat';

/** For a region that gives no day length: the retail one. */
const DAY_SECONDS_DEFAULT = 7620;

type Calendar = { time: Pick<GameTime, 'zeroTimeOfYear' | 'zeroYear' | 'dayLength' | 'daysPerYear'> };

/** In seconds. */
export const dayLengthOf = ({ time }: Calendar): number => (time.dayLength > 0 ? time.dayLength : DAY_SECONDS_DEFAULT);

/** The day's number, and how much of it has passed: 0 at midnight, 0.5 at noon. */
export function dayAt({ time }: Calendar, worldSeconds: number): { day: number; fraction: number } {
  const days = (worldSeconds + time.zeroTimeOfYear) / dayLengthOf({ time });
  if (!Number.isFinite(days)) return { day: 0, fraction: 0.5 };
  return { day: time.zeroYear * time.daysPerYear + Math.floor(days), fraction: days - Math.floor(days) };
}
