import { chunkAt, originOf } from '@portalspace/space';
import { FIRST_WATER_LAYER, floodTerrain, levelPatch, meshTerrain, plainPainter } from '@portalspace/space/scene';
import { beforeAll, expect, test } from 'vitest';
import { expected } from '../../../../tests/support/fixture.ts';
import { createFrameDescriber, createScene, presetFor } from '../src/index.ts';
import { frameOf, loadScene, openFixture } from './scenes.ts';

const WATER = plainPainter(FIRST_WATER_LAYER, 1);
const FAR = 39_999_936;

/** One chunk far from the origin, with a bed at 2 m under water at `level`. */
function pond(level: number) {
  const scene = createScene();
  const chunk = chunkAt(FAR, 0);
  scene.ground.set(chunk, floodTerrain(meshTerrain(levelPatch(chunk, 2), [], plainPainter(0, 1)), level, WATER));
  const { x, y } = originOf(chunk);
  return (eye: number[], target: number[], describe?) => {
    const [from, to] = [eye, target].map((point) => [x + point[0], y + point[1], point[2]]);
    return frameOf(scene, { eye: from, target: to }, describe);
  };
}

const stepsOf = ({ passes }) => passes.flatMap(({ kind, target }) => (kind === 'shadows' ? [] : (target ?? kind)));

/** Where a point, from the eye, is in a picture. Nothing if it is clipped. */
function placeIn({ viewProjection: m }, point: number[]) {
  const [x, y, z, w] = [0, 1, 2, 3].map((row) => [...point, 1].reduce((sum, it, i) => sum + it * m[4 * i + row], 0));
  return Math.abs(z) <= w ? [x / w, y / w] : undefined;
}

let village;
beforeAll(async () => {
  village = await loadScene(await openFixture());
});

test('water costs its pictures only when it is near and in sight', () => {
  const dry = ['clear', 'terrain', 'sky'];
  const wet = ['clear', 'water', 'sky'];
  expect(stepsOf(pond(5)([96, 20, 8], [96, 60, 5]))).toEqual(['mirror', 'through', ...wet]);
  expect(stepsOf(pond(5)([96, -150, 8], [96, 60, 5]))).toEqual(wet);
  expect(stepsOf(pond(5)([96, -200, 8], [96, -300, 5]))).toEqual(['clear', 'sky']);
  expect(stepsOf(pond(1)([96, 20, 8], [96, 60, 5]))).toEqual(dry);
  expect(stepsOf(pond(5)([96, 20, 8], [96, 60, 5], createFrameDescriber(presetFor('low'), true)))).toEqual(dry);
});

test('the mirror has a thing where its image would be, and each picture has only its own side of the surface', () => {
  const { mirror, through } = pond(5)([96, 20, 8], [100, 60, 5]).outdoors!.water!.near!;
  const [above, image] = [2, -2].map((height) => [4, 30, height - 3]);
  const [x, y] = placeIn(through, image)!;
  expect(placeIn(mirror!, above)).toEqual([expect.closeTo(-x, 6), expect.closeTo(y, 6)]);
  expect([placeIn(mirror!, image), placeIn(through, above)]).toEqual([undefined, undefined]);
});

test('an eye under water is in a short fog, and sees the air through the surface in its own light', () => {
  const frame = pond(5)([96, 20, 4], [96, 60, 5]);
  const { through } = frame.outdoors!.water!.near!;
  expect(stepsOf(frame)).toEqual(['through', 'clear', 'water', 'terrain', 'sky']);
  expect(frame.lighting.fog[1]).toBeLessThan(50);
  expect(through.lighting.fog[1]).toBeGreaterThan(500);
  expect([3, -1].map((z) => placeIn(through, [0, 20, z]) !== undefined)).toEqual([true, false]);
});

test('an eye at the surface is moved clear of it, to its own side', () => {
  const heights = [5.01, 4.99].map((z) => pond(5)([96, 20, z], [96, 60, 5]).camera.eye[2]);
  expect(heights).toEqual([expect.closeTo(5.16), expect.closeTo(4.84)]);
});

test("from a room, water's pictures come before the stencil is used, and its surface keeps to the outdoors", () => {
  const view = expected('views').views.find(({ name }) => name.startsWith('hut, looking across'));
  const ground = new Map<number, any>(village.ground);
  for (const [chunk, mesh] of ground)
    ground.set(chunk, floodTerrain({ ...mesh, lowMeters: 0 }, view.eye[2] - 1, WATER));
  const { passes } = frameOf({ ...village, ground }, { ...view, cell: Number(view.cell) });
  const [water, sky] = ['water', 'sky'].map((wanted) => passes.find(({ kind }) => kind === wanted)!);
  expect(stepsOf({ passes }).slice(0, 4)).toEqual(['mirror', 'through', 'clear', 'portals']);
  expect(water.mask).toMatchObject({ ...sky.mask, write: 0 });
});
