import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli } from '../support/cli.ts';
import { expected, FIXTURE, scratchFolder } from '../support/fixture.ts';
import { largestDifference, readImage } from '../support/pixels.ts';

const textures = expected('textures');

async function exportImages(ids: string[]) {
  const out = await scratchFolder();
  expect(await runCli(['dat', 'export', ...ids, '--dats', FIXTURE, '--out', out])).toMatchObject({
    code: 0,
    stderr: '',
  });
  return Promise.all(ids.map((id) => readImage(join(out, `${id}.png`))));
}

test('dat export gives the pixels of every image, in all thirteen formats', async () => {
  const ids = Object.keys(textures);
  for (const [index, image] of (await exportImages(ids)).entries()) {
    const { format, width, height, rgba, sha256, tolerance } = textures[ids[index]];
    const name = `${ids[index]} ${format}`;
    expect([image.width, image.height], name).toEqual([width, height]);
    if (rgba) expect(largestDifference(image.rgba, Buffer.from(rgba, 'base64')), name).toBeLessThanOrEqual(tolerance);
    else expect(createHash('sha256').update(image.rgba).digest('hex'), name).toBe(sha256);
  }
  expect(new Set(ids.map((id) => textures[id].format)).size).toBe(13);
});

test('a clip-map Surface has its cut-outs, and a SurfaceTexture gives its first image that exists', async () => {
  const [clipped, first, second] = await exportImages(['0x0800004E', '0x05000011', '0x05000019']);
  expect(clipped.rgba.toString('base64')).toBe(textures['0x0600003D'].rgbaAsClipMap);
  expect(first.rgba.toString('base64')).toBe(textures['0x06000012'].rgba);
  expect(largestDifference(second.rgba, Buffer.from(textures['0x0600001F'].rgba, 'base64'))).toBeLessThanOrEqual(3);
});
