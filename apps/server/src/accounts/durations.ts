export const MINUTE_MS = 60_000;
export const DAY_MS = 24 * 60 * MINUTE_MS;
/** As the time at which something ends. */
export const NEVER = Number.MAX_SAFE_INTEGER;

export const DURATION_EXAMPLES = '30m, 12h or 7d';
const UNITS_MS: Record<string, number> = { s: 1000, m: MINUTE_MS, h: 60 * MINUTE_MS, d: DAY_MS, w: 7 * DAY_MS };

/** In milliseconds. */
export function parseDuration(text: string): number | undefined {
  const match = /^([1-9]\d{0,3})([smhdw])$/.exec(text.toLowerCase());
  return match ? Number(match[1]) * UNITS_MS[match[2]] : undefined;
}

export const endAfter = (durationMs: number | undefined): number =>
  durationMs === undefined ? NEVER : Date.now() + durationMs;

export const formatTime = (at: number): string => `${new Date(at).toISOString().slice(0, 16).replace('T', ' ')} UTC`;

/** Follows a verb, and is empty for what never ends. */
export const describeEnd = (at: number): string => (at === NEVER ? '' : ` until ${formatTime(at)}`);
