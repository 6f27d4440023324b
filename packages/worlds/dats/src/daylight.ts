import type { DayGroup, GameTime, Region, SkyKey, SkyObject } from '@portalspace/dat';
import { cosDegrees, lerp, sinDegrees, times, type Vec3 } from '@portalspace/space';

/** A sky object as it stands at one moment. Angles are degrees. */
export interface SkyObjectState {
  modelId: number;
  /** It is turned by −`rotate` about z, and then by −`angle` about y. */
  rotate: number;
  angle: number;
  /** Texture widths a second. */
  scroll: [u: number, v: number];
  opacity: number;
  /** Where present, these replace its surfaces' own. */
  luminosity: number | undefined;
  diffuse: number | undefined;
}

/** The light and sky of one moment. Colours are red, green and blue, 1 being full. */
export interface Daylight {
  /** Towards the sun, or at night whatever stands in for it. */
  sunDirection: Vec3;
  sunlight: Vec3;
  terrainAmbient: Vec3;
  modelAmbient: Vec3;
  fogColor: Vec3;
  fog: { nearMeters: number; farMeters: number } | undefined;
  /** In drawing order. */
  objects: SkyObjectState[];
}

/** For a region that gives no day length: the retail one. */
const DAY_SECONDS_DEFAULT = 7620;
/** Drawn after the world, or a weather layer. */
const NOT_A_BACKDROP = 0x1 | 0x4;

function plainKey(begin: number, sun: [bright: number, heading: number, pitch: number], colors: number[]): SkyKey {
  const [sunBright, sunHeading, sunPitch] = sun;
  const [sunColor, ambientColor, fogColor] = colors;
  const fog = { fogNear: 200, fogFar: 2400, fogColor, fogMode: 1 };
  return { begin, sunBright, sunHeading, sunPitch, sunColor, ambientBright: 0.5, ambientColor, ...fog, overrides: [] };
}

/** For a region that has no sky. */
const PLAIN_DAY: Pick<DayGroup, 'keys' | 'objects'> = {
  objects: [],
  keys: [
    plainKey(0, [0.2, 180, 50], [0xa0b4ff, 0x5a6eaa, 0x121a32]),
    plainKey(0.2, [0.1, 90, 12], [0xa0b4ff, 0x5a6eaa, 0x1c2440]),
    plainKey(0.27, [0.7, 95, 10], [0xffb478, 0xc8b4c8, 0xeab496]),
    plainKey(0.36, [0.62, 125, 40], [0xfff2dc, 0xdce6ff, 0xbed7f0]),
    plainKey(0.64, [0.62, 235, 40], [0xfff2dc, 0xdce6ff, 0xbed7f0]),
    plainKey(0.75, [0.7, 268, 8], [0xffa064, 0xbea5be, 0xeba078]),
    plainKey(0.82, [0.1, 270, 12], [0xa0b4ff, 0x5a6eaa, 0x1c2440]),
  ],
};

/** From 0xAARRGGBB. */
export const rgbOf = (color: number): Vec3 => [
  ((color >> 16) & 255) / 255,
  ((color >> 8) & 255) / 255,
  (color & 255) / 255,
];

type Calendar = { time: Pick<GameTime, 'zeroTimeOfYear' | 'zeroYear' | 'dayLength' | 'daysPerYear'> };

/** In seconds. */
export const dayLengthOf = ({ time }: Calendar): number => (time.dayLength > 0 ? time.dayLength : DAY_SECONDS_DEFAULT);

/** The day's number, and how much of it has passed: 0 at midnight, 0.5 at noon. */
export function dayAt({ time }: Calendar, worldSeconds: number): { day: number; fraction: number } {
  const days = (worldSeconds + time.zeroTimeOfYear) / dayLengthOf({ time });
  if (!Number.isFinite(days)) return { day: 0, fraction: 0.5 };
  return { day: time.zeroYear * time.daysPerYear + Math.floor(days), fraction: days - Math.floor(days) };
}

function weatherOf({ sky }: Pick<Region, 'sky'>, day: number): Pick<DayGroup, 'keys' | 'objects'> {
  const hash = (Math.imul(0x6a42fdb2, day) + 0x8abe1652) >>> 0;
  const group = sky?.dayGroups[Math.floor((sky.dayGroups.length * hash) / 0x100000000)];
  return group?.keys.length ? group : { keys: PLAIN_DAY.keys, objects: group?.objects ?? [] };
}

/** The keys on either side of a moment, and how far it is from the one to the other. */
interface Span {
  from: SkyKey;
  to: SkyKey;
  t: number;
}

function spanAt(keys: SkyKey[], fraction: number): Span {
  const index = keys.findLastIndex(({ begin }) => begin <= fraction);
  if (index < 0) return { from: keys[0], to: keys[0], t: 0 };
  const from = keys[index];
  const end = keys[index + 1]?.begin ?? 1;
  return {
    from,
    to: keys[index + 1] ?? keys[0],
    t: end > from.begin ? (fraction - from.begin) / (end - from.begin) : 0,
  };
}

function objectAt(object: SkyObject, index: number, fraction: number, span: Span): SkyObjectState | undefined {
  const { beginTime, endTime } = object;
  const length = endTime - beginTime + (endTime < beginTime ? 1 : 0);
  const passed = fraction - beginTime + (fraction < beginTime ? 1 : 0);
  if (object.properties & NOT_A_BACKDROP || (length > 0 && passed > length)) return undefined;
  const [now, next] = [span.from, span.to].map((key) => key.overrides.find((it) => it.objectIndex === index));
  const share = (field: 'transparent' | 'luminosity' | 'maxBright'): number | undefined => {
    if (!now || !next) return undefined;
    const least = Math.min(now[field], next[field]);
    const isGiven = field === 'transparent' ? least >= 0 : least > 0;
    return isGiven ? lerp(now[field], next[field], span.t) / 100 : undefined;
  };
  const modelId = now?.modelId || object.modelId;
  if (modelId === 0) return undefined;
  return {
    modelId,
    rotate: now?.rotate ?? 0,
    angle: lerp(object.beginAngle, object.endAngle, length > 0 ? passed / length : 0),
    scroll: [object.texVelocityX, object.texVelocityY],
    opacity: 1 - (share('transparent') ?? 0),
    luminosity: share('luminosity'),
    diffuse: share('maxBright'),
  };
}

export function daylightAt(region: Pick<Region, 'sky'>, day: number, fraction: number): Daylight {
  const { keys, objects } = weatherOf(region, day);
  const span = spanAt(keys, fraction);
  const { from, to, t } = span;
  const value = (field: Exclude<keyof SkyKey, 'overrides'>): number => lerp(from[field], to[field], t);
  const color = (field: 'sunColor' | 'ambientColor' | 'fogColor'): Vec3 =>
    rgbOf(from[field]).map((channel, i) => lerp(channel, rgbOf(to[field])[i], t)) as Vec3;
  const [heading, pitch] = [value('sunHeading'), value('sunPitch')];
  return {
    sunDirection: [sinDegrees(heading) * cosDegrees(pitch), cosDegrees(heading) * cosDegrees(pitch), sinDegrees(pitch)],
    sunlight: times(color('sunColor'), value('sunBright')),
    terrainAmbient: times(color('ambientColor'), value('ambientBright')),
    modelAmbient: times(color('ambientColor'), value('ambientBright') + 0.2 * value('sunBright')),
    fogColor: color('fogColor'),
    fog: from.fogMode && to.fogMode ? { nearMeters: value('fogNear'), farMeters: value('fogFar') } : undefined,
    objects: objects.flatMap((object, index) => objectAt(object, index, fraction, span) ?? []),
  };
}
