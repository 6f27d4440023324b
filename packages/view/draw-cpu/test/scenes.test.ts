import { meshModel } from '@portalspace/dats/meshes';
import { createFrameDescriber, makeMipmaps, makeNoise } from '@portalspace/frame';
import { chunkAt, createRandom } from '@portalspace/space';
import { CLEAR_WEATHER, daylightAt, floodTerrain, plainPainter } from '@portalspace/space/scene';
import { beforeAll, expect, test } from 'vitest';
import { expected } from '../../../../tests/support/fixture.ts';
import { actorAt, FIGURE, frameOf, loadScene, openFixture, VILLAGE } from '../../frame/test/scenes.ts';
import { HEIGHT, kernelOf, openPainter, PRESET, WIDTH } from './pictures.ts';

const { views } = expected('views');
let [simd, scalar, scene, figure, imageCount] = [];

beforeAll(async () => {
  [simd, scalar] = [await kernelOf('simd'), await kernelOf('scalar')];
  const source = await openFixture();
  scene = await loadScene(source);
  figure = await meshModel(source, { id: FIGURE, role: 'entity' });
  imageCount = source.images.length;
  const [x, y, z] = views[2].eye;
  scene.ground.set(VILLAGE, floodTerrain(scene.ground.get(VILLAGE), z - 3, plainPainter(16, 2)));
  const lamp = { position: [x, y + 3, z + 1], color: [1, 0.7, 0.4], intensity: 20, reachMeters: 15, isAlwaysLit: true };
  scene.props.get(chunkAt(x, y)).lamps.push(lamp);
});

/** Every image is noise of its own hue, and some have holes. */
function open(module, count) {
  const painter = openPainter(module, { count });
  const noise = makeNoise(64);
  const imageOf = (number, hasHoles) => {
    const rgba = noise.map((value, i) => (i % 4 === 3 ? 255 : (value + number * [37, 91, 53][i % 4]) % 256));
    if (hasHoles) rgba.fill(0, 0, rgba.length / 4);
    return makeMipmaps({ width: 64, height: 64, rgba }, 64, { repeats: true });
  };
  for (let image = 1; image <= imageCount; image++) painter.images.put(image, 0, imageOf(image, image % 5 === 0));
  for (const layer of new Set([...scene.ground.values()].flatMap(({ layers }) => layers)))
    painter.images.putTerrain(layer, imageOf(layer, false));
  return painter;
}

function frameFrom(describe, { eye, target, cell }, seconds) {
  const ahead = eye.map((meters, i) => meters + 0.3 * (target[i] - meters));
  const [x, y, z] = ahead;
  const vertices = Float32Array.of(-1, 0, 0, 1, 1, 1);
  return frameOf(
    scene,
    {
      eye,
      target,
      cell: Number(cell),
      aspect: WIDTH / HEIGHT,
      seconds,
      daylight: daylightAt([CLEAR_WEATHER], 0, (0.3 + 0.13 * seconds) % 1),
      actors: [actorAt(figure, [x, y, z - 1], Number(cell), { tint: 0xffaa88, daylight: seconds % 2 })],
      glows: [{ position: { x, y, z, cell: Number(cell) }, color: 0x66ccff, radius: 0.6 }],
      sketches: [
        {
          shapes: 'lines',
          origin: ahead,
          vertices,
          color: [1, 0, 1, 0.8],
          hiddenShare: 0.3,
          width: 0.02,
          reachMeters: 300,
        },
      ],
    },
    describe,
  );
}

test('the scalar path and any number of strips give the same pixels, from anywhere, also from inside a wall', () => {
  const painters = [open(scalar, 1), open(simd, 1), open(simd, 3)];
  const describe = createFrameDescriber(PRESET, false);
  const random = createRandom(7);
  // Steps of this size leave a room through its walls, its floor and its portals.
  const astray = (view) => ({ ...view, eye: view.eye.map((meters) => meters + 6 * (random() - 0.5)) });
  const all = [...views, ...views.map(astray), ...views.map(astray)];
  all.forEach((view, i) => {
    const frame = frameFrom(describe, view, i);
    const [reference, ...others] = painters.map((painter) => painter.draw(frame));
    for (const pixels of others)
      expect(
        pixels.filter((color, at) => color !== reference[at]),
        `view ${i}`,
      ).toHaveLength(0);
    expect(new Set(reference).size).toBeLessThanOrEqual(256);
    if (i < views.length) expect(new Set(reference).size, view.name).toBeGreaterThan(12);
  });
});

test('a picture keeps to a palette that it is given, and mixes its colours', () => {
  const palette = Uint32Array.of(0x000000, 0xffffff);
  const pixels = open(simd, 1).draw(frameFrom(createFrameDescriber(PRESET, false), views[9], 2), palette);
  expect(new Set(pixels)).toEqual(new Set(palette));
  expect(pixels.filter((color, i) => color !== pixels[i + 1]).length).toBeGreaterThan(pixels.length / 4);
});
