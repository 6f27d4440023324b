export const MINUTE_MS = 60_000;
export const DAY_MS = 24 * 60 * MINUTE_MS;
/** As the time at which something ends. */
export const NEVER = Number.MAX_SAFE_INTEGER;
export const DURATION_MS_MAX = 36_500 * DAY_MS;

export const DURATION_EXAMPLES = '30m, 1h30m or 7 days';
const UNITS: [spellings: string, ms: number][] = [
  ['s sec secs second seconds', 1000],
  ['m min mins minute minutes', MINUTE_MS],
  ['h hr hrs hour hours', 60 * MINUTE_MS],
  ['d day days', DAY_MS],
  ['w wk wks week weeks', 7 * DAY_MS],
  ['mo month months', 30 * DAY_MS],
  ['y yr yrs year years', 365 * DAY_MS],
];
const UNITS_MS = new Map(UNITS.flatMap(([spellings, ms]) => spellings.split(' ').map((unit) => [unit, ms] as const)));

/** One number with its unit, and what may join it to the one before. */
const PART = /(?:,? (?:and )?)?(\d+(?:\.\d+)?) ?(\p{L}+)/giuy;
const FOR_EVER = /^(?:for ?ever|permanent(?:ly)?)(?:[,:]? |$)/i;
const COUNT_IN_WORDS = 'an?|half an?|a few|one|two|three|four|five|six|seven|eight|nine|ten|twelve|\\w+teen|\\w+ty';
const LIKE_A_TIME = new RegExp(
  `^(?:[-+.~]?\\p{N}|(?:(?:${COUNT_IN_WORDS}) )?(?:min|minute|hour|day|week|month|year)s?(?![\\p{L}-]))`,
  'iu',
);
const ORDINAL = /^\d+(?:st|nd|rd|th)\b/i;

export interface Terms {
  /** Absent for what never ends. */
  durationMs: number | undefined;
  rest: string;
}

/** Splits "1h30m for shouting" into a time and the rest. Returns nothing if it starts like a time and is not one. */
export function parseTerms(typed: string): Terms | undefined {
  const whole = typed.trim().replace(/\s+/g, ' ');
  if (FOR_EVER.test(whole)) return { durationMs: undefined, rest: whole.replace(FOR_EVER, '') };
  const text = whole.replace(/^for /i, '');
  if (!LIKE_A_TIME.test(text)) return { durationMs: undefined, rest: whole };
  let [durationMs, length] = [0, 0];
  for (const [part, count, unit] of text.matchAll(PART)) {
    const unitMs = UNITS_MS.get(unit.toLowerCase());
    if (unitMs === undefined) break;
    durationMs += Math.round(Number(count) * unitMs);
    length += part.length;
  }
  const after = text.slice(length);
  const isWhole =
    /^(?:[,.:;]?(?: |$))/.test(after) && (!/^,? \p{N}/u.test(after) || ORDINAL.test(after.replace(/^,? /, '')));
  if (!isWhole || durationMs < 1000 || durationMs > DURATION_MS_MAX) return undefined;
  return { durationMs, rest: after.replace(/^[,.:;]? ?/, '') };
}

export const endAfter = (durationMs: number | undefined): number =>
  durationMs === undefined ? NEVER : Date.now() + durationMs;

/** The page finds times of this form, and shows them in the reader's zone. */
export const formatTime = (at: number): string => `${new Date(at).toISOString().slice(0, 16).replace('T', ' ')} UTC`;

/** Follows a verb, and is empty for what never ends. */
export const describeEnd = (at: number): string => (at === NEVER ? '' : ` until ${formatTime(at)}`);
