import { type Canvas, paint, shade } from './canvas.ts';
import type { Finish, Material } from './materials.ts';

/** The palette of everything small. It is one texture, so that a whole prop or person is one draw call. */
const COLORS = {
  black: 0x2a2428,
  iron: 0x45454f,
  steel: 0x8c949e,
  stone: 0xa39d92,
  bone: 0xe2d8bc,
  linen: 0xf0e6cf,
  white: 0xfbf8f0,
  flame: 0xffd98a,
  walnut: 0x553823,
  leather: 0x6f4529,
  oak: 0x8f6238,
  pine: 0xbd8f55,
  straw: 0xdcbb66,
  gold: 0xeab43a,
  orange: 0xe0802e,
  ember: 0xff8a34,
  umber: 0x83522f,
  tan: 0xc08a5a,
  peach: 0xf2c29b,
  blush: 0xec9a86,
  clay: 0xb8623c,
  red: 0xc4443a,
  wine: 0x8a2f42,
  rose: 0xe0809e,
  moss: 0x4d7436,
  green: 0x5c9a48,
  teal: 0x2f9490,
  crystal: 0x86ecec,
  sky: 0x7ab4dc,
  blue: 0x3f6fba,
  navy: 0x3a4260,
  violet: 0x8358ad,
};

export type ColorName = keyof typeof COLORS;

const SIZE = 128;
const COLUMNS = 8;
const ROWS = 4;

/** Each swatch is lighter at the top, where faces that look up are mapped. That gives shape even in flat light. */
function paintSwatches(): Canvas {
  const colors = Object.values(COLORS);
  return paint(SIZE, (x, y) => {
    const down = (y * ROWS) / SIZE;
    return shade(colors[Math.floor(down) * COLUMNS + Math.floor((x * COLUMNS) / SIZE)], 0.22 - 0.6 * (down % 1));
  });
}

function swatchesOf(material: Material, contrast: number): Record<ColorName, Finish> {
  const entries = Object.keys(COLORS).map((name, index): [string, Finish] => {
    const u = ((index % COLUMNS) + 0.5) / COLUMNS;
    const middle = Math.floor(index / COLUMNS) + 0.25 + contrast;
    return [name, { material, uvAt: (_position, _faceNormal, [, , up]) => [u, (middle - contrast * up) / ROWS] }];
  });
  return Object.fromEntries(entries) as Record<ColorName, Finish>;
}

export const flat = swatchesOf({ paint: paintSwatches }, 0.25);
export const glowing = swatchesOf({ paint: paintSwatches, luminosity: 1 }, 0.05);
