import { createRandom } from '@portalspace/space';
import { expect, test } from 'vitest';
import { createFrameDescriber, presetFor } from '../src/index.ts';
import { frameOf, loadScene, openFixture } from './scenes.ts';

/** Where each object and each piece of scenery stands, from the eye. */
const placesIn = ({ instances: floats, outdoors }) =>
  [...outdoors.objects, ...outdoors.scenery].flatMap(({ firstTexel, texelsEach, instances }) =>
    Array.from({ length: instances }, (_, i) =>
      [11, 15, 19].map((at) => floats[4 * (firstTexel + i * texelsEach) + at]),
    ),
  );

test.each([1, 2])('props that are kept between frames are all there, and in place (seed %i)', async (seed) => {
  const scene = await loadScene(await openFixture());
  const random = createRandom(seed);
  const [keeping, afresh] = [true, false].map((keepsProps) =>
    createFrameDescriber({ ...presetFor('high'), radiiSeenMax: 1e6, keepsProps }, false),
  );
  let [x, y, turn, pitch] = [32563, 34647, 5 * random(), -0.2];
  for (let step = 0; step < 150; step++) {
    [x, y, turn, pitch] = [
      x + 0.2 * random(),
      y - 0.1 * random(),
      turn + 0.03 * random(),
      pitch + 0.01 * (random() - 0.5),
    ];
    const view = { eye: [x, y, 70], target: [x + Math.sin(turn), y + Math.cos(turn), 70 + pitch], seconds: step / 60 };
    const [kept, wanted] = [keeping, afresh].map((describe) => placesIn(frameOf(scene, view, describe)));
    const isKept = (place) =>
      kept.some((other) => other.every((meters, axis) => Math.abs(meters - place[axis]) < 0.001));
    expect(wanted.filter((place) => !isKept(place))).toEqual([]);
    expect(kept.length).toBeLessThan(1.3 * wanted.length + 10);
  }
  const bare = { ...scene, props: new Map() };
  const view = { eye: [x, y, 70], target: [x + Math.sin(turn), y + Math.cos(turn), 70 + pitch] };
  expect(placesIn(frameOf(bare, view, keeping))).toEqual([]);
});
