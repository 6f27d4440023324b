// A world's sky as data, and the light that it gives at any moment. Times are fractions of the day, and angles degrees.
import { cosDegrees, lerp, sinDegrees } from '../math/portable.ts';
import type { Vec3 } from '../math/shapes.ts';
import { times } from '../math/vectors.ts';
import { rgbOf } from '../pixels.ts';

/** A model that is drawn around the viewer, behind the world. */
export interface SkyObject {
  modelId: number;
  /** It shows between these, which may wrap at midnight. If they are equal, it always shows. */
  beginTime: number;
  endTime: number;
  beginAngle: number;
  endAngle: number;
  scroll: SkyObjectState['scroll'];
}

/** How a key changes a sky object. A share applies only between two keys that both give it. */
export interface SkyOverride {
  /** 0 keeps the object's own. */
  modelId: number;
  rotate: number;
  transparency?: number;
  luminosity?: number;
  diffuse?: number;
}

/** The light at one time of day. */
export interface SkyKey {
  begin: number;
  sunBrightness: number;
  sunHeading: number;
  sunPitch: number;
  sunColor: Vec3;
  ambientBrightness: number;
  ambientColor: Vec3;
  /** The horizon has it too, with or without fog. */
  fogColor: Vec3;
  /** Without it, a blue that is as bright as the horizon. */
  zenithColor?: Vec3;
  fog: Daylight['fog'];
  /** In the order of the weather's objects. */
  overrides: (SkyOverride | undefined)[];
}

/** One kind of day. With no `objects`, the renderer supplies a sun, a moon, stars and clouds. */
export interface Weather {
  /** At least one, in order of time. */
  keys: SkyKey[];
  objects: SkyObject[];
  /** How much of the sky the renderer's clouds cover, from 0 to 1. A half by default. */
  clouds?: number;
  /** How much of the sky the fog hides, from 0 to 1. None by default. */
  veil?: number;
}

/** At least one weather. Each day has one of them, chosen by the day's number. */
export type Sky = Weather[];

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
export interface Daylight extends Pick<Weather, 'clouds' | 'veil'> {
  /** Towards the sun, or at night whatever stands in for it. */
  sunDirection: Vec3;
  sunlight: Vec3;
  terrainAmbient: Vec3;
  modelAmbient: Vec3;
  fogColor: Vec3;
  zenithColor?: Vec3;
  fog: { nearMeters: number; farMeters: number } | undefined;
  /** In drawing order. */
  objects: SkyObjectState[];
}

function plainKey(begin: number, sun: [brightness: number, heading: number, pitch: number], colors: number[]): SkyKey {
  const [sunBrightness, sunHeading, sunPitch] = sun;
  const [sunColor, ambientColor, fogColor] = colors.map(rgbOf);
  const fog = { nearMeters: 200, farMeters: 2400 };
  return {
    begin,
    sunBrightness,
    sunHeading,
    sunPitch,
    sunColor,
    ambientBrightness: 0.5,
    ambientColor,
    fogColor,
    fog,
    overrides: [],
  };
}

/** For a world that has no sky of its own. */
export const CLEAR_WEATHER: Weather = {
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

/** Any hash would do for other worlds. This one gives a world of dats the weather that its own game has. */
function weatherOn(sky: Sky, day: number): Weather {
  const hash = (Math.imul(0x6a42fdb2, day) + 0x8abe1652) >>> 0;
  return sky[Math.floor((sky.length * hash) / 0x100000000)];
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
  if (length > 0 && passed > length) return undefined;
  const [now, next] = [span.from.overrides[index], span.to.overrides[index]];
  const share = (field: 'transparency' | 'luminosity' | 'diffuse'): number | undefined => {
    const [from, to] = [now?.[field], next?.[field]];
    return from === undefined || to === undefined ? undefined : lerp(from, to, span.t);
  };
  const modelId = now?.modelId || object.modelId;
  if (modelId === 0) return undefined;
  return {
    modelId,
    rotate: now?.rotate ?? 0,
    angle: lerp(object.beginAngle, object.endAngle, length > 0 ? passed / length : 0),
    scroll: object.scroll,
    opacity: 1 - (share('transparency') ?? 0),
    luminosity: share('luminosity'),
    diffuse: share('diffuse'),
  };
}

export function daylightAt(sky: Sky, day: number, fraction: number): Daylight {
  const { keys, objects, clouds, veil } = weatherOn(sky, day);
  const span = spanAt(keys, fraction);
  const { from, to, t } = span;
  const color = (field: 'sunColor' | 'ambientColor' | 'fogColor' | 'zenithColor'): Vec3 =>
    from[field]!.map((channel, i) => lerp(channel, to[field]![i], t)) as Vec3;
  const [heading, pitch] = [lerp(from.sunHeading, to.sunHeading, t), lerp(from.sunPitch, to.sunPitch, t)];
  const sun = lerp(from.sunBrightness, to.sunBrightness, t);
  const ambient = lerp(from.ambientBrightness, to.ambientBrightness, t);
  return {
    sunDirection: [sinDegrees(heading) * cosDegrees(pitch), cosDegrees(heading) * cosDegrees(pitch), sinDegrees(pitch)],
    sunlight: times(color('sunColor'), sun),
    terrainAmbient: times(color('ambientColor'), ambient),
    modelAmbient: times(color('ambientColor'), ambient + 0.2 * sun),
    fogColor: color('fogColor'),
    zenithColor: from.zenithColor && to.zenithColor && color('zenithColor'),
    clouds,
    veil,
    fog: from.fog &&
      to.fog && {
        nearMeters: lerp(from.fog.nearMeters, to.fog.nearMeters, t),
        farMeters: lerp(from.fog.farMeters, to.fog.farMeters, t),
      },
    objects: objects.flatMap((object, index) => objectAt(object, index, fraction, span) ?? []),
  };
}
