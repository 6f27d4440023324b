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
const WRAPPED = /^(for )?["'“‘„«([{<] ?(.+?) ?["'”’“»)\]}>](?=[\s,.:;]|$)/i;
const ENDS = '(?![\\p{L}-])';
const NUMBER_IN_WORDS =
  'one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:twen|thir|fou?r|fif|six|seven|eigh|nine)(?:teen|ty)|hundred';
const COUNT_IN_WORDS = `(?:an? )?(?:${NUMBER_IN_WORDS}|half|quarter|few|couple|several|dozen)(?: of)?(?: an?)?|an?`;
const LONG_UNIT = `(?:${[...UNITS_MS.keys()].filter((unit) => unit.length > 1).join('|')}|fortnights?)`;
/** "10m" or "half an hour", but not "a second account". */
const LENGTH = `(?:\\p{N}+[ -]?(?:${LONG_UNIT}|[smhdwy])(?!\\p{L})|(?!a second \\p{L})(?:${COUNT_IN_WORDS})[ -]${LONG_UNIT}${ENDS})`;
const DEADLINE =
  '(?:until|till?) (?:\\p{N}|next |tomorrow|tonight|noon|midnight|(?:mon|tues|wednes|thurs|fri|satur|sun)day)';
const STARTS_LIKE_A_TIME = new RegExp(
  `^(?:[-+.~]?\\p{N}|(?:(?:min|minute|hour|day|week|fortnight|month|year)s?|tomorrow|overnight)${ENDS})`,
  'iu',
);
const HOLDS_A_TIME = new RegExp(`(?<![\\p{L}\\p{N}])(?:${LENGTH}|${DEADLINE})`, 'iu');
/** What, after a time, would change it: "and a half", "thirty", "+ 30m", "ago". */
const GOES_ON = new RegExp(
  `^[ ,+&-]+(?:(?:and|plus) (?:a )?(?:half|quarter)${ENDS}|ago${ENDS}|(?:(?:and|plus|or|to) )?(?:(?:${NUMBER_IN_WORDS})[ -]?)*(?:${LENGTH}|(?:${NUMBER_IN_WORDS}|\\p{N}+)$))`,
  'iu',
);
const ORDINAL = /^\d+(?:st|nd|rd|th)\b/i;

export interface Terms {
  /** Absent for what never ends. */
  durationMs: number | undefined;
  rest: string;
}

/**
 * Splits "1h30m for shouting" into a time and the rest. Returns nothing if a time may be meant that it cannot read, or
 * that does not come first: "spam 10m" may tell how long the spam went on.
 */
export function parseTerms(typed: string): Terms | undefined {
  const whole = typed.trim().replace(/\s+/g, ' ');
  if (FOR_EVER.test(whole)) return { durationMs: undefined, rest: whole.replace(FOR_EVER, '') };
  const text = whole.replace(WRAPPED, '$1$2').replace(/^for /i, '');
  if (!STARTS_LIKE_A_TIME.test(text))
    return HOLDS_A_TIME.test(text) ? undefined : { durationMs: undefined, rest: whole };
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
  if (!isWhole || GOES_ON.test(after) || durationMs < 1000 || durationMs > DURATION_MS_MAX) return undefined;
  return { durationMs, rest: after.replace(/^[,.:;]? ?/, '') };
}

export const endAfter = (durationMs: number | undefined): number =>
  durationMs === undefined ? NEVER : Date.now() + durationMs;

/** The page finds times of this form, and shows them in the reader's zone. */
export const formatTime = (at: number): string => `${new Date(at).toISOString().slice(0, 16).replace('T', ' ')} UTC`;

/** Follows a verb, and is empty for what never ends. */
export const describeEnd = (at: number): string => (at === NEVER ? '' : ` until ${formatTime(at)}`);
