import { clamp, dot, lerp, times, type Vec3 } from '@portalspace/space';
import type { Daylight } from '@portalspace/space/scene';
import { HORIZON_METERS } from './camera.ts';

/** The world's light, and the colours of the sky that we paint behind its sky objects. */
export interface Lighting extends Pick<Daylight, 'sunDirection' | 'sunlight' | 'terrainAmbient' | 'modelAmbient'> {
  roomAmbient: Vec3;
  horizon: Vec3;
  zenith: Vec3;
  /** Added to the sky around the sun. */
  glow: Vec3;
  /** From 0 by day to 1. Stars show, and lamps light the street. */
  night: number;
  /** Where the world's fog starts and is whole, then the same for the fade at the end of the view. Metres. */
  fog: [number, number, number, number];
  /** Whether we supply the sun, moon, stars and clouds, because the world has no sky objects. */
  ownSky: boolean;
  /** How much of the sky our clouds cover, and how much of it the fog hides. From 0 to 1. */
  clouds: number;
  veil: number;
}

const SEALED_AMBIENT = 0.2;
/** A colour's dot product with this is its brightness. */
export const LUMA: Vec3 = [0.3, 0.59, 0.11];
/** A clear zenith, for a horizon of brightness 1. */
const DEEP_SKY: Vec3 = [0.26, 0.52, 1.02];
/** The view fades out from this share of its distance. */
const FADE_FROM = 0.7;
const NO_FOG = { nearMeters: 1e6, farMeters: 2e6 };

export const mix = (a: Vec3, b: Vec3, t: number): Vec3 => [
  lerp(a[0], b[0], t),
  lerp(a[1], b[1], t),
  lerp(a[2], b[2], t),
];

/** `sealedShare` is 1 for a viewer in a cell from which the outdoors cannot be seen, and 0 for any other. */
export function lightingOf(daylight: Daylight, viewMeters: number, sealedShare: number): Lighting {
  const { sunDirection, sunlight, terrainAmbient, modelAmbient, fogColor, fog = NO_FOG } = daylight;
  const brightness = dot(fogColor, LUMA);
  const {
    zenithColor = mix(times(fogColor, 0.5), times(DEEP_SKY, brightness), 0.8),
    clouds = 0.5,
    veil = 0,
  } = daylight;
  // From high over a planet, a haze that reached to the horizon goes on doing so. A fog stays as it is.
  const thinning = fog.farMeters > HORIZON_METERS.least / 2 ? Math.max(1, viewMeters / HORIZON_METERS.least) : 1;
  const lowSun = clamp(1 - sunDirection[2] * 2, 0, 1);
  return {
    sunDirection,
    sunlight,
    terrainAmbient,
    modelAmbient,
    roomAmbient: mix(modelAmbient, [SEALED_AMBIENT, SEALED_AMBIENT, SEALED_AMBIENT], sealedShare),
    horizon: fogColor,
    zenith: mix(zenithColor, fogColor, veil),
    clouds,
    veil,
    glow: times(sunlight, 0.25 + 0.45 * lowSun),
    night: clamp((0.62 - brightness) / 0.4, 0, 1),
    fog: [fog.nearMeters, Math.max(thinning * fog.farMeters, fog.nearMeters + 1), FADE_FROM * viewMeters, viewMeters],
    ownSky: daylight.objects.length === 0,
  };
}
