/** How a world's age becomes its date and time of day. */
export interface Calendar {
  daySeconds: number;
  /** How long after the start of `firstDay` the world's age is 0. */
  offsetSeconds: number;
  firstDay: number;
}

export const DEFAULT_CALENDAR: Calendar = { daySeconds: 7620, offsetSeconds: 0, firstDay: 0 };

/** The day's number, and how much of it has passed: 0 at midnight, 0.5 at noon. */
export function dayAt(calendar: Calendar, worldSeconds: number): { day: number; fraction: number } {
  const days = (worldSeconds + calendar.offsetSeconds) / calendar.daySeconds;
  if (!Number.isFinite(days)) return { day: 0, fraction: 0.5 };
  return { day: calendar.firstDay + Math.floor(days), fraction: days - Math.floor(days) };
}
