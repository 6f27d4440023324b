import { fetchImage, type ImageRequest } from '@portalspace/client';
import { formatId } from '@portalspace/common';
import { parseRecord, PixelFormat, writeRecord } from '@portalspace/dat';
import { createRandom } from '@portalspace/space';
import { memorySource, type RecordSource } from '@portalspace/dats';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { expected, fixtureRecords } from '../support/fixture.ts';
import { largestDifference, meanColor, readImage } from '../support/pixels.ts';
import { paint, serveAssets, TEXTURE_ID, textureSource } from './support.ts';

const portal = await fixtureRecords('portal');
const textures = expected('textures');

async function serveImages(source: RecordSource) {
  const served = await serveAssets(source);
  async function fetchPixels(request: Partial<ImageRequest>) {
    const image = await fetchImage(served.library, { textureId: TEXTURE_ID, sizeMax: 512, ...request });
    return image && { ...image, ...(await readImage(image.bytes)) };
  }
  return { ...served, fetchPixels };
}

function grainy(width: number, height: number, base: number[], alpha = 255) {
  const random = createRandom(1);
  return paint(width, height, () => [...base.map((value) => value + Math.floor(41 * random()) - 20), alpha]);
}

test("all the fixture's textures arrive in a few requests, the tiny ones exactly", async () => {
  const { fetchPixels, urls, problems } = await serveImages(memorySource({ portal }));
  const ids = [...portal.keys()].filter((id) => id >>> 24 === 0x05);
  const images = await Promise.all(ids.map((textureId) => fetchPixels({ textureId, sizeMax: 128, opaque: true })));
  images.forEach((image, index) => {
    const imageId = parseRecord('SurfaceTexture', portal.get(ids[index])!).images.find((id) => portal.has(id))!;
    const { width, height, rgba, tolerance, palette } = textures[formatId(imageId)];
    expect(image).toMatchObject({ width, height, fullWidth: width, fullHeight: height, indexed: Boolean(palette) });
    if (!rgba) return;
    const opaque = Buffer.from(rgba, 'base64').map((value, at) => (at % 4 === 3 ? 255 : value));
    expect(largestDifference(image!.rgba, opaque), formatId(imageId)).toBeLessThanOrEqual(tolerance);
  });
  expect([urls.length, problems]).toEqual([Math.ceil(ids.length / 32), []]);
});

test.each([[[232, 24, 24]], [[25, 25, 233]], [[229, 22, 229]], [[85, 175, 40]]])(
  'a large image of %j shrinks, and keeps its shape and mean colour under a stored alpha of 0',
  async (color) => {
    const stored = grainy(256, 128, color, 0);
    const { fetchPixels } = await serveImages(textureSource(stored));
    for (const [sizeMax, width] of [
      [8, 8],
      [50, 64],
      [4096, 256],
    ]) {
      const image = (await fetchPixels({ sizeMax, opaque: true }))!;
      expect(image).toMatchObject({ width, height: width / 2, fullWidth: 256, fullHeight: 128 });
      expect(largestDifference(meanColor(image.rgba), meanColor(stored.rgba))).toBeLessThan(3);
      expect(image.bytes.length).toBeLessThan(stored.data.length / 8);
    }
  },
);

test('a large image is exact when asked', async () => {
  const stored = grainy(200, 200, [100, 100, 100]);
  const image = await (await serveImages(textureSource(stored))).fetchPixels({ lossless: true });
  expect(largestDifference(image!.rgba, stored.rgba)).toBe(0);
});

test('a cut-out keeps its alpha, and has no black under it at any size', async () => {
  const stored = paint(256, 256, (x, y) => (Math.hypot(x - 100, y - 128) < 60 ? [60, 180, 40, 255] : [0, 0, 0, 0]));
  const { fetchPixels } = await serveImages(textureSource(stored));
  const channel = (rgba: Uint8Array, index: number) => rgba.filter((_, at) => at % 4 === index);
  expect(largestDifference(channel((await fetchPixels({}))!.rgba, 3), channel(stored.rgba, 3))).toBe(0);
  for (const sizeMax of [16, 64, 256]) {
    const greens = channel((await fetchPixels({ sizeMax }))!.rgba, 1);
    expect(
      largestDifference(
        greens,
        greens.map(() => 180),
      ),
      `at ${sizeMax}`,
    ).toBeLessThan(12);
  }
});

test('an indexed image takes the palette and the clipping that are asked for', async () => {
  const grey = writeRecord('Palette', { id: 0x04000001, colors: Array.from({ length: 2048 }, () => 0xff808080) });
  const { fetchPixels } = await serveImages(memorySource({ portal: new Map([...portal, [0x04000001, grey]]) }));
  const alphas = (rgba: Uint8Array) => Array.from(rgba).filter((_, at) => at % 4 === 3);
  const { rgba, rgbaAsClipMap } = textures['0x0600003D'];
  const [plain, clipped, repainted] = await Promise.all(
    [{}, { clipMap: true }, { paletteId: 0x04000001 }].map((choice) =>
      fetchPixels({ textureId: 0x05000031, sizeMax: 16, ...choice }),
    ),
  );
  expect(plain!.rgba.toString('base64')).toBe(rgba);
  expect(alphas(clipped!.rgba)).toEqual(alphas(Buffer.from(rgbaAsClipMap, 'base64')));
  expect(meanColor(repainted!.rgba)).toEqual([128, 128, 128]);
});

const jpegOf = (data: Uint8Array) => ({ width: 0, height: 0, format: PixelFormat.jpeg, data });
const grey = () => sharp({ create: { width: 40, height: 20, channels: 3, background: '#808080' } });

test('a progressive grey JPEG takes its size from its own data', async () => {
  const data = await grey().toColourspace('b-w').jpeg({ progressive: true }).toBuffer();
  const image = (await (await serveImages(textureSource(jpegOf(data)))).fetchPixels({}))!;
  expect([image.width, image.height, meanColor(image.rgba)]).toEqual([40, 20, [128, 128, 128]]);
});

test.each([
  ['is cut short', { ...grainy(4, 4, [99, 99, 99]), height: 5 }, 'RenderSurface 0x06000001'],
  ['has an unknown format', { ...grainy(4, 4, [99, 99, 99]), format: 22 }, 'RenderSurface 0x06000001'],
  ['is absurdly wide', grainy(8193, 1, [99, 99, 99]), 'RenderSurface 0x06000001'],
  ['is a broken JPEG', jpegOf((await grey().jpeg().toBuffer()).subarray(0, 200)), 'RenderSurface 0x06000001'],
  ['is a PNG that claims to be a JPEG', jpegOf(await grey().png().toBuffer()), 'RenderSurface 0x06000001'],
  [
    'lacks its palette',
    { ...jpegOf(Uint8Array.of(1)), width: 1, height: 1, format: PixelFormat.p8, paletteId: 0x04000009 },
    'Palette 0x04000009',
  ],
])('an image that %s is reported once, and gives way to the next if there is one', async (_, broken, culprit) => {
  const { fetchPixels, problems } = await serveImages(textureSource(broken));
  expect([await fetchPixels({ sizeMax: 8 }), await fetchPixels({})]).toEqual([undefined, undefined]);
  expect(problems).toEqual([expect.stringContaining(culprit)]);
  const withSpare = await serveImages(textureSource(broken, grainy(2, 2, [99, 99, 99])));
  expect(await withSpare.fetchPixels({})).toMatchObject({ width: 2 });
});

test('a texture that is missing, or has no image, is reported', async () => {
  const { fetchPixels, problems } = await serveImages(textureSource());
  expect([await fetchPixels({}), await fetchPixels({ textureId: 0x05000002 })]).toEqual([undefined, undefined]);
  expect(problems).toEqual([
    expect.stringContaining('0x05000001 has no image'),
    'SurfaceTexture 0x05000002 is missing',
  ]);
});

test('two who ask for one image share a request, and each own their bytes', async () => {
  const { library, urls } = await serveAssets(textureSource(grainy(8, 8, [99, 99, 99])));
  const [first, second] = await Promise.all(
    [1, 2].map(() => fetchImage(library, { textureId: TEXTURE_ID, sizeMax: 8 })),
  );
  const moved = structuredClone(first!.bytes, { transfer: [first!.bytes.buffer] });
  expect([urls.length, Buffer.compare(moved, second!.bytes)]).toEqual([1, 0]);
});
