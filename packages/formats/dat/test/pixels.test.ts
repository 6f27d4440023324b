import { expect, test } from 'vitest';
import { createRowDecoder, decodePixels, PixelFormat } from '../src/index.ts';
import { filled, join, pattern, u16, u32 } from './bytes.ts';

const image = (format: number, width: number, height: number, data: Uint8Array) => ({
  id: 1,
  category: 0,
  format,
  width,
  height,
  data,
});

test('five and six bits widen to full intensity', () => {
  expect([...decodePixels(image(PixelFormat.r5g6b5, 2, 1, u16(0xffff, 0x8410))).rgba]).toEqual([
    255, 255, 255, 255, 132, 130, 132, 255,
  ]);
});

test('only DXT1 has a transparent colour', () => {
  const colors = join(u16(0x0000, 0xffff), u32(0b1110));
  expect([...decodePixels(image(PixelFormat.dxt1, 2, 1, colors)).rgba]).toEqual([128, 128, 128, 255, 0, 0, 0, 0]);
  const dxt3 = image(PixelFormat.dxt3, 2, 1, join(filled(8, 0xff), colors));
  expect([...decodePixels(dxt3).rgba]).toEqual([85, 85, 85, 255, 170, 170, 170, 255]);
});

test.each([
  ['DXT1', image(PixelFormat.dxt1, 10, 10, pattern(72))],
  ['DXT5', image(PixelFormat.dxt5, 10, 10, pattern(144))],
  ['R8G8B8', image(PixelFormat.r8g8b8, 10, 10, pattern(300))],
])('%s decoded in strips is the same as decoded whole', (_, stored) => {
  const { pixels, decodeRows } = createRowDecoder(stored);
  decodeRows(8, 10);
  decodeRows(0, 4);
  decodeRows(4, 8);
  expect(pixels).toEqual(decodePixels(stored));
});

test.each([
  ['too few bytes', image(PixelFormat.a8r8g8b8, 0xffffffff, 0xffffffff, filled(4)), 'bad_value'],
  ['no pixels', image(PixelFormat.a8, 0, 0, filled(0)), 'bad_value'],
  ['an unknown format', image(22, 1, 1, filled(4)), 'unsupported'],
  ['a colour beyond its palette', image(PixelFormat.index16, 1, 1, u16(300)), 'bad_value'],
])('an image with %s is refused', (_, stored, code) => {
  expect(() => decodePixels(stored, { palette: { id: 1, colors: [0] } })).toThrow(expect.objectContaining({ code }));
});
