import { expect, test } from 'vitest';
import { createResolution } from '../src/page/resolution.ts';
import { createPaletteKeeper } from '../src/palette-keeper.ts';
import { errorsOf } from '../src/palette.ts';

/** The width that it settles on, where a picture takes so long for each 100,000 pixels. */
function settle(resolution, msPer100k) {
  const widths = Array.from({ length: 200 }, () => {
    const { width, height } = resolution.sizeFor(1920, 1080, 960 * 540);
    resolution.note(3 + (msPer100k * width * height) / 100_000);
    return width;
  });
  expect(new Set(widths.slice(-60)).size).toBe(1);
  return widths.at(-1);
}

test('the resolution follows the speed of the machine, between its limits', () => {
  const resolution = createResolution(undefined);
  expect([1, 8, 15, 500, 1].map((ms) => settle(resolution, ms))).toEqual([960, 640, 480, 320, 960]);
  expect(settle(createResolution(3), 500)).toBe(640);
});

test('a palette stays while it serves, and is fitted again for another sight', () => {
  const ramp = (colorOf) => Uint32Array.from({ length: 2000 }, (_, i) => colorOf(i % 200));
  const [meadow, dusk] = [ramp((i) => (i << 8) | (i >> 1)), ramp((i) => (i << 16) | (40 << 8) | (255 - i))];
  const keep = createPaletteKeeper(false);
  const first = keep(meadow);
  expect(Math.max(...errorsOf(meadow, first))).toBeLessThan(8);
  expect(keep(meadow.subarray(300))).toBeUndefined();
  const second = keep(dusk);
  for (const sight of [dusk, meadow]) expect(Math.max(...errorsOf(sight, second))).toBeLessThan(8);
});
