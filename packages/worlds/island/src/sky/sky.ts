import { type Sky, type SkyKey, type SkyObject, type SkyOverride, type Uv } from '@portalspace/dat';
import type { Vec3 } from '@portalspace/space';
import type { Library } from '../library.ts';
import { polar, repeat } from '@portalspace/kit/maths';
import { drawn, type Face, face } from '@portalspace/kit/mesh/faces';
import { addMesh, opaque } from '../mesh/models.ts';
import { rectangle } from '@portalspace/kit/mesh/solids';
import type { Canvas } from '@portalspace/kit/paint/canvas';
import { paintClouds, paintMoon, paintStars, paintSun } from '../paint/heavens.ts';
import type { Finish, Material } from '@portalspace/kit/paint/materials';

const RADIUS_METERS = 1000;

function skyFinish(
  paint: () => Canvas,
  alpha: Material['alpha'],
  repeats: boolean,
  uvAt: (position: Vec3) => Uv,
): Finish {
  return { material: { paint, alpha, luminosity: 1, repeats }, uvAt };
}

/** A picture that hangs over the east at angle 0, overhead at 90 and over the west at 180. */
function disc(paint: () => Canvas, alpha: Material['alpha'], radius: number): Face[] {
  const finish = skyFinish(paint, alpha, false, ([, y, z]) => [0.5 - y / radius / 2, 0.5 - z / radius / 2]);
  return [
    face(
      finish,
      rectangle(-radius, -radius, radius, radius, 0).map(([y, z]) => [RADIUS_METERS, -y, z]),
    ),
  ];
}

/** A half sphere. Its texture lies on a plane overhead that curves down, less so with a small `bend`. */
function dome(paint: () => Canvas, alpha: Material['alpha'], scale: number, bend: number): Face[] {
  const uvAt = ([x, y, z]: Vec3): Uv => [x, y].map((value) => (scale * value) / (z + bend * RADIUS_METERS)) as Uv;
  const finish = skyFinish(paint, alpha, true, uvAt);
  const elevations = [0, 4, 9, 15, 23, 33, 46, 62, 76, 90];
  const pointAt = (spoke: number, ring: number): Vec3 => {
    const [z, radius] = polar(elevations[ring], RADIUS_METERS);
    return polar(spoke * 20, radius, z);
  };
  return elevations.slice(1).flatMap((elevation, ring) =>
    repeat(18, (spoke) => {
      const corners = [pointAt(spoke, ring), pointAt(spoke + 1, ring), pointAt(spoke + 1, ring + 1)];
      return face(finish, elevation < 90 ? [...corners, pointAt(spoke, ring + 1)] : corners);
    }),
  );
}

const SUNRISE = 0.21;
const SUNSET = 0.81;
const STARS = 0;
const CLOUDS = 4;

function addObjects(library: Library): SkyObject[] {
  const still = { beginTime: 0, endTime: 0, beginAngle: 0, endAngle: 0, texVelocityX: 0, texVelocityY: 0 };
  const object = (faces: Face[]): SkyObject => {
    return { ...still, modelId: addMesh(library, drawn(faces)).id, scriptId: 0, properties: 0 };
  };
  const moon = object(disc(paintMoon, 'blend', 80));
  return [
    object(dome(paintStars, 'add', 2.2, 1)),
    { ...object(disc(paintSun, 'add', 190)), beginTime: SUNRISE, endTime: SUNSET, beginAngle: -6, endAngle: 186 },
    // Not every reader lets a span wrap at midnight, so the moon crosses in two halves.
    { ...moon, beginTime: SUNSET, endTime: 1, beginAngle: -4, endAngle: 90 },
    { ...moon, beginTime: 0, endTime: SUNRISE, beginAngle: 90, endAngle: 184 },
    { ...object(dome(paintClouds, 'blend', 0.42, 0.22)), texVelocityX: 0.0016, texVelocityY: 0.0005 },
  ];
}

/**
 * The light comes from the sun by day and from the moon by night. `stars` and `clouds` are their own light, in per
 * cent. Clouds have little at dawn and dusk, so that they take the colour of the ambient light.
 */
type KeyRow = [
  begin: number,
  heading: number,
  pitch: number,
  sun: number,
  ambient: number,
  fog: number,
  stars: number,
  clouds: number,
];

const KEYS: KeyRow[] = [
  [0, 180, 65, 0x384668, 0x424c74, 0x141c38, 100, 1],
  [0.18, 265, 20, 0x242e48, 0x444c74, 0x1c2444, 90, 1],
  [0.21, 90, 2, 0x100808, 0x745c78, 0x8a6478, 25, 12],
  [0.25, 92, 10, 0xc88850, 0x907c80, 0xf0c0a0, 0, 32],
  [0.32, 105, 32, 0xa8966e, 0x868e9e, 0xc8e0ee, 0, 60],
  [0.51, 180, 66, 0x9c9276, 0x8a92a2, 0xc0def2, 0, 60],
  [0.69, 255, 33, 0xb0966a, 0x888c9c, 0xcee0e8, 0, 60],
  [0.77, 268, 12, 0xf09848, 0x8c7c8c, 0xf6b884, 0, 28],
  [0.81, 270, 2, 0x40180c, 0x686490, 0xa86478, 20, 12],
  [0.85, 100, 20, 0x242e48, 0x464e78, 0x22284c, 90, 1],
];

function keyOf([begin, sunHeading, sunPitch, sun, ambient, fog, stars, clouds]: KeyRow): SkyKey {
  const override = (objectIndex: number, transparent: number, brightness: number): SkyOverride => {
    return { objectIndex, modelId: 0, rotate: 0, transparent, luminosity: brightness, maxBright: brightness };
  };
  // Models gain a fifth of `sunBright` as ambient light, so the strength is kept out of the colours.
  const split = (color: number): [bright: number, color: number] => {
    const channels = [16, 8, 0].map((shift) => (color >> shift) & 255);
    const most = Math.max(...channels);
    return [most / 255, opaque(channels.reduce((sum, value) => 256 * sum + Math.round((255 * value) / most), 0))];
  };
  const [sunBright, sunColor] = split(sun);
  const [ambientBright, ambientColor] = split(ambient);
  const overrides = [override(STARS, 100 - stars, 100), override(CLOUDS, 0.4 * stars, clouds)];
  const haze = { fogNear: 220, fogFar: 2000, fogColor: opaque(fog), fogMode: 1 };
  return { begin, sunBright, sunHeading, sunPitch, sunColor, ambientBright, ambientColor, ...haze, overrides };
}

export function addSky(library: Library): Sky {
  const fair = { chance: 100, name: 'Sunny', objects: addObjects(library), keys: KEYS.map(keyOf) };
  return { tickSize: 0.8, lightTickSize: 15, dayGroups: [fair] };
}
