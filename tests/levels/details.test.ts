import { openEntry } from '@portalspace/catalog/node';
import { importScene } from '@portalspace/catalog/scenes';
import { VERTEX_BYTES, VERTEX_LAYOUT } from '@portalspace/space/scene';
import { expect, test } from 'vitest';
import { inGltf, levelFile } from './support.ts';

const SIDE = 180;
const heightAt = (x: number, y: number) => 2 * Math.sin(x / 9) * Math.cos(y / 7);

test('a large level comes in pieces, whose coarser details keep its colours, and collides within centimetres', async () => {
  const file = await levelFile((level) => {
    const points = Array.from({ length: (SIDE + 1) ** 2 }, (_, i) => [i % (SIDE + 1), Math.floor(i / (SIDE + 1))]);
    const indices = points.flatMap(([x, y], i) =>
      x < SIDE && y < SIDE ? [i, i + 1, i + SIDE + 2, i, i + SIDE + 2, i + SIDE + 1] : [],
    );
    const POSITION = points.flatMap(([x, y]) => inGltf([x / 2, y / 2, heightAt(x / 2, y / 2)]));
    const COLOR_0 = points.flatMap(() => [0, 1, 0]);
    level.node('Hills').setMesh(level.mesh({ POSITION: ['VEC3', POSITION], COLOR_0: ['VEC3', COLOR_0] }, indices));
    // Far away, these are too small to show at all.
    for (let i = 0; i < 200; i++) level.box('Pebble', [400 + i / 4, 0, 0], [400.1 + i / 4, 0.1, 0.1]);
  });
  const { source, files } = await openEntry({ type: 'level', file });
  const open = await importScene(source.description);
  const scene = await open({ fetchFile: files!.read } as never, {} as never);
  const totals = { finest: 0, coarsest: 0 };
  for (const { details, least } of scene.environment.pieces!) {
    const models = await Promise.all(details.map(({ modelId }) => scene.models.loadModel({ id: modelId }, 'prop')));
    const meshes = models.map((model) => model!.levels[0].mesh);
    totals.finest += meshes[0].indices.length / 3;
    totals.coarsest += meshes.at(-1)!.indices.length / 3;
    const at = VERTEX_BYTES + VERTEX_LAYOUT.color.offset;
    if (least[0] < 50) expect([...meshes.at(-1)!.vertices.subarray(at, at + 3)]).toEqual([0, 255, 0]);
  }
  expect(totals.finest).toBe(2 * SIDE ** 2 + 200 * 12);
  expect(totals.coarsest).toBeLessThan(totals.finest / 10);

  for (let along = 1; along < 90; along += 3.7) {
    const [x, y] = [along, 90 - along];
    await source.topFloors!.load(x, y);
    expect(source.topFloors!.groundAt(x, y)).toMatchObject({ z: expect.closeTo(heightAt(x, y), 1) });
  }
});
