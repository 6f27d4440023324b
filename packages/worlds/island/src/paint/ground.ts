import { ramp } from '@portalspace/kit/maths';
import { blotches, type Canvas, mix, paint, scatter, shade, type Strokes } from '@portalspace/kit/paint/canvas';
import { cobbles, mottle } from '@portalspace/kit/paint/patterns';

const blades = (count: number, colors: number[]): Strokes => ({ count, colors, length: 11, width: 2, opacity: 0.6 });
const pebbles = (count: number, colors: number[]): Strokes => ({ count, colors, length: 6, width: 4, raised: true });
const petals = (count: number, colors: number[]): Strokes => ({ count, colors, length: 3.6, width: 3.6 });

export const paintGrass = (): Canvas =>
  scatter(
    mottle(512, 1, 0x62953c, 0x7dab48),
    1,
    blades(9000, [0x4f8535, 0x5b9139, 0x6fa243]),
    blades(7000, [0x86b44e, 0x95be58, 0x78a946]),
    petals(36, [0xf4f1dc, 0xf0dc6a]),
  );

export const paintMeadow = (): Canvas =>
  scatter(
    mottle(512, 2, 0x7aa544, 0x9cb852),
    2,
    blades(8000, [0x64963c, 0x75a343]),
    blades(7000, [0xa9c35e, 0xbccb6c, 0x8fb64f]),
    petals(420, [0xfaf6e6, 0xfaf6e6, 0xf6d84e, 0xe2755a, 0xa9a0e6]),
  );

export const paintForestFloor = (): Canvas =>
  scatter(
    mottle(512, 3, 0x4a7434, 0x66803a),
    3,
    blades(8000, [0x3f6b30, 0x56853a, 0x6b9340]),
    { count: 520, length: 8, width: 4, colors: [0x8f7c38, 0x9c7034, 0x77692f, 0x7f9440], raised: true },
    { count: 50, length: 22, width: 2, colors: [0x54422a] },
  );

export const paintHeath = (): Canvas =>
  scatter(
    mottle(256, 4, 0x6f8a48, 0x979a5c),
    4,
    blades(2600, [0x5f7f42, 0xa3a666, 0x84954e]),
    petals(200, [0x96739a, 0xa884a8]),
    pebbles(30, [0x9a968c, 0x87857e]),
  );

export const paintSand = (): Canvas =>
  scatter(
    mottle(256, 5, 0xdcc48e, 0xecdaa8, 4, 14),
    5,
    { count: 900, length: 2, width: 2, colors: [0xc9ae7a, 0xf6ebc8], opacity: 0.6 },
    pebbles(7, [0xf2e8d4, 0xcdb894]),
  );

export const paintEarth = (): Canvas =>
  scatter(mottle(256, 6, 0x957a50, 0xb09464), 6, blades(260, [0x7f9a46, 0x6d8c3e]), pebbles(70, [0xb5a488, 0x9a8a70]));

export const paintSnow = (): Canvas =>
  scatter(mottle(256, 7, 0xd8e3f2, 0xfafcff, 4, 7), 7, { count: 500, length: 2, width: 2, colors: [0xffffff] });

export function paintCrops(): Canvas {
  const patches = blotches(256, 8, 6);
  const rows = paint(256, (x, y) =>
    shade(mix(0x9a7c3c, 0xd6b457, ramp(2, 9, Math.abs((x % 32) - 16))), 0.1 * patches(x, y)),
  );
  return scatter(rows, 8, { ...blades(2400, [0xe8cc72, 0xc9a548, 0xdcbc5e]), lean: 35 });
}

export const paintRoad = (): Canvas =>
  scatter(
    cobbles(
      {
        size: 512,
        seed: 11,
        colors: [0xbba98a, 0xb0a188, 0xc4b291, 0xa89e8c, 0xb89f7e],
        joint: 0x8c7c58,
        jointWidth: 0.6,
      },
      18,
    ),
    11,
    { count: 260, length: 7, width: 1.8, colors: [0x76914a, 0x86994e], opacity: 0.6 },
  );

/** A net of pale ripples over two tones. */
export function paintWater(dark: number, light: number): Canvas {
  const swell = blotches(256, 12, 4, 6);
  const ripples = blotches(256, 13, 6, 12, 2);
  return paint(256, (x, y) =>
    mix(mix(dark, light, 0.5 + 0.7 * swell(x, y)), 0xd8f2f0, 0.1 * ramp(0.07, 0, Math.abs(ripples(x, y)))),
  );
}
