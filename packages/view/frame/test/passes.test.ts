import { beforeAll, expect, test } from 'vitest';
import { expected } from '../../../../tests/support/fixture.ts';
import { createFrameDescriber, presetFor } from '../src/index.ts';
import { drawPixel } from './one-pixel.ts';
import { frameOf, loadScene, openFixture } from './scenes.ts';

const views = expected('views').views.map((view) => ({ ...view, cell: Number(view.cell ?? 1) }));
const viewNamed = (start) => views.find(({ name }) => name.startsWith(start));

let scene;
beforeAll(async () => {
  scene = await loadScene(await openFixture());
});

test.each(views)('with no GPU, the passes show what the ray caster hit: $name', ({ samples, ...view }) => {
  const frame = frameOf(scene, view);
  expect(samples.map(({ u, v }) => drawPixel(frame, u, v))).toEqual(
    samples.map(({ hit, distance }) => (hit === 'sky' ? { hit } : { hit, distance: expect.closeTo(distance, 1) })),
  );
});

test('a sealed room takes no mask, sky or shadows', () => {
  const { passes } = frameOf(scene, viewNamed('dungeon room 1'));
  expect(new Set(passes.map(({ kind }) => kind))).toEqual(new Set(['clear', 'models']));
  expect(passes.filter(({ mask }) => mask)).toEqual([]);
});

test('shadow maps come first, the still one only when it is stale, and none under flat shading', () => {
  const mapsOf = (describe) => {
    const { passes } = frameOf(scene, viewNamed('village from above'), describe);
    return passes
      .slice(
        0,
        passes.findIndex(({ kind }) => kind === 'clear'),
      )
      .map(({ map }) => map);
  };
  const [lit, flat] = [false, true].map((isFlat) => createFrameDescriber(presetFor('high'), isFlat));
  expect([lit, lit, flat].map(mapsOf)).toEqual([['still', 'live'], ['live'], []]);
});

test('a glow in front of a door is drawn after the rooms behind it, and only where the outdoors shows', () => {
  const view = viewNamed('hut, looking across');
  const [x, y, z] = view.eye.map((from, axis) => from + 0.5 * (view.target[axis] - from));
  const glows = [{ position: { x, y, z, cell: 1 }, color: 0xffffff, radius: 1 }];
  const { passes } = frameOf(scene, { ...view, glows });
  const outdoors = passes.slice(
    0,
    passes.findIndex(({ buffers }) => buffers === 'depth'),
  );
  expect(outdoors.some(({ baked }) => baked)).toBe(true);
  expect(outdoors.at(-1)).toMatchObject({ kind: 'sprites', mask: outdoors.find(({ kind }) => kind === 'sky').mask });
});
