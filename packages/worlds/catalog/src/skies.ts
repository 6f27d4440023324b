// The skies that an entry's `sky` and `fog` ask for.
import { add, clamp, dot, lerp, rgbOf, times, type Vec3 } from '@portalspace/space';
import { CLEAR_WEATHER, type Sky, type SkyKey, type Weather } from '@portalspace/space/scene';
import type { Surroundings } from './entry.ts';

/** How a sky looks at noon. Dawn, dusk and night follow from it. */
interface Noon {
  horizon: Vec3;
  zenith: Vec3;
  sun: Vec3;
  ambient: Vec3;
  /** Multiplies the clear sky's sunlight. What it takes away is partly given to the ambient light. */
  sunShare: number;
  /** How much of the clear sky's red it takes on at dawn and dusk. */
  twilight: number;
  clouds: number;
  fog: NonNullable<SkyKey['fog']>;
}

const mix = (a: Vec3, b: Vec3, t: number): Vec3 => add(times(a, 1 - t), times(b, t));
const tint = (a: Vec3, b: Vec3): Vec3 => [a[0] * b[0], a[1] * b[1], a[2] * b[2]];
const brightnessOf = (color: Vec3): number => dot(color, [0.3, 0.59, 0.11]);
const WHITE: Vec3 = [1, 1, 1];

function colorsOf(...colors: number[]): Pick<Noon, 'horizon' | 'zenith' | 'sun' | 'ambient'> {
  const [horizon, zenith, sun, ambient] = colors.map(rgbOf);
  return { horizon, zenith, sun, ambient };
}

const NOONS: Record<string, Noon> = {
  overcast: {
    ...colorsOf(0xc3c9cf, 0x8c96a3, 0xf0f2f5, 0xe2e8f0),
    sunShare: 0.35,
    twilight: 0.3,
    clouds: 1,
    fog: { nearMeters: 60, farMeters: 1400 },
  },
  desert: {
    ...colorsOf(0xf2d9ac, 0x4f8fd0, 0xffe6b8, 0xffe9d0),
    sunShare: 1.15,
    twilight: 0.9,
    clouds: 0.08,
    fog: { nearMeters: 100, farMeters: 1700 },
  },
  alien: {
    ...colorsOf(0xf0a2c4, 0x33207a, 0xc8ffe8, 0xe6b4ff),
    sunShare: 0.95,
    twilight: 0.45,
    clouds: 0.4,
    fog: { nearMeters: 80, farMeters: 1600 },
  },
};

/** From `#8af` or `#88aaff`. The ground is lit well enough to play on under any colour. */
function noonOfColor(text: string): Noon {
  const digits = text.slice(1);
  const horizon = rgbOf(Number.parseInt(digits.length === 3 ? digits.replaceAll(/./g, '$&$&') : digits, 16));
  const hue = add(horizon, times(WHITE, 1 - Math.max(...horizon)));
  return {
    horizon,
    zenith: times(tint(horizon, mix(hue, WHITE, 0.4)), 0.8),
    sun: mix(WHITE, hue, 0.15),
    ambient: mix(times(WHITE, 0.95), hue, 0.3),
    sunShare: 1,
    twilight: 0.5 * brightnessOf(horizon),
    clouds: 0,
    fog: { nearMeters: 200, farMeters: 2400 },
  };
}

const NOON_BRIGHTNESS = Math.max(...CLEAR_WEATHER.keys.map(({ fogColor }) => brightnessOf(fogColor)));

function weatherOf(noon: Noon): Weather {
  const keys = CLEAR_WEATHER.keys.map((clear): SkyKey => {
    const daylight = brightnessOf(clear.fogColor) / NOON_BRIGHTNESS;
    const [isDay, isNight] = [daylight === 1, daylight < 0.5];
    const clearShare = isDay ? 0 : isNight ? 0.6 : noon.twilight;
    const horizon = mix(times(noon.horizon, daylight), clear.fogColor, clearShare);
    return {
      ...clear,
      sunBrightness: clear.sunBrightness * noon.sunShare,
      sunColor: mix(noon.sun, clear.sunColor, isNight ? 0.8 : clearShare),
      ambientBrightness: clear.ambientBrightness * (1 + 0.55 * Math.max(0, 1 - noon.sunShare)),
      ambientColor: isDay ? noon.ambient : tint(mix(noon.ambient, WHITE, 0.75), clear.ambientColor),
      fogColor: horizon,
      zenithColor: times(noon.zenith, isDay ? 1 : 0.75 * daylight),
      fog: noon.fog,
    };
  });
  return { objects: [], keys, clouds: noon.clouds };
}

/** With a fog that ends nearer than the first, no sky shows through it, and beyond the second all of it does. */
const VEILING_METERS = [60, 600];

function withFog(weather: Weather, fog: number | false): Weather {
  const range = fog === false ? undefined : { nearMeters: fog / 20, farMeters: fog };
  const [thick, thin] = VEILING_METERS;
  const veil = fog === false ? 0 : clamp(lerp(1, 0, (fog - thick) / (thin - thick)), 0, 1);
  return { ...weather, veil, keys: weather.keys.map((key) => ({ ...key, fog: range })) };
}

/** `own` is the sky that the world has if its entry says nothing. */
export function skyFor(own: Sky, { sky, fog = true }: Surroundings): Sky {
  const name = sky?.toLowerCase();
  const chosen =
    name === undefined ? own : [name === 'clear' ? CLEAR_WEATHER : weatherOf(NOONS[name] ?? noonOfColor(name))];
  return fog === true ? chosen : chosen.map((weather) => withFog(weather, fog));
}
