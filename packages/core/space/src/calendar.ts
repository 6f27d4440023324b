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

const NAMED_HOURS: ReadonlyMap<string, number> = new Map(
  Object.entries({ dawn: 6.25, noon: 12, dusk: 18.25, midnight: 0 }),
);
const CLOCK = /^(\d{1,2})(?:[:.h]?([0-5]\d))?\s*(?:([ap])\.?m\.?)?$/;

/** The hour, from 0 up to 24, of `18.5`, `'18:30'`, `'1830'`, `'6:30 pm'` or `'dusk'`. */
export function parseHour(given: number | string): number | undefined {
  if (typeof given === 'number') return given >= 0 && given <= 24 ? given % 24 : undefined;
  const text = given.trim().toLowerCase();
  const [, hours, minutes = 0, half] = CLOCK.exec(text) ?? [];
  if (hours === undefined || Number(hours) > (half ? 12 : 24)) return NAMED_HOURS.get(text);
  const whole = half ? (Number(hours) % 12) + (half === 'p' ? 12 : 0) : Number(hours) % 24;
  return whole + Number(minutes) / 60;
}
